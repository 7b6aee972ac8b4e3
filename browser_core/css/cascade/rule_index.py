"""The style rules of some sheets, by key. A selector is parsed when its key first occurs."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

from browser_core import work
from browser_core.css.cascade import conditions, rules
from browser_core.css.cascade.precedence import Block
from browser_core.css.cascade.rules import Rule
from browser_core.css.cascade.sheet import Ordered, Sheet
from browser_core.css.cascade.style import Registration, is_valid_syntax, registered_value
from browser_core.css.selectors.keys import (
    ancestor_keys,
    filter_bits,
    may_match_host,
    outline,
    quick_keys,
    subject_keys,
)
from browser_core.css.selectors.model import Selector, SelectorList
from browser_core.css.selectors.parser import SelectorSyntax, parse_selectors
from browser_core.css.syntax.scanner import scan_declarations
from browser_core.css.syntax.urls import has_relative_url, with_absolute_urls
from browser_core.dom.nodes import Element

HOST, SLOTTED, PART = ":host", "::slotted", "::part"
"""The keys of the rules that reach out of their tree."""

# What one index holds, so that it fits in memory. Further rules are ignored.
MAX_KEYS = 120_000
MAX_COMPOUNDS = 80_000


@dataclass(slots=True)
class Place:
    order: float


@dataclass(frozen=True, slots=True, eq=False)
class Scope:
    """https://drafts.csswg.org/css-cascade-6/#scoped-styles"""

    start: SelectorList | Element | None
    end: SelectorList
    outer: Scope | None


@dataclass(frozen=True, slots=True)
class Setting:
    """What the rules around a rule say of it."""

    sheet: Ordered
    namespaces: dict[str, str]
    owner: Element | None = None
    url: str | None = None
    layer: tuple[str, ...] = ()
    containers: tuple[str, ...] = ()
    scope: Scope | None = None
    parent: tuple[Rule, Setting] | None = None

    def selectors(self, rule: Rule) -> SelectorList:
        if rule.kind == "declarations" and self.parent:
            return self.parent[1].selectors(self.parent[0])
        if rule.selectors is None:
            text = ":where(:scope)" if rule.kind == "declarations" else rule.prelude
            rule.selectors = parse_selectors(text, self.syntax()) or ()
        return rule.selectors

    def syntax(self) -> SelectorSyntax:
        parent = self.parent[1].selectors(self.parent[0]) if self.parent else None
        return SelectorSyntax(self.namespaces, parent, self.scope is not None and parent is None)


class IndexedRule:
    __slots__ = (
        "_block",
        "_entries",
        "index",
        "is_removed",
        "keys",
        "number",
        "rule",
        "setting",
        "top",
    )

    def __init__(self, index: RuleIndex, rule: Rule, setting: Setting, top: Rule, number: int):
        self.index = index
        self.rule = rule
        self.setting = setting
        self.top = top
        self.keys = rule.keys or ()
        self.is_removed = False
        self.number = number
        self._block: Block | None = None
        self._entries: list[Entry] | None = None

    def entries_under(self, key: str) -> list[Entry]:
        if self._entries is None:
            self._entries = [
                Entry(self, each) for each in self.index.parse(self.rule, self.setting)
            ]
        # A quick key may differ from the parsed one, and the entry then goes under them all.
        keys = set(self.keys)
        return [
            each for each in self._entries if key in each.keys or not keys.issuperset(each.keys)
        ]

    def compound_count(self) -> int:
        return sum([len(entry.selector.compounds) for entry in self._entries or ()])

    def block(self) -> Block:
        rule, url = self.rule, self.setting.url
        if self._block is None:
            if url and has_relative_url(rule.body):  # Sheets at other URLs may share the rule.
                self._block = Block(with_absolute_urls(rule.body, url))
            else:
                self._block = rule.block = rule.block or Block(rule.body)
        return self._block


class Entry:
    """One selector of a rule."""

    __slots__ = (
        "ancestor_keys",
        "ancestors",
        "ids",
        "indexed",
        "is_unconditional",
        "keys",
        "outline",
        "selector",
    )

    def __init__(self, indexed: IndexedRule, selector: Selector) -> None:
        self.indexed = indexed
        self.selector = selector
        self.outline = outline(selector)
        self.keys = _index_keys(selector)
        self.is_unconditional = not (indexed.setting.containers or indexed.setting.scope)
        keys = ancestor_keys(selector)
        self.ancestor_keys = tuple([key for key in keys if not key.startswith("#")])
        self.ancestors = filter_bits(self.ancestor_keys)
        self.ids = filter_bits(set(keys).difference(self.ancestor_keys))
        """The filter of the ids that its ancestors must have."""


def _index_keys(selector: Selector) -> tuple[str, ...]:
    if selector.slotted or selector.parts:
        return (SLOTTED if selector.slotted else PART,)
    subject = selector.compounds[0]
    if subject.tests and subject.tests[0].kind in ("host", "host-context"):
        return (HOST,)
    return subject_keys(selector) + ((HOST,) if may_match_host(subject) else ())


class RuleIndex:
    def __init__(
        self, media: Callable[[], conditions.Media], on_overflow: Callable[[], None]
    ) -> None:
        self.by_key: dict[str, list[IndexedRule]] = {}
        self.keyframes: dict[str, Rule] = {}
        self.registered: dict[str, Registration] = {}
        self.layers: dict[tuple[str, ...], tuple[float, ...]] = {(): ()}
        self.has_containers = False
        self.definers: set[Sheet] = set()
        """The sheets that have more than style rules, and so cannot be removed."""
        self._by_sheet: dict[Sheet, list[IndexedRule]] = {}
        self._added: list[IndexedRule] = []
        self._definitions = 0
        self._media = media
        self._verdicts: dict[tuple[str, str], bool] = {}
        self._on_overflow = on_overflow
        self._count = self._keys = self._compounds = 0

    def parse(self, rule: Rule, setting: Setting) -> SelectorList:
        if self._compounds > MAX_COMPOUNDS:
            self._on_overflow()
            return ()
        selectors = setting.selectors(rule)
        self._compounds += sum([len(each.compounds) for each in selectors])
        return selectors

    def layer_rank(self, layer: tuple[str, ...]) -> tuple[float, ...]:
        return *self.layers[layer], math.inf

    def rank(self, entry: Entry) -> tuple[object, ...]:
        indexed = entry.indexed
        setting = indexed.setting
        layer = self.layer_rank(setting.layer)
        place = setting.sheet.order, indexed.top.order, indexed.number
        return layer, entry.selector.specificity, setting.scope is not None, place

    def candidates(self, key: str) -> list[Entry]:
        found = self.by_key.get(key, ())
        work.charge(5 * len(found))
        return [entry for indexed in found for entry in indexed.entries_under(key)]

    def add(self, sheet: Sheet, place: Ordered, only: Rule | None = None) -> list[IndexedRule]:
        self._added, definitions = [], self._definitions
        if self._holds("media", sheet.media):
            self._add_sheet(sheet, Setting(place, {}, sheet.owner), None, only)
        if self._definitions != definitions:
            self.definers.add(sheet)
        self._by_sheet.setdefault(sheet, []).extend(self._added)
        return self._added

    def remove(self, sheet: Sheet) -> set[str]:
        """Gives the keys that it had rules under."""
        keys: set[str] = set()
        for indexed in self._by_sheet.pop(sheet, ()):
            indexed.is_removed = True
            keys.update(indexed.keys)
            self._keys -= len(indexed.keys)
            self._compounds -= indexed.compound_count()
        for key in keys:
            work.charge(len(self.by_key[key]) // 4)
            self.by_key[key] = [each for each in self.by_key[key] if not each.is_removed]
        return keys

    def _add_sheet(self, sheet: Sheet, outer: Setting, top: Rule | None, only: Rule | None) -> None:
        if self._keys > MAX_KEYS or sheet.is_too_long:
            self._on_overflow()
        contents = sheet.rules if self._keys <= MAX_KEYS else []
        setting = replace(outer, namespaces=rules.namespaces_of(contents), url=sheet.url)
        imports = iter(sheet.imports)
        for rule in [only] if only else contents:
            if rule.kind != "import":
                self._add_rule(rule, setting, top or rule)
            elif (imported := next(imports, None)) and (parsed := rules.parse_import(rule)):
                supported = parsed.supports is None or self._holds(
                    "supports", f"({parsed.supports})"
                )
                if supported and not imported.disabled and self._holds("media", imported.media):
                    inner = setting if parsed.layer is None else self._layer(parsed.layer, setting)
                    if inner:
                        self._add_sheet(imported, inner, top or rule, None)

    def _add_rule(self, rule: Rule, setting: Setting, top: Rule) -> None:
        if rule.kind == "style" or rule.kind == "declarations":
            if rule.body:
                self._add_style(rule, setting, top)
            inner = replace(setting, parent=(rule, setting)) if rule.children else None
        else:
            inner = self._enter(rule, setting)
        if inner:
            for child in rule.children or ():
                self._add_rule(child, inner, top)

    def _add_style(self, rule: Rule, setting: Setting, top: Rule) -> None:
        if self._keys > MAX_KEYS:
            self._on_overflow()
            return
        if rule.keys is None:
            rule.keys = quick_keys(rule.prelude) if rule.kind == "style" else None
        if rule.keys is None:
            selectors = self.parse(rule, setting)
            if not selectors:
                return
            rule.keys = tuple({key for each in selectors for key in _index_keys(each)})
        self._count += 1
        self._keys += len(rule.keys)
        indexed = IndexedRule(self, rule, setting, top, self._count)
        self._added.append(indexed)
        work.charge(10 * len(rule.keys))
        for key in rule.keys:
            self.by_key.setdefault(key, []).append(indexed)

    def _enter(self, rule: Rule, setting: Setting) -> Setting | None:
        """The setting of an at-rule's children, if they apply."""
        kind, prelude = rule.kind, rule.prelude
        if kind in ("media", "supports"):
            return setting if self._holds(kind, prelude) else None
        if kind == "layer":
            return self._layer(prelude, setting)
        if kind == "container":
            self.has_containers = True
            return replace(setting, containers=(*setting.containers, prelude))
        if kind == "scope":
            return _enter_scope(prelude, setting)
        if kind == "layer-statement":
            for name in rules.parse_layer_names(prelude) or ():
                self._declare_layer(setting.layer + name)
        elif kind == "keyframes" and (animation := rules.keyframes_name(rule)):
            self.keyframes[animation] = rule
            self._definitions += 1
        elif kind == "property" and (registration := parse_registration(rule)):
            self.registered[prelude] = registration
            self._definitions += 1
        return None

    def _holds(self, kind: str, text: str) -> bool:
        if (kind, text) not in self._verdicts:
            self._verdicts[kind, text] = bool(
                conditions.media_matches(text, self._media())
                if kind == "media"
                else conditions.supports(text)
            )
        return self._verdicts[kind, text]

    def _layer(self, text: str, setting: Setting) -> Setting | None:
        names = rules.parse_layer_names(text) if text else [(f" {len(self.layers)}",)]
        if names is None or len(names) > 1:
            return None
        self._declare_layer(setting.layer + names[0])
        return replace(setting, layer=setting.layer + names[0])

    def _declare_layer(self, path: tuple[str, ...]) -> None:
        """https://drafts.csswg.org/css-cascade-5/#layer-ordering"""
        work.charge(len(path) ** 2)
        self._definitions += 1
        for length in range(1, len(path) + 1):
            self.layers.setdefault(
                path[:length], (*self.layers[path[: length - 1]], len(self.layers))
            )


def _enter_scope(prelude: str, setting: Setting) -> Setting | None:
    bounds = rules.parse_scope(prelude)
    if bounds is None:
        return None
    start: SelectorList | Element | None
    if bounds[0] is None:
        parent = setting.owner and setting.owner.parent
        start = parent if isinstance(parent, Element) else None
    elif (start := parse_selectors(bounds[0], setting.syntax())) is None:
        return None
    syntax = SelectorSyntax(setting.namespaces, scoped=True)
    end = () if bounds[1] is None else parse_selectors(bounds[1], syntax)
    if end is None:
        return None
    return replace(setting, scope=Scope(start, end, setting.scope), parent=None)


def parse_registration(rule: Rule) -> Registration | None:
    """https://drafts.css-houdini.org/css-properties-values-api/#at-property-rule"""
    descriptors = {name.lower(): value for name, value, _ in scan_declarations(rule.body)}
    quoted, inherits = descriptors.get("syntax", ""), descriptors.get("inherits", "").lower()
    if not rule.prelude.startswith("--") or quoted[:1] not in ("'", '"'):
        return None
    if inherits not in ("true", "false"):
        return None
    return make_registration(quoted[1:-1], inherits == "true", descriptors.get("initial-value"))


def make_registration(syntax: str, inherits: bool, initial: str | None) -> Registration | None:
    if not is_valid_syntax(syntax):
        return None
    if syntax.strip() != "*" and registered_value(syntax, initial or "", None) is None:
        return None
    return Registration(syntax, inherits, initial)
