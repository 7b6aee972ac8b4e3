"""The geometry of SVG elements. https://svgwg.org/svg2-draft/types.html#DOMInterfacesForSVGElements"""

from browser_core.bindings.host import PageHost
from browser_core.bindings.ops import op
from browser_core.dom.nodes import Element
from browser_core.layout import svg, svg_paths
from browser_core.layout.coordinates import to_viewport
from browser_core.layout.matrices import IDENTITY, Matrix, multiplied
from browser_core.layout.tree import box_of


@op
def svg_transforms(window: PageHost, text: str) -> list[tuple[str, list[float], Matrix]]:
    return svg.parse_transforms(text)


@op
def svg_user_matrix(window: PageHost, element: Element, to_screen: bool) -> Matrix:
    """From the element's user space to the outermost `svg`, or on to the viewport."""
    if not element.connected:
        return IDENTITY
    tree, _ = box_of(element)
    if (space := svg.user_space(element)) is None:
        return IDENTITY
    box, matrix = space
    return multiplied(to_viewport(tree, box), matrix) if to_screen else matrix


@op
def svg_outline_length(window: PageHost, element: Element) -> float:
    return svg_paths.walk(svg.outline(element))[1]


@op
def svg_outline_point(window: PageHost, element: Element, distance: float) -> tuple[float, float]:
    return svg_paths.walk(svg.outline(element), distance)[0]


@op
def svg_text(window: PageHost, element: Element) -> str:
    return svg.shown_text(element)


@op
def svg_text_width(window: PageHost, element: Element, text: str) -> float:
    return svg.font_of(element).measure(text) if element.connected else 0.0
