"""The rules of a style sheet, kept as text until they are needed."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING

from browser_core.css.syntax.caching import TextCache
from browser_core.css.syntax.scanner import MAX_ITEMS, Item, scan, scan_pieces
from browser_core.css.syntax.tokens import IDENT, Token, tokenize, unescape
from browser_core.dom.strings import ascii_lower

if TYPE_CHECKING:
    from browser_core.css.cascade.precedence import Block
    from browser_core.css.selectors.model import SelectorList

MAX_NESTING = 32
LONGEST_SHARED_SHEET = 350_000

GROUPS = frozenset({"media", "supports", "container", "layer", "scope", "starting-style"})
_DESCRIPTOR_RULES = frozenset(
    {"font-face", "property", "counter-style", "font-feature-values", "font-palette-values"}
    | {"position-try", "view-transition"}
)
_MARGIN_RULE = re.compile(
    r"(top|bottom)-((left|right)(-corner)?|center)|(left|right)-(top|middle|bottom)"
)
_AT_KEYWORD = re.compile(rf"@({IDENT})\s*")


class Rule:
    """`kind` is an at-rule's name, or style, declarations, keyframe, margin or layer-statement.

    The rules that `parse_sheet` gives are shared between documents, and never edited.
    """

    __slots__ = ("block", "body", "children", "keys", "kind", "order", "prelude", "selectors")

    def __init__(self, kind: str, prelude: str, body: str = "", children: list[Rule] | None = None):
        self.kind = kind
        self.prelude = prelude
        self.body = body
        """Its own declarations."""
        self.children = children
        self.order = 0.0
        """Increases along a sheet's top-level rules."""
        self.forget()

    def forget(self) -> None:
        """Drops what was derived from the text."""
        self.block: Block | None = None
        self.keys: tuple[str, ...] | None = None
        self.selectors: SelectorList | None = None

    def __getstate__(self) -> tuple[object, ...]:
        return self.kind, self.prelude, self.body, self.children, self.order

    def __setstate__(self, state: tuple[str, str, str, list[Rule] | None, float]) -> None:
        self.kind, self.prelude, self.body, self.children, self.order = state
        self.forget()


def parse_item(item: Item, parent: str, in_style: bool, depth: int = 0) -> Rule | None:
    """`parent` is the kind of the enclosing rule, if any. Preludes are not checked yet."""
    prelude, block = item
    at_keyword = _AT_KEYWORD.match(prelude)
    if depth > MAX_NESTING:
        return None
    if not at_keyword:
        if block is None or parent == "page":
            return None
        if parent == "keyframes":
            return Rule("keyframe", prelude, block)
        return _with_contents(Rule("style", prelude), block, depth)
    name = ascii_lower(unescape(at_keyword[1])).replace("-webkit-keyframes", "keyframes")
    prelude = prelude[at_keyword.end() :]
    if parent in ("page", "keyframes"):
        is_margin = parent == "page" and _MARGIN_RULE.fullmatch(name) and not prelude
        return Rule("margin", name, block) if is_margin and block is not None else None
    if block is None:
        if name == "layer":
            return Rule("layer-statement", prelude)
        return Rule(name, prelude) if name in ("import", "namespace") and not parent else None
    if name in GROUPS or (name == "keyframes" and not in_style):
        items = scan(block, in_block=in_style or name == "scope")
        return Rule(name, prelude, "", _rules(items, name, in_style, depth + 1))
    if in_style:
        return None
    if name == "page":
        return _with_contents(Rule(name, prelude), block, depth)
    return Rule(name, prelude, block) if name in _DESCRIPTOR_RULES else None


def _with_contents(rule: Rule, block: str, depth: int) -> Rule:
    if "{" not in block:
        rule.body = block
        return rule
    children = _rules(scan(block, in_block=True), rule.kind, True, depth + 1)
    while children and children[0].kind == "declarations":
        rule.body += children.pop(0).body
    rule.children = children
    return rule


def _rules(items: Iterable[Item], parent: str, in_style: bool, depth: int) -> list[Rule]:
    rules: list[Rule] = []
    for item in items:
        if (in_style or parent == "scope") and item[1] is None and not item[0].startswith("@"):
            if not rules or rules[-1].kind != "declarations":
                rules.append(Rule("declarations", ""))
            rules[0 if parent == "page" else -1].body += item[0] + ";"
        elif rule := parse_item(item, parent, in_style, depth):
            rules.append(rule)
    return rules


def _within_limit(pieces: Iterable[str]) -> Iterator[str]:
    """Ends at the last block that a sheet may have."""
    room = MAX_ITEMS
    for piece in pieces:
        if (blocks := piece.count("{")) > room:
            yield piece[: len(piece) - len(piece.split("{", room)[-1])]
            return
        room -= blocks
        yield piece


def parse_long_sheet(pieces: Iterable[str]) -> list[Rule]:
    return _top_level_rules(islice(scan_pieces(_within_limit(pieces)), MAX_ITEMS))


def _parse_sheet(text: str) -> list[Rule]:
    return _top_level_rules(scan("".join(_within_limit([text])), in_block=False))


def _top_level_rules(items: Iterable[Item]) -> list[Rule]:
    rules: list[Rule] = []
    allowed = {"import", "namespace"}
    for rule in _rules(items, "", False, 0):
        if rule.kind in ("import", "namespace"):
            parsed = parse_import(rule) if rule.kind == "import" else parse_namespace(rule)
            if rule.kind not in allowed or parsed is None:
                continue
            allowed = {rule.kind, "namespace"}
        elif rule.kind != "layer-statement" or (rules and rules[-1].kind != rule.kind):
            allowed.clear()
        rule.order = float(len(rules))
        rules.append(rule)
    return rules


parse_sheet = TextCache(_parse_sheet, characters=2 * LONGEST_SHARED_SHEET).get


@dataclass(slots=True)
class Import:
    href: str
    layer: str | None
    supports: str | None
    media: str


def _url(token: Token) -> str | None:
    if token.kind == "function" and token.lower == "url" and len(token.items) == 1:
        token = token.items[0]
    return token.value if token.kind in ("url", "string") else None


def parse_import(rule: Rule) -> Import | None:
    """https://drafts.csswg.org/css-cascade-5/#at-import"""
    tokens = tokenize(rule.prelude)
    href = _url(tokens.pop(0)) if tokens else None
    if href is None:
        return None
    arguments: dict[str, str] = {}
    for name in ("layer", "supports"):
        if tokens and tokens[0].lower == name:
            arguments[name] = tokens.pop(0).text[len(name) + 1 : -1].strip()
    media = " ".join([token.text for token in tokens])
    return Import(href, arguments.get("layer"), arguments.get("supports"), media)


def parse_namespace(rule: Rule) -> tuple[str, str] | None:
    """The prefix, which is empty for the default namespace, and the namespace."""
    tokens = tokenize(rule.prelude)
    prefix = tokens.pop(0).value if tokens and tokens[0].kind == "ident" else ""
    namespace = _url(tokens[0]) if len(tokens) == 1 else None
    return None if namespace is None else (prefix, namespace)


def preamble(rules: list[Rule], kind: str) -> list[Rule]:
    """A sheet's `@import` or `@namespace` rules."""
    found = []
    for rule in rules:
        if rule.kind not in ("import", "namespace", "layer-statement"):
            break
        found += [rule] if rule.kind == kind else []
    return found


def namespaces_of(rules: list[Rule]) -> dict[str, str]:
    return dict(filter(None, map(parse_namespace, preamble(rules, "namespace"))))


def parse_layer_names(text: str) -> list[tuple[str, ...]] | None:
    parts = [part.strip() for part in text.split(",")]
    if not all(re.fullmatch(rf"{IDENT}(?:\.{IDENT})*", part) for part in parts):
        return None
    return [tuple(map(unescape, re.findall(IDENT, part))) for part in parts]


def parse_scope(prelude: str) -> tuple[str | None, str | None] | None:
    """The selectors in `@scope (start) to (end)`."""
    tokens = tokenize(prelude)
    shape = " ".join([token.keyword or token.kind for token in tokens])
    if shape not in ("", "(", "to (", "( to ("):
        return None
    start = tokens[0].text[1:-1] if shape.startswith("(") else None
    return start, tokens[-1].text[1:-1] if "to" in shape else None


def keyframes_name(rule: Rule) -> str | None:
    tokens = tokenize(rule.prelude)
    named = len(tokens) == 1 and tokens[0].kind in ("ident", "string")
    return tokens[0].value if named and tokens[0].keyword != "none" else None


def keyframe_offsets(text: str) -> list[float] | None:
    """In percent."""
    tokens = tokenize(text)
    offsets = [
        token.number if token.lower == "%" else {"from": 0.0, "to": 100.0}.get(token.keyword, -1)
        for token in tokens[::2]
    ]
    separated = len(tokens) % 2 == 1 and all(token.kind == "," for token in tokens[1::2])
    return offsets if separated and all(0 <= offset <= 100 for offset in offsets) else None
