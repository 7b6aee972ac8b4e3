"""https://chromedevtools.github.io/devtools-protocol/tot/DOM/

A node has one id for as long as it lives, so no event has to tell of changes to the tree.
"""

from collections import deque

from browser_core.bindings.css.resolved_values import resolved_value
from browser_core.cdp.attachments import Json
from browser_core.cdp.contexts import Context, id_of_node
from browser_core.cdp.errors import ProtocolError
from browser_core.cdp.methods import Command, Parameters, method, switchable
from browser_core.cdp.page_target import PageTarget
from browser_core.css.selectors import queries
from browser_core.dom.nodes import CharacterData, Document, Element, Node
from browser_core.dom.traversal import child_count, children, parent_element
from browser_core.html.focus import focusable_area
from browser_core.html.serializer import outer_html
from browser_core.input.frames import bring_into_view, focus_through_frames
from browser_core.input.spots import Spot, point_of, spot_at
from browser_core.layout.geometry import (
    Rect,
    bounding_rect,
    client_rects,
    content_origin,
    content_size,
)
from browser_core.layout.scrolling import scroll_position, scroll_to
from browser_core.page.scripting.scope import GlobalScope
from browser_core.page.window import frame_in

_SIDES = ("left", "top", "right", "bottom")
_MAX_DEPTH = 60
_MAX_DESCRIBED = 10_000
_NAMES = {3: "#text", 4: "#cdata-section", 8: "#comment", 9: "#document", 11: "#document-fragment"}

switchable("DOM")


class NodeName(Parameters):
    """Any one of these names a node."""

    node_id: int | None = None
    backend_node_id: int | None = None
    object_id: str | None = None

    def find(self, command: Command) -> Node:
        contexts = command.target.contexts
        if self.object_id:
            return contexts.node_of_object(self.object_id)
        if (node_id := self.node_id or self.backend_node_id) is None:
            raise ProtocolError("Either nodeId, backendNodeId or objectId must be specified")
        return contexts.node_by_id(node_id)

    def find_with_box(self, command: Command) -> Element:
        if not (node := self.find(command)).connected:
            raise ProtocolError("Node is detached from document")
        element = node if isinstance(node, Element) else parent_element(node)
        if element is None or not client_rects(element):
            raise ProtocolError("Node does not have a layout object")
        return element


def _scope_of(node: Node) -> GlobalScope:
    if not isinstance(host := node.document.host, GlobalScope):
        raise ProtocolError("Node with given id does not belong to the document")
    return host


def _attributes(element: Element) -> list[str]:
    return [part for pair in element.attributes.items() for part in pair]


def _describe_one(target: PageTarget, node: Node) -> Json:
    node_id, is_element = id_of_node(node), isinstance(node, Element)
    described: Json = {
        "nodeId": node_id,
        "backendNodeId": node_id,
        "nodeType": node.type,
        "nodeName": _NAMES.get(node.type, getattr(node, "name", "")),
        "localName": "",
        "nodeValue": node.data if isinstance(node, CharacterData) else "",
        "childNodeCount": child_count(node),
    }
    if isinstance(node, Element):
        name = node.tag.upper() or node.local_name
        described |= {"nodeName": name, "localName": node.local_name}
        described["attributes"] = _attributes(node)
        if (frame := frame_in(node)) in target.frames.shown and frame:
            described["frameId"] = target.frames.shown[frame].id
    if isinstance(node, Document):
        described["documentURL"] = node.url
    is_root = is_element and isinstance(node.parent, Document)
    if is_root and (shown := target.frames.showing(node.document.host)):
        described["frameId"] = shown.id
    return described


def _describe(target: PageTarget, root: Node, depth: int, pierce: bool) -> Json:
    """What is too deep or too much has a `childNodeCount` and no `children`."""
    top = _describe_one(target, root)
    pending = deque([(root, top, _MAX_DEPTH if depth < 0 else min(depth, _MAX_DEPTH))])
    room = _MAX_DESCRIBED

    def add(node: Node, left: int) -> Json:
        pending.append((node, described := _describe_one(target, node), left))
        return described

    while pending:
        node, described, left = pending.popleft()
        if isinstance(node, Element):
            if node.shadow_root:
                described["shadowRoots"] = [add(node.shadow_root, left - 1 if pierce else 0)]
            if document := target.page.content_document(node):
                described["contentDocument"] = add(document, left - 1 if pierce else 0)
        if left > 0 and 0 < described["childNodeCount"] <= room:
            room -= described["childNodeCount"]
            described["children"] = [add(child, left - 1) for child in children(node)]
    return top


@method("DOM.getDocument", access="anyone")
def get_document(command: Command, depth: int = 2, pierce: bool = False) -> Json:
    return {"root": _describe(command.target, command.page.document, depth, pierce)}


@method("DOM.describeNode", access="anyone")
def describe_node(command: Command, named: NodeName, depth: int = 0, pierce: bool = False) -> Json:
    return {"node": _describe(command.target, named.find(command), depth, pierce)}


@method("DOM.requestNode", access="anyone")
def request_node(command: Command, named: NodeName) -> Json:
    return {"nodeId": id_of_node(named.find(command))}


@method("DOM.resolveNode", access="anyone")
def resolve_node(
    command: Command,
    named: NodeName,
    object_group: str = "",
    execution_context_id: int | None = None,
) -> Json:
    node, contexts = named.find(command), command.target.contexts
    host = _scope_of(node)
    context = contexts.by_id(execution_context_id) if execution_context_id else Context(host)
    if context.scope.vm is not host.vm:
        raise ProtocolError("Node with given id does not belong to the document")
    return contexts.ask_now(context, "resolveNode", node=node.id, objectGroup=object_group)


@method("DOM.querySelector", access="anyone")
def query_selector(command: Command, named: NodeName, selector: str) -> Json:
    found = queries.select_first(named.find(command), selector)
    return {"nodeId": id_of_node(found) if found else 0}


@method("DOM.querySelectorAll", access="anyone")
def query_selector_all(command: Command, named: NodeName, selector: str) -> Json:
    return {"nodeIds": [id_of_node(each) for each in queries.select(named.find(command), selector)]}


@method("DOM.getAttributes", access="anyone")
def get_attributes(command: Command, named: NodeName) -> Json:
    if not isinstance(element := named.find(command), Element):
        raise ProtocolError("Node is not an Element")
    return {"attributes": _attributes(element)}


@method("DOM.getOuterHTML", access="anyone")
def get_outer_html(command: Command, named: NodeName) -> Json:
    node = named.find(command)
    parts = children(node) if isinstance(node, Document) else [node]
    return {"outerHTML": "".join(map(outer_html, parts))}


@method("DOM.getFrameOwner", access="anyone")
def get_frame_owner(command: Command, frame_id: str) -> Json:
    if (container := command.target.frames.by_id(frame_id).frame.container) is None:
        raise ProtocolError("Frame with the given id does not belong to the target.")
    return {"backendNodeId": id_of_node(container), "nodeId": id_of_node(container)}


@method("DOM.getNodeForLocation", access="anyone")
def get_node_for_location(command: Command, x: int, y: int) -> Json:
    if (spot := spot_at(command.page, x, y)) is None:
        raise ProtocolError("No node found at given location")
    frames, node_id = command.target.frames, id_of_node(spot.element)
    shown = frames.showing(spot.element.document.host) or frames.main
    return {"backendNodeId": node_id, "nodeId": node_id, "frameId": shown.id}


@method("DOM.focus", access="anyone")
def focus(command: Command, named: NodeName) -> None:
    if (area := focusable_area(named.find_with_box(command))) is None:
        raise ProtocolError("Element is not focusable")
    with command.page.task():
        focus_through_frames(command.page, area)


def _quad(command: Command, element: Element, rect: Rect) -> list[float]:
    left, top = point_of(command.page, Spot(element, rect.x, rect.y))
    right, bottom = left + rect.width, top + rect.height
    return [left, top, right, top, right, bottom, left, bottom]


@method("DOM.getContentQuads", access="anyone")
def get_content_quads(command: Command, named: NodeName) -> Json:
    element = named.find_with_box(command)
    return {"quads": [_quad(command, element, each) for each in client_rects(element)]}


@method("DOM.getBoxModel", access="anyone")
def get_box_model(command: Command, named: NodeName) -> Json:
    element = named.find_with_box(command)
    border, size = bounding_rect(element), content_size(element)
    content = Rect(*content_origin(element), *size) if any(size) else border
    boxes = {
        "content": content,
        "padding": _grown(content, element, "padding-{}"),
        "border": border,
        "margin": _grown(border, element, "margin-{}"),
    }
    quads = {name: _quad(command, element, rect) for name, rect in boxes.items()}
    return {"model": quads | {"width": round(border.width), "height": round(border.height)}}


def _grown(rect: Rect, element: Element, property_name: str) -> Rect:
    host = _scope_of(element)
    texts = (resolved_value(host, element, "", property_name.format(side)) for side in _SIDES)
    left, top, right, bottom = (float(t[:-2]) if t.endswith("px") else 0 for t in texts)
    return Rect(rect.x - left, rect.y - top, rect.width + left + right, rect.height + top + bottom)


class Area(Parameters):
    x: float
    y: float
    width: float
    height: float


@method("DOM.scrollIntoViewIfNeeded", access="anyone")
def scroll_into_view_if_needed(command: Command, named: NodeName, rect: Area | None = None) -> None:
    element = named.find_with_box(command)
    with command.page.task():
        bring_into_view(command.page, element)
        if rect is not None:
            document, box = element.document, bounding_rect(element)
            middle = box.x + rect.x + rect.width / 2, box.y + rect.y + rect.height / 2
            axes = zip(scroll_position(document), middle, document.host.viewport(), strict=True)
            x, y = (at + (0 if 0 <= point < size else point - size / 2) for at, point, size in axes)
            scroll_to(document, x, y)


@method("DOM.setFileInputFiles")
def set_file_input_files(command: Command) -> None:
    raise ProtocolError(
        "This browser cannot read the paths of the client's machine. Give the files' contents, as "
        "Playwright does, or set the input's files from a DataTransfer."
    )
