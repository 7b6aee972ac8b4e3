"""The states and values of controls, whether HTML or ARIA gives them."""

from browser_core.aria import roles
from browser_core.css.inner_text import inner_text
from browser_core.dom.nodes import Element
from browser_core.dom.slots import flat_parent
from browser_core.html import forms
from browser_core.html.forms.state import HoldsSecret

NATIVE_CONTROLS = frozenset(("button", "input", "option", "select", "textarea"))
FORMATTED_TYPES = frozenset(("color", "date", "datetime-local", "file", "month", "time", "week"))
_ARIA_FLAGS = ("selected", "required", "readonly", "expanded", "pressed")
_UNSET = ("", "false")


def is_concealed(field: Element) -> bool:
    """Whether its value must not be shown. A page may reformat a secret beyond what masks know."""
    secret = field.find_extra(HoldsSecret)
    return forms.input_type(field) == "password" or (secret is not None and secret.does)


def is_toggle(element: Element) -> bool:
    return element.tag == "input" and forms.input_type(element) in ("checkbox", "radio")


def is_checked(element: Element) -> bool:
    if is_toggle(element):
        return forms.checked(element)
    attributes = roles.aria_attributes(element)
    return attributes.get("aria-checked", attributes.get("aria-pressed")) == "true"


def disabled_ancestor(element: Element) -> Element | None:
    """The element, or the nearest one around it, that takes no input."""
    node = element
    while True:
        if node.tag != "fieldset" and forms.is_disabled(node):
            return node
        state = roles.aria_attributes(node).get("aria-disabled")
        if state == "true":
            return node
        parent = flat_parent(node)
        if state == "false" or not isinstance(parent, Element):
            return None
        node = parent


def states_of(element: Element, role: str) -> tuple[str, ...]:
    """As a snapshot line spells them, but for the focus."""
    attributes = roles.aria_attributes(element)
    tag = element.tag
    if role == "link" and "aria-" not in " ".join(attributes):
        return ()
    native = tag in NATIVE_CONTROLS
    states = []
    if attributes.get("aria-disabled") == "true" or (
        (native or "-" in tag) and forms.is_disabled(element)
    ):
        states.append("disabled")
    if role in roles.CHECKABLE:
        if _is_mixed(element):
            states.append("mixed")
        elif is_checked(element):
            states.append("checked")
    flags = _native_flags(element) if native or tag == "summary" else {}
    states += [
        flag for flag in _ARIA_FLAGS if flags.get(flag) or attributes.get(f"aria-{flag}") == "true"
    ]
    states += [
        flag for flag in ("invalid", "current") if attributes.get(f"aria-{flag}", "") not in _UNSET
    ]
    if tag == "input" and (kind := forms.input_type(element)) in FORMATTED_TYPES:
        states.append(f"type={kind}")
    if tag == "textarea" or attributes.get("aria-multiline") == "true":
        states.append("multiline")
    return tuple(states)


def value_of(element: Element, role: str) -> str:
    """A password's too, which callers must not show."""
    tag = element.tag
    if tag == "select":
        return ", ".join(forms.option_label(option) for option in forms.selected_options(element))
    if tag == "input" and forms.input_type(element) == "file":
        return ", ".join(file.name for file in forms.files(element))
    if role in roles.RANGES:
        attributes = roles.aria_attributes(element)
        if text := attributes.get("aria-valuetext") or attributes.get("aria-valuenow"):
            return text if tag != "input" else forms.value(element)
        return forms.editing_text(element) if tag == "input" else attributes.get("value", "")
    if role in roles.TEXT_FIELDS:
        return forms.value(element) if tag in ("input", "textarea") else inner_text(element).strip()
    return ""


def _is_mixed(element: Element) -> bool:
    if element.tag == "input":
        return forms.input_type(element) == "checkbox" and forms.is_indeterminate(element)
    return roles.aria_attributes(element).get("aria-checked") == "mixed"


def _native_flags(element: Element) -> dict[str, bool]:
    if element.tag == "summary":
        parent = element.parent
        return {"expanded": isinstance(parent, Element) and "open" in parent.attributes}
    if element.tag == "option":
        return {"selected": forms.is_selected(element)}
    return {flag: flag in element.attributes for flag in ("required", "readonly")}
