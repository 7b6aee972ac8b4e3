"""https://html.spec.whatwg.org/multipage/dynamic-markup-insertion.html#dom-parsing-and-serialization"""

from browser_core.bindings.dom.children import adjacent_position
from browser_core.bindings.dom.custom_elements import try_upgrading
from browser_core.bindings.dom.documents import new_document
from browser_core.bindings.host import PageHost
from browser_core.bindings.ops import op
from browser_core.dom import mutation
from browser_core.dom.exceptions import DOMException
from browser_core.dom.nodes import Document, DocumentFragment, Element, Node, ShadowRoot
from browser_core.dom.traversal import children
from browser_core.dom.xml_parser import parse_xml_document, parse_xml_fragment
from browser_core.dom.xml_serializer import serialize_xml
from browser_core.html import serializer
from browser_core.html.parser import parse_document, parse_fragment


def parse_in_context(context: Element, text: str) -> DocumentFragment:
    """https://html.spec.whatwg.org/multipage/dynamic-markup-insertion.html#fragment-parsing-algorithm-steps"""
    parse = parse_fragment if context.document.is_html else parse_xml_fragment
    fragment = parse(context, text)
    try_upgrading(fragment)
    return fragment


def context_or_body(node: Node) -> Element:
    if isinstance(node, Element) and not (node.tag == "html" and node.document.is_html):
        return node
    return Element(node.document, "body")


def _context(node: Element | ShadowRoot) -> Element:
    return node if isinstance(node, Element) else node.host or context_or_body(node)


def _contents(node: Element | ShadowRoot) -> Node:
    return (node.content or node) if isinstance(node, Element) else node


@op
def inner_html(window: PageHost, node: Element | ShadowRoot) -> str:
    if node.document.is_html:
        return serializer.inner_html(node)
    return "".join([serialize_xml(child, well_formed=True) for child in children(_contents(node))])


@op
def set_inner_html(window: PageHost, node: Element | ShadowRoot, text: str) -> None:
    context = _context(node)
    fragment = parse_in_context(context, text) if text or context.tag == "html" else None
    mutation.replace_all(fragment, _contents(node))


@op
def set_html_unsafe(window: PageHost, node: Element | ShadowRoot, text: str) -> None:
    fragment = parse_fragment(_context(node), text, shadow_roots=True)
    try_upgrading(fragment)
    mutation.replace_all(fragment, _contents(node))


@op
def get_html(
    window: PageHost, node: Element | ShadowRoot, serializable: bool, roots: list[ShadowRoot]
) -> str:
    return serializer.inner_html(node, serializable, roots)


@op
def outer_html(window: PageHost, element: Element) -> str:
    if element.document.is_html:
        return serializer.outer_html(element)
    return serialize_xml(element, well_formed=True)


def _unmodifiable() -> DOMException:
    return DOMException("NoModificationAllowedError", "The element has no parent element.")


@op
def set_outer_html(window: PageHost, element: Element, text: str) -> None:
    parent = element.parent
    if isinstance(parent, Document):
        raise _unmodifiable()
    if parent is not None:
        context = parent if isinstance(parent, Element) else context_or_body(parent)
        mutation.replace(element, parse_in_context(context, text), parent)


@op
def insert_adjacent_html(window: PageHost, element: Element, where: str, text: str) -> None:
    parent, before = adjacent_position(element, where)
    if parent is None or isinstance(parent, Document):
        raise _unmodifiable()
    mutation.insert(parse_in_context(context_or_body(parent), text), parent, before)


@op
def parse_from_string(
    window: PageHost, creator: Document, text: str, content_type: str
) -> Document:
    document = new_document(creator, content_type, creator.url)
    if document.is_html:
        parse_document(document, text, shadow_roots=False)
    else:
        parse_xml_document(document, text)
    return document


@op
def parse_html_unsafe(window: PageHost, text: str) -> Document:
    document = new_document(window.document, "text/html")
    parse_document(document, text)
    return document


@op
def serialize_to_xml(window: PageHost, node: Node) -> str:
    return serialize_xml(node, well_formed=False)
