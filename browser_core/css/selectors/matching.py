"""https://drafts.csswg.org/selectors-4/#match-a-selector-against-an-element"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from browser_core import work
from browser_core.css.selectors.model import (
    ANY_NAMESPACE,
    AttributeTest,
    Compound,
    NthTest,
    Selector,
    SelectorList,
    Test,
)
from browser_core.dom.custom import custom_states
from browser_core.dom.nodes import CharacterData, Element, Node, ShadowRoot
from browser_core.dom.strings import ascii_lower, split_tokens
from browser_core.html import states

# https://html.spec.whatwg.org/multipage/semantics-other.html#case-sensitivity-of-selectors
_CASELESS_VALUES = frozenset(
    split_tokens(
        """accept accept-charset align alink axis bgcolor charset checked clear codetype color
        compact declare defer dir direction disabled enctype face frame hreflang http-equiv lang
        language link media method multiple nohref noresize noshade nowrap readonly rel rev rules
        scope scrolling selected shape target text type valign valuetype vlink"""
    )
)


class Context:
    """What matching depends on, and what it has learnt. It holds until the tree changes."""

    __slots__ = ("host", "memo", "quirks", "scope")

    def __init__(self, quirks: bool, scope: Node | None = None, host: Element | None = None):
        self.quirks = quirks
        self.scope = scope
        self.host = host
        """The host of the shadow tree that the selector belongs to."""
        self.memo: dict[Any, Any] = {}


def matches_any(selectors: SelectorList, element: Element, context: Context) -> bool:
    for selector in selectors:  # noqa: SIM110 (`any` would recurse through native code)
        if matches_selector(selector, element, context):
            return True
    return False


def matches_selector(selector: Selector, element: Element, context: Context) -> bool:
    """Walks leftwards. Only the latest descendant combinator and the latest `~` since it are ever
    retried: moving an earlier one further cannot help, so the time is polynomial.
    """
    compounds = selector.compounds
    if not matches_compound(compounds[0], element, context):
        return False
    count = len(compounds)
    if count == 1:
        return True
    host = context.host
    index, steps = 1, 0
    ancestor_retry = sibling_retry = None
    current: Any = element
    while index < count:
        combinator = compounds[index - 1].combinator
        upwards = combinator in " >"
        steps += 1
        if steps & 255 == 0:
            work.charge(256)
        if current is host:
            current = None
        elif upwards:
            current = current.parent
            if current is not None and current.type != 1:
                current = host if host is not None and current is host.shadow_root else None
        else:
            current = current.previous
            while current is not None and current.type != 1:
                current = current.previous
        if current is None:
            if upwards or ancestor_retry is None:
                break
            (index, current), sibling_retry = ancestor_retry, None
        elif matches_compound(compounds[index], current, context):
            if combinator == " ":
                ancestor_retry, sibling_retry = (index, current), None
            elif combinator == "~":
                sibling_retry = index, current
            elif upwards:
                sibling_retry = None
            index += 1
        elif combinator in " ~":
            continue
        elif combinator == "+" and sibling_retry is not None:
            index, current = sibling_retry
        elif ancestor_retry is not None:
            (index, current), sibling_retry = ancestor_retry, None
        else:
            break
    work.charge(steps & 255)
    return index == count


def matches_compound(compound: Compound, element: Element, context: Context) -> bool:
    if element is context.host:
        return _matches_featureless(compound, element, context)
    if compound.name:
        if element.tag and element.document.is_html:
            if element.tag != compound.lower_name:
                return False
        elif element.local_name != compound.name and not (
            element.document.is_html and ascii_lower(element.local_name) == compound.lower_name
        ):
            return False
    if compound.classes:
        value = element.attributes.get("class")
        if value is None:
            return False
        for name in compound.classes:
            if name != value or " " in name:
                if context.quirks:
                    name, value = ascii_lower(name), ascii_lower(value)
                if name not in value or name not in split_tokens(value):
                    return False
    for name in compound.ids:
        value = element.attributes.get("id", "")
        if name != value and not (context.quirks and ascii_lower(name) == ascii_lower(value)):
            return False
    if compound.namespace is not ANY_NAMESPACE and compound.namespace != element.namespace:
        return False
    for test in compound.tests:  # noqa: SIM110
        if not TESTS[test.kind](test, element, context):
            return False
    return True


def _matches_featureless(compound: Compound, host: Element, context: Context) -> bool:
    """https://drafts.csswg.org/css-scoping/#host-element-in-tree"""
    if compound.name or compound.classes or compound.ids:
        return False
    selected = False
    for test in compound.tests:
        if test.kind not in ("host", "host-context", "is", "scope", "has", "not"):
            return False
        if not TESTS[test.kind](test, host, context):
            return False
        selected |= test.kind not in ("has", "not")
    return selected


def _attribute(test: AttributeTest, element: Element, _: Context) -> bool:
    is_html = bool(element.tag) and element.document.is_html
    name = test.lower_name if is_html else test.name
    if test.namespace is None:
        value = element.attributes.get(name)
        if value is None and not is_html and element.document.is_html:
            by_lower_name = {ascii_lower(key): each for key, each in element.attributes.items()}
            value = by_lower_name.get(test.lower_name)
        caseless = is_html and name in _CASELESS_VALUES
        return value is not None and _value_matches(test, value, caseless)
    for key, value in element.attributes.items():
        qualified, _space, namespace = key.partition(" ")
        if (
            (qualified.rpartition(":")[2] if namespace else key) == name
            and test.namespace in (ANY_NAMESPACE, namespace)
            and _value_matches(test, value, False)
        ):
            return True
    return False


def _value_matches(test: AttributeTest, value: str, caseless: bool) -> bool:
    operator, wanted = test.operator, test.value
    if not operator:
        return True
    if test.flag == "i" or (caseless and not test.flag):
        value, wanted = ascii_lower(value), ascii_lower(wanted)
    if operator == "=":
        return value == wanted
    if operator == "|=":
        return value == wanted or value.startswith(wanted + "-")
    if not wanted or wanted not in value:
        return False
    if operator == "~=":
        return wanted in split_tokens(value)
    return operator == "*=" or (value.startswith if operator == "^=" else value.endswith)(wanted)


def previous_element(node: Node) -> Element | None:
    sibling: Any = node.previous
    while sibling is not None and sibling.type != 1:
        sibling = sibling.previous
    return sibling  # type: ignore[no-any-return]


def next_element(node: Node) -> Element | None:
    sibling: Any = node.next
    while sibling is not None and sibling.type != 1:
        sibling = sibling.next
    return sibling  # type: ignore[no-any-return]


def _nth(test: NthTest, element: Element, context: Context) -> bool:
    """Counts back to the nearest sibling whose index is known, and notes those on the way."""
    if test.selectors and not matches_any(test.selectors, element, context):
        return False
    kind = (element.local_name, element.namespace) if test.of_type else test.selectors
    indices: dict[Element, int] = context.memo.setdefault((kind, test.from_end, context.host), {})
    step = next_element if test.from_end else previous_element
    highest = test.offset if test.step <= 0 else None
    counted = []
    sibling: Element | None = element
    walked = 0
    while sibling is not None and sibling not in indices:
        if test.of_type:
            if (sibling.local_name, sibling.namespace) == kind:
                counted.append(sibling)
        elif not kind or matches_any(test.selectors, sibling, context):
            counted.append(sibling)
        if highest is not None and highest < 8 and len(counted) > highest:
            work.charge(walked)
            return False
        sibling = step(sibling)
        walked += 1
    index = 0 if sibling is None else indices[sibling]
    for each in reversed(counted):
        index += 1
        if walked > 4 or sibling is not None:
            indices[each] = index
    work.charge(walked)
    distance = index - test.offset
    if test.step == 0:
        return distance == 0
    return distance % test.step == 0 and distance // test.step >= 0


def _has(test: Test, element: Element, context: Context) -> bool:
    for selector in test.selectors:
        if _leads_to_match(selector.compounds, len(selector.compounds) - 1, element, context):
            return True
    return False


def _leads_to_match(
    compounds: tuple[Compound, ...], index: int, anchor: Element, context: Context
) -> bool:
    """Whether `compounds[index]` and those on its right match, starting from `anchor`."""
    compound = compounds[index]
    known: dict[Node, bool] = context.memo.setdefault((compound, context.host), {})
    if anchor in known:
        return known[anchor]
    combinator = compound.combinator or " "
    top: Node = (anchor.shadow_root or anchor) if anchor is context.host else anchor
    node: Any = top.first_child if combinator in " >" else top.next
    found, steps = False, 0
    while node is not None:
        steps += 1
        if node.type == 1:
            if matches_compound(compound, node, context) and (
                index == 0 or _leads_to_match(compounds, index - 1, node, context)
            ):
                found = True
                break
            if combinator == "+":
                break
            if combinator != ">" and node in known:
                found = known[node]
                if found or combinator == "~":
                    break
            elif combinator == " " and node.first_child is not None:
                node = node.first_child
                continue
        while combinator == " " and node.next is None and node.parent is not top:
            node = node.parent
        node = node.next
    work.charge(steps)
    known[anchor] = found
    return found


def _is(test: Test, element: Element, context: Context) -> bool:
    work.charge(len(test.selectors))
    return matches_any(test.selectors, element, context)


def _not(test: Test, element: Element, context: Context) -> bool:
    return not _is(test, element, context)


def _state(test: Test, element: Element, _: Context) -> bool:
    is_in_state = states.PSEUDO_CLASSES.get(test.name)
    return is_in_state is not None and is_in_state(element)


def _root(_test: Test, element: Element, _: Context) -> bool:
    return element.parent is element.document


def _scope(_: Test, element: Element, context: Context) -> bool:
    if context.scope is None or context.scope is element.document:
        return element.parent is element.document
    return element is context.scope


def _empty(_test: Test, element: Element, _: Context) -> bool:
    child = element.first_child
    while child is not None:
        if not isinstance(child, CharacterData) or (child.type in (3, 4) and child.data):
            return False
        child = child.next
    return True


def _host(test: Test, element: Element, context: Context) -> bool:
    if element is not context.host:
        return False
    if not test.selectors:
        return True
    outside = Context(context.quirks)
    node: Node | None = element
    while node is not None:
        if isinstance(node, Element) and matches_any(test.selectors, node, outside):
            return True
        if test.kind == "host":
            break
        node = node.host if isinstance(node, ShadowRoot) else node.parent
    return False


def _lang(test: Test, element: Element, _: Context) -> bool:
    """https://www.rfc-editor.org/rfc/rfc4647#section-3.3.2"""
    primary, *subtags = ascii_lower(states.language(element) or "").split("-")
    for language_range in test.arguments:
        first, *rest = ascii_lower(language_range).split("-")
        remaining = iter(subtags)
        if (first == primary or (first == "*" and primary)) and all(
            wanted == "*" or wanted in remaining for wanted in rest
        ):
            return True
    return False


TESTS: dict[str, Callable[[Any, Element, Context], bool]] = {
    "attribute": _attribute,
    "custom-state": lambda test, element, _: test.arguments[0] in custom_states(element),
    "dir": lambda test, element, _: ascii_lower(test.arguments[0]) == states.direction(element),
    "empty": _empty,
    "first-child": lambda _test, element, _: previous_element(element) is None,
    "has": _has,
    "host": _host,
    "host-context": _host,
    "is": _is,
    "lang": _lang,
    "last-child": lambda _test, element, _: next_element(element) is None,
    "not": _not,
    "nth": _nth,
    "only-child": lambda _test, element, _: (
        not (previous_element(element) or next_element(element))
    ),
    "root": _root,
    "scope": _scope,
    "state": _state,
}
