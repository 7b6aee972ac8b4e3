"""Parses markup with Lexbor, and copies the result into detached nodes of our own."""

import re
from sys import intern
from typing import Any

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser, LexborNode

from browser_core import work
from browser_core.dom.exceptions import DOMException
from browser_core.dom.mutation import link
from browser_core.dom.namespaces import HTML, MATHML, SVG
from browser_core.dom.nodes import (
    Comment,
    Document,
    DocumentFragment,
    DocumentType,
    Element,
    Node,
    ProcessingInstruction,
    Text,
)
from browser_core.dom.slots import attach_shadow
from browser_core.html import foreign
from browser_core.html.doctypes import read_doctype
from browser_core.html.documents import inert_document
from browser_core.html.markup_limits import MAX_DEPTH, bound_markup

_NOTABLE = frozenset({"base", "form", "link", "meta", "script"})
_SHARED_TEXT_LENGTH = 24
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")
_CONTEXT_NAMESPACES = {SVG: "svg", MATHML: "math"}


class TreeBuilder:
    """One parse. No observer hears of the nodes until somebody inserts them."""

    def __init__(
        self, document: Document, max_nodes: int, *, scripting: bool, shadow_roots: bool
    ) -> None:
        self.document = document
        self.truncated = False
        self.notable: list[Element] = []
        """Those of `_NOTABLE` and possible custom elements, in order, in templates too."""
        self._max_nodes = max_nodes
        self._scripting = scripting
        self._shadow_roots = shadow_roots
        self.markup = ""

    def build_document(self, markup: str) -> DocumentFragment:
        """The document's children, doctype and all."""
        root = self._parse(markup).root
        assert root is not None and root.parent is not None
        return self._copy(root.parent.first_child, None)

    def build_fragment(self, markup: str, context: Element) -> DocumentFragment:
        namespace = _CONTEXT_NAMESPACES.get(context.namespace or "", "html")
        if foreign.is_html_integration_point(context):
            name, namespace = "div", "html"
        else:
            name = context.local_name if namespace != "html" else context.tag or "div"
        options = {"is_fragment": True, "fragment_namespace": namespace}
        try:
            parser = self._parse(markup, fragment_tag=name, **options)
        except ValueError:  # Lexbor knows no such tag, so it has no rules of its own.
            parser = self._parse(markup, fragment_tag="span", **options)
        # The root serialises as the whole fragment, but a second view of the same node does not.
        root = parser.root
        first = None if root is None else next(root.iter(include_text=True))
        return self._copy(first, None if namespace == "html" else context)

    def _parse(self, markup: str, **options: Any) -> LexborHTMLParser:
        self.markup, self.truncated = bound_markup(markup, self._max_nodes)
        try:
            data = self.markup.encode()
        except UnicodeEncodeError:
            data = _LONE_SURROGATE.sub("\ufffd", self.markup).encode()
        # The only thing that Lexbor's own mutation callbacks do for us is to fill this element.
        flags = 0 if b"<selectedcontent" in data else LexborDocumentOptions.WO_EVENTS
        return LexborHTMLParser(data, options=flags, scripting=self._scripting, **options)

    def _copy(self, source: LexborNode | None, context: Element | None) -> DocumentFragment:
        """Opening a page waits on this loop, so it makes and links the common nodes inline,
        each class apart: the interpreter specialises a store for one class only.

        `context` is the parent while that is a foreign element, and otherwise None.
        """
        document = self.document
        fragment = DocumentFragment(document)
        table = document.table
        nodes = table.nodes
        first_id = node_id = table.last_id
        last_id = first_id + self._max_nodes
        new = object.__new__
        html_names: dict[int, str] = {}
        strings: dict[Any, str] = {None: ""}  # Lexbor gives None for a bare attribute's value.
        share = strings.setdefault
        stack: list[tuple[LexborNode | None, Node, Element | None]] = []
        parent: Node = fragment
        previous: Node | None = None
        child: LexborNode | None
        attributes: Any

        while True:
            if source is None:
                parent.last_child = previous
                if not stack:
                    break
                source, parent, context = stack.pop()
                previous, document = parent.last_child, parent.document
                continue
            if node_id >= last_id:
                self.truncated = True
                source = None
                continue

            data = source.text_content
            if data is not None:
                text = new(Text)
                text.id = node_id = node_id + 1
                nodes[node_id] = text
                text.document, text.connected = document, False
                text.parent, text.previous = parent, previous
                text.next = text.first_child = text.last_child = text.box = None
                text.data = share(data, data) if len(data) < _SHARED_TEXT_LENGTH else data
                if previous is None:
                    parent.first_child = text
                else:
                    previous.next = text
                previous, source = text, source.next
                continue

            name = html_names.get(source.tag_id) if context is None else None
            inner: Node
            if name is None:
                table.last_id, parent.last_child = node_id, previous
                child, inner = self._copy_uncommon(source, parent, context, html_names)
                node_id, previous = table.last_id, parent.last_child
            else:
                element = inner = new(Element)
                element.id = node_id = node_id + 1
                nodes[node_id] = element
                element.document, element.connected = document, False
                element.parent, element.previous = parent, previous
                element.next = element.first_child = element.last_child = element.box = None
                element.local_name = element.tag = name
                element.namespace = HTML
                element.prefix = element.shadow_root = element.content = None
                element.extras = element.style = None
                attributes = source.attributes
                if attributes:
                    attributes = {intern(k): share(v, v) for k, v in attributes.items()}
                    if "is" in attributes:
                        self.notable.append(element)
                element.attributes = attributes
                if previous is None:
                    parent.first_child = element
                else:
                    previous.next = element
                previous, child = element, source.first_child

            source = source.next
            if child is not None:
                parent.last_child = previous
                stack.append((source, parent, context))
                source = child
                if len(stack) < MAX_DEPTH or inner is not previous:
                    parent, previous = inner, None
                if name is None:
                    document = parent.document
                    context = inner if isinstance(inner, Element) and not inner.tag else None

        table.last_id = node_id
        # Not `charge`: Lexbor's tree is about to go, and must not count as memory in use.
        work.owe(3 * (node_id - first_id))
        return fragment

    def _copy_uncommon(
        self, source: LexborNode, parent: Node, context: Element | None, html_names: dict[int, str]
    ) -> tuple[LexborNode | None, Node]:
        """Copies one node. Gives the first of its children, and the node that they go into."""
        document = parent.document
        if not source.is_element_node:
            link(self._leaf(source, document), parent)
            return None, parent
        name = intern(source.tag or "")
        attributes = {intern(key): value or "" for key, value in source.attributes.items()}
        namespace = foreign.namespace_of(name, attributes, context)
        if namespace != HTML:
            attributes = foreign.adjust_attributes(attributes)
        elif name == "template":
            return self._copy_template(source, parent, attributes)
        element = Element(document, name, namespace, attributes)
        link(element, parent)
        if name in _NOTABLE or "-" in name:
            self.notable.append(element)
        elif namespace == HTML:
            html_names[source.tag_id] = name
            if "is" in attributes:
                self.notable.append(element)
        return source.first_child, element

    def _copy_template(
        self, source: LexborNode, parent: Node, attributes: dict[str, str]
    ) -> tuple[LexborNode | None, Node]:
        contents = source.template_fragments()
        child = contents[0].first_child if contents else None
        mode = attributes.get("shadowrootmode", "").lower()
        may_host = self._shadow_roots and isinstance(parent, Element) and not parent.shadow_root
        if may_host and mode in ("open", "closed"):
            assert isinstance(parent, Element)
            try:
                root = attach_shadow(parent, mode)
            except DOMException:
                pass  # It stays an ordinary template.
            else:
                root.declarative = True
                root.clonable = "shadowrootclonable" in attributes
                root.delegates_focus = "shadowrootdelegatesfocus" in attributes
                root.serializable = "shadowrootserializable" in attributes
                return child, root
        template = Element(parent.document, "template", HTML, attributes)
        template.content = DocumentFragment(inert_document(parent.document), template)
        link(template, parent)
        return child, template.content

    def _leaf(self, source: LexborNode, document: Document) -> Node:
        if source.tag == "-doctype":
            doctype = read_doctype(self.markup)
            document.mode = doctype.mode
            return DocumentType(document, doctype.name, doctype.public_id, doctype.system_id)
        # selectolax strips a comment's data, and does not expose an instruction's.
        markup = source.html or ""
        if source.is_comment_node:
            return Comment(document, markup[len("<!--") : -len("-->")])
        target, _, data = markup[len("<?") : -len("?>")].partition(" ")
        return ProcessingInstruction(document, target, data)
