"""https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#constraints"""

import re

from browser_core.dom import custom
from browser_core.dom.nodes import Element
from browser_core.dom.strings import utf16_length
from browser_core.dom.traversal import descendant_elements
from browser_core.html.forms import select
from browser_core.html.forms.checkedness import checked, radio_group
from browser_core.html.forms.controls import (
    NUMERIC_TYPES,
    TEXT_TYPES,
    button_type,
    input_type,
    is_disabled,
    is_read_only,
    is_required,
)
from browser_core.html.forms.numbers import StepRange, to_number, to_text
from browser_core.html.forms.owner import listed_elements, nearest
from browser_core.html.forms.state import state_of
from browser_core.html.forms.values import value
from browser_core.html.microsyntaxes import name_set, parse_non_negative_integer
from browser_core.net.url import parse_url

_SUBMITTABLE = name_set("button input select textarea")
_EMAIL_USER = re.compile(r"[a-zA-Z0-9.!#$%&'*+/=?^_`{|}~-]++")
_DOMAIN_LABEL = re.compile(r"[a-zA-Z0-9](?:[a-zA-Z0-9-]{0,61}[a-zA-Z0-9])?")
_MISSING_MESSAGES = {
    "checkbox": "Please check this box if you want to proceed.",
    "radio": "Please select one of these options.",
    "file": "Please select a file.",
    "select": "Please select an item in the list.",
}


def is_submittable(element: Element) -> bool:
    return element.tag in _SUBMITTABLE or custom.form_associated(element) is not None


def will_validate(control: Element) -> bool:
    return (
        is_submittable(control)
        and input_type(control) not in ("hidden", "image")
        and button_type(control) not in ("reset", "button")
        and not ("readonly" in control.attributes and control.tag not in ("button", "select"))
        and not is_disabled(control)
        and nearest(control, "datalist") is None
    )


def validity_flags(control: Element) -> list[str]:
    """The flags of `ValidityState` that are set, most important first."""
    if internals := custom.form_associated(control):
        return internals.validity
    state, kind = state_of(control), input_type(control)
    flags = ["customError"] if state.custom_error else []
    text = value(control) if kind or control.tag == "textarea" else ""
    if state.typed and not text and kind in NUMERIC_TYPES:
        flags.append("badInput")
    if _is_missing(control, kind, text):
        flags.append("valueMissing")
    if text and (kind in TEXT_TYPES or control.tag == "textarea"):
        flags += _text_violations(control, kind, text)
    elif kind in NUMERIC_TYPES and (number := to_number(kind, text)) is not None:
        flags += StepRange(control).violations(number)
    return flags


def _is_missing(control: Element, kind: str, text: str) -> bool:
    if kind == "radio":
        group = radio_group(control) if control.attributes.get("name") else []
        return any(map(is_required, group)) and not any(map(checked, group))
    if not is_required(control):
        return False
    if kind == "checkbox":
        return not checked(control)
    if control.tag == "select":
        chosen = select.selected_options(control)
        return not chosen or _is_placeholder(control, chosen[0])
    return not text and (kind == "file" or not (is_disabled(control) or is_read_only(control)))


def _is_placeholder(control: Element, option: Element) -> bool:
    return (
        select.is_drop_down(control)
        and option.parent is control
        and not select.option_value(option)
        and option is select.options(control)[0]
    )


def _text_violations(control: Element, kind: str, text: str) -> list[str]:
    flags = []
    parts = text.split(",") if kind == "email" and "multiple" in control.attributes else [text]
    if (kind == "email" and not all(map(_is_email, parts))) or (
        kind == "url" and not parse_url(text)
    ):
        flags.append("typeMismatch")
    pattern = control.attributes.get("pattern")
    if kind and pattern is not None:
        host = control.document.host
        if any(part and host.matches_pattern(pattern, part) is False for part in parts):
            flags.append("patternMismatch")
    if state_of(control).typed is not None:
        length, longest = utf16_length(text), _length_limit(control, "maxlength")
        if longest is not None and length > longest:
            flags.append("tooLong")
        if length < (_length_limit(control, "minlength") or 0):
            flags.append("tooShort")
    return flags


def _length_limit(control: Element, name: str) -> int | None:
    return parse_non_negative_integer(control.attributes.get(name))


def _is_email(text: str) -> bool:
    user, _, domain = text.partition("@")
    if not domain.isascii() and (url := parse_url(f"http://{domain}")):
        domain = url.host
    return bool(_EMAIL_USER.fullmatch(user)) and all(
        map(_DOMAIN_LABEL.fullmatch, domain.split("."))
    )


def is_invalid(control: Element) -> bool:
    return will_validate(control) and bool(validity_flags(control))


def invalid_controls(element: Element) -> list[Element]:
    """Those of a form or a fieldset."""
    controls = listed_elements(element) if element.tag == "form" else descendant_elements(element)
    return [control for control in controls if is_invalid(control)]


def validation_message(control: Element) -> str:
    if not will_validate(control) or not (flags := validity_flags(control)):
        return ""
    if internals := custom.form_associated(control):
        return internals.validation_message
    kind, attributes = input_type(control), control.attributes
    match flags[0]:
        case "customError":
            return state_of(control).custom_error
        case "badInput":
            return "Please enter a number." if kind == "number" else "Please enter a valid value."
        case "valueMissing":
            return _MISSING_MESSAGES.get(kind or control.tag, "Please fill out this field.")
        case "typeMismatch":
            return "Please enter a URL." if kind == "url" else "Please enter an email address."
        case "patternMismatch":
            return "Please match the requested format."
        case "tooLong":
            return f"Please shorten this text to {attributes['maxlength']} characters or less."
        case "tooShort":
            return f"Please lengthen this text to {attributes['minlength']} characters or more."
        case "rangeUnderflow":
            return f"Value must be greater than or equal to {attributes.get('min')}."
        case "rangeOverflow":
            return f"Value must be less than or equal to {attributes.get('max')}."
    allowed, number = StepRange(control), to_number(kind, value(control))
    assert number is not None
    below, above = allowed.step_at_or_below(number), allowed.step_at_or_above(number)
    return (
        "Please enter a valid value. "
        f"The two nearest valid values are {to_text(kind, below)} and {to_text(kind, above)}."
    )
