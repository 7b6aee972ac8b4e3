"""https://html.spec.whatwg.org/multipage/grouping-content.html#the-ol-element"""

from collections.abc import Callable

from browser_core import work
from browser_core.dom.nodes import Element
from browser_core.dom.slots import flat_children
from browser_core.html.microsyntaxes import parse_integer

NUMBERINGS = {"1": "decimal", "a": "lower-alpha", "A": "upper-alpha"}
NUMBERINGS |= {"i": "lower-roman", "I": "upper-roman"}
"""The counter style for each value of `type`."""


def is_list(element: Element) -> bool:
    return element.tag in ("dir", "menu", "ol", "ul")


def ordinals(owner: Element, is_item: Callable[[Element], bool | None]) -> dict[Element, int]:
    """The number of each of a list's items. `is_item` gives None for what is not rendered."""
    items = []
    pending = flat_children(owner)[::-1]
    while pending:
        work.charge(1)
        node = pending.pop()
        if isinstance(node, Element) and (counts := is_item(node)) is not None:
            if counts:
                items.append(node)
            if not is_list(node):
                pending += reversed(flat_children(node))
    attributes = owner.attributes if owner.tag == "ol" else {}
    step = -1 if "reversed" in attributes else 1
    if (number := parse_integer(attributes.get("start"))) is None:
        number = len(items) if step < 0 else 1
    found = {}
    for item in items:
        if item.tag == "li" and (value := parse_integer(item.attributes.get("value"))) is not None:
            number = value
        found[item] = number
        number += step
    return found
