"""https://chromedevtools.github.io/devtools-protocol/tot/Accessibility/"""

from collections.abc import Iterator

from browser_core.aria import roles, states
from browser_core.aria.names import name_of
from browser_core.cdp.attachments import Json
from browser_core.cdp.contexts import id_of_node
from browser_core.cdp.domains.dom import NodeName
from browser_core.cdp.errors import ProtocolError
from browser_core.cdp.methods import Command, method, switchable
from browser_core.css.shown_text import look_of, shown_children
from browser_core.css.styles import shows_text
from browser_core.dom.nodes import Document, Element, Node, Text
from browser_core.dom.traversal import children
from browser_core.html.documents import title
from browser_core.html.focus import focusable_area, focused_element

_MAX_NODES = 10_000
_FLAGS = ("disabled", "expanded", "multiline", "readonly", "required", "selected")

switchable("Accessibility")


def _walk(root: Node, depth: int | None) -> Iterator[tuple[Node, Node | None, list[Node]]]:
    """Each node, with its parent and its children."""
    pending: list[tuple[Node, Node | None, int]] = [(root, None, 0)]
    while pending:
        node, parent, level = pending.pop()
        candidates = shown_children(node) if isinstance(node, Element) else children(node)
        inner = [] if level == depth else list(filter(_is_exposed, candidates))
        yield node, parent, inner
        pending += [(child, node, level + 1) for child in reversed(inner)]


def _is_exposed(node: Node) -> bool:
    if isinstance(node, Element):
        return node.attributes.get("aria-hidden") != "true" and look_of(node) is not None
    return isinstance(node, Text) and not node.data.isspace() and shows_text(node)


def _role_and_name(node: Node) -> tuple[str, str]:
    if isinstance(node, Element):
        role = roles.role_of(node) or "generic"
        return "image" if role == "img" else role, name_of(node, role)
    if isinstance(node, Document):
        return "RootWebArea", title(node)
    return "StaticText", " ".join(node.data.split()) if isinstance(node, Text) else ""


def _properties(element: Element, role: str) -> list[Json]:
    known = states.states_of(element, role)
    flags = [name for name in _FLAGS if name in known]
    flags += ["focusable"] * (focusable_area(element) is element)
    flags += ["focused"] * (focused_element(element.document) is element)
    values: dict[str, tuple[str, object]] = dict.fromkeys(flags, ("boolean", True))
    if role in roles.CHECKABLE:
        checked = "mixed" if "mixed" in known else str("checked" in known).lower()
        values["checked"] = "tristate", checked
    level = element.attributes.get("aria-level") or element.tag[1:]
    if role == "heading" and len(level) == 1 and level.isdecimal():
        values["level"] = "integer", int(level)
    return [{"name": n, "value": {"type": t, "value": v}} for n, (t, v) in values.items()]


def _describe(node: Node, parent: Node | None, inner: list[Node]) -> Json:
    role, name = _role_and_name(node)
    described: Json = {
        "nodeId": str(id_of_node(node)),
        "backendDOMNodeId": id_of_node(node),
        "ignored": False,
        "role": {"type": "role" if isinstance(node, Element) else "internalRole", "value": role},
        "name": {"type": "computedString", "value": name},
        "childIds": [str(id_of_node(child)) for child in inner],
    }
    if isinstance(node, Element):
        look = look_of(node)
        described["ignored"] = not (look and look.is_visible)
        described["properties"] = _properties(node, role)
        if value := states.value_of(node, role):
            shown = "\N{BULLET}" * len(value) if states.is_concealed(node) else value
            described["value"] = {"type": "string", "value": shown}
    return described | ({"parentId": str(id_of_node(parent))} if parent else {})


def _listed(nodes: Iterator[Json]) -> Json:
    listed = [node for node, _ in zip(nodes, range(_MAX_NODES + 1), strict=False)]
    if len(listed) > _MAX_NODES:
        raise ProtocolError(f"There are over {_MAX_NODES:,} such nodes. Give a depth, or query.")
    return {"nodes": listed}


@method("Accessibility.getFullAXTree", access="anyone")
def get_full_tree(command: Command, depth: int | None = None, frame_id: str | None = None) -> Json:
    document = command.target.frames.by_id(frame_id).window.document
    return _listed(_describe(*each) for each in _walk(document, depth))


@method("Accessibility.queryAXTree", access="anyone")
def query_tree(
    command: Command, named: NodeName, accessible_name: str | None = None, role: str | None = None
) -> Json:
    def is_wanted(node: Node) -> bool:
        own_role, own_name = _role_and_name(node)
        return role in (None, own_role) and accessible_name in (None, own_name)

    walk = _walk(named.find(command), None)
    return _listed(_describe(*each) for each in walk if is_wanted(each[0]))
