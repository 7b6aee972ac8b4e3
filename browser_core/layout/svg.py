"""The outlines, bounding boxes and transforms of SVG shapes.

https://svgwg.org/svg2-draft/coords.html
"""

import math
import re

from browser_core import work
from browser_core.css.styles import computed_style, is_rendered
from browser_core.dom import namespaces, traversal
from browser_core.dom.attributes import svg_href
from browser_core.dom.nodes import Element
from browser_core.dom.traversal import (
    child_elements,
    element_by_id,
    is_inclusive_ancestor,
    text_content,
)
from browser_core.layout import box_model, positions
from browser_core.layout.boxes import Bounds, Box
from browser_core.layout.fonts import Font
from browser_core.layout.foreign_objects import is_foreign_object
from browser_core.layout.matrices import (
    IDENTITY,
    Matrix,
    mapped_bounds,
    multiplied,
    translated,
    united,
)
from browser_core.layout.replaced import view_box
from browser_core.layout.style import TRANSFORMS, digest, resolve
from browser_core.layout.svg_paths import Outline, Point, flatten, numbers_in
from browser_core.layout.svg_viewports import Viewport, declares, fitting, viewport_around
from browser_core.layout.tree import LayoutTree

GROUPS = ("a", "g", "svg", "switch")
_MAX_DEPTH = 64
_WORK_PER_ELEMENT = 40
_FUNCTION = re.compile(
    r"(matrix|translate|scale|rotate|skewX|skewY)\s*+\(([-+.\deE\s,]*+)\)[\s,]*+"
)
_ARGUMENT_COUNTS = {"matrix": (6,), "translate": (1, 2), "scale": (1, 2), "rotate": (1, 3)}
_UNIT_CIRCLE = [(math.cos(n * math.tau / 64), math.sin(n * math.tau / 64)) for n in range(65)]
_ANCHORS = {"middle": 0.5, "end": 1.0}


def _lengths(element: Element, names: str) -> list[float]:
    viewport = viewport_around(element)
    return [viewport.length(element, name) for name in names.split()]


def _function_matrix(name: str, given: list[float]) -> Matrix:
    a, b, c, d, e, f = (*given, *[0.0] * 6)[:6]
    angle = math.radians(a)
    match name:
        case "translate":
            return translated(IDENTITY, a, b)
        case "scale":
            return a, 0.0, 0.0, b if len(given) > 1 else a, 0.0, 0.0
        case "rotate":
            cos, sin = math.cos(angle), math.sin(angle)
            return translated((cos, sin, -sin, cos, b, c), -b, -c)
        case "skewX":
            return 1.0, 0.0, math.tan(angle), 1.0, 0.0, 0.0
        case "skewY":
            return 1.0, math.tan(angle), 0.0, 1.0, 0.0, 0.0
    return a, b, c, d, e, f


def parse_transforms(text: str) -> list[tuple[str, list[float], Matrix]]:
    """Each function's name, arguments and matrix. One fault spoils the whole list."""
    functions = [(name, numbers_in(arguments)) for name, arguments in _FUNCTION.findall(text)]
    is_whole = all(len(given) in _ARGUMENT_COUNTS.get(name, (1,)) for name, given in functions)
    if not is_whole or _FUNCTION.sub("", text).strip():
        return []
    return [(name, given, _function_matrix(name, given)) for name, given in functions]


def transform_list(text: str) -> Matrix:
    matrix = IDENTITY
    for _, _, factor in parse_transforms(text):
        matrix = multiplied(matrix, factor)
    return matrix


def transform_of(
    element: Element, viewport: Viewport | None = None, bounds: Bounds | None = None
) -> Matrix:
    """Its attribute stands for `transform` if no style gives one.

    Its viewport and its bounds are found if they are needed and not given.
    """
    style, matrix = computed_style(element), IDENTITY
    if style["transform"] == "none":
        matrix = transform_list(element.attributes.get("transform", ""))
    values = [style[name] for name in TRANSFORMS if style[name] != "none"]
    if matrix is IDENTITY and not values:
        return matrix
    box = None if style["transform-box"] == "view-box" else bounds or bounding_box(element)
    left, top, right, bottom = box or (0.0, 0.0, *(viewport or viewport_around(element)))
    size = right - left, bottom - top
    for value in reversed(values):
        matrix = multiplied(box_model.product(value, *size), matrix)
    origin = style["transform-origin"] if declares(style, "transform-origin") else (0.0, 0.0)
    x, y = left + resolve(origin[0], size[0]), top + resolve(origin[1], size[1])
    return translated(multiplied(translated(IDENTITY, x, y), matrix), -x, -y)


def _to_parent(element: Element, bounds: Bounds | None = None) -> Matrix:
    matrix = transform_of(element, bounds=bounds)
    if element.local_name != "svg":
        return matrix
    area = viewport_around(element).area(element, "100%")
    return multiplied(matrix, fitting(element, view_box(element.attributes), area))


def outline(element: Element) -> Outline:
    """https://svgwg.org/svg2-draft/shapes.html, without the rounding of a rectangle's corners."""
    match element.local_name:
        case "rect" | "image" | "foreignObject" | "use":
            x, y, width, height = _lengths(element, "x y width height")
            return [[(x, y), (x + width, y), (x + width, y + height), (x, y + height), (x, y)]]
        case "circle" | "ellipse":
            radii = "r r" if element.local_name == "circle" else "rx ry"
            x, y, across, down = _lengths(element, f"cx cy {radii}")
            return [[(x + across * cos, y + down * sin) for cos, sin in _UNIT_CIRCLE]]
        case "line":
            x1, y1, x2, y2 = _lengths(element, "x1 y1 x2 y2")
            return [[(x1, y1), (x2, y2)]]
        case "polygon" | "polyline":
            closing = "Z" if element.local_name == "polygon" else ""
            return flatten(f"M{element.attributes.get('points', '')}{closing}")
        case "path":
            return flatten(element.attributes.get("d", ""))
    return []


def font_of(element: Element) -> Font:
    return digest(computed_style(element)).text.font


def shown_text(element: Element) -> str:
    return " ".join(text_content(element).split())


def _points(element: Element) -> list[Point]:
    if element.local_name not in ("text", "tspan"):
        return [point for corners in outline(element) for point in corners]
    font = font_of(element)
    width = font.measure(shown_text(element))
    x, y = _lengths(element, "x y")
    x -= width * _ANCHORS.get(element.attributes.get("text-anchor", ""), 0.0)
    return [(x, y - font.ascent), (x + width, y + font.descent)]


def _used_shape(use: Element) -> Element | None:
    """None for a symbol, which fills the area of the `use`."""
    link = svg_href(use) or ""
    used = element_by_id(traversal.root(use), link[1:]) if link.startswith("#") else None
    is_viewport = used is not None and used.local_name in ("svg", "symbol")
    return None if used is None or is_viewport or is_inclusive_ancestor(used, use) else used


def bounding_box(element: Element, depth: int = 0) -> Bounds | None:
    """In the element's own user space."""
    work.charge(_WORK_PER_ELEMENT)
    if element.local_name == "use" and depth < _MAX_DEPTH and (used := _used_shape(element)):
        shift = translated(IDENTITY, *_lengths(element, "x y"))
        inner = bounding_box(used, depth + 1)
        return inner and mapped_bounds(multiplied(shift, _to_parent(used, inner)), inner)
    if element.local_name not in GROUPS:
        points = _points(element)
        xs, ys = [x for x, _ in points], [y for _, y in points]
        return (min(xs), min(ys), max(xs), max(ys)) if points else None
    bounds = None
    for child in child_elements(element) if depth < _MAX_DEPTH else ():
        if computed_style(child)["display"] != "none" and (inner := bounding_box(child, depth + 1)):
            bounds = united(bounds, mapped_bounds(_to_parent(child, inner), inner))
    return bounds


def user_space(element: Element) -> tuple[Box, Matrix] | None:
    """The box of the `svg` that draws an element, and the map to it from the element's space."""
    matrix, current = IDENTITY, element
    while current.box is None or (current is element and is_foreign_object(element)):
        parent = current.parent
        if not isinstance(parent, Element) or parent.namespace != namespaces.SVG:
            return None
        if parent.local_name not in (*GROUPS, "text"):
            return None
        matrix, current = multiplied(_to_parent(current), matrix), parent
    box = current.box
    if not isinstance(box, Box):
        return None
    to_box = fitting(current, view_box(current.attributes), box_model.content_box(box))
    return box, multiplied(to_box, matrix)


def placement(foreign_object: Element) -> Matrix:
    """From its box to that of its `svg`."""
    space = user_space(foreign_object)
    return translated(space[1] if space else IDENTITY, *_lengths(foreign_object, "x y"))


def pieces(tree: LayoutTree, element: Element) -> list[tuple[Box, Bounds]]:
    """The bounds of an element inside an `svg`, in the coordinates of that element's box."""
    space = user_space(element)
    if space is None or not is_rendered(element) or not (bounds := bounding_box(element)):
        return []
    box, matrix = space
    positions.origin(tree, box)
    return [(box, mapped_bounds(matrix, bounds))]
