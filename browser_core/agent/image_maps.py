"""https://html.spec.whatwg.org/multipage/image-maps.html. An area has no box: its image does."""

from browser_core import work
from browser_core.dom.nodes import Element
from browser_core.dom.traversal import ancestors, descendant_elements, root


def areas_of(image: Element) -> list[Element]:
    """Those that are links."""
    for each in descendant_elements(root(image)):
        if _uses(image, each):
            areas = descendant_elements(each)
            return [area for area in areas if area.tag == "area" and "href" in area.attributes]
    return []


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
