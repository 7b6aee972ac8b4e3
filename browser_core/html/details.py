"""https://html.spec.whatwg.org/multipage/interactive-elements.html#the-details-element"""

from browser_core import work
from browser_core.dom.events import fire_event
from browser_core.dom.mutation import remove_attribute, set_attribute
from browser_core.dom.nodes import Element
from browser_core.dom.strings import ascii_lower
from browser_core.dom.traversal import descendant_elements, parent_element, root
from browser_core.html.forms.controls import first_child_named
from browser_core.html.toggling import has_toggled, queue_toggle
from browser_core.html.user_action import flat_ancestry


class _Membership:
    is_joining = False


def is_summary(element: Element) -> bool:
    """Whether it is the summary for its parent details."""
    parent = parent_element(element)
    if parent is None or parent.tag != "details":
        return False
    return first_child_named(parent, "summary") is element


def toggle_details(details: Element) -> None:
    if "open" in details.attributes:
        remove_attribute(details, "open")
    else:
        set_attribute(details, "open", "")


def reveal(target: Element) -> None:
    """https://html.spec.whatwg.org/multipage/interaction.html#ancestor-revealing-algorithm"""
    inner = None
    for element in flat_ancestry(target):
        if ascii_lower(element.attributes.get("hidden", "")) == "until-found":
            fire_event(element, "beforematch", bubbles=True)
            remove_attribute(element, "hidden")
        is_closed = element.tag == "details" and "open" not in element.attributes
        if is_closed and inner is not None and not is_summary(inner):
            toggle_details(element)
        inner = element


def details_connected(details: Element) -> None:
    if "open" in details.attributes:
        if not has_toggled(details):
            queue_toggle(details, True)
        if details.attributes.get("name"):
            details.extra(_Membership).is_joining = True
            details.document.host.after_op(_yield_to_group, details)


def details_attribute_changed(details: Element, key: str, old: str | None, new: str | None) -> None:
    host = details.document.host
    if key == "open" and (old is None) != (new is None):
        queue_toggle(details, new is not None)
        if new is not None and details.attributes.get("name"):
            host.after_op(_close_rest_of_group, details)
    elif key == "name" and new:
        host.after_op(_yield_to_group, details)


def _open_members(details: Element) -> list[Element]:
    name = details.attributes.get("name")
    if not name or "open" not in details.attributes:
        return []
    elements = list(descendant_elements(root(details)))
    work.charge(len(elements) // 2)
    return [
        other
        for other in elements
        if other.tag == "details"
        and other is not details
        and other.attributes.get("name") == name
        and "open" in other.attributes
    ]


def _close_rest_of_group(details: Element) -> None:
    for other in _open_members(details):
        remove_attribute(other, "open")


def _yield_to_group(details: Element) -> None:
    """Of those that join together, the first stays open."""
    details.extra(_Membership).is_joining = False
    if not all(other.extra(_Membership).is_joining for other in _open_members(details)):
        remove_attribute(details, "open")
