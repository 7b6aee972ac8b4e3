"""The bounding boxes of SVG shapes. https://svgwg.org/svg2-draft/coords.html#BoundingBoxes

A curve counts as far as its control points, an arc as far as its ends.
"""

import math
import re

from browser_core import work
from browser_core.css.styles import computed_style, is_rendered
from browser_core.dom import namespaces
from browser_core.dom.nodes import Element
from browser_core.dom.traversal import child_elements, text_content
from browser_core.layout import box_model, positions
from browser_core.layout.boxes import Bounds, Box
from browser_core.layout.matrices import (
    IDENTITY,
    Matrix,
    mapped_bounds,
    multiplied,
    translated,
    united,
)
from browser_core.layout.replaced import NUMBER, view_box
from browser_core.layout.style import digest
from browser_core.layout.tree import LayoutTree

GROUPS = ("a", "g", "svg", "switch")
_MAX_DEPTH = 64
_FUNCTION = re.compile(r"(matrix|translate|scale|rotate)\s*\(([^()]*)\)")
_COMMAND = re.compile(r"([MLHVCSQTAZ])([^MLHVCSQTAZ]*)", re.IGNORECASE)
_ARGUMENT_COUNTS = {"M": 2, "L": 2, "H": 1, "V": 1, "C": 6, "S": 4, "Q": 4, "T": 2, "A": 7}
_ANCHORS = {"middle": 0.5, "end": 1.0}

Point = tuple[float, float]


def _numbers(text: str) -> list[float]:
    work.charge(1 + len(text) // 4)
    return [float(number) for number in NUMBER.findall(text)]


def _lengths(element: Element, names: str) -> list[float]:
    return [(_numbers(element.attributes.get(name, "")) or [0.0])[0] for name in names.split()]


def _transform(element: Element) -> Matrix:
    matrix = IDENTITY
    for name, arguments in _FUNCTION.findall(element.attributes.get("transform", "")):
        given = _numbers(arguments)
        a, b, c, d, e, f = (*given, *[0.0] * 6)[:6]
        if name == "matrix":
            matrix = multiplied(matrix, (a, b, c, d, e, f))
        elif name == "translate":
            matrix = translated(matrix, a, b)
        elif name == "scale":
            matrix = multiplied(matrix, (a, 0.0, 0.0, b if len(given) > 1 else a, 0.0, 0.0))
        else:
            cos, sin = math.cos(math.radians(a)), math.sin(math.radians(a))
            matrix = translated(multiplied(matrix, (cos, sin, -sin, cos, b, c)), -b, -c)
    return matrix


def _path_points(data: str) -> list[Point]:
    points: list[Point] = []
    x = y = 0.0
    start = x, y
    for letter, arguments in _COMMAND.findall(data):
        command, numbers = letter.upper(), _numbers(arguments)
        if command == "Z":
            x, y = start
            continue
        count = _ARGUMENT_COUNTS[command]
        for index in range(0, len(numbers) - count + 1, count):
            base_x, base_y = (x, y) if letter.islower() else (0.0, 0.0)
            step = numbers[index + 5 * (command == "A") : index + count]
            if command in "HV":
                points.append((base_x + step[0], y) if command == "H" else (x, base_y + step[0]))
            else:
                points += [(base_x + step[i], base_y + step[i + 1]) for i in range(0, len(step), 2)]
            x, y = points[-1]
            if command == "M" and not index:
                start = x, y
    return points


def _points(element: Element) -> list[Point]:
    match element.local_name:
        case "rect" | "image" | "foreignObject" | "use":
            x, y, width, height = _lengths(element, "x y width height")
            return [(x, y), (x + width, y + height)]
        case "circle" | "ellipse":
            radii = "r r" if element.local_name == "circle" else "rx ry"
            x, y, across, down = _lengths(element, f"cx cy {radii}")
            return [(x - across, y - down), (x + across, y + down)]
        case "line":
            x1, y1, x2, y2 = _lengths(element, "x1 y1 x2 y2")
            return [(x1, y1), (x2, y2)]
        case "polygon" | "polyline":
            numbers = _numbers(element.attributes.get("points", ""))
            return list(zip(numbers[::2], numbers[1::2], strict=False))
        case "path":
            return _path_points(element.attributes.get("d", ""))
        case "text" | "tspan":
            font = digest(computed_style(element)).text.font
            width = font.measure(" ".join(text_content(element).split()))
            x, y = _lengths(element, "x y")
            x -= width * _ANCHORS.get(element.attributes.get("text-anchor", ""), 0.0)
            return [(x, y - font.ascent), (x + width, y + font.descent)]
    return []


def bounding_box(element: Element, depth: int = 0) -> Bounds | None:
    """In the element's own user space."""
    if element.local_name not in GROUPS:
        points = _points(element)
        xs, ys = [x for x, _ in points], [y for _, y in points]
        return (min(xs), min(ys), max(xs), max(ys)) if points else None
    bounds = None
    for child in child_elements(element) if depth < _MAX_DEPTH else ():
        if computed_style(child)["display"] != "none" and (inner := bounding_box(child, depth + 1)):
            bounds = united(bounds, mapped_bounds(_transform(child), inner))
    return bounds


def _viewport_matrix(root: Element, box: Box) -> Matrix:
    left, top, right, bottom = box_model.content_box(box)
    view = view_box(root.attributes)
    if view is None:
        return translated(IDENTITY, left, top)
    across, down = (right - left) / view[2], (bottom - top) / view[3]
    if root.attributes.get("preserveAspectRatio") != "none":
        across = down = min(across, down)
    x, y = (left + right - view[2] * across) / 2, (top + bottom - view[3] * down) / 2
    return translated((across, 0.0, 0.0, down, x, y), -view[0], -view[1])


def pieces(tree: LayoutTree, element: Element) -> list[tuple[Box, Bounds]]:
    """The bounds of an element inside an `svg`, in the coordinates of that element's box."""
    matrix, current = IDENTITY, element
    while current.box is None:
        parent = current.parent
        if not isinstance(parent, Element) or parent.namespace != namespaces.SVG:
            return []
        if parent.local_name not in (*GROUPS, "text"):
            return []
        matrix, current = multiplied(_transform(current), matrix), parent
    box = current.box
    if (
        not isinstance(box, Box)
        or not is_rendered(element)
        or not (bounds := bounding_box(element))
    ):
        return []
    positions.origin(tree, box)
    return [(box, mapped_bounds(multiplied(_viewport_matrix(current, box), matrix), bounds))]
