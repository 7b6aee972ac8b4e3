"""https://dom.spec.whatwg.org/#shadow-trees: shadow roots, slot assignment and the flat tree."""

from collections.abc import Sequence

from browser_core.dom.exceptions import DOMException
from browser_core.dom.names import is_custom_element_name
from browser_core.dom.nodes import Document, Element, Node, ShadowRoot, Text
from browser_core.dom.observer import DocumentObserver, observers_of
from browser_core.dom.traversal import child_count, children, descendant_elements, root, walked

SHADOW_HOSTS = frozenset(
    {"article", "aside", "blockquote", "body", "div", "footer", "header", "main", "nav", "p"}
    | {"h1", "h2", "h3", "h4", "h5", "h6", "section", "span"}
)


def can_host_shadow(element: Element) -> bool:
    return element.tag in SHADOW_HOSTS or is_custom_element_name(element.tag)


def attach_shadow(
    host: Element,
    mode: str,
    *,
    clonable: bool = False,
    declarative: bool = False,
    delegates_focus: bool = False,
    manual_slots: bool = False,
    serializable: bool = False,
) -> ShadowRoot:
    """https://dom.spec.whatwg.org/#concept-attach-a-shadow-root, for a host that has none."""
    if not can_host_shadow(host):
        raise DOMException("NotSupportedError", "This element cannot have a shadow root.")
    if host.shadow_root is not None:
        raise DOMException("NotSupportedError", "This element already has a shadow root.")
    shadow = host.shadow_root = ShadowRoot(host, mode)
    shadow.connected = host.connected
    shadow.clonable, shadow.declarative, shadow.serializable = clonable, declarative, serializable
    shadow.delegates_focus, shadow.manual_slots = delegates_focus, manual_slots
    document = host.document
    document.extra(SlotTracker)
    document.version += 1
    for observer in observers_of(document):
        observer.shadow_attached(shadow)
    return shadow


class ManualAssignment:
    """An element extra of a slot: the nodes that were passed to `assign()`."""

    def __init__(self) -> None:
        self.nodes: list[Node] = []


class Assignments:
    """The slots of one shadow tree, and on demand the nodes assigned to each."""

    __slots__ = ("by_name", "nodes", "shadow", "slots")

    def __init__(self, shadow: ShadowRoot) -> None:
        self.shadow = shadow
        elements = list(descendant_elements(shadow))
        walked(len(elements) * 2)
        self.slots = [each for each in elements if each.tag == "slot"]
        self.nodes: dict[Element, list[Node]] | None = None
        self.name_slots({})

    def name_slots(self, former_names: dict[Element, str]) -> None:
        self.by_name = {
            former_names.get(slot, slot.attributes.get("name", "")): slot
            for slot in reversed(self.slots)
        }

    def slot_for(self, node: Node) -> Element | None:
        """https://dom.spec.whatwg.org/#find-a-slot"""
        if self.shadow.manual_slots:
            return next((slot for slot in self.slots if node in _manual_nodes(slot)), None)
        if isinstance(node, Element):
            return self.by_name.get(node.attributes.get("slot", ""))
        return self.by_name.get("") if isinstance(node, Text) else None

    def by_slot(self) -> dict[Element, list[Node]]:
        if self.nodes is None:
            self.nodes = {}
            host = self.shadow.host
            if self.shadow.manual_slots:
                for each in self.slots:
                    self.nodes[each] = [n for n in _manual_nodes(each) if n.parent is host]
            elif host is not None and self.slots:
                walked(child_count(host) * 4)
                for child in children(host):
                    if (slot := self.slot_for(child)) is not None:
                        self.nodes.setdefault(slot, []).append(child)
        return self.nodes


def _manual_nodes(slot: Element) -> list[Node]:
    manual = slot.find_extra(ManualAssignment)
    return [] if manual is None else manual.nodes


def _assignments(shadow: ShadowRoot) -> Assignments:
    if shadow.assignments is None:
        shadow.assignments = Assignments(shadow)
    found: Assignments = shadow.assignments
    return found


def assigned_slot(node: Node) -> Element | None:
    parent = node.parent
    if isinstance(parent, Element) and parent.shadow_root is not None:
        return _assignments(parent.shadow_root).slot_for(node)
    return None


def assigned_nodes(slot: Element) -> list[Node]:
    tree = root(slot)
    if isinstance(tree, ShadowRoot):
        return list(_assignments(tree).by_slot().get(slot, ()))
    return []


def flattened_assigned_nodes(slot: Element) -> list[Node]:
    """https://dom.spec.whatwg.org/#find-flattened-slotables"""
    found: list[Node] = []
    pending: list[Node] = [slot] if isinstance(root(slot), ShadowRoot) else []
    while pending:
        node = pending.pop()
        if isinstance(node, Element) and node.tag == "slot" and isinstance(root(node), ShadowRoot):
            pending.extend(reversed(flat_children(node)))
        elif isinstance(node, (Element, Text)):
            found.append(node)
    return found


def flat_children(node: Node) -> list[Node]:
    """https://drafts.csswg.org/css-scoping/#flat-tree"""
    child = node.first_child
    if isinstance(node, Element):
        if node.shadow_root is not None:
            child = node.shadow_root.first_child
        elif node.tag == "slot" and (assigned := assigned_nodes(node)):
            return assigned
    found = []
    while child is not None:
        found.append(child)
        child = child.next
    return found


def flat_parent(node: Node) -> Node | None:
    """Never a shadow root. None for a node that no slot shows, and for unused fallback content."""
    parent = node.parent
    if isinstance(parent, Element):
        if parent.shadow_root is not None:
            return _assignments(parent.shadow_root).slot_for(node)
        return None if parent.tag == "slot" and assigned_nodes(parent) else parent
    return parent.host if isinstance(parent, ShadowRoot) else parent


def assign(slot: Element, nodes: Sequence[Node]) -> None:
    """https://html.spec.whatwg.org/multipage/scripting.html#dom-slot-assign"""
    tracker = slot.document.extra(SlotTracker)
    wanted = dict.fromkeys(nodes)
    others = [each for each in tracker.manual if not wanted.keys().isdisjoint(_manual_nodes(each))]
    shadows = [tree for each in [*others, slot] if isinstance(tree := root(each), ShadowRoot)]
    before = {shadow: _assignments(shadow).by_slot() for shadow in shadows}
    for other in others:
        manual = other.extra(ManualAssignment)
        manual.nodes = [node for node in manual.nodes if node not in wanted]
    slot.extra(ManualAssignment).nodes = list(wanted)
    tracker.manual = [each for each in tracker.manual if each is not slot and _manual_nodes(each)]
    tracker.manual.append(slot)
    slot.document.version += 1
    for shadow, old in before.items():
        _reassign(shadow, old)


def _signal(slot: Element | None) -> None:
    if slot is not None:
        for observer in observers_of(slot.document):
            observer.slot_signalled(slot)


def _announce(shadow: ShadowRoot) -> None:
    for observer in observers_of(shadow.document):
        observer.slots_changed(shadow)


def _reassign(shadow: ShadowRoot, old: dict[Element, list[Node]]) -> None:
    """https://dom.spec.whatwg.org/#assign-slotables-for-a-tree"""
    shadow.assignments = None
    assignments = _assignments(shadow)
    new = assignments.by_slot()
    for slot in dict.fromkeys([*assignments.slots, *old]):
        if old.get(slot, []) != new.get(slot, []):
            _signal(slot)
    _announce(shadow)


class SlotTracker(DocumentObserver):
    """Keeps assignments current in a document that has shadow trees, and signals `slotchange`."""

    follows_nodes = True
    observes_first = True

    def __init__(self, document: Document) -> None:
        self.manual: list[Element] = []

    def inserted(self, node: Node, elements: Sequence[Element]) -> None:
        if node.parent is not None:
            self._child_changed(node, node.parent)
            if (shadow := _shadow_with_slots(node, node.parent)) is not None:
                _reassign(shadow, _assignments_without(shadow, node))

    def removing(self, node: Node) -> None:
        if node.parent is not None and (shadow := _shadow_with_slots(node, node.parent)):
            _assignments(shadow).by_slot()

    def removed(self, node: Node, old_parent: Node, elements: Sequence[Element]) -> None:
        self._child_changed(node, old_parent)
        if (shadow := _shadow_with_slots(node, old_parent)) is not None:
            _reassign(shadow, _assignments(shadow).by_slot())

    def attribute_changed(
        self, element: Element, key: str, old: str | None, new: str | None
    ) -> None:
        if key not in ("slot", "name") or (old or "") == (new or ""):
            return
        if key == "name":
            if element.tag == "slot" and isinstance(tree := root(element), ShadowRoot):
                before = Assignments(tree)
                before.name_slots({element: old or ""})
                _reassign(tree, before.by_slot())
            return
        shadow = element.parent.shadow_root if isinstance(element.parent, Element) else None
        if shadow is not None and not shadow.manual_slots:
            assignments = _assignments(shadow)
            assignments.nodes = None
            _signal(assignments.by_name.get(old or ""))
            _signal(assignments.by_name.get(new or ""))
            _announce(shadow)

    def freeing(self, nodes: set[Node]) -> None:
        self.manual = [slot for slot in self.manual if slot not in nodes]

    def _child_changed(self, node: Node, parent: Node) -> None:
        if not isinstance(parent, Element):
            return
        if parent.shadow_root is not None:
            assignments = _assignments(parent.shadow_root)
            assignments.nodes = None
            _signal(assignments.slot_for(node))
            _announce(parent.shadow_root)
        elif parent.tag == "slot" and isinstance(root(parent), ShadowRoot):
            _signal(None if assigned_nodes(parent) else parent)


def _shadow_with_slots(node: Node, parent: Node) -> ShadowRoot | None:
    """The shadow root above `parent`, if `node` is or holds a slot."""
    if not isinstance(node, Element) or (node.first_child is None and node.tag != "slot"):
        return None
    tree = root(parent)
    return tree if isinstance(tree, ShadowRoot) and _slots_in(node) else None


def _slots_in(element: Element) -> list[Element]:
    return [each for each in [element, *descendant_elements(element)] if each.tag == "slot"]


def _assignments_without(shadow: ShadowRoot, node: Node) -> dict[Element, list[Node]]:
    """The assignments as they were before `node` was inserted."""
    inserted = set(_slots_in(node)) if isinstance(node, Element) else set()
    assignments = Assignments(shadow)
    assignments.slots = [slot for slot in assignments.slots if slot not in inserted]
    assignments.name_slots({})
    return assignments.by_slot()
