"""https://drafts.csswg.org/resize-observer/"""

from dataclasses import dataclass
from typing import Any

from browser_core import work
from browser_core.bindings.host import PageHost
from browser_core.bindings.layout.staleness import Watch
from browser_core.bindings.ops import op
from browser_core.dom.hooks import HookCaller, hook
from browser_core.dom.nodes import Document, Element, Node
from browser_core.dom.slots import flat_parent
from browser_core.layout.geometry import ObservedBoxes, observed_boxes


@hook
def _report_resize_loop(window: HookCaller) -> None: ...


@hook
def _deliver_resizes(window: HookCaller, observer_id: int, changes: list[Any]) -> None: ...


@dataclass(slots=True)
class _Observation:
    of_border_box: bool
    size: tuple[float, float] | None = None


class ResizeObservers:
    def __init__(self, document: Document) -> None:
        self.by_id: dict[int, dict[Element, _Observation]] = {}


class _ResizeWatch(Watch):
    pass


@op
def observe_resize(window: PageHost, observer_id: int, target: Element, border_box: bool) -> None:
    observations = window.extra(ResizeObservers).by_id.setdefault(observer_id, {})
    if target not in observations or observations[target].of_border_box != border_box:
        observations[target] = _Observation(border_box)
        window.extra(_ResizeWatch).reset()
        window.request_rendering()


@op
def unobserve_resize(window: PageHost, observer_id: int, target: Element) -> None:
    observers = window.extra(ResizeObservers).by_id
    observers.get(observer_id, {}).pop(target, None)
    if not observers.get(observer_id):
        observers.pop(observer_id, None)


def _depth(element: Element) -> int:
    depth = 0
    node: Node | None = element
    while node is not None:
        depth, node = depth + 1, flat_parent(node)
    return depth


def _resized(state: ResizeObservers) -> list[tuple[int, Element, ObservedBoxes]]:
    found = []
    for observer_id, observations in sorted(state.by_id.items()):
        for target, observation in observations.items():
            work.charge(15)
            boxes = observed_boxes(target)
            if observation.size != (boxes.border if observation.of_border_box else boxes.content):
                found.append((observer_id, target, boxes))
    return found


def update(window: PageHost) -> None:
    """Delivers until sizes settle. Each round goes deeper than the last, so there is an end."""
    state = window.document.find_extra(ResizeObservers)
    if state is None or not state.by_id:
        return
    watch, depth = window.extra(_ResizeWatch), 0
    while watch.may_have_moved(target for each in state.by_id.values() for target in each):
        resized = _resized(state)
        active = [change for change in resized if _depth(change[1]) > depth]
        if not active:
            if resized:
                watch.reset()
                _report_resize_loop(window)
                window.request_rendering()
            return
        depth = min(_depth(target) for _, target, _ in active)
        entries: dict[int, list[tuple[object, ...]]] = {}
        for observer_id, target, boxes in active:
            observation = state.by_id[observer_id][target]
            observation.size = boxes.border if observation.of_border_box else boxes.content
            entries.setdefault(observer_id, []).append((target, *boxes))
        watch.reset()
        for observer_id, changes in entries.items():
            _deliver_resizes(window, observer_id, changes)
