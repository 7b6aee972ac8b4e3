"""What the guest needs to know to make a node's wrapper."""

from browser_core.bindings.dom.script_observer import ScriptObserver, has_handler_attributes
from browser_core.bindings.host import PageHost
from browser_core.bindings.ops import op, reading
from browser_core.dom.exceptions import DOMException
from browser_core.dom.nodes import Document, Element, Node


class PlainDocument:
    """A document extra: marks one that is neither an `HTMLDocument` nor an `XMLDocument`."""

    def __init__(self, document: Document) -> None:
        pass


def _realm_of(document: Document) -> int:
    """The first realm stands in for one that has gone, or that there is no memory to start."""
    try:
        return document.host.realm_id() if isinstance(document.host, PageHost) else 0
    except DOMException:
        return 0


@reading
def describe_node(window: PageHost, node: Node) -> str:
    """The node's realm and interface, and an element's local name, prefix and namespace.

    The last two are left out for a plain HTML element. A leading "!" says that the element has
    event handler attributes.
    """
    document = node.document
    if ScriptObserver not in document.extras:
        document.extra(ScriptObserver)
    realm = _realm_of(document)
    if isinstance(node, Element):
        mark = "!" if has_handler_attributes(node) else ""
        if node.tag and node.prefix is None:
            return f"{mark}{realm} Element {node.tag}"
        return f"{mark}{realm} Element {node.local_name} {node.prefix or ''} {node.namespace or ''}"
    if node is document and PlainDocument not in document.extras:
        return f"{realm} {'HTML' if document.is_html else 'XML'}Document"
    return f"{realm} {type(node).__name__}"


@reading
def describe_nodes(window: PageHost, nodes: list[Node]) -> list[str]:
    return [describe_node(window, node) for node in nodes]


@op
def realm_document(window: PageHost) -> Document:
    return window.document


@op
def showing_realm(window: PageHost, node: Node) -> int | None:
    host = node.document.host
    return host.realm_id() if isinstance(host, PageHost) and host.shows(node.document) else None
