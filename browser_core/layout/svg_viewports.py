"""What lengths in SVG refer to. https://svgwg.org/svg2-draft/coords.html"""

import math
from typing import NamedTuple

from browser_core.css.styles import Style, computed_style
from browser_core.css.token_values import number_of
from browser_core.css.values import calc
from browser_core.css.values.computing import tokens_of
from browser_core.css.values.properties import LONGHANDS
from browser_core.dom.nodes import Element
from browser_core.layout import box_model
from browser_core.layout.boxes import Bounds, Box
from browser_core.layout.matrices import IDENTITY, Matrix, translated
from browser_core.layout.replaced import view_box
from browser_core.layout.shapes import size_of
from browser_core.layout.style import resolve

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


def viewport_around(element: Element) -> Viewport:
    """That of the nearest `svg` above it."""
    nested: list[Element] = []
    viewport, outer = Viewport(0.0, 0.0), element.parent
    while isinstance(outer, Element) and not outer.tag:
        if outer.local_name == "svg":
            if view := view_box(outer.attributes):
                viewport = Viewport(*view[2:])
                break
            if isinstance(outer.box, Box):
                viewport = Viewport(*size_of(box_model.content_box(outer.box)))
                break
            nested.append(outer)
        outer = outer.parent
    for each in reversed(nested):
        viewport = Viewport(*size_of(viewport.area(each, "100%")))
    return viewport
