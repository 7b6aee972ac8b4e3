"""https://svgwg.org/svg2-draft/pservers.html#Gradients"""

from itertools import accumulate
from typing import Literal

from browser_core.css.styles import computed_style
from browser_core.dom.attributes import svg_href
from browser_core.dom.nodes import Element
from browser_core.dom.traversal import child_elements, element_by_id, root
from browser_core.layout import svg
from browser_core.layout.boxes import Bounds
from browser_core.layout.matrices import Matrix, multiplied
from browser_core.layout.svg_viewports import Viewport
from browser_core.paint.colors import color_of, faded
from browser_core.paint.display_list import Gradient, Paint

_MAX_TEMPLATES = 8
_SPREADS: dict[str, Literal["pad", "repeat", "reflect"]] = {
    "": "pad",
    "repeat": "repeat",
    "reflect": "reflect",
}
UNIT = Viewport(1.0, 1.0)


def referent(element: Element, url: str) -> Element | None:
    return element_by_id(root(element), url.partition("#")[2])


def unit_to(box: Bounds) -> Matrix:
    return box[2] - box[0], 0.0, 0.0, box[3] - box[1], box[0], box[1]


def templates_of(server: Element) -> tuple[list[Element], dict[str, str]]:
    """Itself and those that it takes after, and the attributes that it has with theirs."""
    templates = [server]
    while len(templates) < _MAX_TEMPLATES:
        if (found := referent(server, svg_href(templates[-1]) or "")) is None:
            break
        templates.append(found)
    return templates, {k: v for each in reversed(templates) for k, v in each.attributes.items()}


def gradient_of(server: Element, box: Bounds, viewport: Viewport, opacity: float) -> Paint | None:
    templates, attributes = templates_of(server)
    lists = ([c for c in child_elements(each) if c.local_name == "stop"] for each in templates)
    stops = next(filter(None, lists), [])
    styles = list(map(computed_style, stops))
    colors = [
        faded(color_of(each, "stop-color"), each["stop-opacity"] * opacity) for each in styles
    ]
    if len(colors) < 2:
        return colors[0] if colors else None
    offsets = accumulate((max(0.0, min(UNIT.length(each, "offset"), 1.0)) for each in stops), max)
    matrix = svg.transform_list(attributes.get("gradientTransform", ""))
    if attributes.get("gradientUnits") != "userSpaceOnUse":
        matrix, viewport = multiplied(unit_to(box), matrix), UNIT

    def lengths(**defaults: str) -> list[float]:
        return [viewport.measure(styles[0], attributes.get(k, v), k) for k, v in defaults.items()]

    rest = (
        list(offsets),
        colors,
        _SPREADS.get(attributes.get("spreadMethod", ""), _SPREADS[""]),
        matrix,
    )
    if server.local_name == "linearGradient":
        return Gradient("linear", lengths(x1="0", y1="0", x2="100%", y2="0"), *rest)
    x, y = attributes.get("cx", "50%"), attributes.get("cy", "50%")
    return Gradient("radial", lengths(fx=x, fy=y, fr="0", cx=x, cy=y, r="50%"), *rest)
