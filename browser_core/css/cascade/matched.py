"""From the rules that match an element to its cascade and its style, sharing all that is equal."""

from __future__ import annotations

import functools
import operator
from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

from browser_core import work
from browser_core.css.cascade.conditions import Size
from browser_core.css.cascade.keyframes import ANIMATION_MASK, final_declarations
from browser_core.css.cascade.precedence import (
    USER_AGENT,
    Block,
    Cascade,
    Declarations,
    Level,
    parse_block,
)
from browser_core.css.cascade.rule_index import Entry, RuleIndex
from browser_core.css.cascade.rules import Rule
from browser_core.css.cascade.style import EMPTY_CASCADE, Environment, Inherited, Style
from browser_core.css.cascade.tree_rules import DEFAULT_RULES, Lineage, Signature
from browser_core.css.values.properties import INHERITED_MASK

Group = tuple[RuleIndex, tuple[Entry, ...]]
"""The matching entries of one tree."""

_ANIMATIONS = "animations"


class Extras(NamedTuple):
    """What applies to an element besides the rules of its own tree."""

    hints: str = ""
    inline: str = ""
    animated: tuple[tuple[str, str], ...] | None = None
    """As `Animated` has it."""
    outer: tuple[Group, ...] = ()
    """By `::part`, outermost first."""
    inner: tuple[Group, ...] = ()
    """By `::slotted` and `:host`, outermost first."""


NO_EXTRAS = Extras()


class Matched:
    __slots__ = ("cascades", "declared", "extras", "own", "pseudo_elements")

    def __init__(self, own: Group, extras: Extras) -> None:
        self.own = own
        self.extras = extras
        self.cascades: dict[str, Cascade] = {}
        """By pseudo-element."""
        self.declared: int | None = None
        groups = (*extras.outer, own, *extras.inner)
        names = {entry.selector.pseudo_element for _, entries in groups for entry in entries}
        self.pseudo_elements = tuple(names - {""})


class StylePool:
    def __init__(self, environment: Environment, quirks: bool) -> None:
        self.environment = environment
        self.quirks = quirks
        self.initial = Inherited(EMPTY_CASCADE, None, environment)
        self.lineages: dict[tuple[Lineage | None, Signature], Lineage] = {}
        self.matches: dict[Hashable, Matched] = {}
        self.by_match: dict[tuple[Matched, Style | None, str], Style] = {}
        self.looks: dict[Hashable, Any] = {}
        """A cache that belongs to `shown_text`."""
        self._cascades: dict[tuple[Level, ...], Cascade] = {}
        self._inherited_cascades: dict[Hashable, Cascade] = {}
        self._inherited: dict[Hashable, Inherited] = {}
        self._styles: dict[Hashable, Style] = {}

    def __len__(self) -> int:
        return len(self.lineages) + len(self.matches) + len(self.by_match) + len(self._styles)

    def clear(self) -> None:
        self.lineages, self.matches, self.by_match, self._cascades = {}, {}, {}, {}
        self._inherited_cascades, self._inherited, self._styles, self.looks = {}, {}, {}, {}

    def descend(self, parent: Lineage | None, signature: Signature) -> Lineage:
        lineage = self.lineages.get((parent, signature))
        if lineage is None:
            lineage = self.lineages[parent, signature] = Lineage(parent, signature)
        return lineage

    def style(
        self,
        matched: Matched,
        parent: Style | None,
        pseudo: str,
        keyframes: Callable[[str], Rule | None],
    ) -> Style:
        cascade = self.cascade(matched, pseudo)
        style = self.derive(cascade, parent)
        if (texts := matched.extras.animated) is not None:
            block = parse_block(dict(texts).get(pseudo, ""))
            style = self.animate(style, parent, [block.normal] if block.normal else [])
        elif cascade.mask & ANIMATION_MASK:
            style = self.animate(style, parent, final_declarations(style, keyframes))
        self.by_match[matched, parent, pseudo] = style
        return style

    def animate(self, base: Style, parent: Style | None, animated: list[Declarations]) -> Style:
        """The style with those declarations between its important and its normal ones."""
        if not animated:
            return base
        levels = base.cascade.levels
        important = [each for each in levels if each[0].is_important]
        added = [(declarations, _ANIMATIONS) for declarations in animated]
        style = self.derive(self._intern((*important, *added, *levels[len(important) :])), parent)
        style.unanimated = base
        return style

    def cascade(self, matched: Matched, pseudo: str) -> Cascade:
        if pseudo not in matched.cascades:
            levels = self._levels(matched, pseudo, True) + self._levels(matched, pseudo, False)
            matched.cascades[pseudo] = self._intern(tuple(levels))
        return matched.cascades[pseudo]

    def declared(self, matched: Matched) -> int:
        """The mask of what is declared for the element or for any of its pseudo-elements."""
        if matched.declared is None:
            masks = [self.cascade(matched, name).mask for name in ("", *matched.pseudo_elements)]
            matched.declared = functools.reduce(operator.or_, masks)
        return matched.declared

    def derive(self, cascade: Cascade, parent: Style | None, size: Size | None = None) -> Style:
        """`size` is that of a container, which its descendants' container units refer to."""
        inherited = self.initial if parent is None else parent.passed_on
        if cascade.inherited is not None or parent is None:
            inherited = self._inherit(cascade.inherited or EMPTY_CASCADE, inherited, None)
        blockified = parent is None or parent.blockifies
        key = cascade, inherited, blockified, parent if cascade.reads_parent else None, size
        style = self._styles.get(key)
        if style is None:
            style = self._styles[key] = Style(*key[:4])
            if size is not None:
                style.passed_on = self._inherit(EMPTY_CASCADE, inherited, size)
        return style

    def _inherit(self, cascade: Cascade, parent: Inherited, size: Size | None) -> Inherited:
        inherited = self._inherited.get((cascade, parent, size))
        if inherited is None:
            inherited = self._inherited[cascade, parent, size] = Inherited(
                cascade, parent, self.environment
            )
            inherited.container = size or parent.container
        return inherited

    def _intern(self, levels: tuple[Level, ...]) -> Cascade:
        cascade = self._cascades.get(levels)
        if cascade is None:
            cascade = self._cascades[levels] = Cascade(levels, self.quirks)
            inherited = [
                each for each in levels if each[0].mask & INHERITED_MASK or each[0].variables
            ]
            if inherited:
                key = tuple([(each.inherited_part, layer) for each, layer in inherited])
                cascade.inherited = self._inherited_cascades.setdefault(key, cascade)
        return cascade

    def _levels(self, matched: Matched, pseudo: str, important: bool) -> list[Level]:
        """https://drafts.csswg.org/css-cascade-5/#cascade-sort, strongest first."""
        extras, (index, own) = matched.extras, matched.own
        defaults = DEFAULT_RULES[self.quirks]
        authored = tuple([entry for entry in own if entry.indexed.index is not defaults])
        groups = [*extras.outer, (index, authored), *extras.inner]
        blocks: list[tuple[Block, Hashable]] = []
        for depth, group in sorted(enumerate(groups), key=lambda each: each[0], reverse=important):
            if depth == len(extras.outer) and extras.inline and not pseudo:
                blocks.append((parse_block(extras.inline), "inline"))
            for entry in _sorted(group[0], group[1], pseudo, important):
                blocks.append((entry.indexed.block(), (depth, entry.indexed.setting.layer)))
        if extras.hints and not pseudo:
            blocks.append((parse_block(extras.hints), "hints"))
        given = [entry for entry in own if entry.indexed.index is defaults]
        built_in = [
            (e.indexed.block(), USER_AGENT) for e in _sorted(defaults, given, pseudo, False)
        ]
        work.charge(10 + 3 * len(blocks))
        return [
            (declarations, layer)
            for block, layer in ([*built_in, *blocks] if important else [*blocks, *built_in])
            if (declarations := block.important if important else block.normal)
        ]


@functools.cache
def _display_cascade(display: str) -> Cascade:
    return Cascade(((Declarations([("display", display)]), USER_AGENT),), quirks=False)


def anonymous_style(parent: Style, display: str) -> Style:
    """That of a box that no element makes."""
    inherited = parent.passed_on
    key = f"anonymous {display}"
    if key not in inherited:
        inherited[key] = Style(_display_cascade(display), inherited, False, None)
    style: Style = inherited[key]
    return style


def _sorted(
    index: RuleIndex, entries: Sequence[Entry], pseudo: str, important: bool
) -> list[Entry]:
    found = [entry for entry in entries if entry.selector.pseudo_element == pseudo]
    if important:
        found = [entry for entry in found if entry.indexed.block().important]
    if len(found) > 1:
        found.sort(key=index.rank, reverse=True)
        if important:
            found.sort(key=lambda entry: index.layer_rank(entry.indexed.setting.layer))
    return found
