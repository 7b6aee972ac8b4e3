"""What one outline shows that another does not."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import compress, count, filterfalse
from operator import is_not
from typing import NamedTuple

from browser_core import work
from browser_core.agent.entries import TEXT, Entry
from browser_core.aria import roles

_POPUPS = roles.DIALOGS | {"listbox", "menu"}
_STATED = _POPUPS | roles.RANGES | {TEXT, "img"}
_LOOK_BACK = 6


class Fact(NamedTuple):
    """What an entry says. It is plain data, which outlasts the entry and its element."""

    node: int
    role: str
    text: str
    detail: str


def fact_of(entry: Entry) -> Fact:
    detail = " ".join((*entry.states, entry.detail)) if entry.states else entry.detail
    return Fact(entry.element.id, entry.role, entry.text, detail)


def is_overlay(entry: Entry) -> bool:
    return entry.role in _POPUPS and entry.element.tag != "select"


class Difference:
    """Entries that are in both outlines as the same object are never looked at."""

    def __init__(self, before: Sequence[Entry], after: Sequence[Entry]) -> None:
        self._after = after
        shorter = min(len(before), len(after))
        start = _alike(before, after, shorter)
        end = _alike(reversed(before), reversed(after), shorter - start)
        self._old, self._new = before[start : len(before) - end], after[start : len(after) - end]
        self.dropped = list(filterfalse(set(self._new).__contains__, self._old))
        self.made = list(filterfalse(set(self._old).__contains__, self._new))
        work.charge(3 * (len(self.dropped) + len(self.made)))
        self.went = [each for each in self.dropped if each.usable or each.role in _STATED]
        self.came = [each for each in self.made if each.usable or each.role in _STATED]
        self._pairs: dict[Entry, Entry] = {}  # For an entry that only was made again, the old one.
        self._pair(fact_of, fact_of)

    def pair_redrawn(self) -> None:
        """Text in a new element is no news if the row, item or block around it reads the same."""
        self._pair(_meanings(self.went).get, _meanings(self.came).get)

    def follows_news(self, text: Entry, news: set[Entry]) -> bool:
        """Whether it stands after a new text, whose value it may be."""
        nearby = self._after[max(0, text.index - _LOOK_BACK) : text.index]
        label = next((each for each in reversed(nearby) if each.role == TEXT), None)
        if label is None or label not in news or label.item() is not text.item():
            return False
        first, second = label.element, text.element
        classes = first.attributes.get("class")
        are_peers = first.tag == second.tag and (
            classes == second.attributes.get("class") and (bool(classes) or first.tag == "p")
        )
        return not are_peers and second.tag != "dt" and text.speaker() is None

    def first_moved(self, *, is_all_else_alike: bool) -> Entry | None:
        """The first text that stands where another stood. Of equal texts, none can be told."""
        if not any(each.role == TEXT for each in self._pairs):
            return None
        pairs = {new: old for new, old in self._pairs.items() if new.role == TEXT}
        if not is_all_else_alike:
            repeats = Counter(each.text for each in self.dropped if each.role == TEXT)
            repeats |= Counter(each.text for each in self.made if each.role == TEXT)
            pairs = {new: old for new, old in pairs.items() if repeats[new.text] == 1}
        ignored = {*self.dropped, *self.made}.difference(pairs, pairs.values())
        old = list(filterfalse(ignored.__contains__, self._old))
        new = list(filterfalse(ignored.__contains__, self._new))
        for at in compress(count(), map(is_not, old, new)):
            if old[at].text != new[at].text:
                return new[at]
        return None

    def _pair(
        self, old_key: Callable[[Entry], Hashable], new_key: Callable[[Entry], Hashable]
    ) -> None:
        """Each that came with the first that went under the same key, if that is not None."""
        if not (self.went and self.came):
            return
        waiting: dict[Hashable, list[Entry]] = defaultdict(list)
        for entry in reversed(self.went):
            waiting[old_key(entry)].append(entry)
        waiting.pop(None, None)
        for entry in self.came:
            if equals := waiting.get(new_key(entry)):
                self._pairs[entry] = equals.pop()
        paired = set(self._pairs.values())
        self.went = list(filterfalse(paired.__contains__, self.went))
        self.came = list(filterfalse(self._pairs.__contains__, self.came))


def _alike(first: Iterable[Entry], second: Iterable[Entry], most: int) -> int:
    """How many they start with in common."""
    return next(compress(range(most), map(is_not, first, second)), most)


def _meanings(entries: list[Entry]) -> dict[Entry, Hashable]:
    units: dict[Entry | None, list[Entry]] = defaultdict(list)
    for entry in entries:
        if not entry.usable and entry.role in (TEXT, "img"):
            units[entry.item() or entry.parent or entry].append(entry)
    meanings: dict[Entry, Hashable] = {}
    for unit in units.values():
        whole = hash(tuple([each.text or each.detail for each in unit]))
        meanings |= {each: (each.text, each.element.tag, whole) for each in unit}
    return meanings
