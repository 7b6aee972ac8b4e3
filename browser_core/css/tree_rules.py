"""The rules of one tree, and which of them may match each kind of element."""

from __future__ import annotations

from collections.abc import Hashable
from pathlib import Path

from browser_core import work
from browser_core.css.hints import may_have_hints
from browser_core.css.invalidation import Dependencies
from browser_core.css.matching import Context, matches_compound
from browser_core.css.rule_index import Entry, IndexedRule, Place, RuleIndex, Scope
from browser_core.css.selector_keys import ancestor_keys, element_keys, filter_bit
from browser_core.css.sheet import Ordered, Sheet
from browser_core.dom.nodes import Element


def _default_rules(*names: str) -> RuleIndex:
    index = RuleIndex(lambda: (0, 0))
    for order, name in enumerate(names):
        sheet = Sheet(Path(__file__).with_name(name).read_text(encoding="utf-8"))
        index.add(sheet, Place(order))
    return index


DEFAULT_RULES = {
    False: _default_rules("default.css"),
    True: _default_rules("default.css", "quirks.css"),
}
"""By whether the document is in quirks mode."""


class Plan:
    """For elements of one signature with like ancestors: what matches, and what has to be tried."""

    __slots__ = ("certain", "uncertain")

    def __init__(self, entries: list[Entry]) -> None:
        self.certain = tuple([entry for entry in entries if entry.is_static])
        self.uncertain = tuple([entry for entry in entries if not entry.is_static])


class Signature:
    """What elements with the same name, classes and attribute names have in common."""

    __slots__ = ("bits", "entries", "is_plain", "keys", "may_have_hints", "plans", "wanted")

    def __init__(self, element: Element, keys: set[str], entries: list[Entry]) -> None:
        self.keys = tuple(keys)
        self.entries = entries
        self.may_have_hints = may_have_hints(element)
        attributes = element.attributes
        self.is_plain = not (self.may_have_hints or "style" in attributes or "part" in attributes)
        self.plans: dict[int, Plan] = {}
        self.bits = 0
        """What it adds to the ancestor filter."""
        for key in keys:
            self.bits |= filter_bit(key)
        self.wanted = 0
        """The bits of the ancestor filter that its entries ask about."""
        for entry in entries:
            self.wanted |= entry.ancestors

    def plan(self, ancestors: int) -> Plan:
        work.charge(len(self.entries) // 4)
        plan = Plan([e for e in self.entries if e.ancestors & ancestors == e.ancestors])
        self.plans[ancestors] = plan
        return plan


class TreeRules:
    """Shadow trees with the same sheets share one."""

    def __init__(self, index: RuleIndex, dependencies: Dependencies, quirks: bool) -> None:
        self.index = index
        self.quirks = quirks
        self.signatures: dict[Hashable, Signature] = {}
        self.places: dict[Sheet, Ordered] | None = None
        """Only if one tree has it to itself, and so may add to it."""
        self._dependencies = dependencies
        self._seen_keys: set[str] = set()
        self._recorded: set[Entry] = set()
        self._reaching: dict[str, list[Entry]] = {}

    def signature(self, element: Element, extra_keys: tuple[str, ...], key: Hashable) -> Signature:
        keys = element_keys(element).union(extra_keys)
        keys = {each for each in keys if not each.startswith("#") or each in self.index.by_key}
        self._seen_keys |= keys
        context = Context(self.quirks)
        entries = [
            entry
            for entry in DEFAULT_RULES[self.quirks].candidates(keys) + self.index.candidates(keys)
            if not entry.is_static
            or matches_compound(entry.selector.compounds[0], element, context)
        ]
        self._record(entries)
        signature = self.signatures[key] = Signature(element, keys, entries)
        return signature

    def reaching(self, key: str) -> list[Entry]:
        """The entries under `HOST`, `SLOTTED` or `PART`."""
        if key not in self._reaching:
            entries = self.index.candidates([key])
            self._record(entries)
            self._reaching[key] = entries
        return self._reaching[key]

    def note_added(self, added: list[IndexedRule]) -> set[str]:
        """The keys of the styled elements that rules just indexed may match. A library usually
        adds a rule before the first element that it is for, which then costs no restyle.
        """
        affected = set()
        for indexed in added:
            keys = [key for key in indexed.rule.keys or () if self._may_be_seen(key)]
            if keys:
                self.signatures, self._reaching = {}, {}
                for entry in indexed.entries():
                    if all(map(self._may_be_seen, ancestor_keys(entry.selector))):
                        affected.update(filter(self._may_be_seen, entry.keys))
        return affected

    def _may_be_seen(self, key: str) -> bool:
        return key in self._seen_keys or key.startswith(("#", ":"))

    def _record(self, entries: list[Entry]) -> None:
        for entry in entries:
            if entry.is_static or entry in self._recorded:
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
