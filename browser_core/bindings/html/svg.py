"""Ops for SVG elements."""

import math
import re

from browser_core.bindings.host import PageHost
from browser_core.bindings.ops import op
from browser_core.css.styles import computed_style
from browser_core.dom.attributes import svg_href
from browser_core.dom.nodes import Element
from browser_core.dom.traversal import element_by_id
from browser_core.html.microsyntaxes import parse_float
from browser_core.layout.geometry import content_size

_PIXELS = {"cm": 96 / 2.54, "mm": 96 / 25.4, "in": 96, "pt": 4 / 3, "pc": 16}
_HORIZONTAL = ("x", "x1", "x2", "cx", "fx", "rx", "width")
_SEPARATOR = re.compile(r"[\s,]+")


@op
def svg_attribute(window: PageHost, element: Element, name: str) -> str | None:
    return svg_href(element) if name == "href" else element.attributes.get(name)


@op
def outer_svg_element(window: PageHost, element: Element) -> Element | None:
    return _outer_svg(element)


@op
def svg_element_by_id(window: PageHost, svg: Element, element_id: str) -> Element | None:
    return element_by_id(svg, element_id)


@op
def svg_length(window: PageHost, element: Element, name: str) -> float:
    """https://svgwg.org/svg2-draft/coords.html#Units, in user units."""
    fills_viewport = element.local_name == "svg" and name in ("width", "height")
    text = element.attributes.get(name, "100%" if fills_viewport else "").rstrip()
    number = parse_float(text) or 0
    if text.endswith(("em", "ex")):
        font_size: float = computed_style(element)["font-size"]
        return number * font_size / (2 if text.endswith("ex") else 1)
    if not text.endswith("%"):
        return number * _PIXELS.get(text[-2:], 1)
    if (outer := _outer_svg(element)) is None:
        return content_size(element)[name not in _HORIZONTAL]
    width, height = _viewport_size(outer)
    if name in ("r", "fr"):
        return number / 100 * math.hypot(width, height) / math.sqrt(2)
    return number / 100 * (width if name in _HORIZONTAL else height)


def _outer_svg(element: Element) -> Element | None:
    node = element.parent
    while isinstance(node, Element) and node.namespace == element.namespace:
        if node.local_name == "svg":
            return node
        node = node.parent
    return None


def _viewport_size(svg: Element) -> tuple[float, float]:
    match [
        parse_float(part) for part in _SEPARATOR.split(svg.attributes.get("viewBox", "").strip())
    ]:
        case [_, _, float(width), float(height)]:
            return width, height
    return content_size(svg)
