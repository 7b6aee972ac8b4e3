"""The rules of one tree, and which of them may match each kind of element."""

from __future__ import annotations

from collections.abc import Hashable
from pathlib import Path

from browser_core import work
from browser_core.css.cascade.conditions import Media
from browser_core.css.cascade.hints import may_have_hints
from browser_core.css.cascade.rule_index import Entry, IndexedRule, Place, RuleIndex, Scope
from browser_core.css.cascade.sheet import Ordered, Sheet
from browser_core.css.selectors.invalidation import Dependencies
from browser_core.css.selectors.keys import element_keys, filter_bits
from browser_core.css.selectors.matching import Context, matches_compound, matches_selector
from browser_core.dom.nodes import Element


def _default_rules(*names: str) -> RuleIndex:
    index = RuleIndex(lambda: Media(lambda: (0, 0)), lambda: None)
    for order, name in enumerate(names):
        sheet = Sheet(Path(__file__).with_name(name).read_text(encoding="utf-8"))
        index.add(sheet, Place(order))
    return index


DEFAULT_RULES = {
    False: _default_rules("default.css"),
    True: _default_rules("default.css", "quirks.css"),
}
"""By whether the document is in quirks mode."""


class Signature:
    """What elements with the same name, classes and attribute names have in common."""

    __slots__ = ("bits", "entries", "is_plain", "keys", "may_have_hints")

    def __init__(self, element: Element, keys: set[str], entries: list[Entry]) -> None:
        self.keys = tuple(keys)
        self.bits = filter_bits(keys)
        self.entries = entries
        self.may_have_hints = may_have_hints(element)
        attributes = element.attributes
        self.is_plain = not (self.may_have_hints or "style" in attributes or "part" in attributes)


class Lineage:
    """What elements have in common whose ancestors have the same signatures too. It settles most
    selectors, once for them all.
    """

    __slots__ = ("bits", "certain", "signature", "uncertain")

    def __init__(self, parent: Lineage | None, signature: Signature) -> None:
        self.signature = signature
        self.bits: int = signature.bits | (parent.bits if parent else 0)
        self.certain: tuple[Entry, ...] | None = None
        self.uncertain: tuple[Entry, ...] = ()

    def sort_entries(self, element: Element, context: Context) -> tuple[Entry, ...]:
        """Gives those that are certain."""
        certain, uncertain, bits = [], [], self.bits
        work.charge(10 + len(self.signature.entries) // 2)
        for entry in self.signature.entries:
            outline = entry.outline
            if len(outline.compounds) > 1 and (
                entry.ancestors & bits != entry.ancestors
                or not matches_selector(outline, element, context)
            ):
                continue
            if outline is entry.selector and entry.is_unconditional:
                certain.append(entry)
            elif entry.ancestors & bits == entry.ancestors:
                uncertain.append(entry)
        self.certain, self.uncertain = tuple(certain), tuple(uncertain)
        return self.certain


class TreeRules:
    """Shadow trees with the same sheets share one.

    Most of a sheet is for elements that the page does not have. So a rule is ignored until some
    element has its key, and an entry then sleeps until others have the keys of its ancestors.
    """

    def __init__(self, index: RuleIndex, dependencies: Dependencies, quirks: bool) -> None:
        self.index = index
        self.quirks = quirks
        self.signatures: dict[Hashable, Signature] = {}
        self.places: dict[Sheet, Ordered] | None = None
        """Only if one tree has it to itself, and so may add to it."""
        self._dependencies = dependencies
        self._awake: dict[str, list[Entry]] = {}
        """By every key that has been seen."""
        self._sleeping: dict[str, list[tuple[str, Entry]]] = {}
        self._users: dict[str, list[Hashable]] = {}
        """The signatures that have each key."""
        self._recorded: set[Entry] = set()
        self._reaching: dict[str, list[Entry]] = {}

    def signature(self, element: Element, extra_keys: tuple[str, ...], name: Hashable) -> Signature:
        keys = element_keys(element).union(extra_keys)
        keys = {key for key in keys if not key.startswith("#") or key in self.index.by_key}
        for key in keys.difference(self._awake):
            self._see(key)
        candidates = dict.fromkeys([entry for key in keys for entry in self._awake[key]])
        work.charge(20 + len(candidates) // 4)
        context = Context(self.quirks)
        entries = [
            e for e in candidates if matches_compound(e.outline.compounds[0], element, context)
        ]
        for key in keys:
            self._users.setdefault(key, []).append(name)
        signature = self.signatures[name] = Signature(element, keys, entries)
        return signature

    def forget_signatures(self) -> None:
        self.signatures, self._users = {}, {}

    def reaching(self, key: str) -> list[Entry]:
        """The entries under `HOST`, `SLOTTED` or `PART`."""
        if key not in self._reaching:
            entries = self.index.candidates(key)
            self._record(entries)
            self._reaching[key] = entries
        return self._reaching[key]

    def note_added(self, added: list[IndexedRule]) -> set[str]:
        """The keys of the styled elements that rules just indexed may match. A library usually
        adds a rule before the first element that it is for, which then costs no restyle.
        """
        affected = set()
        for indexed in added:
            for key in indexed.keys:
                if key in self._awake:
                    entries = indexed.entries_under(key)
                    self._record(entries)
                    if sum([self._offer(key, entry) for entry in entries]):
                        affected.add(key)
                elif key.startswith("#") or self._reaching.pop(key, None) is not None:
                    affected.add(key)
        return affected

    def note_removed(self, keys: set[str]) -> set[str]:
        """The keys of the styled elements that the rules just removed may have matched."""
        affected = {key for key in keys if self._reaching.pop(key, None)}
        for key in keys.intersection(self._awake):
            kept = [entry for entry in self._awake[key] if not entry.indexed.is_removed]
            if len(kept) < len(self._awake[key]):
                self._awake[key] = kept
                self._forget_users(key)
                affected.add(key)
        return affected

    def _forget_users(self, key: str) -> None:
        for name in self._users.pop(key, ()):
            self.signatures.pop(name, None)

    def _see(self, key: str) -> None:
        entries = DEFAULT_RULES[self.quirks].candidates(key) + self.index.candidates(key)
        self._record(entries)
        self._awake[key] = []
        for own_key, entry in [(key, each) for each in entries] + self._sleeping.pop(key, []):
            self._offer(own_key, entry)

    def _offer(self, key: str, entry: Entry) -> bool:
        """Wakes it, unless it still has to wait."""
        if entry.indexed.is_removed:
            return False
        for needed in entry.ancestor_keys:
            if needed not in self._awake:
                self._sleeping.setdefault(needed, []).append((key, entry))
                return False
        self._awake[key].append(entry)
        self._forget_users(key)
        return True

    def _record(self, entries: list[Entry]) -> None:
        for entry in entries:
            is_alone = entry.outline is entry.selector and len(entry.selector.compounds) == 1
            if (is_alone and entry.is_unconditional) or entry in self._recorded:
                continue
            self._dependencies.add(entry.selector)
            scope: Scope | None = entry.indexed.setting.scope
            while scope is not None:
                for selector in (
                    *(scope.start if isinstance(scope.start, tuple) else ()),
                    *scope.end,
                ):
                    self._dependencies.add_ancestor(selector)
                scope = scope.outer
            self._recorded.add(entry)
