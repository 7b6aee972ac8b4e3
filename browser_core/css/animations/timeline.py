"""A document's animations and their time: https://drafts.csswg.org/web-animations-1/#timelines"""

import math

from browser_core import work
from browser_core.css.animations.playback import Animation, Signal
from browser_core.css.animations.stack import animated_values, composite_order
from browser_core.css.cascade.engine import StyleEngine
from browser_core.css.cascade.keyframes import Animated
from browser_core.dom.host import Event
from browser_core.dom.nodes import Document, Element, Node
from browser_core.dom.observer import DocumentObserver

SAMPLE_MS = 100
"""How stale the time, and with it the animated values, may be."""


class Timeline(DocumentObserver):
    def __init__(self, document: Document) -> None:
        self.document = document
        self.origin = 0.0
        """The page's clock at time zero."""
        self.time = 0.0
        self.active: dict[Animation, None] = {}
        """Those that are running, or that have changed since the last frame."""
        self.changed: dict[Animation, None] = {}
        self.stacks: dict[Element, list[Animation]] = {}
        """By target, those that may have an effect now or later."""
        self.signals: list[tuple[Animation, Signal]] = []
        self.stale: dict[Element, None] = {}
        """The targets whose animated values are out of date."""
        self.watched: set[Element] = set()
        """Those whose style a script has read since the last frame."""
        self._targets: dict[Animation, Element] = {}
        self._count = 0
        self._read_at = 0.0

    def next_number(self) -> int:
        self._count += 1
        return self._count

    def note_change(self, animation: Animation) -> None:
        self.active[animation] = self.changed[animation] = None
        target = animation.target
        if self._targets.get(animation) is not target:
            self._unstack(animation)
            if target is not None:
                self._targets[animation] = target
                self.stacks.setdefault(target, []).append(animation)
        if target is not None:
            self.stale[target] = None

    def _unstack(self, animation: Animation) -> None:
        if (target := self._targets.pop(animation, None)) is not None:
            self.stacks[target].remove(animation)
            if not self.stacks[target]:
                del self.stacks[target]
            self.stale[target] = None

    def signal(self, animation: Animation, signal: Signal) -> None:
        if animation.holders:
            self.signals.append((animation, signal))

    def freeing(self, nodes: set[Node]) -> None:
        for target in nodes & {*self.stacks, *self.stale}:
            assert isinstance(target, Element)
            for animation in list(self.stacks.get(target, ())):
                self._unstack(animation)
                self.active.pop(animation, None)
                self.changed.pop(animation, None)
            self.stale.pop(target, None)

    def advance(self) -> None:
        self._read_at = self.document.host.now()
        self.time = round(self._read_at - self.origin, 1)
        work.charge(10 * len(self.active))
        for animation in self.active:
            animation.update_finished_state()
            if animation in self._targets and not animation.is_endless:
                self.stale[self._targets[animation]] = None
        self.stale |= dict.fromkeys(self.watched)
        self.watched.clear()

    def catch_up(self) -> None:
        """Time stands still for a script, unless it runs long after the last frame or script."""
        now = self.document.host.now()
        if now - self._read_at > SAMPLE_MS:
            self.advance()
        self._read_at = now

    def take_events(self) -> list[tuple[Element, Event]]:
        """https://drafts.csswg.org/web-animations-1/#update-animations-and-send-events"""
        events, resting = [], []
        work.charge(20 * len(self.active))
        for animation in sorted(self.active, key=composite_order):
            animation.announce_finish()
            events += animation.take_events()
            if animation.play_state != "running" and not animation.pending_task:
                resting.append(animation)
        for animation in resting:
            self._put_to_rest(animation)
        return events

    def _put_to_rest(self, animation: Animation) -> None:
        del self.active[animation]
        if not animation.is_relevant():
            self._unstack(animation)
        elif animation.rank == Animation.rank and animation in self._targets:
            self._remove_replaced(self._targets[animation])
        self.signal(animation, "rest")

    def _remove_replaced(self, target: Element) -> None:
        """https://drafts.csswg.org/web-animations-1/#removing-replaced-animations"""
        covered: set[tuple[str, str]] = set()
        work.charge(10 * len(self.stacks[target]))
        for each in sorted(self.stacks[target], key=composite_order, reverse=True):
            is_filling = each.play_state == "finished" and each.is_relevant()
            if each.rank == Animation.rank and each.effect and is_filling:
                names = {(each.effect.pseudo, name) for name in each.effect.properties()}
                if names <= covered and each.replace_state == "active":
                    each.replace_state = "removed"
                    self._unstack(each)
                    self.signal(each, "remove")
                covered |= names

    def animated_properties(self, element: Element, pseudo: str) -> set[str]:
        return {
            name
            for each in self.stacks.get(element, ())
            if each.effect and each.effect.pseudo == pseudo and each.progress() is not None
            for name in each.effect.properties()
        }

    def next_frame(self) -> float:
        """How long it is until there is a value to sample or an event to send."""
        soonest = math.inf
        for animation in self.active:
            if not animation.is_endless:
                if animation.time_left() < math.inf:
                    soonest = min(soonest, animation.time_left(), SAMPLE_MS)
            elif animation.effect is not None:
                timing = animation.effect.timing
                passed = (animation.current_time or 0) - timing.delay
                left = -passed if passed < 0 else timing.duration - passed % timing.duration
                soonest = min(soonest, left / animation.rate)
        return soonest

    def sample(self) -> None:
        """Gives the stale targets their values. An endless animation has them only when watched."""
        stale, self.stale = self.stale, {}
        texts = {each: self._texts(each) if self._is_styled(each) else None for each in stale}
        for element, by_pseudo in texts.items():
            animated = element.extra(Animated)
            if animated.texts != by_pseudo:
                animated.texts = by_pseudo
                element.document.extra(StyleEngine).invalidate(element)

    def _is_styled(self, element: Element) -> bool:
        return element.connected and bool(element.document.extra(StyleEngine).styled(element))

    def _texts(self, element: Element) -> tuple[tuple[str, str], ...] | None:
        if element not in self.stacks:
            return None
        by_pseudo: dict[str, list[Animation]] = {}
        for each in self.stacks.get(element, ()):
            is_shown = element in self.watched or not each.is_endless
            if each.effect is not None and is_shown and each.replace_state != "removed":
                by_pseudo.setdefault(each.effect.pseudo, []).append(each)
        texts = []
        for pseudo, animations in by_pseudo.items():
            values = animated_values(element, pseudo, animations)
            texts.append((pseudo, ";".join([f"{name}:{text}" for name, text in values.items()])))
        return tuple(texts)
