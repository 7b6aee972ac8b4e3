"""How far the viewport and each scroll container have been scrolled. Checkpoints keep this."""

from collections.abc import Sequence

from browser_core.dom.nodes import Document, Element, Node
from browser_core.dom.observer import DocumentObserver
from browser_core.layout import box_model, overflow
from browser_core.layout.boxes import Bounds, Box
from browser_core.layout.sizing import clamp
from browser_core.layout.tree import LayoutTree

UNSCROLLED = (0.0, 0.0)

_MAX_OFFSET = 2.0**25


class ScrollOffsets(DocumentObserver):
    connected_only = True

    def __init__(self, document: Document) -> None:
        self.offsets: dict[Node, tuple[float, float]] = {}
        self.unannounced: dict[Node, None] = {}  # The targets of the next scroll events.
        self.glides: dict[
            Node, list[tuple[float, float]]
        ] = {}  # The stops ahead; the next is last.
        self.version = 0

    def removed(self, node: Node, old_parent: Node, elements: Sequence[Element]) -> None:
        if old_parent.connected:
            for scrolled in [each for each in self.offsets if not each.connected]:
                del self.offsets[scrolled]
                self.unannounced.pop(scrolled, None)


def limits(tree: LayoutTree, box: Box) -> Bounds:
    """The least and the greatest offsets. The least are negative where the flow is reversed."""
    reach, port = overflow.scrollable_bounds(tree, box), box_model.padding_box(box)
    left, top, right, bottom = (
        clamp(reach[i] - port[i] + 0.5, -_MAX_OFFSET, _MAX_OFFSET) // 1 for i in range(4)
    )
    return left, top, right, bottom


def _scrolled_node(tree: LayoutTree, box: Box) -> Node | None:
    return tree.document if box.parent is None else box.element


def offset_of(tree: LayoutTree, box: Box) -> tuple[float, float]:
    """Content may have shrunk since it was scrolled, so the offset is clamped again."""
    state, node = tree.document.find_extra(ScrollOffsets), _scrolled_node(tree, box)
    if state is None or node not in state.offsets or node is None or not box.style.scrolls:
        return UNSCROLLED
    if box not in tree.clamped:
        set_offset(tree, box, *state.offsets[node])
    return state.offsets.get(node, UNSCROLLED)


def set_offset(tree: LayoutTree, box: Box, x: float, y: float) -> None:
    state, node = tree.document.extra(ScrollOffsets), _scrolled_node(tree, box)
    if node is None or not box.style.scrolls:
        return
    left, top, right, bottom = limits(tree, box)
    offset = (min(max(x + 0.5, left), right) // 1, min(max(y + 0.5, top), bottom) // 1)
    tree.clamped.add(box)
    if offset == state.offsets.get(node, UNSCROLLED):
        return
    state.offsets[node] = offset
    if offset == UNSCROLLED:
        del state.offsets[node]
    state.unannounced[node] = None
    state.version += 1
    tree.matrices.clear()
