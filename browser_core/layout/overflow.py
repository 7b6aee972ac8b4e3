"""https://drafts.csswg.org/css-overflow/#scrollable"""

from collections.abc import Callable, Sequence

from browser_core import work
from browser_core.html import forms
from browser_core.layout import box_model, engine, fragments, positions
from browser_core.layout.boxes import NO_OVERFLOW, Bounds, Box, Overflow, Paragraph
from browser_core.layout.flex import FLEX, scroll_reversal
from browser_core.layout.flow import reversed_axes
from browser_core.layout.grid import GRID, track_bounds
from browser_core.layout.matrices import mapped_bounds, united
from browser_core.layout.text_areas import text_bounds
from browser_core.layout.tree import LayoutTree


def overflow_of(tree: LayoutTree, box: Box) -> Overflow:
    """The box must be in its place. The bounds are None if nothing leaves the border box."""
    if box.result is not None and box.result.holds_everything():
        return NO_OVERFLOW
    engine.ensure_arranged(box)
    if box.overflow is None:
        box.overflow = measure(tree, box, box.children, overflow_of)
    return box.overflow


def measure(
    tree: LayoutTree,
    box: Box,
    children: Sequence[Box],
    measure_inner: Callable[[LayoutTree, Box], Overflow],
) -> Overflow:
    """As if it had only these children."""
    if children:
        work.charge(6 * len(children))
    own = bounds = (0.0, 0.0, box.width, box.height)
    if box.style.scrolls:
        own = bounds = box_model.padding_box(box)
    if isinstance(box, Paragraph):
        bounds = united(bounds, fragments.extent(box))
    positioned: list[Box] = []
    for child in children:
        if child.style.out_of_flow:
            positioned.append(child)
            continue
        inner = measure_inner(tree, child)
        x, y, (left, top, right, bottom) = child.x, child.y, bounds
        is_inside = left <= x <= right - child.width and top <= y <= bottom - child.height
        if is_inside and inner is NO_OVERFLOW and not child.style.transforms:
            continue
        positioned += inner.escaping
        if child.width or child.height or inner.bounds:
            bounds = united(bounds, _reach(child, inner))
    if not positioned:
        return NO_OVERFLOW if bounds == own else Overflow(bounds, (), ())
    contained, escaping = [], []
    for child in positioned:  # Grows as it goes.
        if positions.container(child) is not box:
            escaping.append(child)
            continue
        contained.append(child)
        positions.origin(tree, child)
        inner = measure_inner(tree, child)
        positioned += inner.escaping
        is_on_viewport = box.parent is None and child.style.position == "fixed"
        if not is_on_viewport and ((child.width and child.height) or inner.bounds):
            bounds = united(bounds, _reach(child, inner))
    return Overflow(None if bounds == own else bounds, contained or (), escaping or ())


def visible_bounds(box: Box, overflow: Overflow) -> Bounds:
    """The border box and whatever spills out of it, in its own coordinates."""
    if overflow.bounds is None:
        return 0.0, 0.0, box.width, box.height
    left, top, right, bottom = overflow.bounds
    if box.style.clips_x:
        left, right = 0.0, box.width
    if box.style.clips_y:
        top, bottom = 0.0, box.height
    return left, top, right, bottom


def _reach(child: Box, overflow: Overflow) -> Bounds:
    bounds = visible_bounds(child, overflow)
    if child.style.transforms:
        bounds = mapped_bounds(box_model.transform(child), bounds)
    return bounds[0] + child.x, bounds[1] + child.y, bounds[2] + child.x, bounds[3] + child.y


def _padded_content(box: Box) -> Bounds | None:
    """A scroll container leaves its padding after the margins of its in-flow content."""
    content = track_bounds(box) if box.mode is GRID else None
    if box.element is not None and box.element.tag == "textarea":
        content = text_bounds(box, box.element, forms.editing_text(box.element))
    for child in box.children:
        if not child.style.out_of_flow:
            left, right, top, bottom = box_model.margins(child)
            engine.ensure_arranged(child)
            area = fragments.extent(child) if isinstance(child, Paragraph) else None
            x0, y0, x1, y1 = area or (-left, -top, child.width + right, child.height + bottom)
            content = united(content, (child.x + x0, child.y + y0, child.x + x1, child.y + y1))
    if content is None:
        return None
    edges, borders = box_model.edges(box), box_model.borders(box)
    left, right, top, bottom = (edge - border for edge, border in zip(edges, borders, strict=True))
    return content[0] - left, content[1] - top, content[2] + right, content[3] + bottom


def _starts_at_far_side(box: Box) -> tuple[bool, bool]:
    """Whether scrolling starts at the right, and whether at the bottom."""
    return reversed_axes(box.style.flow ^ (scroll_reversal(box.style) if box.mode is FLEX else 0))


def scrollable_bounds(tree: LayoutTree, box: Box) -> Bounds:
    """The padding box, grown to all that scrolling can reach."""
    positions.origin(tree, box)
    left, top, right, bottom = port = box_model.padding_box(box)
    reach = overflow_of(tree, box).bounds or port
    if box.style.scrolls:
        reach = united(_padded_content(box), reach)
    elif reach is not port:
        reach = _without_borders(box, reach, port)
    from_right, from_bottom = _starts_at_far_side(box)
    return (
        min(reach[0], left) if from_right else left,
        min(reach[1], top) if from_bottom else top,
        right if from_right else max(reach[2], right),
        bottom if from_bottom else max(reach[3], bottom),
    )


def _without_borders(box: Box, reach: Bounds, port: Bounds) -> Bounds:
    own = 0.0, 0.0, box.width, box.height
    left, top, right, bottom = (port[i] if reach[i] == own[i] else reach[i] for i in range(4))
    return left, top, right, bottom
