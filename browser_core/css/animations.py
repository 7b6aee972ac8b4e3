"""Finds the CSS animations and transitions that began since the last rendering step.

They take no time: an agent wants the page as it is once it has come to rest.
"""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import Any

from browser_core.css.engine import StyleEngine
from browser_core.css.keyframes import ANIMATION_MASK, animations_of, list_value
from browser_core.css.properties import LONGHANDS
from browser_core.css.specified import MASKS, property_name
from browser_core.css.style import Style
from browser_core.dom.host import Event
from browser_core.dom.nodes import Document, Element, Node
from browser_core.dom.observer import DocumentObserver
from browser_core.dom.slots import flat_children

_TRANSITION_MASK = LONGHANDS["transition-duration"].mask | LONGHANDS["transition-delay"].mask
_PHYSICAL = [longhand for longhand in LONGHANDS.values() if not longhand.physical]
_DISCRETE_COMPUTERS = frozenset({"display", "font_family", "grid_areas", "grid_line"})
_DISCRETE_PREFIXES = ("animation-", "transition-", "content", "counter-")


class Animations(DocumentObserver):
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

    def take_events(self) -> list[tuple[Element, Event]]:
        engine = self.document.extra(StyleEngine)
        if not engine.epoch.current:
            engine.update()
        roots, self.unseen = list(self.unseen), {}
        before, engine.before = engine.before, {}
        events: list[tuple[Element, Event]] = []
        for element, old in before.items():
            styled = engine.styled(element)
            if styled is None:
                continue
            if (old["display"] == "none") != (styled.style["display"] == "none"):
                roots.append(element)
            elif styled.rendered:
                events += [(element, event) for event in _transitions(old, styled.style)]
                events += self._start(engine, element)
        for element in [each for each in self.running if roots]:
            styled = engine.styled(element)
            if styled is None or not styled.rendered:
                del self.running[element]
        return events + self._explore(engine, roots)

    def _explore(self, engine: StyleEngine, nodes: list[Node]) -> list[tuple[Element, Event]]:
        """Also gives each element a style, which a later transition starts from."""
        events = []
        pending = nodes[::-1]
        while pending:
            node = pending.pop()
            if isinstance(node, Element):
                styled = engine.styled(node)
                if styled is None or not styled.rendered:
                    continue
                if styled.style.cascade.mask & ANIMATION_MASK:
                    events += self._start(engine, node)
            if node.type != 3:
                pending += flat_children(node)[::-1]
        return events

    def _start(self, engine: StyleEngine, element: Element) -> list[tuple[Element, Event]]:
        """https://drafts.csswg.org/css-animations-2/#event-dispatch"""
        style, tree = element.style.style, element.style.tree
        animations = [a for a in animations_of(style) if engine.trees.keyframes(tree, a.name)]
        announced = self.running.pop(element, ())
        if animations:
            self.running[element] = tuple([each.name for each in animations if not each.paused])
        events = []
        for animation in animations:
            if animation.name not in announced and not animation.paused:
                phases = {"animationstart": 0.0}
                if animation.ends:
                    phases["animationend"] = (
                        animation.duration and animation.duration * animation.iterations
                    )
                for phase, elapsed in phases.items():
                    event = _event(phase, "Animation", elapsed, animationName=animation.name)
                    events.append((element, event))
        return events


def _event(event_type: str, family: str, elapsed: float, **init: str) -> Event:
    return Event(event_type, f"{family}Event", {"bubbles": True, "elapsedTime": elapsed, **init})


def _transitions(old: Style, new: Style) -> list[Event]:
    """https://drafts.csswg.org/css-transitions/#starting"""
    if not new.cascade.mask & _TRANSITION_MASK:
        return []
    durations: dict[str, float | None] = {}
    declared = old.cascade.mask | new.cascade.mask
    timings = [itertools.cycle(list_value(new, f"transition-{n}")) for n in ("duration", "delay")]
    for token, duration, delay in zip(
        list_value(new, "transition-property"), *timings, strict=False
    ):
        mask = declared & MASKS.get(property_name(token.value) or "", 0)
        runs = duration.number + delay.number > 0
        for longhand in _PHYSICAL if mask else ():
            if longhand.mask & mask:
                durations[longhand.name] = duration.number if runs else None
    return [
        _event(phase, "Transition", duration if phase == "transitionend" else 0, propertyName=name)
        for name, duration in sorted(durations.items())
        if duration is not None and _interpolates(name, old[name], new[name])
        for phase in ("transitionrun", "transitionstart", "transitionend")
    ]


def _interpolates(name: str, start: object, end: object) -> bool:
    computer = LONGHANDS[name].computer
    if start == end or computer in _DISCRETE_COMPUTERS or name.startswith(_DISCRETE_PREFIXES):
        return False
    if name == "visibility" or computer in (
        "color",
        "shadow",
        "text_shadow",
        "transform",
        "translate",
        "scale",
        "rotate",
    ):
        return True
    if name.endswith("filter"):
        return True
    return not any(
        isinstance(value, str) and value.replace("-", "").isalpha() for value in (start, end)
    )
