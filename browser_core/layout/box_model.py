"""The physical edges and the transform of a box that has been laid out."""

from browser_core.css.values.computed import Transform
from browser_core.layout.boxes import Bounds, Box
from browser_core.layout.flow import Sides, physical_sides
from browser_core.layout.matrices import IDENTITY, Matrix, multiplied, translated
from browser_core.layout.style import NO_SIDES, resolve


def borders(box: Box) -> Sides[float]:
    return physical_sides(box.style.view, box.style.border)


def edges(box: Box) -> Sides[float]:
    """Border plus padding."""
    basis = box.result.space[5] if box.result else 0.0
    return physical_sides(box.style.view, box.style.edges_within(basis))


def margins(box: Box) -> Sides[float]:
    if box.margin is None or box.parent is None:
        return physical_sides(box.style.view, box.style.plain_margin or NO_SIDES)
    return physical_sides(box.parent.style.flow, box.margin)


def _inset(box: Box, sides: Sides[float]) -> Bounds:
    left, right, top, bottom = sides
    return left, top, max(box.width - right, left), max(box.height - bottom, top)


def padding_box(box: Box) -> Bounds:
    return _inset(box, borders(box))


def content_box(box: Box) -> Bounds:
    return _inset(box, edges(box))


def transform(box: Box) -> Matrix:
    """https://drafts.csswg.org/css-transforms/#transform-rendering"""
    if not box.style.transforms:
        return IDENTITY
    origin = box.style.source["transform-origin"]
    x, y = resolve(origin[0], box.width), resolve(origin[1], box.height)
    matrix = translated(IDENTITY, x, y)
    for value in box.style.transforms:
        matrix = multiplied(matrix, product(value, box.width, box.height))
    return translated(matrix, -x, -y)


def product(value: Transform | tuple[Transform, ...], width: float, height: float) -> Matrix:
    matrix = IDENTITY
    for step in value if isinstance(value, tuple) else (value,):
        offset = resolve(step.x, width), resolve(step.y, height)
        matrix = multiplied(matrix, (step.a, step.b, step.c, step.d, *offset))
    return matrix


def shows_hidden_back(box: Box) -> bool:
    """https://drafts.csswg.org/css-transforms-2/#backface-visibility-property"""
    source = box.style.source
    if source["backface-visibility"] != "hidden" or source["transform-style"] != "flat":
        return False
    is_turned, around = _turns_over(box), box.parent
    while around is not None and around.style.source["transform-style"] != "flat":
        is_turned, around = is_turned != _turns_over(around), around.parent
    return is_turned


def _turns_over(box: Box) -> bool:
    lists = (each if isinstance(each, tuple) else (each,) for each in box.style.transforms)
    return sum(step.turns_over for steps in lists for step in steps) % 2 == 1
