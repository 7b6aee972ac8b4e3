"""https://drafts.csswg.org/cssom/#resolved-values"""

from browser_core.dom.nodes import Element
from browser_core.layout import box_model, grid, positions
from browser_core.layout.boxes import Box
from browser_core.layout.sizing import clamp
from browser_core.layout.style import resolve
from browser_core.layout.tree import LayoutTree, box_of

_SIDES = ("left", "right", "top", "bottom")


def _number(value: float) -> str:
    return f"{round(value, 6) + 0.0:.6g}"


def _pixels(length: float) -> str:
    return _number(int(clamp(length, -(2.0**25), 2.0**25) * 64.000001) / 64) + "px"


def used_value(element: Element, name: str) -> str | None:
    """The value of a physical longhand that layout decides. None if the computed one stands."""
    tree, box = box_of(element)
    if not isinstance(box, Box):
        return None
    positions.origin(tree, box)
    kind, _, side = name.rpartition("-")
    if name in ("width", "height"):
        left, top, right, bottom = box_model.content_box(box)
        size = (box.width, box.height) if box.style.border_box else (right - left, bottom - top)
        return _pixels(size[name == "height"])
    if side in _SIDES and kind in ("", "margin", "padding"):
        index = _SIDES.index(side)
        if kind == "margin":
            return _pixels(box_model.margins(box)[index])
        if kind == "padding":
            return _pixels(box_model.edges(box)[index] - box_model.borders(box)[index])
        return _inset(tree, box, index)
    if kind == "grid-template" and side in ("rows", "columns") and box.mode is grid.GRID:
        return _tracks(box, down=side == "rows")
    if name == "transform-origin":
        x, y = box.style.source[name]
        return f"{_pixels(resolve(x, box.width))} {_pixels(resolve(y, box.height))}"
    if name == "transform" and (steps := box.style.source[name]) != "none":
        return f"matrix({', '.join(map(_number, box_model.product(steps, box.width, box.height)))})"
    return None


def _tracks(box: Box, *, down: bool) -> str:
    parts = []
    for names, size in grid.used_tracks(box, down):
        parts += [f"[{' '.join(names)}]"] if names else []
        parts += [] if size is None else [_pixels(size)]
    return " ".join(parts) or "none"


def _inset(tree: LayoutTree, box: Box, index: int) -> str | None:
    style, base = box.style.seen_from(0), positions.container(box)
    if style.position == "static" or base is None:
        return None
    axis, is_end = divmod(index, 2)
    own, opposite = style.inset[index], style.inset[index ^ 1]
    if style.out_of_flow:
        area = positions.containing_area(tree, box, base)
        if own != "auto":
            return _pixels(resolve(own, area[2 + axis]))
        before = (box.x, box.y)[axis] - area[axis]
        after = area[2 + axis] - before - (box.width, box.height)[axis]
        return _pixels((after if is_end else before) - box_model.margins(box)[index])
    while base.parent and not (base.style.scrolls if style.position == "sticky" else base.element):
        base = base.parent
    bounds = box_model.content_box(base)
    basis = bounds[axis + 2] - bounds[axis]
    if own != "auto":
        return _pixels(resolve(own, basis))
    return None if style.position == "sticky" else _pixels(-resolve(opposite, basis))
