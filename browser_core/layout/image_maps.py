"""https://html.spec.whatwg.org/multipage/image-maps.html. An area has no box: its image does."""

import math

from browser_core import work
from browser_core.dom.nodes import Element
from browser_core.dom.traversal import ancestors, descendant_elements, root
from browser_core.layout.containment import fill_contains
from browser_core.layout.geometry import content_origin
from browser_core.layout.replaced import NUMBER


def areas_of(image: Element) -> list[Element]:
    """Those that are links."""
    return [area for area in _all_areas_of(image) if "href" in area.attributes]


def _all_areas_of(image: Element) -> list[Element]:
    for each in descendant_elements(root(image)):
        if _uses(image, each):
            return [area for area in descendant_elements(each) if area.tag == "area"]
    return []


def area_or_self(element: Element, x: float, y: float) -> Element:
    """What a pointer that is on the element meets, at a point of the viewport."""
    if "usemap" not in element.attributes:
        return element
    left, top = content_origin(element)
    areas = _all_areas_of(element)
    return next((each for each in areas if _holds(each, x - left, y - top)), element)


def _holds(area: Element, x: float, y: float) -> bool:
    """https://html.spec.whatwg.org/multipage/image-maps.html#image-map-processing-model"""
    numbers = [float(each) for each in NUMBER.findall(area.attributes.get("coords", ""))]
    work.charge(5 + len(numbers))
    points = list(zip(numbers[::2], numbers[1::2], strict=False))
    match area.attributes.get("shape", "").lower():
        case "default":
            return True
        case "circ" | "circle":
            return len(numbers) > 2 and math.dist(points[0], (x, y)) < numbers[2]
        case "poly" | "polygon":
            return len(points) > 2 and fill_contains([[*points, points[0]]], x, y, even_odd=True)
    xs, ys = numbers[:4:2], numbers[1:4:2]
    return len(points) > 1 and min(xs) <= x < max(xs) and min(ys) <= y < max(ys)


def image_of(area: Element) -> Element | None:
    for ancestor in ancestors(area):
        if isinstance(ancestor, Element) and ancestor.tag == "map":
            users = (each for each in descendant_elements(root(area)) if _uses(each, ancestor))
            return next(users, None)
    return None


def _uses(image: Element, image_map: Element) -> bool:
    work.charge(1)
    if image.tag != "img" or image_map.tag != "map":
        return False
    name = image.attributes.get("usemap", "").partition("#")[2]
    return bool(name) and name in (image_map.attributes.get("name"), image_map.attributes.get("id"))
