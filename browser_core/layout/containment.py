"""Whether a point lies on a shape."""

import math
from itertools import pairwise

from browser_core import work
from browser_core.layout.shapes import Path, Rounded, Shape
from browser_core.layout.svg_paths import Outline, flatten


def contains(shape: Shape, x: float, y: float) -> bool:
    if isinstance(shape, Path):
        return fill_contains(flatten(shape.data), x, y, even_odd=shape.even_odd)
    left, top, right, bottom = shape.bounds if isinstance(shape, Rounded) else shape
    if not (left <= x < right and top <= y < bottom):
        return False
    return not (isinstance(shape, Rounded) and is_cut_off(shape, x, y))


def is_cut_off(edge: Rounded, x: float, y: float) -> bool:
    """Whether the point is beyond the curve of a corner."""
    left, top, right, bottom = edge.bounds
    insets = (
        (x - left, y - top),
        (right - x, y - top),
        (right - x, bottom - y),
        (x - left, bottom - y),
    )
    return any(
        0 <= dx < across and 0 <= dy < down and math.hypot(1 - dx / across, 1 - dy / down) > 1
        for (dx, dy), across, down in zip(insets, edge.radii[::2], edge.radii[1::2], strict=True)
    )


def fill_contains(outline: Outline, x: float, y: float, *, even_odd: bool) -> bool:
    """https://svgwg.org/svg2-draft/painting.html#WindingRule"""
    winding = 0
    for corners in outline:
        work.charge(len(corners))
        for (x0, y0), (x1, y1) in pairwise([*corners, *corners[:1]]):
            if (y0 <= y) != (y1 <= y) and x0 + (x1 - x0) * (y - y0) / (y1 - y0) > x:
                winding += 1 if y1 > y0 else -1
    return bool(winding % 2 if even_odd else winding)


def stroke_contains(outline: Outline, x: float, y: float, width: float) -> bool:
    """As if its caps and joins were round."""
    for corners in outline:
        work.charge(2 * len(corners))
        for (x0, y0), (x1, y1) in pairwise(corners):
            across, down = x1 - x0, y1 - y0
            along = ((x - x0) * across + (y - y0) * down) / (across**2 + down**2 or 1)
            along = max(0.0, min(1.0, along))
            if math.hypot(x0 + along * across - x, y0 + along * down - y) < width / 2:
                return True
    return False
