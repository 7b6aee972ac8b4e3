"""From a box's own coordinates to the viewport's, through scrolling, sticking and transforms."""

from browser_core.layout import box_model, engine, overflow, positions, svg
from browser_core.layout.boxes import Box
from browser_core.layout.foreign_objects import is_foreign_object
from browser_core.layout.matrices import IDENTITY, Matrix, multiplied, translated
from browser_core.layout.scroll_offsets import UNSCROLLED, offset_of
from browser_core.layout.style import resolve
from browser_core.layout.table import TABLE_PART
from browser_core.layout.tree import LayoutTree


def is_fixed_to(box: Box, base: Box) -> bool:
    """Whether `box` stays where it is when its container `base` scrolls."""
    return base.parent is None and box.style.position == "fixed"


def to_container(tree: LayoutTree, box: Box, base: Box) -> Matrix:
    if box.style.transforms and box.element and is_foreign_object(box.element):
        return svg.placement(box.element)
    x, y = box.x, box.y
    if box.style.position == "sticky":
        across, down = sticky_offset(tree, box)
        x, y = x + across, y + down
    if base.style.scrolls and not is_fixed_to(box, base):
        across, down = offset_of(tree, base)
        x, y = x - across, y - down
    matrix = (1.0, 0.0, 0.0, 1.0, x, y)
    return multiplied(matrix, box_model.transform(box)) if box.style.transforms else matrix


def to_viewport(tree: LayoutTree, box: Box) -> Matrix:
    if box in tree.matrices:
        return tree.matrices[box]
    parent = box.parent or box
    if parent in tree.matrices and not (box.style.leaves_its_place or parent.style.scrolls):
        engine.ensure_arranged(box)
        matrix = tree.matrices[box] = translated(tree.matrices[parent], box.x, box.y)
        return matrix
    positions.origin(tree, box)
    chain = []
    while box not in tree.matrices and (base := positions.container(box)) is not None:
        chain.append((box, base))
        box = base
    matrix = tree.matrices.get(box, IDENTITY)
    for box, base in reversed(chain):
        matrix = tree.matrices[box] = multiplied(matrix, to_container(tree, box, base))
    return matrix


def sticky_offset(tree: LayoutTree, box: Box) -> tuple[float, float]:
    """https://drafts.csswg.org/css-position/#stickypos-insets"""
    block = scroller = box.parent
    assert block is not None and scroller is not None
    while block.parent and (block.mode is TABLE_PART or block.element is None):
        block = block.parent
    stuck, is_fixed = None, False
    while not scroller.style.scrolls and (base := positions.container(scroller)) is not None:
        is_fixed = is_fixed_to(scroller, base)
        if stuck is None and scroller.style.position == "sticky":
            stuck = sticky_offset(tree, scroller)
        scroller = base
    own, outer, around = [positions.origin(tree, each) for each in (box, scroller, block)]
    port, limit = box_model.content_box(scroller), box_model.content_box(block)
    if block is scroller:
        limit = overflow.scrollable_bounds(tree, block)
    scrolled = UNSCROLLED if is_fixed else offset_of(tree, scroller)
    style = box.style.seen_from(0)
    margins = [resolve(side, limit[2] - limit[0]) for side in style.margin]

    def along(axis: int, size: float) -> float:
        shift = outer[axis] + scrolled[axis] - (stuck[axis] if stuck else 0.0) - own[axis]
        extent = port[axis + 2] - port[axis]
        start, end = style.inset[2 * axis], style.inset[2 * axis + 1]
        offset = 0.0
        if end != "auto":
            least = around[axis] + limit[axis] + margins[2 * axis] - own[axis]
            wanted = shift + port[axis + 2] - resolve(end, extent) - size
            offset = min(max(wanted, least), 0.0)
        if start != "auto":
            most = around[axis] + limit[axis + 2] - margins[2 * axis + 1] - own[axis] - size
            offset = max(offset, min(shift + port[axis] + resolve(start, extent), max(most, 0.0)))
        return offset

    return along(0, box.width), along(1, box.height)
