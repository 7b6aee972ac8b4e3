"""Event paths, and event handler attributes."""

from browser_core import work
from browser_core.bindings.dom.script_observer import has_handler_attributes
from browser_core.bindings.dom.wrappers import showing_realm
from browser_core.bindings.host import PageHost
from browser_core.bindings.ops import op
from browser_core.dom import event_paths, traversal
from browser_core.dom.nodes import Document, Element, Node
from browser_core.html.documents import body
from browser_core.html.forms.owner import form_owner, is_listed


@op
def event_path(
    window: PageHost, target: Node, composed: bool, related: Node | None
) -> tuple[list[int], int | None, list[tuple[Node, Node | None, int]] | None, bool]:
    """The nodes, the realm of the window at the end, `Path.steps` and `Path.clear_targets`."""
    path = event_paths.build(target, composed, related)
    work.charge(len(path.nodes))
    at_document = bool(path.nodes) and isinstance(path.nodes[-1], Document)
    realm = showing_realm(window, target) if at_document else None
    return [node.id for node in path.nodes], realm, path.steps, path.clear_targets


@op
def retarget_to_document(window: PageHost, node: Node) -> Node:
    return traversal.retarget(node, None)


@op
def is_document_level(window: PageHost, node: Node) -> bool:
    document = node.document
    return node in (document, traversal.document_element(document), body(document))


@op
def handler_attributes(window: PageHost, element: Element) -> list[tuple[str, str]]:
    return [(key, value) for key, value in element.attributes.items() if key[:2] == "on"]


@op
def handler_scope(window: PageHost, element: Element) -> tuple[Document, Element | None]:
    return element.document, form_owner(element) if is_listed(element) else None


@op
def body_with_handlers(window: PageHost) -> Element | None:
    found = body(window.document)
    return found if found is not None and has_handler_attributes(found) else None


def has_handler_attribute(target: Node | None, document: Document, event_type: str) -> bool:
    """Whether an event would run a script, in a page where none has run yet."""
    nodes = [] if target is None else event_paths.build(target, True, None).nodes
    key = f"on{event_type}"
    if target is None or event_type != "load":
        nodes.append(body(document) or document)
    return any(isinstance(node, Element) and key in node.attributes for node in nodes)
