"""Lengths, shapes and viewports. https://svgwg.org/svg2-draft/coords.html"""

import math
from typing import NamedTuple

from browser_core.css.styles import Style, computed_style
from browser_core.css.token_values import number_of
from browser_core.css.values import calc
from browser_core.css.values.computing import tokens_of
from browser_core.css.values.properties import LONGHANDS
from browser_core.dom.nodes import Element
from browser_core.layout import svg
from browser_core.layout.boxes import Bounds
from browser_core.layout.matrices import IDENTITY, Matrix, multiplied, translated
from browser_core.layout.shapes import Path, Shape, ellipse, path_data, polyline, rounded, size_of
from browser_core.layout.style import resolve
from browser_core.layout.svg_paths import numbers_in

_ALIGNMENTS = {"Min": 0.0, "Max": 1.0}
_IN_STYLES = ("cx", "cy", "r", "rx", "ry", "x", "y", "width", "height")
_STYLED = ("circle", "ellipse", "image", "rect")
_ACROSS = ("x", "cx", "dx", "fx", "rx", "x1", "x2", "width")
_DOWN = ("y", "cy", "dy", "fy", "ry", "y1", "y2", "height")


class Viewport(NamedTuple):
    """What percentages refer to."""

    width: float
    height: float

    def measure(self, style: Style, text: str, name: str = "") -> float:
        tokens = tokens_of(text)
        if not tokens or not calc.is_numeric(tokens[0]):
            return 0.0
        return number_of(style, tokens[0], self._basis(name))

    def length(self, element: Element, name: str, default: str = "0") -> float:
        style = computed_style(element)
        is_styled = name in _IN_STYLES and element.local_name in _STYLED and declares(style, name)
        if is_styled and not isinstance(style[name], str):
            return resolve(style[name], self._basis(name))
        return self.measure(style, element.attributes.get(name, default), name)

    def _basis(self, name: str) -> float:
        other = self.height if name in _DOWN else math.hypot(*self) / math.sqrt(2)
        return self.width if name in _ACROSS else other

    def area(self, element: Element, default_size: str = "0") -> Bounds:
        x, y = self.length(element, "x"), self.length(element, "y")
        width, height = (self.length(element, name, default_size) for name in ("width", "height"))
        return x, y, x + width, y + height


def declares(style: Style, name: str) -> bool:
    return bool(style.cascade.mask & LONGHANDS[name].mask)


def href_of(element: Element) -> str:
    found = (value for key, value in element.attributes.items() if key.endswith("href"))
    return element.attributes.get("href") or next(found, "")


def fitting(element: Element, view: list[float] | None, area: Bounds) -> Matrix:
    """https://svgwg.org/svg2-draft/coords.html#ComputingAViewportsTransform"""
    if view is None:
        return translated(IDENTITY, area[0], area[1])
    width, height = size_of(area)
    across, down = width / view[2], height / view[3]
    rule = element.attributes.get("preserveAspectRatio", "").strip()
    if not rule.startswith("none"):
        across = down = (max if rule.endswith("slice") else min)(across, down)
    x = area[0] + (width - view[2] * across) * _ALIGNMENTS.get(rule[1:4], 0.5)
    y = area[1] + (height - view[3] * down) * _ALIGNMENTS.get(rule[5:8], 0.5)
    return translated((across, 0.0, 0.0, down, x, y), -view[0], -view[1])


def transform_of(element: Element, style: Style, viewport: Viewport) -> Matrix:
    steps = style["transform"]
    matrix = IDENTITY
    if steps == "none":
        matrix, steps = svg.transform_list(element.attributes.get("transform", "")), ()
        if matrix is IDENTITY or not declares(style, "transform-origin"):
            return matrix
    box = svg.bounding_box(element) if style["transform-box"] == "fill-box" else None
    left, top, right, bottom = box or (0.0, 0.0, *viewport)
    for step in steps:
        offset = resolve(step.x, right - left), resolve(step.y, bottom - top)
        matrix = multiplied(matrix, (step.a, step.b, step.c, step.d, *offset))
    origin = style["transform-origin"] if declares(style, "transform-origin") else (0.0, 0.0)
    x, y = left + resolve(origin[0], right - left), top + resolve(origin[1], bottom - top)
    return translated(multiplied(translated(IDENTITY, x, y), matrix), -x, -y)


def shape_of(element: Element, viewport: Viewport, even_odd: bool = False) -> Shape | None:
    """https://svgwg.org/svg2-draft/shapes.html"""
    attributes, style = element.attributes, computed_style(element)

    def lengths(*names: str) -> list[float]:
        return [viewport.length(element, name) for name in names]

    def radii() -> list[float]:
        names = (name for name in ("rx", "ry") if name in attributes or declares(style, name))
        given = lengths(*names) or [0.0]
        return [given[0], given[-1]]

    match element.local_name:
        case "rect" if min(size := size_of(area := viewport.area(element))) > 0:
            across, down = (min(r, side / 2) for r, side in zip(radii(), size, strict=True))
            return Path(path_data(rounded(area, across, down))) if min(across, down) > 0 else area
        case "circle" | "ellipse":
            across, down = lengths("r", "r") if element.local_name == "circle" else radii()
            x, y = lengths("cx", "cy")
            return ellipse(x, y, across, down) if min(across, down) > 0 else None
        case "line":
            x1, y1, x2, y2 = lengths("x1", "y1", "x2", "y2")
            return polyline([(x1, y1), (x2, y2)])
        case "polygon" | "polyline":
            numbers = numbers_in(attributes.get("points", ""))
            closing = "Z" if element.local_name == "polygon" else ""
            points = zip(numbers[::2], numbers[1::2], strict=False)
            return Path(polyline(points, closing).data, even_odd)
        case "path":
            given = tokens_of(style["d"])[0].items if declares(style, "d") else ()
            return Path(given[-1].value if given else attributes.get("d", ""), even_odd)
    return None
