"""https://drafts.csswg.org/cssom/#css-style-sheets, as the plain data that checkpoints store."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import Protocol, TypeVar

from browser_core.css.cascade.rules import LONGEST_SHARED_SHEET, Rule, parse_long_sheet, parse_sheet
from browser_core.css.syntax.scanner import MAX_ITEMS
from browser_core.dom.nodes import Element
from browser_core.net.buffers import Buffer
from browser_core.net.encoding import decode, decode_pieces


@dataclass(slots=True, eq=False)
class Sheet:
    text: str = ""
    file: Buffer | None = None
    """In UTF-8. It stands for a long `text`, which would take one large block of Python's."""
    own_rules: list[Rule] | None = None
    """Replaces `text`, whose parsed rules are shared, once the sheet is edited or inspected."""
    url: str | None = None
    """Where it was loaded from."""
    media: str = ""
    title: str | None = None
    disabled: bool = False
    constructed: bool = False
    origin_clean: bool = True
    exposed: bool = False
    """Whether a script has ever held it."""
    checked: bool = False
    """Whether `own_rules` is free of invalid rules, as scripts must see it."""
    owner: Element | None = None
    tree: TreeSheets | None = None
    parent: Sheet | None = None
    imports: list[Sheet] = field(default_factory=list)
    """One for each `@import` rule."""
    order: float = 0.0
    _parsed: tuple[str, list[Rule]] | None = None

    def __getstate__(self) -> tuple[None, dict[str, object]]:
        return None, {each.name: getattr(self, each.name) for each in fields(self)} | {
            "_parsed": None
        }

    @property
    def rules(self) -> list[Rule]:
        if self.own_rules is not None:
            return self.own_rules
        if self._parsed is None or self._parsed[0] is not self.text:
            self._parsed = self.text, self._parse()
        return self._parsed[1]

    def _parse(self) -> list[Rule]:
        if self.file is None:
            return parse_sheet(self.text)
        return parse_long_sheet(decode_pieces(self.file, "UTF-8"))

    def take(self, file: Buffer) -> None:
        """Gives an imported or linked sheet its text, in UTF-8."""
        self.own_rules, self._parsed, self.checked = None, None, False
        if len(file) > LONGEST_SHARED_SHEET:
            self.file = file
        else:
            self.text = decode(bytes(file))

    @property
    def is_too_long(self) -> bool:
        in_file = sum(piece.count(b"{") for piece in self.file or ())
        return in_file + self.text.count("{") > MAX_ITEMS

    @property
    def top(self) -> Sheet:
        sheet = self
        while sheet.parent is not None:
            sheet = sheet.parent
        return sheet


@dataclass(slots=True, eq=False)
class TreeSheets:
    """Those of a document, or as an extra of its host, those of a shadow tree."""

    owned: list[Sheet] = field(default_factory=list)
    """In the tree order of their elements."""
    adopted: list[Sheet] = field(default_factory=list)


class Ordered(Protocol):
    order: float


T = TypeVar("T", bound=Ordered)


def insert_in_order(items: list[T], index: int, item: T) -> None:
    """Gives it an `order` between its neighbours', so that the others seldom need new ones."""
    before = items[index - 1].order if index else items[0].order - 2 if items else 0.0
    after = items[index].order if index < len(items) else before + 2
    item.order = (before + after) / 2
    items.insert(index, item)
    if not before < item.order < after:
        renumber(items)


def renumber(items: Sequence[Ordered]) -> None:
    for index, item in enumerate(items):
        item.order = float(index)


def copy_rule(rule: Rule) -> Rule:
    children = rule.children and [copy_rule(child) for child in rule.children]
    copy = Rule(rule.kind, rule.prelude, rule.body, None if children is None else list(children))
    copy.order, copy.block = rule.order, rule.block
    return copy
