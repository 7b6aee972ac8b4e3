"""https://html.spec.whatwg.org/multipage/dom.html#the-dir-attribute, and `lang`."""

from unicodedata import bidirectional

from browser_core import work
from browser_core.dom.namespaces import XML
from browser_core.dom.nodes import Element, Node, ShadowRoot, Text
from browser_core.dom.strings import ascii_lower
from browser_core.dom.traversal import following, following_subtree, shadow_including_parent
from browser_core.html.forms.controls import TEXT_TYPES, input_type
from browser_core.html.forms.values import value

_XML_LANG = f"xml:lang {XML}"
_STRONG = {"L": "ltr", "R": "rtl", "AL": "rtl"}


def _parent_or_host(node: Node) -> Element | None:
    parent = shadow_including_parent(node)
    if isinstance(parent, ShadowRoot):
        return parent.host
    return parent if isinstance(parent, Element) else None


def language(element: Element) -> str:
    """Empty if it is unknown."""
    current: Element | None = element
    while current is not None:
        tag = current.attributes.get(_XML_LANG, current.attributes.get("lang"))
        if tag is not None:
            return tag
        current = _parent_or_host(current)
    return ""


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
    if element.tag == "textarea" or input_type(element) in TEXT_TYPES:
        return _text_direction(value(element))
    node = element.first_child
    while node is not None:
        work.charge(1)
        if isinstance(node, Text) and (found := _text_direction(node.data)):
            return found
        skip = isinstance(node, Element) and (
            node.tag in ("script", "style", "textarea") or _dir_keyword(node)
        )
        node = following_subtree(node, element) if skip else following(node, element)
    return None


def _text_direction(text: str) -> str | None:
    return next(filter(None, map(_STRONG.get, map(bidirectional, text))), None)
