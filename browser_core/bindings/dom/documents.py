"""https://dom.spec.whatwg.org/#interface-document and #interface-domimplementation"""

import sys

from browser_core.bindings.dom.wrappers import PlainDocument
from browser_core.bindings.host import PageHost
from browser_core.bindings.ops import op
from browser_core.dom import mutation, names, namespaces
from browser_core.dom.cloning import clone
from browser_core.dom.exceptions import DOMException
from browser_core.dom.mutation import insert
from browser_core.dom.nodes import (
    Attr,
    CDATASection,
    Comment,
    Document,
    DocumentFragment,
    DocumentType,
    Element,
    Node,
    ProcessingInstruction,
    ShadowRoot,
    Text,
)
from browser_core.dom.strings import ascii_lower
from browser_core.dom.traversal import children
from browser_core.html import documents

_XHTML = "application/xhtml+xml"
_CONTENT_TYPES: dict[str | None, str] = {namespaces.HTML: _XHTML, namespaces.SVG: "image/svg+xml"}


class ScriptMade:
    """A document extra: marks one that may be freed once no script can reach it."""

    def __init__(self, document: Document) -> None:
        pass


def new_document(creator: Document, content_type: str, url: str = "about:blank") -> Document:
    """An empty document that no window shows."""
    document = documents.create_document(creator.table, creator.host, url)
    document.extra(ScriptMade)
    document.content_type = content_type
    document.is_html = content_type == "text/html"
    return document


def clone_document(document: Document, deep: bool) -> Document:
    copy = new_document(document, document.content_type, document.url)
    copy.is_html, copy.encoding, copy.mode = document.is_html, document.encoding, document.mode
    if document.find_extra(PlainDocument):
        copy.extra(PlainDocument)
    for child in children(document) if deep else ():
        insert(clone(child, True, copy), copy)
    return copy


@op
def create_empty_document(window: PageHost) -> Document:
    document = new_document(window.document, "application/xml")
    document.extra(PlainDocument)
    return document


@op
def create_xml_document(
    window: PageHost,
    creator: Document,
    namespace: str | None,
    name: str,
    doctype: DocumentType | None,
) -> Document:
    document = new_document(creator, _CONTENT_TYPES.get(namespace, "application/xml"))
    element = create_element_ns(window, document, namespace, name) if name else None
    for node in (doctype, element):
        if node is not None:
            insert(node, document)
    return document


@op
def create_html_document(window: PageHost, creator: Document, title: str | None) -> Document:
    document = new_document(creator, "text/html")
    insert(DocumentType(document, "html"), document)
    insert(html := Element(document, "html"), document)
    insert(head := Element(document, "head"), html)
    if title is not None:
        insert(element := Element(document, "title"), head)
        insert(Text(document, title), element)
    insert(Element(document, "body"), html)
    return document


@op
def create_doctype(
    window: PageHost, document: Document, name: str, public_id: str, system_id: str
) -> DocumentType:
    names.validate_doctype_name(name)
    return DocumentType(document, name, public_id, system_id)


@op
def doctype_ids(window: PageHost, doctype: DocumentType) -> tuple[str, str]:
    return doctype.public_id, doctype.system_id


@op
def document_url(window: PageHost, document: Document) -> str:
    return document.url


@op
def document_is_quirky(window: PageHost, document: Document) -> bool:
    return document.mode == "quirks"


@op
def document_encoding(window: PageHost, document: Document) -> str:
    return document.encoding


@op
def document_content_type(window: PageHost, document: Document) -> str:
    return document.content_type


@op
def document_doctype(window: PageHost, document: Document) -> DocumentType | None:
    return next((node for node in children(document) if isinstance(node, DocumentType)), None)


@op
def create_element(window: PageHost, document: Document, name: str) -> Element:
    if not (name.isascii() and name.isalpha()):
        names.validate_element_name(name)
    if document.is_html:
        local_name = sys.intern(name if name.islower() else ascii_lower(name))
        return documents.create_element(document, local_name)
    namespace = namespaces.HTML if document.content_type == _XHTML else None
    return documents.create_element(document, name, namespace)


@op
def create_element_ns(
    window: PageHost, document: Document, namespace: str | None, name: str
) -> Element:
    namespace, prefix, local_name = names.validate_and_extract(namespace, name, attribute=False)
    return documents.create_element(document, local_name, namespace, prefix)


@op
def create_document_fragment(window: PageHost, document: Document) -> DocumentFragment:
    return DocumentFragment(document)


@op
def create_text_node(window: PageHost, document: Document, data: str) -> Text:
    return Text(document, data)


@op
def create_comment(window: PageHost, document: Document, data: str) -> Comment:
    return Comment(document, data)


def _require_without(data: str, end: str) -> None:
    if end in data:
        raise DOMException("InvalidCharacterError", f"The data must not contain '{end}'.")


@op
def create_cdata_section(window: PageHost, document: Document, data: str) -> CDATASection:
    if document.is_html:
        raise DOMException("NotSupportedError", "An HTML document cannot have CDATA sections.")
    _require_without(data, "]]>")
    return CDATASection(document, data)


@op
def create_processing_instruction(
    window: PageHost, document: Document, target: str, data: str
) -> ProcessingInstruction:
    names.validate_xml_name(target)
    _require_without(data, "?>")
    return ProcessingInstruction(document, target, data)


@op
def create_attribute(window: PageHost, document: Document, name: str) -> Attr:
    names.validate_attribute_name(name)
    return Attr(document, ascii_lower(name) if document.is_html else name)


@op
def create_attribute_ns(
    window: PageHost, document: Document, namespace: str | None, name: str
) -> Attr:
    parts = names.validate_and_extract(namespace, name, attribute=True)
    return Attr(document, names.attribute_key(*parts))


@op
def import_node(window: PageHost, document: Document, node: Node, deep: bool) -> Node:
    return clone(node, deep, document)


@op
def adopt_node(window: PageHost, document: Document, node: Node) -> None:
    if isinstance(node, Document):
        raise DOMException("NotSupportedError", "A document cannot be adopted.")
    if isinstance(node, ShadowRoot):
        raise DOMException("HierarchyRequestError", "A shadow root cannot be adopted.")
    if isinstance(node, Attr) and node.owner is not None:
        mutation.remove_attribute(node.owner, node.key)
    if not (isinstance(node, DocumentFragment) and node.host is not None):
        mutation.adopt(node, document)
