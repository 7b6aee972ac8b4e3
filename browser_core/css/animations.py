"""Finds the CSS animations and transitions that began since the last rendering step.

Their end state applies at once, since an agent wants the page as it is when it has come to rest.
"""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from browser_core import work
from browser_core.css.cascade.engine import StyleEngine
from browser_core.css.cascade.keyframes import ANIMATION_MASK, animations_of, list_value
from browser_core.css.cascade.style import Style
from browser_core.css.values.properties import LONGHANDS, mask_of
from browser_core.css.values.specified import MASKS, property_name
from browser_core.dom.host import Event
from browser_core.dom.nodes import Document, Element, Node
from browser_core.dom.observer import DocumentObserver
from browser_core.dom.slots import flat_children

_TRANSITION_MASK = mask_of(["transition-duration", "transition-delay"])
_PHYSICAL = [longhand for longhand in LONGHANDS.values() if not longhand.physical]
_DISCRETE_COMPUTERS = frozenset({"display", "font_family", "grid_areas", "grid_line"})
_DISCRETE_PREFIXES = ("animation-", "transition-", "content", "counter-")
_ALWAYS_INTERPOLATED = frozenset(
    {"color", "shadow", "text_shadow", "transform", "translate", "scale", "rotate"}
)


@dataclass(slots=True)
class Milestone:
    """An event, and when it is due in seconds from now."""

    event: Event
    due: float = 0.0


Found = list[tuple[Element, Milestone]]


class Animations(DocumentObserver):
    connected_only = True

    def __init__(self, document: Document) -> None:
        self.document = document
        self.running: dict[Element, tuple[str, ...]] = {}
        """The animations that have been announced, so that they are not again after a sleep."""
        self.unseen: dict[Node, None] = {}

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"unseen": {}}

    def inserted(self, node: Node, elements: Sequence[Element]) -> None:
        if node.connected and node.type == 1:
            self.unseen[node] = None

    def removed(self, node: Node, old_parent: Node, elements: Sequence[Element]) -> None:
        self.unseen.pop(node, None)
        if old_parent.connected and self.running:
            for element in elements:
                self.running.pop(element, None)

    def still_applies(self, element: Element, event: Event) -> bool:
        name = event.init.get("animationName")
        return element.connected and (name is None or name in self.running.get(element, ()))

    def take_milestones(self) -> Found:
        engine = self.document.extra(StyleEngine)
        if not engine.epoch.current:
            engine.update()
        roots, self.unseen = list(self.unseen), {}
        before, engine.before = engine.before, {}
        found: Found = []
        transitions: dict[tuple[Style, Style], list[Milestone]] = {}
        for element, old in before.items():
            styled = engine.styled(element)
            if styled is None:
                continue
            new = styled.style
            if (old["display"] == "none") != (new["display"] == "none"):
                roots.append(element)
            elif styled.rendered:
                if (old, new) not in transitions:
                    transitions[old, new] = _transitions(old, new)
                found += [(element, each) for each in transitions[old, new]]
                found += self._start(engine, element)
        for element in list(self.running) if roots else ():
            styled = engine.styled(element)
            if styled is None or not styled.rendered:
                del self.running[element]
        for element in rendered_elements(engine, roots):
            if element.style.style.cascade.mask & ANIMATION_MASK:
                found += self._start(engine, element)
        return found

    def _start(self, engine: StyleEngine, element: Element) -> Found:
        """https://drafts.csswg.org/css-animations-2/#event-dispatch"""
        style, tree = element.style.style, element.style.tree
        animations = [
            each
            for each in animations_of(style)
            if not each.paused and engine.trees.keyframes(tree, each.name)
        ]
        announced = self.running.pop(element, ())
        if animations:
            self.running[element] = tuple([each.name for each in animations])
        found = []
        for animation in [each for each in animations if each.name not in announced]:
            name, delay = animation.name, animation.delay
            found.append(Milestone(_event("animationstart", 0, animationName=name), delay))
            if animation.ends:
                elapsed = animation.duration and animation.duration * animation.iterations
                end = _event("animationend", elapsed, animationName=name)
                found.append(Milestone(end, delay + elapsed))
        return [(element, each) for each in found]


def rendered_elements(engine: StyleEngine, roots: Sequence[Node]) -> list[Element]:
    """Styles them on the way, which gives a later transition something to start from."""
    found: dict[Element, None] = {}
    pending = list(reversed(roots))
    while pending:
        node = pending.pop()
        if isinstance(node, Element):
            styled = engine.styled(node)
            if styled is None or not styled.rendered or node in found:
                continue
            found[node] = None
        if node.type != 3:
            pending += flat_children(node)[::-1]
    work.charge(2 * len(found))
    return list(found)


def _event(event_type: str, elapsed: float, **init: str) -> Event:
    interface = "AnimationEvent" if event_type.startswith("animation") else "TransitionEvent"
    return Event(event_type, interface, {"bubbles": True, "elapsedTime": elapsed, **init})


def _transitions(old: Style, new: Style) -> list[Milestone]:
    """https://drafts.csswg.org/css-transitions/#starting"""
    if not new.cascade.mask & _TRANSITION_MASK:
        return []
    timings: dict[str, tuple[float, float]] = {}
    declared = old.cascade.mask | new.cascade.mask
    names = list_value(new, "transition-property")
    lists = [itertools.cycle(list_value(new, f"transition-{n}")) for n in ("duration", "delay")]
    for token, duration, delay in zip(names, *lists, strict=False):
        mask = declared & MASKS.get(property_name(token.value) or "", 0)
        work.charge(50)
        for longhand in _PHYSICAL if mask else ():
            if longhand.mask & mask:
                timings[longhand.name] = duration.number, delay.number
    return [
        Milestone(_event(f"transition{phase}", elapsed, propertyName=name), due)
        for name, (length, wait) in sorted(timings.items())
        if length + wait > 0 and _interpolates(name, old[name], new[name])
        for phase, elapsed, due in (
            ("run", 0, 0),
            ("start", 0, wait),
            ("end", length, wait + length),
        )
    ]


def _interpolates(name: str, start: object, end: object) -> bool:
    computer = LONGHANDS[name].computer
    if start == end or computer in _DISCRETE_COMPUTERS or name.startswith(_DISCRETE_PREFIXES):
        return False
    if computer in _ALWAYS_INTERPOLATED or name.endswith(("visibility", "filter")):
        return True
    return not any(
        isinstance(each, str) and each.replace("-", "").isalpha() for each in (start, end)
    )
