"""https://w3c.github.io/IntersectionObserver/"""

from bisect import bisect_right
from dataclasses import dataclass, field
from typing import Any

from browser_core import work
from browser_core.bindings.host import PageHost
from browser_core.bindings.layout.staleness import Watch
from browser_core.bindings.ops import op
from browser_core.css.values.computed import Percentage
from browser_core.dom.hooks import HookCaller, hook
from browser_core.dom.nodes import Document, Element
from browser_core.layout.intersection import intersect

_UNOBSERVED = -1


@hook
def _queue_intersections(window: HookCaller, observer_id: int, changes: list[Any]) -> None: ...


@dataclass(slots=True)
class _Observer:
    root: Element | Document | None
    margin: list[tuple[float, float]]
    thresholds: list[float]
    targets: dict[Element, int] = field(default_factory=dict)
    """How many of the thresholds each had reached when last reported."""


class IntersectionObservers:
    def __init__(self, document: Document) -> None:
        self.by_id: dict[int, _Observer] = {}


class _IntersectionWatch(Watch):
    pass


@op
def observe_intersection(
    window: PageHost,
    observer_id: int,
    target: Element,
    root: Element | Document | None,
    margin: tuple[
        tuple[float, float], tuple[float, float], tuple[float, float], tuple[float, float]
    ],
    thresholds: list[float],
) -> None:
    observers = window.extra(IntersectionObservers).by_id
    observer = observers.setdefault(observer_id, _Observer(root, list(margin), thresholds))
    observer.targets.setdefault(target, _UNOBSERVED)
    window.extra(_IntersectionWatch).reset()
    window.request_rendering()


@op
def unobserve_intersection(window: PageHost, observer_id: int, target: Element) -> None:
    observers = window.extra(IntersectionObservers).by_id
    if (observer := observers.get(observer_id)) is not None:
        observer.targets.pop(target, None)
        if not observer.targets:
            del observers[observer_id]


def update(window: PageHost) -> None:
    """https://w3c.github.io/IntersectionObserver/#update-intersection-observations-algo"""
    state = window.document.find_extra(IntersectionObservers)
    if state is None or not state.by_id:
        return
    targets = (target for observer in state.by_id.values() for target in observer.targets)
    if not window.extra(_IntersectionWatch).may_have_moved(targets):
        return
    for observer_id, observer in state.by_id.items():
        if entries := _changes(observer):
            _queue_intersections(window, observer_id, entries)


def _changes(observer: _Observer) -> list[tuple[object, ...]]:
    margin = [Percentage(*side) for side in observer.margin]
    entries: list[tuple[object, ...]] = []
    for target, before in observer.targets.items():
        work.charge(30)
        found = intersect(target, observer.root, margin)
        reached = bisect_right(observer.thresholds, found.ratio) if found.is_intersecting else 0
        if reached != before:
            observer.targets[target] = reached
            entries.append(
                (target, found.root, found.target, found.visible, reached > 0, found.ratio)
            )
    return entries
