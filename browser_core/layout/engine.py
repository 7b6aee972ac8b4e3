"""Runs formatting modes, and remembers their results.

A parent may measure a child in several spaces before it places one result. Each is computed once,
which keeps nested flex, grid and table layout from costing exponentially. The child's own children
stay where its latest run put them, until `ensure_arranged` is asked for their places.
So a box in which no line wraps costs nothing more at another width, until it is looked into.
"""

from browser_core import work
from browser_core.layout.boxes import Box, Frame, Result, Space, StaticPosition, Widths
from browser_core.layout.flow import VERTICAL, physical_area, reversed_axes, turned

_CACHE_SIZE = 32
_WORK_PER_BOX = 12


def lay_out(box: Box, space: Space) -> Result:
    latest = box.arranged
    if latest is not None:
        if latest.space == space:
            return latest
        if box.cache is not None and space in box.cache:
            found: Result = box.cache[space]
            return found
        if space[0] >= latest.narrowest and space[1:] == latest.space[1:]:
            return latest.in_space(space)
    return _arrange(box, space)


def ensure_arranged(box: Box) -> None:
    """Puts the children where the result that the parent placed has them."""
    wanted, latest = box.result, box.arranged
    if wanted is not None and (latest is None or latest.space != wanted.space):
        _arrange(box, wanted.space)


def content_widths(box: Box, height: float | None) -> Widths:
    """https://drafts.csswg.org/css-sizing/#intrinsic-sizes"""
    if box.style.contains_width:
        return 0.0, 0.0
    if height is None:
        if box.widths is None:
            work.charge(_WORK_PER_BOX + len(box.children))
            box.widths = box.mode.content_widths(box, None)
        return box.widths
    widths: Widths | None = box.cache.get(height) if box.cache else None
    if widths is None:
        work.charge(_WORK_PER_BOX + len(box.children))
        widths = box.mode.content_widths(box, height)
        _remember(box, height, widths)
    return widths


def _remember(box: Box, key: Space | float, value: Result | Widths) -> None:
    if box.cache is None:
        box.cache = {}
    elif len(box.cache) >= _CACHE_SIZE:
        del box.cache[next(iter(box.cache))]
    box.cache[key] = value


def _arrange(box: Box, space: Space) -> Result:
    work.charge(_WORK_PER_BOX + 2 * len(box.children))
    if box.arranged is not None:
        _remember(box, box.arranged.space, box.arranged)
    box.arranged = box.overflow = box.rise = None
    style = box.style
    frame = Frame(space, style.edges or style.edges_within(space[5]))
    if style.contains_height:
        frame.height = frame.height_for(0.0)
    result = box.mode.arrange(box, frame)
    if style.flow:
        make_physical(box, style.flow, result.width, result.height)
    box.arranged = result
    return result


def make_physical(box: Box, flow: int, width: float, height: float) -> None:
    """Converts the places and sizes that a mode gave to the children."""
    for child in box.children:
        if not child.style.out_of_flow:
            area = child.x, child.y, child.width, child.height
            child.x, child.y, child.width, child.height = physical_area(flow, area, width, height)
        elif child.static is not None:
            area, across, down = child.static
            across, down = turned(flow & VERTICAL, across, down)
            from_right, from_bottom = reversed_axes(flow)
            child.static = StaticPosition(
                physical_area(flow, area, width, height),
                1 - across if from_right else across,
                1 - down if from_bottom else down,
            )


def shift_children(box: Box, distance: float) -> None:
    for child in box.children:
        if not child.style.out_of_flow:
            child.y += distance
        elif child.static is not None:
            x, y, width, height = child.static.area
            child.static = child.static._replace(area=(x, y + distance, width, height))
