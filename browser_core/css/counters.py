"""The values of counters: https://drafts.csswg.org/css-lists/#auto-numbering"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from browser_core import work
from browser_core.css.cascade.engine import COUNTER_MASK, StyleEngine
from browser_core.css.styles import Style, computed_style, pseudo_style, styled_of
from browser_core.css.values.computing import tokens_of
from browser_core.dom.nodes import Document, Element, Node
from browser_core.dom.slots import flat_children, flat_parent
from browser_core.dom.traversal import document_element
from browser_core.html.lists import is_list, ordinals

_LIST_ITEM = "list-item"
_DEEPEST = 32
"""How many counters of one name `counters()` shows."""

Values = dict[str, list[int]]
"""By name, the counters in scope, outermost first."""


def counter_values(element: Element, pseudo: str, name: str) -> list[int]:
    """Those that a pseudo-element sees, outermost first."""
    if name == _LIST_ITEM:
        return _enclosing_ordinals(element)
    return _counted(element.document).values().get((element, pseudo), {}).get(name) or [0]


def counting_pseudo_elements(document: Document) -> Iterable[tuple[Element, str]]:
    return _counted(document).values().keys()


def ordinal_of(item: Element) -> int:
    """https://html.spec.whatwg.org/multipage/grouping-content.html#ordinal-value"""
    owner = parent = flat_parent(item)
    while isinstance(owner, Element) and not is_list(owner):
        owner = flat_parent(owner)
    if not isinstance(owner, Element):
        owner = parent
    if not isinstance(owner, Element):
        return 1
    known = _counted(item.document).ordinals
    if item not in known:
        known.update(ordinals(owner, _is_item))
    return known.get(item, 1)


def _is_item(element: Element) -> bool | None:
    display: str = computed_style(element)["display"]
    return None if display == "none" else display.endswith(_LIST_ITEM) and element.tag != "summary"


def _enclosing_ordinals(element: Element) -> list[int]:
    found: list[int] = []
    node: Node | None = element
    while isinstance(node, Element) and len(found) < _DEEPEST:
        if _is_item(node):
            found.append(ordinal_of(node))
        node = flat_parent(node)
    return found[::-1] or [0]


class _Counted:
    """What has been counted since the last change that could alter a count."""

    transient = True

    def __init__(self, document: Document) -> None:
        self.document = document
        self.numbering: object = None
        self.ordinals: dict[Element, int] = {}
        self._values: dict[tuple[Element, str], Values] | None = None

    def values(self) -> dict[tuple[Element, str], Values]:
        if self._values is None:
            self._values = _Count().of(self.document)
        return self._values


def _counted(document: Document) -> _Counted:
    numbering = numbering_of(document)
    if document.extra(_Counted).numbering is not numbering:
        del document.extras[_Counted]
        document.extra(_Counted).numbering = numbering
    return document.extra(_Counted)


def numbering_of(document: Document) -> object:
    """The same object for as long as no counter of the document can have changed."""
    engine = document.extra(StyleEngine)
    if not engine.epoch.current:
        engine.update()
    return engine.numbering


class _Count:
    """One walk of the flat tree. A counter lasts until the parent of its creator ends, or
    only until its creator does, if it hides one that the parent has.
    """

    def __init__(self) -> None:
        self._values: Values = {}
        # For each open element, those that end with it, and then those that its children made.
        self._scopes: list[set[str]] = [set()]
        self._seen: dict[tuple[Element, str], Values] = {}

    def of(self, document: Document) -> dict[tuple[Element, str], Values]:
        pending: list[Node | tuple[Element] | None] = [document_element(document)]
        while pending:
            item = pending.pop()
            work.charge(3)
            if isinstance(item, tuple):
                self._generate(item[0], "after")
                self._close_scope()
                self._close_scope()
            elif isinstance(item, Element) and (styled := styled_of(item)) and styled.rendered:
                self._scopes.append(set())
                self._apply(styled.style)
                self._scopes.append(set())
                self._generate(item, "marker")
                self._generate(item, "before")
                pending.append((item,))
                pending += reversed(flat_children(item))
        return self._seen

    def _generate(self, element: Element, pseudo: str) -> None:
        if (style := pseudo_style(element, pseudo)) is None:
            return
        self._scopes.append(set())
        self._apply(style)
        if "counter" in style["content"]:
            self._seen[element, pseudo] = {
                name: values[-_DEEPEST:]
                for name, values in self._values.items()
                if name in style["content"]
            }
        self._close_scope()

    def _close_scope(self) -> None:
        for name in self._scopes.pop():
            self._values[name].pop()

    def _apply(self, style: Style) -> None:
        if not style.cascade.mask & COUNTER_MASK:
            return
        for name, value in _pairs(style["counter-reset"], 0):
            self._create(name)[-1] = value
        for name, value in _pairs(style["counter-increment"], 1):
            (self._values.get(name) or self._create(name))[-1] += value
        for name, value in _pairs(style["counter-set"], 0):
            (self._values.get(name) or self._create(name))[-1] = value

    def _create(self, name: str) -> list[int]:
        """It replaces one that a sibling made."""
        values = self._values.setdefault(name, [])
        of_siblings, own = self._scopes[-2:]
        if name not in of_siblings and name not in own:
            (own if values else of_siblings).add(name)
            values.append(0)
        return values


def _pairs(text: str, default: int) -> Iterator[tuple[str, int]]:
    tokens = () if text == "none" else tokens_of(text)
    for index, token in enumerate(tokens, 1):
        if token.kind == "ident":
            is_given = index < len(tokens) and tokens[index].kind == "number"
            yield token.value, int(tokens[index].number) if is_given else default
