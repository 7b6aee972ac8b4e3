"""The kinds of control, and the states that their attributes put them in."""

from browser_core.dom import custom
from browser_core.dom.nodes import Element
from browser_core.dom.strings import ascii_lower
from browser_core.dom.traversal import child_elements, element_by_id, parent_element, root
from browser_core.html.microsyntaxes import name_set

TEXT_TYPES = name_set("text search url tel email password")
DATE_TYPES = name_set("date month week time datetime-local")
NUMERIC_TYPES = DATE_TYPES | {"number", "range"}
TYPED_TYPES = TEXT_TYPES | DATE_TYPES | {"number"}
"""Those that `readonly` applies to."""
VALUE_TYPES = TYPED_TYPES | {"range", "color"}
"""Those whose value is their own, rather than the attribute's."""
CHECKABLE_TYPES = name_set("checkbox radio")
BUTTON_TYPES = name_set("submit image reset button")
_INPUT_TYPES = VALUE_TYPES | CHECKABLE_TYPES | BUTTON_TYPES | {"hidden", "file"}
_REQUIRABLE_TYPES = TYPED_TYPES | CHECKABLE_TYPES | {"file"}
_DISABLEABLE = name_set("button input select textarea fieldset optgroup option")


def input_type(element: Element) -> str:
    """Empty for anything but an `input`."""
    return keyword_type(element.attributes.get("type")) if element.tag == "input" else ""


def keyword_type(attribute: str | None) -> str:
    keyword = ascii_lower(attribute or "")
    return keyword if keyword in _INPUT_TYPES else "text"


def button_type(element: Element) -> str:
    """Of a `button` or an `input`; empty if it is no button."""
    if element.tag != "button":
        return kind if (kind := input_type(element)) in BUTTON_TYPES else ""
    keyword = ascii_lower(element.attributes.get("type", ""))
    if keyword in ("submit", "reset", "button"):
        return keyword
    is_invoker = "command" in element.attributes or "commandfor" in element.attributes
    return "button" if is_invoker else "submit"


def is_submit_button(element: Element) -> bool:
    return button_type(element) in ("submit", "image")


def is_text_control(element: Element) -> bool:
    return element.tag == "textarea" or input_type(element) in TYPED_TYPES


def can_be_disabled(element: Element) -> bool:
    return element.tag in _DISABLEABLE or custom.form_associated(element) is not None


def is_disabled(element: Element) -> bool:
    """https://html.spec.whatwg.org/multipage/semantics-other.html#concept-element-disabled"""
    if not can_be_disabled(element):
        return False
    if "disabled" in element.attributes:
        return True
    parent = parent_element(element)
    if element.tag in ("option", "optgroup"):
        return parent is not None and parent.tag == "optgroup" and "disabled" in parent.attributes
    while parent is not None:
        disables = parent.tag == "fieldset" and "disabled" in parent.attributes
        if disables and element is not first_child_named(parent, "legend"):
            return True
        element, parent = parent, parent_element(parent)
    return False


def is_read_only(control: Element) -> bool:
    return "readonly" in control.attributes and is_text_control(control)


def is_required(control: Element) -> bool:
    return "required" in control.attributes and (
        control.tag in ("select", "textarea") or input_type(control) in _REQUIRABLE_TYPES
    )


def suggestions_source(control: Element) -> Element | None:
    """https://html.spec.whatwg.org/multipage/input.html#concept-input-list"""
    kind = input_type(control)
    found = element_by_id(root(control), control.attributes.get("list", ""))
    applies = kind in VALUE_TYPES and kind != "password"
    return found if applies and found is not None and found.tag == "datalist" else None


def first_child_named(parent: Element, tag: str) -> Element | None:
    return next((child for child in child_elements(parent) if child.tag == tag), None)
