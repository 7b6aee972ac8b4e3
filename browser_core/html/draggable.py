"""https://html.spec.whatwg.org/multipage/dnd.html#the-draggable-attribute"""

from browser_core.dom.nodes import Element
from browser_core.dom.strings import ascii_lower


def is_draggable(element: Element) -> bool:
    keyword = ascii_lower(element.attributes.get("draggable", ""))
    if keyword in ("true", "false"):
        return keyword == "true"
    return element.tag == "img" or (element.tag == "a" and "href" in element.attributes)
