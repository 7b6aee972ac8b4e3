"""Where layout put a box, before any scrolling or transform. Out-of-flow boxes are laid out here,
when first asked for: nothing around them depends on them.
"""

from functools import reduce

from browser_core.html.top_layer import top_layer
from browser_core.layout import absolute, box_model, engine, fragments, grid
from browser_core.layout.boxes import Bounds, Box, Inline, StaticPosition
from browser_core.layout.flow import Area
from browser_core.layout.foreign_objects import is_foreign_object
from browser_core.layout.matrices import united
from browser_core.layout.tree import LayoutTree


def is_in_top_layer(box: Box) -> bool:
    element = box.element
    if element is None or not (element.tag == "dialog" or "popover" in element.attributes):
        return False
    return element in top_layer(element.document)


def containing_block(box: Box) -> Box | Inline | None:
    """https://drafts.csswg.org/css-position/#def-cb"""
    if not box.style.out_of_flow or is_foreign_object(box.element):
        return box.parent
    is_absolute, is_on_top = box.style.position == "absolute", is_in_top_layer(box)
    while box.parent is not None:
        inline = box.inline if is_absolute and not is_on_top else None
        while inline is not None:
            if inline.style.position != "static":
                return inline
            inline = inline.parent
        box = box.parent
        contains = box.style.contains_fixed or (is_absolute and box.style.position != "static")
        if contains and not is_on_top:
            break
    return box


def container(box: Box) -> Box | None:
    """The box that `box.x` and `box.y` count from, and that it scrolls with."""
    block = containing_block(box) if box.style.out_of_flow else box.parent
    return block.first.parent if isinstance(block, Inline) else block


def origin(tree: LayoutTree, box: Box) -> tuple[float, float]:
    """From the document's corner. Afterwards the box and its in-flow children are in place."""
    origins = tree.origins
    unplaced = []
    current: Box | None = box
    while current is not None and current not in origins:
        unplaced.append(current)
        current = current.parent
    for current in reversed(unplaced):
        base = container(current)
        if base is not None and current.style.out_of_flow:
            _place_out_of_flow(tree, current, base)
        engine.ensure_arranged(current)
        x, y = (0.0, 0.0) if base is None else origins[base]
        origins[current] = x + current.x, y + current.y
    return origins[box]


def inline_pieces(tree: LayoutTree, inline: Inline) -> list[Bounds]:
    """From the document's corner."""
    origin(tree, inline.first)
    found = []
    for box, (left, top, right, bottom) in fragments.pieces(inline):
        x, y = origin(tree, box)
        found.append((left + x, top + y, right + x, bottom + y))
    return found


def containing_area(tree: LayoutTree, box: Box, base: Box) -> Area:
    """The containing block of an out-of-flow box, in the coordinates of its container `base`."""
    block = containing_block(box)
    if isinstance(block, Inline):
        x, y = origin(tree, base)
        left, top, right, bottom = reduce(united, inline_pieces(tree, block))
        return left - x, top - y, right - left, bottom - top
    if base.mode is grid.GRID:
        return grid.containing_area(base, box)
    left, top, right, bottom = box_model.padding_box(base)
    return left, top, right - left, bottom - top


def _place_out_of_flow(tree: LayoutTree, box: Box, base: Box) -> None:
    assert box.parent is not None
    tree.complete(box)
    area = containing_area(tree, box, base)
    static = box.static or StaticPosition((0.0, 0.0, 0.0, 0.0))
    if is_in_top_layer(box):
        static = StaticPosition((0.0, 0.0, 0.0, 0.0))
    elif base is box.parent and base.mode is grid.GRID:
        static = static._replace(area=area)
    else:
        (parent_x, parent_y), (base_x, base_y) = tree.origins[box.parent], tree.origins[base]
        x, y, width, height = static.area
        static = static._replace(area=(x + parent_x - base_x, y + parent_y - base_y, width, height))
    absolute.place(box, base.style.flow, area, static)
