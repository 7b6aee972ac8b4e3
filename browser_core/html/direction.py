"""https://html.spec.whatwg.org/multipage/dom.html#the-dir-attribute, and `lang`."""

from unicodedata import bidirectional

from browser_core import work
from browser_core.dom.mutation import change_state
from browser_core.dom.namespaces import HTML, SVG, XML
from browser_core.dom.nodes import Document, Element, Node, ShadowRoot, Text
from browser_core.dom.slots import assigned_nodes
from browser_core.dom.strings import ascii_lower, split_tokens
from browser_core.dom.traversal import (
    children,
    following,
    following_subtree,
    root,
    shadow_including_elements,
    shadow_including_parent,
)
from browser_core.html.forms.controls import TEXT_TYPES, input_type
from browser_core.html.forms.values import value

_XML_LANG = f"xml:lang {XML}"
_TYPES_WITH_TEXT = TEXT_TYPES | {"hidden", "submit", "reset", "button"}
_STRONG = {"L": "ltr", "R": "rtl", "AL": "rtl"}


def _parent_or_host(node: Node) -> Element | None:
    parent = shadow_including_parent(node)
    if isinstance(parent, ShadowRoot):
        return parent.host
    return parent if isinstance(parent, Element) else None


class _DocumentText:
    def __init__(self, document: Document) -> None:
        self.default_language = ""
        self.automatic: dict[Element, None] = {}
        """The elements whose direction was found from their text, which styles may follow."""


def read_language_pragma(meta: Element) -> None:
    """https://html.spec.whatwg.org/multipage/semantics.html#pragma-set-default-language"""
    if ascii_lower(meta.attributes.get("http-equiv", "")) == "content-language":
        content = meta.attributes.get("content", "")
        if "," not in content and (tags := split_tokens(content)):
            meta.document.extra(_DocumentText).default_language = tags[0]


def language(element: Element) -> str:
    """Empty if it is unknown."""
    current: Element | None = element
    while current is not None:
        own = current.attributes.get("lang") if current.namespace in (HTML, SVG) else None
        if (tag := current.attributes.get(_XML_LANG, own)) is not None:
            return tag
        current = _parent_or_host(current)
    return element.document.extra(_DocumentText).default_language


def announce_text_change(parent: Element) -> None:
    text = parent.document.find_extra(_DocumentText)
    current: Element | None = parent
    while text is not None and text.automatic and current is not None:
        if current in text.automatic:
            del text.automatic[current]
            for element in shadow_including_elements(current):
                change_state(element, "dir")
        current = _parent_or_host(current)


def direction(element: Element) -> str:
    """Either `ltr` or `rtl`."""
    current: Element | None = element
    while current is not None:
        keyword = _dir_keyword(current)
        if keyword == "auto":
            return _auto_direction(current) or "ltr"
        if keyword or input_type(current) == "tel":
            return keyword or "ltr"
        current = _parent_or_host(current)
    return "ltr"


def _dir_keyword(element: Element) -> str:
    keyword = ascii_lower(element.attributes.get("dir", "")) if element.tag else ""
    if keyword in ("ltr", "rtl", "auto"):
        return keyword
    return "auto" if element.tag == "bdi" else ""


def _auto_direction(element: Element) -> str | None:
    """https://html.spec.whatwg.org/multipage/dom.html#auto-directionality"""
    if element.tag == "textarea" or input_type(element) in _TYPES_WITH_TEXT:
        return _text_direction(value(element))
    element.document.extra(_DocumentText).automatic[element] = None
    assigned = assigned_nodes(element) if element.tag == "slot" else []
    for node in assigned or children(element):
        if found := _contained_direction(node):
            return found
    return None


def _contained_direction(top: Node) -> str | None:
    node: Node | None = top
    while node is not None:
        work.charge(1)
        if isinstance(node, Text) and (found := _text_direction(node.data)):
            return found
        if not isinstance(node, Element):
            node = following(node, top)
        elif node.tag in ("script", "style", "textarea") or _dir_keyword(node):
            node = following_subtree(node, top)
        elif node.tag == "slot" and isinstance(tree := root(node), ShadowRoot) and tree.host:
            return direction(tree.host)
        else:
            node = following(node, top)
    return None


def _text_direction(text: str) -> str | None:
    return next(filter(None, map(_STRONG.get, map(bidirectional, text))), None)
