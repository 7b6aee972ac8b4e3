"""https://drafts.csswg.org/selectors-4/#grammar, serialising as it goes."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from browser_core.css.selectors.model import (
    ANY_NAMESPACE,
    CLASS_SPECIFICITY,
    ID_SPECIFICITY,
    TYPE_SPECIFICITY,
    AttributeTest,
    Compound,
    NthTest,
    Selector,
    SelectorList,
    Test,
    serialize_selectors,
)
from browser_core.css.syntax.tokens import (
    MAX_DEPTH,
    Invalid,
    Token,
    is_identifier,
    serialize_identifier,
    serialize_string,
    split,
    tokenize,
    without_spaces,
)
from browser_core.dom.strings import ascii_lower
from browser_core.html.microsyntaxes import name_set

_STATES = name_set(
    """active focus focus-visible focus-within hover
    any-link autofill checked default defined disabled enabled fullscreen future in-range
    indeterminate invalid link modal open optional out-of-range past picture-in-picture
    placeholder-shown popover-open read-only read-write required target user-invalid user-valid
    valid visited active-view-transition target-current window-inactive xr-overlay -webkit-any-link
    -webkit-autofill -webkit-drag -webkit-full-page-media -webkit-full-screen
    -webkit-full-screen-ancestor horizontal vertical decrement increment start end double-button
    single-button no-button corner-present"""
)
_STRUCTURAL = name_set("root empty scope host first-child last-child only-child")
_LEGACY_PSEUDO_ELEMENTS = name_set("before after first-line first-letter")
_PSEUDO_ELEMENTS = _LEGACY_PSEUDO_ELEMENTS | name_set(
    """backdrop checkmark column cue details-content file-selector-button grammar-error marker
    picker-icon placeholder scroll-marker scroll-marker-group search-text selection spelling-error
    target-text view-transition"""
)
_PSEUDO_ELEMENT_FUNCTIONS = name_set(
    """cue highlight picker scroll-button view-transition-group view-transition-image-pair
    view-transition-new view-transition-old"""
)
_TREE_ABIDING = name_set(
    """after backdrop before checkmark details-content file-selector-button marker picker
    picker-icon placeholder"""
)
_NTH = re.compile(r" ?(?:([+-]?)(\d{0,30})n(?: ?([+-]) ?(\d{1,30}))?|([+-]?\d{1,30})) ?")
_END = Token("end", "")


@dataclass(slots=True)
class SelectorSyntax:
    """What a selector's meaning depends on, beyond its text."""

    namespaces: Mapping[str, str] = field(default_factory=dict)
    """By prefix; the default one is at ""."""
    parent: SelectorList | None = None
    """What `&` stands for in a nested rule."""
    scoped: bool = False
    """Whether the rule is directly inside `@scope`."""
    forgiving: bool = True


def parse_selectors(text: str, syntax: SelectorSyntax | None = None) -> SelectorList | None:
    parser = _Parser(syntax or SelectorSyntax())
    try:
        return tuple([parser.top_level(part) for part in split(tokenize(text, spaces=True))])
    except Invalid:
        return None


class _Cursor:
    __slots__ = ("index", "tokens")

    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = [*tokens, _END, _END, _END]
        self.index = 0

    def peek(self, ahead: int = 0) -> Token:
        return self.tokens[self.index + ahead]

    def take(self, *kinds: str) -> Token:
        token = self.tokens[self.index]
        if token.kind not in kinds:
            raise Invalid
        self.index += 1
        return token

    def skip(self, kind: str) -> bool:
        found = self.tokens[self.index].kind == kind
        self.index += found
        return found

    def combinator(self) -> str:
        spaced = self.skip("space")
        kind = self.peek().kind
        if kind in (">", "+", "~"):
            self.index += 1
            self.skip("space")
            return kind
        return " " if spaced and kind != "end" else ""


class _Parser:
    def __init__(self, syntax: SelectorSyntax) -> None:
        self.syntax = syntax
        self.in_has = False
        self.compound_only = False
        self.saw_nesting = False
        self.saw_scope = False

    def top_level(self, tokens: list[Token]) -> Selector:
        """https://drafts.csswg.org/css-nesting/#syntax"""
        syntax = self.syntax
        self.saw_nesting = self.saw_scope = False
        nested = syntax.parent is not None or syntax.scoped
        selector = self.complex(tokens, relative=nested, pseudo_elements=True)
        first = selector.compounds[-1]
        anchored = self.saw_nesting or (syntax.scoped and self.saw_scope)
        if nested and (first.combinator or not anchored):
            first.combinator = first.combinator or " "
            selector.compounds += (Compound(tests=(self.nesting(selector),)),)
            if not syntax.scoped:
                selector.text = f"& {selector.text}"
        selector.depth = _depth(selector)
        return selector

    def nesting(self, selector: Selector) -> Test:
        self.saw_nesting = True
        if self.syntax.parent is None:
            return Test("scope")
        parents = tuple([each for each in self.syntax.parent if _selects_element(each)])
        selector.specificity += _highest_specificity(parents)
        return Test("is", selectors=parents)

    def complex(
        self, tokens: list[Token], *, relative: bool = False, pseudo_elements: bool = False
    ) -> Selector:
        cursor, selector = _Cursor(tokens), Selector()
        combinator = cursor.combinator().strip()
        if combinator and not relative:
            raise Invalid
        texts = [f"{combinator} "] if combinator else []
        compounds = []
        while True:
            compound = Compound(combinator)
            compounds.append(compound)
            texts.append(self.compound(cursor, compound, selector, pseudo_elements))
            combinator = cursor.combinator()
            if not combinator:
                break
            if self.compound_only or not _selects_element(selector):
                raise Invalid
            texts.append(" " if combinator == " " else f" {combinator} ")
        cursor.take("end")
        selector.compounds = tuple(reversed(compounds))
        selector.text = "".join(texts)
        selector.depth = _depth(selector)
        return selector

    def selector_list(self, tokens: list[Token], *, relative: bool = False) -> SelectorList:
        return tuple([self.complex(part, relative=relative) for part in split(tokens)])

    def forgiving_list(self, tokens: list[Token]) -> tuple[SelectorList, str]:
        selectors, texts = [], []
        for part in split(tokens):
            state = self.in_has, self.compound_only
            try:
                selectors.append(self.complex(part))
                texts.append(selectors[-1].text)
            except Invalid:
                if not self.syntax.forgiving:
                    raise
                self.in_has, self.compound_only = state
                texts.append("".join([token.text for token in part]).strip())
        return tuple(selectors), ", ".join(texts)

    def lone_compound(self, tokens: list[Token]) -> Selector:
        outer, self.compound_only = self.compound_only, True
        selector = self.complex(tokens)
        self.compound_only = outer
        return selector

    def namespace_prefix(self, cursor: _Cursor) -> str | None:
        if cursor.peek().kind == "|" and cursor.peek(1).kind != "=":
            cursor.index += 1
            return ""
        first = cursor.peek()
        if first.kind in ("ident", "*") and cursor.peek(1).kind == "|":
            if cursor.peek(2).kind == "=":
                return None
            cursor.index += 2
            if first.kind == "ident" and first.value not in self.syntax.namespaces:
                raise Invalid
            return first.value or "*"
        return None

    def namespace(self, prefix: str) -> str | None:
        if prefix == "*":
            return ANY_NAMESPACE
        return (self.syntax.namespaces[prefix] or None) if prefix else None

    def type_selector(self, cursor: _Cursor, compound: Compound, selector: Selector) -> str:
        prefix = self.namespace_prefix(cursor)
        default = self.syntax.namespaces.get("", ANY_NAMESPACE) or None
        compound.namespace = default if prefix is None else self.namespace(prefix)
        if prefix is None and cursor.peek().kind not in ("ident", "*"):
            return ""
        compound.name = cursor.take("ident", "*").value
        compound.lower_name = ascii_lower(compound.name)
        selector.specificity += TYPE_SPECIFICITY if compound.name else 0
        text = serialize_identifier(compound.lower_name) or "*"
        if prefix is None or (prefix and compound.namespace == default):
            return text
        return f"{_serialize_prefix(prefix)}|{text}"

    def compound(
        self, cursor: _Cursor, compound: Compound, selector: Selector, pseudo_elements: bool
    ) -> str:
        head = self.type_selector(cursor, compound, selector)
        texts = []
        while (token := cursor.peek()).kind in (".", "hash", "[", ":", "&"):
            cursor.index += 1
            if token.kind == ":":
                texts.append(self.pseudo(cursor, compound, selector, pseudo_elements))
            elif not _selects_element(selector):
                raise Invalid
            elif token.kind == ".":
                name = cursor.take("ident").value
                compound.classes += (name,)
                selector.specificity += CLASS_SPECIFICITY
                texts.append("." + serialize_identifier(name))
            elif token.kind == "hash":
                if not is_identifier(token.text[1:]):
                    raise Invalid
                compound.ids += (token.value,)
                selector.specificity += ID_SPECIFICITY
                texts.append("#" + serialize_identifier(token.value))
            elif token.kind == "[":
                test, text = self.attribute(_Cursor(token.items))
                compound.tests += (test,)
                selector.specificity += CLASS_SPECIFICITY
                texts.append(text)
            else:
                compound.tests += (self.nesting(selector),)
                texts.append("&")
        if not head and not texts:
            raise Invalid
        return ("" if head == "*" and texts else head) + "".join(texts)

    def attribute(self, cursor: _Cursor) -> tuple[Test, str]:
        cursor.skip("space")
        prefix = self.namespace_prefix(cursor)
        name = cursor.take("ident").value
        test = AttributeTest("attribute", name, lower_name=ascii_lower(name))
        test.namespace = self.namespace(prefix or "")
        text = (f"{_serialize_prefix(prefix)}|" if prefix else "") + serialize_identifier(name)
        cursor.skip("space")
        if cursor.peek().kind != "end":
            test.operator = cursor.take("=", "~", "|", "^", "$", "*").kind
            if test.operator != "=":
                test.operator += cursor.take("=").kind
            cursor.skip("space")
            test.value = cursor.take("ident", "string").value
            text += test.operator + serialize_string(test.value)
            cursor.skip("space")
            if cursor.peek().keyword in ("i", "s"):
                test.flag = cursor.take("ident").lower
                text += f" {test.flag}"
                cursor.skip("space")
            cursor.take("end")
        return test, f"[{text}]"

    def pseudo(
        self, cursor: _Cursor, compound: Compound, selector: Selector, pseudo_elements: bool
    ) -> str:
        doubled = cursor.skip(":")
        token = cursor.take("ident", "function")
        if doubled or token.keyword in _LEGACY_PSEUDO_ELEMENTS:
            if not pseudo_elements:
                raise Invalid
            return "::" + self.pseudo_element(token, selector)
        tests, specificity, text = self.pseudo_class(token)
        selector.specificity += specificity
        if _selects_element(selector):
            compound.tests += tests
        elif not _may_follow_pseudo_element(tests[0], selector):
            raise Invalid
        elif selector.pseudo_element:
            compound.tests += (Test("is"),)  # A pseudo-element is never in any state here.
        else:
            selector.part_tests += tests
        return ":" + text

    def pseudo_element(self, token: Token, selector: Selector) -> str:
        name, arguments = token.lower, without_spaces(token.items)
        text = serialize_identifier(name)
        if token.kind == "function" and name in ("slotted", "part"):
            if not _selects_element(selector):
                raise Invalid
            selector.specificity += TYPE_SPECIFICITY
            if name == "part":
                selector.parts = _identifiers(arguments)
                return f"part({' '.join(map(serialize_identifier, selector.parts))})"
            selector.slotted = self.lone_compound(token.items)
            selector.specificity += selector.slotted.specificity
            return f"slotted({selector.slotted.text})"
        if token.kind == "function":
            if name not in _PSEUDO_ELEMENT_FUNCTIONS:
                raise Invalid
            text += f"({self.pseudo_element_argument(name, token.items)})"
        elif name not in _PSEUDO_ELEMENTS and not name.startswith("-webkit-"):
            raise Invalid
        outer = selector.pseudo_element
        if outer and not (name == "marker" and outer in ("before", "after")):
            raise Invalid
        if selector.slotted and name not in _TREE_ABIDING:
            raise Invalid
        selector.pseudo_element = f"{outer}::{text}" if outer else text
        selector.specificity += TYPE_SPECIFICITY
        return text

    def pseudo_element_argument(self, name: str, tokens: list[Token]) -> str:
        if name not in ("highlight", "picker"):
            return serialize_selectors(self.selector_list(tokens))
        names = _identifiers(without_spaces(tokens))
        if len(names) > 1 or (name == "picker" and ascii_lower(names[0]) != "select"):
            raise Invalid
        return serialize_identifier(names[0])

    def pseudo_class(self, token: Token) -> tuple[tuple[Test, ...], int, str]:
        name = token.lower
        if token.kind == "function":
            test, specificity, argument = self.functional_pseudo_class(name, token.items)
            return (test,), specificity, f"{name}({argument})"
        tests: tuple[Test, ...]
        if name in _STATES:
            tests = (Test("state", name.removeprefix("-webkit-")),)
        elif name in _STRUCTURAL:
            self.saw_scope |= name == "scope"
            tests = (Test(name),)
        elif name in ("first-of-type", "last-of-type", "only-of-type"):
            ends = {"first": [False], "last": [True], "only": [False, True]}[name.split("-")[0]]
            tests = tuple([NthTest("nth", from_end=end, of_type=True) for end in ends])
        else:
            raise Invalid
        return tests, CLASS_SPECIFICITY, name

    def functional_pseudo_class(self, name: str, tokens: list[Token]) -> tuple[Test, int, str]:
        if name in ("is", "where"):
            selectors, text = self.forgiving_list(tokens)
            specificity = _highest_specificity(selectors) if name == "is" else 0
            return Test("is", selectors=selectors), specificity, text
        if name in ("not", "has"):
            if name == "has" and (self.in_has or self.compound_only):
                raise Invalid
            outer = self.in_has
            self.in_has |= name == "has"
            selectors = self.selector_list(tokens, relative=name == "has")
            self.in_has = outer
            text = serialize_selectors(selectors)
            return Test(name, selectors=selectors), _highest_specificity(selectors), text
        if name == "-webkit-any":
            selectors = tuple([self.lone_compound(part) for part in split(tokens)])
            text = serialize_selectors(selectors)
            return Test("is", selectors=selectors), CLASS_SPECIFICITY, text
        if name in ("host", "host-context"):
            inner = self.lone_compound(tokens)
            return Test(name, selectors=(inner,)), CLASS_SPECIFICITY + inner.specificity, inner.text
        if name in ("nth-child", "nth-last-child", "nth-of-type", "nth-last-of-type"):
            return self.nth(name, tokens)
        parts = split(without_spaces(tokens))
        kinds = ("ident", "string") if name == "lang" else ("ident",)
        if (
            name not in ("lang", "dir", "state", "active-view-transition-type")
            or (name in ("dir", "state") and len(parts) > 1)
            or any(len(part) != 1 or part[0].kind not in kinds for part in parts)
        ):
            raise Invalid
        texts = [
            (serialize_string if each.kind == "string" else serialize_identifier)(each.value)
            for (each,) in parts
        ]
        kind = {"lang": "lang", "dir": "dir", "state": "custom-state"}.get(name, "is")
        test = Test(kind, arguments=tuple([part[0].value for part in parts]))
        return test, CLASS_SPECIFICITY, ", ".join(texts)

    def nth(self, name: str, tokens: list[Token]) -> tuple[Test, int, str]:
        test = NthTest("nth", from_end="last" in name, of_type="type" in name)
        keywords = [token.keyword for token in tokens]
        end = keywords.index("of") if "of" in keywords and not test.of_type else len(tokens)
        test.step, test.offset = _parse_an_plus_b(tokens[:end])
        text = _serialize_an_plus_b(test.step, test.offset)
        if end < len(tokens):
            test.selectors = self.selector_list(tokens[end + 1 :])
            text += f" of {serialize_selectors(test.selectors)}"
        return test, CLASS_SPECIFICITY + _highest_specificity(test.selectors), text


def _depth(selector: Selector) -> int:
    tests = [test for compound in selector.compounds for test in compound.tests]
    depth = 1 + max([inner.depth for test in tests for inner in test.selectors], default=0)
    if depth > MAX_DEPTH:
        raise Invalid
    return depth


def _selects_element(selector: Selector) -> bool:
    return not (selector.pseudo_element or selector.slotted or selector.parts)


def _may_follow_pseudo_element(test: Test, selector: Selector) -> bool:
    pseudo = selector.pseudo_element
    if test.kind == "is":
        return True
    if test.kind == "not":
        inner = [each.compounds[0].tests for each in test.selectors]
        return all(tests and _may_follow_pseudo_element(tests[0], selector) for tests in inner)
    if not pseudo:
        return bool(selector.parts) and test.kind in ("state", "custom-state", "lang", "dir")
    if pseudo.startswith("-webkit-") or pseudo in ("file-selector-button", "details-content"):
        return test.kind == "state"
    return pseudo == "selection" and test.name == "window-inactive"


def _highest_specificity(selectors: SelectorList) -> int:
    return max([selector.specificity for selector in selectors], default=0)


def _serialize_prefix(prefix: str) -> str:
    return prefix if prefix == "*" else serialize_identifier(prefix)


def _identifiers(tokens: list[Token]) -> tuple[str, ...]:
    if not tokens or any(token.kind != "ident" for token in tokens):
        raise Invalid
    return tuple([token.value for token in tokens])


def _parse_an_plus_b(tokens: list[Token]) -> tuple[int, int]:
    """https://drafts.csswg.org/css-syntax/#anb-microsyntax"""
    text = ascii_lower("".join([token.keyword or token.text for token in tokens]))
    match = _NTH.fullmatch({"odd": "2n+1", "even": "2n"}.get(text.strip(), text))
    if not match:
        raise Invalid
    if match[5]:
        return 0, int(match[5])
    return int(match[1] + (match[2] or "1")), int(match[3] + match[4]) if match[3] else 0


def _serialize_an_plus_b(step: int, offset: int) -> str:
    if step == 0:
        return str(offset)
    return {1: "n", -1: "-n"}.get(step, f"{step}n") + (f"{offset:+}" if offset else "")
