"""The outlines and bounds of what has been drawn."""

from collections.abc import Sequence

from browser_core.layout.boxes import Bounds
from browser_core.layout.matrices import IDENTITY, mapped_bounds, multiplied, united
from browser_core.layout.shapes import Path, Rounded, Shape, grown, path_data, rounded
from browser_core.layout.svg_paths import Outline, flatten
from browser_core.paint.display_list import Operation, TextRun


def data_of(shape: Shape) -> str:
    if isinstance(shape, Path):
        return shape.data
    return path_data(shape if isinstance(shape, Rounded) else rounded(shape, 0.0))


def outline_of(shape: Shape) -> Outline:
    return flatten(data_of(shape))


def bounds_of(drawn: Shape | TextRun) -> Bounds:
    if isinstance(drawn, TextRun):
        size = drawn.font.size
        return drawn.x, drawn.y - size, drawn.x + (drawn.width or 0.0), drawn.y + size / 4
    if not isinstance(drawn, Path):
        return drawn.bounds if isinstance(drawn, Rounded) else drawn
    points = [point for corners in flatten(drawn.data) for point in corners] or [(0.0, 0.0)]
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def drawn_bounds(operations: Sequence[Operation], *, with_strokes: bool = False) -> Bounds | None:
    """https://svgwg.org/svg2-draft/coords.html#BoundingBoxes"""
    matrices, found = [IDENTITY], None
    for name, *details in operations:
        if name in ("save", "layer"):
            matrices.append(matrices[-1])
        elif name == "restore":
            matrices.pop()
        elif name == "transform":
            matrices[-1] = multiplied(matrices[-1], details[0])
        elif name in ("fill", "stroke", "text", "image"):
            own = bounds_of(details[name == "image"])
            if with_strokes and name == "stroke":
                own = grown(own, details[2].width * max(details[2].miter_limit, 2) / 2)
            found = united(found, mapped_bounds(matrices[-1], own))
    return found
