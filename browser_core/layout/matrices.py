"""Affine maps of the plane, as `matrix(a, b, c, d, e, f)` writes them."""

from browser_core.layout.boxes import Bounds

Matrix = tuple[float, float, float, float, float, float]

IDENTITY: Matrix = (1.0, 0.0, 0.0, 1.0, 0.0, 0.0)


def multiplied(outer: Matrix, inner: Matrix) -> Matrix:
    a, b, c, d, e, f = outer
    g, h, i, j, x, y = inner
    return (
        a * g + c * h,
        b * g + d * h,
        a * i + c * j,
        b * i + d * j,
        a * x + c * y + e,
        b * x + d * y + f,
    )


def translated(matrix: Matrix, x: float, y: float) -> Matrix:
    a, b, c, d, e, f = matrix
    return a, b, c, d, a * x + c * y + e, b * x + d * y + f


def inverted(matrix: Matrix) -> Matrix | None:
    a, b, c, d, e, f = matrix
    scale = a * d - b * c
    if abs(scale) < 1e-12:
        return None
    return translated((d / scale, -b / scale, -c / scale, a / scale, 0.0, 0.0), -e, -f)


def mapped_bounds(matrix: Matrix, bounds: Bounds) -> Bounds:
    """The smallest upright rectangle around the image of `bounds`."""
    a, b, c, d, e, f = matrix
    left, top, right, bottom = bounds
    if a == d == 1 and b == c == 0:
        return left + e, top + f, right + e, bottom + f
    xs = [a * x + c * y + e for x in (left, right) for y in (top, bottom)]
    ys = [b * x + d * y + f for x in (left, right) for y in (top, bottom)]
    return min(xs), min(ys), max(xs), max(ys)


def united(first: Bounds | None, second: Bounds) -> Bounds:
    if first is None:
        return second
    left, top, right, bottom = second
    if first[0] <= left and first[1] <= top and first[2] >= right and first[3] >= bottom:
        return first
    return min(first[0], left), min(first[1], top), max(first[2], right), max(first[3], bottom)


def intersected(first: Bounds, second: Bounds) -> Bounds | None:
    """Rectangles that only touch do intersect."""
    left, top = max(first[0], second[0]), max(first[1], second[1])
    right, bottom = min(first[2], second[2]), min(first[3], second[3])
    return (left, top, right, bottom) if left <= right and top <= bottom else None
