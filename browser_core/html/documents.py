"""Making documents and elements, and https://html.spec.whatwg.org/multipage/dom.html#documents"""

from collections.abc import Sequence

from browser_core.dom.mutation import insert, set_text_content
from browser_core.dom.namespaces import HTML, SVG
from browser_core.dom.nodes import (
    Document,
    DocumentFragment,
    DocumentHost,
    Element,
    Node,
    NodeTable,
)
from browser_core.dom.observer import DocumentObserver
from browser_core.dom.templates import inert_document
from browser_core.dom.traversal import (
    child_elements,
    child_text,
    descendant_elements,
    document_element,
)
from browser_core.html.behaviour import ElementBehaviour
from browser_core.html.microsyntaxes import collapse_whitespace
from browser_core.html.urls import DocumentInfo, base_url, resolve_url

__all__ = [
    "DocumentInfo",
    "base_url",
    "body",
    "create_document",
    "create_element",
    "head",
    "resolve_url",
    "set_title",
    "title",
]


def create_document(table: NodeTable, host: DocumentHost, url: str = "about:blank") -> Document:
    document = Document(table, host, url)
    document.extra(ElementBehaviour)
    return document


def create_element(
    document: Document, local_name: str, namespace: str | None = HTML, prefix: str | None = None
) -> Element:
    element = Element(document, local_name, namespace, None, prefix)
    if element.tag == "template":
        element.content = DocumentFragment(inert_document(document), element)
    return element


def _child_of_html(document: Document, *tags: str) -> Element | None:
    html = document_element(document)
    if html is None or html.tag != "html":
        return None
    return next((child for child in child_elements(html) if child.tag in tags), None)


def head(document: Document) -> Element | None:
    return _child_of_html(document, "head")


def body(document: Document) -> Element | None:
    return _child_of_html(document, "body", "frameset")


def _svg_root(document: Document) -> Element | None:
    root = document_element(document)
    return root if root and root.namespace == SVG and root.local_name == "svg" else None


class _Untitled(DocumentObserver):
    """Spares a document with no title the search for one."""

    transient = True
    connected_only = True

    def __init__(self, document: Document) -> None:
        self.is_certain = False

    def inserted(self, node: Node, elements: Sequence[Element]) -> None:
        if self.is_certain and node.connected:
            self.is_certain = all(element.local_name != "title" for element in elements)


def _title_element(document: Document) -> Element | None:
    if (untitled := document.find_extra(_Untitled)) and untitled.is_certain:
        return None
    if svg := _svg_root(document):
        candidates, namespace = child_elements(svg), SVG
    else:
        candidates, namespace = descendant_elements(document), HTML
    for element in candidates:
        if element.local_name == "title" and element.namespace == namespace:
            return element
    document.extra(_Untitled).is_certain = True
    return None


def title(document: Document) -> str:
    element = _title_element(document)
    return "" if element is None else collapse_whitespace(child_text(element))


def set_title(document: Document, text: str) -> None:
    """https://html.spec.whatwg.org/multipage/dom.html#document.title"""
    root, element = document_element(document), _title_element(document)
    if root is None:
        return
    if root is _svg_root(document):
        if element is None:
            insert(element := Element(document, "title", SVG), root, root.first_child)
    elif root.namespace != HTML:
        return
    elif element is None:
        if (parent := head(document)) is None:
            return
        insert(element := Element(document, "title"), parent)
    set_text_content(element, text)
