"""The setters of https://html.spec.whatwg.org/multipage/dom.html#the-innertext-idl-attribute"""

from browser_core import work
from browser_core.dom.exceptions import DOMException
from browser_core.dom.mutation import link, remove, replace, replace_all, replace_data
from browser_core.dom.nodes import Document, DocumentFragment, Element, Node, Text
from browser_core.dom.strings import utf16_length
from browser_core.html.microsyntaxes import normalize_newlines


def set_inner_text(element: Element, text: str) -> None:
    fragment = _rendered_text_fragment(element.document, text)
    replace_all(fragment, element)
    element.document.table.free([fragment])


def set_outer_text(element: Element, text: str) -> None:
    if element.parent is None:
        raise DOMException("NoModificationAllowedError", "The element has no parent.")
    previous, following = element.previous, element.next
    fragment = _rendered_text_fragment(element.document, text)
    replace(element, fragment if text else Text(element.document, ""), element.parent)
    element.document.table.free([fragment])
    _merge_with_next(following and following.previous)
    _merge_with_next(previous)


def _rendered_text_fragment(document: Document, text: str) -> DocumentFragment:
    fragment = DocumentFragment(document)
    for number, line in enumerate(normalize_newlines(text).split("\n")):
        work.charge(3)
        if number:
            link(Element(document, "br"), fragment)
        if line:
            link(Text(document, line), fragment)
    return fragment


def _merge_with_next(node: Node | None) -> None:
    if isinstance(node, Text) and isinstance(following := node.next, Text):
        replace_data(node, utf16_length(node.data), 0, following.data)
        remove(following)
