"""Starts and cancels CSS animations and transitions as styles change."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from browser_core import work
from browser_core.css.animations.styled import (
    TRANSITION_MASK,
    CssAnimation,
    StyledAnimation,
    Transition,
    is_leaving_gradually,
    transition_timings,
    transitions_between,
)
from browser_core.css.animations.timeline import Timeline
from browser_core.css.animations.timing import Timing
from browser_core.css.cascade.engine import Styled, StyleEngine, StyleWatch
from browser_core.css.cascade.keyframes import ANIMATION_MASK, animations_of
from browser_core.css.cascade.style import Style
from browser_core.css.styles import generated_style, rendered_elements
from browser_core.css.values.properties import LONGHANDS
from browser_core.dom.nodes import Document, Element, Node
from browser_core.dom.observer import DocumentObserver

_MOVING_MASK = ANIMATION_MASK | TRANSITION_MASK
_GENERATED = ("before", "after")

_Changes = dict[tuple[Style, Style], list[tuple[str, str, str, Timing]]]


class Animator(DocumentObserver):
    connected_only = True

    def __init__(self, document: Document) -> None:
        self.document = document
        self.timeline = document.extra(Timeline)
        self._owned: dict[Element, list[StyledAnimation]] = {}
        self._unseen: dict[Node, None] | None = None
        """The subtrees that have come into view and have yet to be styled. None for all."""
        document.extra(StyleWatch).listener = self._on_restyled

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_unseen": None}

    def inserted(self, node: Node, elements: Sequence[Element]) -> None:
        if node.connected and node.type == 1 and self._unseen is not None:
            self._unseen[node] = None
        if node.connected and (stacks := self.timeline.stacks):
            self.timeline.stale |= {each: None for each in elements if each in stacks}

    def removed(self, node: Node, old_parent: Node, elements: Sequence[Element]) -> None:
        if self._unseen:
            self._unseen.pop(node, None)
        if old_parent.connected and self._owned:
            for element in elements:
                self._disown(element)

    def flush(self) -> None:
        """Styles what has come into view, which also gives transitions something to start from."""
        engine = self.document.extra(StyleEngine)
        engine.refresh()
        if self._unseen is None:
            roots: list[Node] = [self.document] if engine.has_keyframes() else []
        else:
            roots = list(self._unseen)
        self._unseen = {}
        for element in rendered_elements(engine, roots):
            self._follow(engine, element)
        self.apply()
        engine.refresh()

    def look_at(self, element: Element) -> None:
        """Before a script reads the element's style."""
        engine, timeline = self.document.extra(StyleEngine), self.timeline
        if element not in self._owned and (styled := engine.styled(element)) and styled.rendered:
            self._follow(engine, element)
        if timeline.active:
            timeline.catch_up()
        if element in timeline.stacks and element not in timeline.watched:
            timeline.watched.add(element)
            timeline.stale[element] = None
        self.apply()

    def apply(self) -> None:
        """Has the next read of any style bring the animated values up to date."""
        if self.timeline.stale:
            self.document.extra(StyleEngine).epoch.current = False

    def _on_restyled(self, before: dict[Element, Styled]) -> None:
        """https://drafts.csswg.org/css-transitions/#style-change-event"""
        engine, timeline = self.document.extra(StyleEngine), self.timeline
        changes: _Changes = {}
        has_hidden = False
        work.charge(3 * len(before))
        for element, old in before.items():
            if (new := engine.styled(element)) is None:
                continue
            if element in timeline.stacks:
                timeline.stale[element] = None
            if old.rendered and is_leaving_gradually(old.style.unanimated or old.style, new.style):
                self._change(element, "", (old.style, new.style), changes)
            elif _is_displayed(old) != _is_displayed(new):
                has_hidden |= _is_displayed(old)
                if self._unseen is not None and not _is_displayed(old):
                    self._unseen[element] = None
            elif _is_displayed(new) and (
                engine.pool.declared(new.matched) & _MOVING_MASK or element in self._owned
            ):
                for pseudo, style in _styles(element, new):
                    was = generated_style(element, old, pseudo) if pseudo else old.style
                    if was is not None and was is not style:
                        self._change(element, pseudo, (was, style), changes)
                self._follow(engine, element)
        for element in list(self._owned) if has_hidden else ():
            if (styled := engine.styled(element)) is None or not _is_displayed(styled):
                self._disown(element)
        timeline.sample()

    def _change(
        self, element: Element, pseudo: str, styles: tuple[Style, Style], known: _Changes
    ) -> None:
        old_base, base = (each.unanimated or each for each in styles)
        for each in list(self._owned.get(element, ())):
            if isinstance(each, Transition) and each.pseudo == pseudo:
                is_listed = each.name in transition_timings(base, LONGHANDS[each.name].mask)
                is_over = each.play_state in ("finished", "idle")
                if is_over or not is_listed or old_base[each.name] != base[each.name]:
                    self._drop(each)
        if base.cascade.mask & TRANSITION_MASK:
            if styles not in known:
                known[styles] = list(transitions_between(*styles))
            # While an animation decides a value, a change beneath it changes nothing.
            overridden = self.timeline.animated_properties(element, pseudo)
            for name, start, end, timing in known[styles]:
                if name in overridden:
                    continue
                transition = Transition(self.timeline, element, pseudo, name)
                self._owned.setdefault(element, []).append(transition)
                transition.begin(start, end, timing)

    def _follow(self, engine: StyleEngine, element: Element) -> None:
        """https://drafts.csswg.org/css-animations-1/#animations"""
        styled: Styled = element.style
        if not (engine.pool.declared(styled.matched) & ANIMATION_MASK or element in self._owned):
            return
        left = [each for each in self._owned.get(element, ()) if isinstance(each, CssAnimation)]
        for pseudo, style in _styles(element, styled):
            for declared in animations_of(style):
                if (rule := engine.trees.keyframes(styled.tree, declared.name)) is None:
                    continue
                same = [
                    each for each in left if (each.pseudo, each.name) == (pseudo, declared.name)
                ]
                if same:
                    left.remove(animation := same[0])
                else:
                    animation = CssAnimation(self.timeline, element, pseudo, declared.name)
                    self._owned.setdefault(element, []).append(animation)
                animation.follow(declared, rule)
        for animation in left:
            self._drop(animation)

    def _drop(self, animation: StyledAnimation) -> None:
        owned = self._owned[animation.owner]
        owned.remove(animation)
        if not owned:
            del self._owned[animation.owner]
        if isinstance(animation, CssAnimation) or animation.play_state != "finished":
            animation.cancel()

    def _disown(self, element: Element) -> None:
        for animation in list(self._owned.get(element, ())):
            self._drop(animation)


def _is_displayed(styled: Styled) -> bool:
    """An animation is not ended by the `display` that it sets itself."""
    style = styled.style
    return styled.rendered or style["display"] == "none" != (style.unanimated or style)["display"]


def _styles(element: Element, styled: Styled) -> list[tuple[str, Style]]:
    found = [("", styled.style)]
    for name in _GENERATED if styled.matched.pseudo_elements else ():
        if (style := generated_style(element, styled, name)) is not None:
            found.append((name, style))
    return found
