"""Rules as scripts see them, checked and serialised: https://drafts.csswg.org/cssom/#css-rules"""

from __future__ import annotations

import re
from dataclasses import dataclass

from browser_core.css.cascade import conditions, rules
from browser_core.css.cascade.rule_index import parse_registration
from browser_core.css.cascade.rules import Rule
from browser_core.css.cascade.sheet import Sheet, copy_rule
from browser_core.css.cssom import declaration_blocks
from browser_core.css.cssom.declaration_blocks import Dialect
from browser_core.css.selectors.model import serialize_selectors
from browser_core.css.selectors.parser import SelectorSyntax, parse_selectors
from browser_core.css.syntax.scanner import scan, scan_declarations
from browser_core.css.syntax.tokens import (
    IDENT,
    is_identifier,
    serialize_identifier,
    serialize_number,
    serialize_string,
)
from browser_core.css.values.grammar import CSS_WIDE_KEYWORDS
from browser_core.dom.exceptions import DOMException

_SIMPLE = r"[.#]?-?[a-zA-Z_][-\w]*+"
_is_simple_selector = re.compile(rf"{_SIMPLE}(?:(?: *[,>+~] *| *){_SIMPLE})*+", re.ASCII).fullmatch
_PAGE_SELECTOR = re.compile(rf"({IDENT})?((?::(?:first|left|right|blank))*)", re.IGNORECASE)


@dataclass(slots=True, eq=False)
class PlacedRule:
    """A rule, and where it is or last was."""

    rule: Rule
    sheet: Sheet
    parent: PlacedRule | None
    removed: bool = False

    def ancestry(self) -> list[Rule]:
        """Inclusive, innermost first."""
        return [self.rule, *(self.parent.ancestry() if self.parent else ())]

    def syntax(self) -> SelectorSyntax:
        """Enough to check and serialise its selectors."""
        kinds = [each.kind for each in self.ancestry()[1:] if each.kind in ("style", "scope")]
        namespaces = rules.namespaces_of(self.sheet.rules)
        return SelectorSyntax(
            namespaces, () if kinds[:1] == ["style"] else None, kinds[:1] == ["scope"]
        )

    @property
    def dialect(self) -> Dialect:
        kind = self.rule.kind
        if kind in ("page", "margin"):
            return "page"
        return "keyframe" if kind == "keyframe" else "font-face" if kind == "font-face" else "style"

    def prelude(self) -> str | None:
        """Serialised, or None if it is invalid, which drops the rule."""
        kind, text = self.rule.kind, self.rule.prelude
        if kind == "style":
            selectors = parse_selectors(text, self.syntax())
            return serialize_selectors(selectors) if selectors else None
        if kind == "media":
            return ", ".join(conditions.media_list(text))
        if kind == "keyframe":
            offsets = rules.keyframe_offsets(text) or ()
            return ", ".join([f"{serialize_number(offset)}%" for offset in offsets]) or None
        if kind == "keyframes":
            name = rules.keyframes_name(self.rule)
            reserved = name and name.lower() in (*CSS_WIDE_KEYWORDS, "none", "default")
            return name and (serialize_string if reserved else serialize_identifier)(name)
        if kind == "page":
            match = _PAGE_SELECTOR.fullmatch(text)
            return (match[1] or "") + match[2].lower() if match else None
        if kind == "container":
            name, tokens = conditions.split_container_query(text)
            verdict = conditions.container_condition(tokens, lambda: (1, 1), lambda _: None)
            return f"{serialize_identifier(name)} {verdict[1]}".strip() if verdict else None
        if kind == "import":
            return self._import_prelude()
        if kind == "namespace" and (found := rules.parse_namespace(self.rule)):
            return f"{serialize_identifier(found[0])} url({serialize_string(found[1])})".strip()
        return " ".join(text.split()) if self._has_valid_prelude() else None

    def _has_valid_prelude(self) -> bool:
        kind, text = self.rule.kind, self.rule.prelude
        if kind == "supports":
            return conditions.supports(text) is not None
        if kind == "layer":
            return not text or len(rules.parse_layer_names(text) or ()) == 1
        if kind == "layer-statement":
            return rules.parse_layer_names(text) is not None
        if kind == "scope":
            return rules.parse_scope(text) is not None
        if kind == "property":
            return parse_registration(self.rule) is not None
        if kind in ("counter-style", "font-palette-values", "position-try"):
            return is_identifier(text) is not None
        return kind != "namespace" and bool(text) == (kind in ("margin", "font-feature-values"))

    def _import_prelude(self) -> str | None:
        parsed = rules.parse_import(self.rule)
        if parsed is None:
            return None
        imported = self.imported()
        parts = [f"url({serialize_string(parsed.href)})"]
        parts += [] if parsed.layer is None else [f"layer({parsed.layer})".removesuffix("()")]
        parts += [] if parsed.supports is None else [f"supports({parsed.supports})"]
        media = conditions.media_list(imported.media if imported else parsed.media)
        return " ".join([*parts, ", ".join(media)]).strip()

    def imported(self) -> Sheet | None:
        imports = zip(rules.preamble(self.sheet.rules, "import"), self.sheet.imports, strict=False)
        return next((sheet for rule, sheet in imports if rule is self.rule), None)

    def children(self) -> list[PlacedRule]:
        return [PlacedRule(child, self.sheet, self) for child in self.rule.children or ()]

    def prune(self) -> bool:
        """Drops the invalid rules inside it, and says whether it is valid itself."""
        rule = self.rule
        if (
            not (rule.kind == "style" and _is_simple_selector(rule.prelude))
            and self.prelude() is None
        ):
            return False
        if rule.children:
            rule.children = [child.rule for child in self.children() if child.prune()]
        return rule.kind != "declarations" or bool(self.declarations())

    def declarations(self) -> str:
        rule = self.rule
        if rule.kind in ("style", "declarations", "keyframe", "page", "margin", "font-face"):
            return declaration_blocks.serialize(declaration_blocks.parse(rule.body, self.dialect))
        if rule.kind == "font-feature-values":
            return " ".join(rule.body.split())
        return " ".join([f"{name}: {value};" for name, value, _ in scan_declarations(rule.body)])

    def css_text(self) -> str:
        """https://drafts.csswg.org/cssom/#serialize-a-css-rule"""
        kind, prelude, declarations = self.rule.kind, self.prelude() or "", self.declarations()
        if kind == "declarations":
            return declarations
        head = prelude if kind in ("style", "keyframe") else f"@{prelude}"
        if kind not in ("style", "keyframe", "margin"):
            head = f"@{kind.removesuffix('-statement')} {prelude}"
            head = head if kind == "media" else head.strip()
        if kind in ("import", "namespace", "layer-statement"):
            return head + ";"
        items = [each for each in (declarations, *[c.css_text() for c in self.children()]) if each]
        if kind in rules.GROUPS or kind == "keyframes" or (kind == "style" and self.rule.children):
            opening = " { \n" if kind == "keyframes" else " {\n"
            return head + opening + "".join([f"  {item}\n" for item in items]) + "}"
        return " ".join([head, "{", *items, "}"])


def checked_rules(sheet: Sheet) -> list[Rule]:
    """Gives the sheet rules of its own, without the invalid ones."""
    copies = [PlacedRule(copy_rule(rule), sheet, None) for rule in sheet.rules]
    return [each.rule for each in copies if each.prune()]


def parse_rule(text: str, sheet: Sheet, parent: PlacedRule | None) -> Rule:
    ancestry = parent.ancestry() if parent else []
    in_style = any(each.kind == "style" for each in ancestry)
    items = scan(text, in_block=False)
    rule = None
    if len(items) == 1:
        is_statement = items[0][0].startswith(("@import", "@namespace"))
        within = ancestry[0].kind if ancestry and not is_statement else ""
        rule = rules.parse_item(items[0], within, in_style, len(ancestry))
    if rule is None and in_style and "{" not in text:
        rule = Rule("declarations", "", text)
    if rule is None or not PlacedRule(rule, sheet, parent).prune():
        raise DOMException("SyntaxError", f"Failed to parse the rule '{text[:200]}'.")
    return rule


def check_insertion(siblings: list[Rule], index: int, rule: Rule, is_nested: bool) -> None:
    """https://drafts.csswg.org/cssom/#insert-a-css-rule"""
    stage = {"import": 0, "namespace": 1}
    own = stage.get(rule.kind, 2)
    if own == 2 and (
        index == len(siblings) or siblings[index].kind not in (*stage, "layer-statement")
    ):
        return
    before = [
        stage.get(each.kind, 2) for each in siblings[:index] if each.kind != "layer-statement"
    ]
    after = [stage.get(each.kind, 2) for each in siblings[index:]]
    if rule.kind == "layer-statement" and not before:
        return
    if (is_nested and own < 2) or max(before, default=0) > own or min(after, default=2) < own:
        raise DOMException("HierarchyRequestError", "The rule cannot be inserted at that index.")
    check_namespace_change(siblings, rule)


def check_namespace_change(siblings: list[Rule], rule: Rule) -> None:
    if rule.kind == "namespace" and any(
        each.kind not in ("import", "namespace") for each in siblings
    ):
        raise DOMException("InvalidStateError", "Namespaces cannot change once there are rules.")


def forget_selectors(rule: Rule) -> None:
    """Those of the rules inside it too, which may say `&`."""
    rule.forget()
    for child in rule.children or ():
        forget_selectors(child)
