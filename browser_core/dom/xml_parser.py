"""https://html.spec.whatwg.org/multipage/xhtml.html#parsing-xhtml-documents, on expat.

Expat never loads an external entity, and bounds the expansion of internal ones.
"""

from collections.abc import Callable
from html.entities import html5
from xml.parsers import expat

from browser_core import work
from browser_core.dom import namespaces, templates
from browser_core.dom.exceptions import DOMException
from browser_core.dom.mutation import insert, link
from browser_core.dom.names import attribute_key, split_key
from browser_core.dom.nodes import (
    CDATASection,
    Comment,
    Document,
    DocumentFragment,
    DocumentType,
    Element,
    Node,
    ProcessingInstruction,
    Text,
)
from browser_core.dom.traversal import parent_element
from browser_core.dom.xml_serializer import escape_attribute

_SEPARATOR = "\x01"
_ERROR_NAMESPACE = "http://www.mozilla.org/newlayout/xml/parsererror.xml"


def parse_xml_document(
    document: Document, text: str, before_insertion: Callable[[Node], None] = lambda _: None
) -> None:
    """Fills an empty document, with a `parsererror` element if the text is not well-formed."""
    try:
        before_insertion(nodes := _Builder(document).build(text))
        insert(nodes, document)
    except expat.ExpatError as error:
        element = Element(document, "parsererror", _ERROR_NAMESPACE)
        link(Text(document, f"The XML is not well-formed: {error}."), element)
        insert(element, document)


def parse_xml_fragment(context: Element, text: str) -> DocumentFragment:
    """https://html.spec.whatwg.org/multipage/xhtml.html#xml-fragment-parsing-algorithm"""
    declarations = "".join(
        f' {name}="{escape_attribute(namespace)}"' for name, namespace in _in_scope(context).items()
    )
    document = (context.content or context).document
    try:
        holder = _Builder(document).build(f"<context{declarations}>{text}</context>").first_child
    except expat.ExpatError as error:
        raise DOMException("SyntaxError", f"The XML is not well-formed: {error}.") from None
    fragment = DocumentFragment(document)
    while holder is not None and holder.first_child is not None:
        insert(holder.first_child, fragment)
    return fragment


def _in_scope(context: Element) -> dict[str, str]:
    """The namespace declarations that hold at an element."""
    found: dict[str, str] = {}
    element: Element | None = context
    while element is not None:
        if element.namespace is not None:
            found.setdefault(_declaration(element.prefix), element.namespace)
        for key, value in element.attributes.items():
            namespace, prefix, local_name = split_key(key)
            if namespace == namespaces.XMLNS:
                found.setdefault(_declaration(prefix and local_name), value)
        element = parent_element(element)
    return found


def _declaration(prefix: str | None) -> str:
    return f"xmlns:{prefix}" if prefix else "xmlns"


def _split_name(name: str) -> tuple[str | None, str | None, str]:
    """The namespace, prefix and local name in a name as expat gives it."""
    match name.split(_SEPARATOR):
        case [namespace, local_name, prefix]:
            return namespace, prefix, local_name
        case [namespace, local_name]:
            return namespace, None, local_name
    return None, None, name


class _Builder:
    def __init__(self, document: Document) -> None:
        self._open: list[Node] = [DocumentFragment(document)]
        self._declarations: dict[str, str] = {}
        self._text: list[str] = []
        self._in_doctype = False
        self._count = 0

    def build(self, text: str) -> Node:
        parser = expat.ParserCreate("utf-8", _SEPARATOR)
        parser.namespace_prefixes = parser.buffer_text = True
        parser.StartDoctypeDeclHandler = self._start_doctype
        parser.EndDoctypeDeclHandler = self._end_doctype
        parser.StartNamespaceDeclHandler = self._declare
        parser.StartElementHandler = self._start_element
        parser.EndElementHandler = self._end_element
        parser.CharacterDataHandler = self._text.append
        parser.SkippedEntityHandler = self._html_entity
        parser.StartCdataSectionHandler = self._flush_text
        parser.EndCdataSectionHandler = self._end_cdata
        parser.CommentHandler = self._comment
        parser.ProcessingInstructionHandler = self._instruction
        scalar_values = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        parser.Parse(scalar_values.encode(), True)
        return self._open[0]

    @property
    def _document(self) -> Document:
        return self._open[-1].document

    def _add(self, node: Node) -> None:
        self._flush_text()
        self._count += 1
        if self._count > (limit := node.document.host.max_nodes()):
            raise expat.ExpatError(f"it has more than {limit:,} nodes, the limit")
        work.charge(5)
        link(node, self._open[-1])

    def _take_text(self) -> str:
        text = "".join(self._text)
        self._text.clear()
        return text

    def _flush_text(self) -> None:
        if self._text:
            self._add(Text(self._document, self._take_text()))

    def _end_cdata(self) -> None:
        self._add(CDATASection(self._document, self._take_text()))

    def _html_entity(self, name: str, is_parameter: bool) -> None:
        """Stands in for the DTDs of XHTML, MathML and SVG."""
        self._text.append(html5.get(f"{name};", ""))

    def _start_doctype(self, name: str, system: str | None, public: str | None, _: bool) -> None:
        self._add(DocumentType(self._document, name, public or "", system or ""))
        self._in_doctype = True

    def _end_doctype(self) -> None:
        self._in_doctype = False

    def _declare(self, prefix: str | None, namespace: str | None) -> None:
        self._declarations[f"{_declaration(prefix)} {namespaces.XMLNS}"] = namespace or ""

    def _start_element(self, name: str, given: dict[str, str]) -> None:
        attributes, self._declarations = self._declarations, {}
        for key, value in given.items():
            attributes[attribute_key(*_split_name(key))] = value
        namespace, prefix, local_name = _split_name(name)
        element = Element(self._document, local_name, namespace, attributes, prefix)
        if element.tag == "template":
            element.content = DocumentFragment(templates.inert_document(self._document), element)
        self._add(element)
        self._open.append(element.content or element)

    def _end_element(self, name: str) -> None:
        self._flush_text()
        self._open.pop()

    def _comment(self, data: str) -> None:
        if not self._in_doctype:
            self._add(Comment(self._document, data))

    def _instruction(self, target: str, data: str) -> None:
        if not self._in_doctype:
            self._add(ProcessingInstruction(self._document, target, data))
