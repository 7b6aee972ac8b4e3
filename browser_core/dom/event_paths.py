"""https://dom.spec.whatwg.org/#event-path"""

from dataclasses import dataclass

from browser_core.dom.nodes import Element, Node, ShadowRoot
from browser_core.dom.slots import assigned_slot
from browser_core.dom.traversal import is_shadow_including_ancestor, retarget, root

CLOSED_ROOT = 1
CLOSED_SLOT = 2
IN_SHADOW_TREE = 4


@dataclass(slots=True)
class Path:
    nodes: list[Node]
    steps: list[tuple[Node, Node | None, int]] | None = None
    """The target and related target that each node sees, and its flags. None if they never vary."""
    clear_targets: bool = False


def build(target: Node, composed: bool, related: Node | None) -> Path:
    """The first half of https://dom.spec.whatwg.org/#concept-event-dispatch"""
    nodes = [target]
    top = target
    slotted = False
    while (parent := top.parent) is not None:
        slotted = slotted or (isinstance(parent, Element) and parent.shadow_root is not None)
        nodes.append(top := parent)
    if slotted or isinstance(top, ShadowRoot) or (related and _in_shadow_tree(related)):
        return _build_through_shadows(target, top, composed, related)
    return Path(nodes)


def _in_shadow_tree(node: Node) -> bool:
    return isinstance(root(node), ShadowRoot)


def _build_through_shadows(target: Node, tree: Node, composed: bool, related: Node | None) -> Path:
    seen_related = related and retarget(related, target)
    if seen_related is target and related is not target:
        return Path([], None, False)
    nodes: list[Node] = []
    steps: list[tuple[Node, Node | None, int]] = []
    first_tree = target_tree = tree
    target_related = seen_related
    node: Node | None = target
    flags = 0
    while node is not None:
        if isinstance(tree, ShadowRoot):
            flags |= IN_SHADOW_TREE | (CLOSED_ROOT if node is tree and tree.mode == "closed" else 0)
        nodes.append(node)
        steps.append((target, seen_related, flags))
        flags = 0
        if (slot := assigned_slot(node)) is not None:
            node, tree = slot, root(slot)
            flags = CLOSED_SLOT if isinstance(tree, ShadowRoot) and tree.mode == "closed" else 0
        elif not isinstance(node, ShadowRoot):
            node = node.parent
            continue
        elif node.host is None or (node is first_tree and not composed):
            break
        else:
            tree = root(node := node.host)
        seen_related = related and retarget(related, node)
        if not is_shadow_including_ancestor(target_tree, node):
            if node is seen_related:
                break
            target, target_tree, target_related = node, tree, seen_related
    hidden = _in_shadow_tree(target) or bool(target_related and _in_shadow_tree(target_related))
    return Path(nodes, steps, hidden)
