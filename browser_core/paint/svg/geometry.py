"""The shapes of SVG elements."""

from browser_core.css.styles import computed_style
from browser_core.css.values.computing import tokens_of
from browser_core.dom.nodes import Element
from browser_core.layout.shapes import Path, Shape, ellipse, path_data, polyline, rounded, size_of
from browser_core.layout.svg_paths import numbers_in
from browser_core.layout.svg_viewports import Viewport, declares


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
