"""https://html.spec.whatwg.org/multipage/semantics-other.html#pseudo-classes"""

from collections.abc import Callable

from browser_core.dom.custom import is_defined
from browser_core.dom.nodes import Element
from browser_core.html.direction import direction, language
from browser_core.html.editability import is_editable
from browser_core.html.forms import controls, validity
from browser_core.html.forms.checkedness import checked, is_indeterminate
from browser_core.html.forms.numbers import StepRange
from browser_core.html.forms.owner import default_button, form_owner
from browser_core.html.forms.select import is_selected
from browser_core.html.forms.state import state_of
from browser_core.html.forms.values import editing_text
from browser_core.html.links import link_href
from browser_core.html.top_layer import is_modal, is_popover_open
from browser_core.html.user_action import matching, set_active, set_hovered, set_target

__all__ = ["PSEUDO_CLASSES", "direction", "language", "set_active", "set_hovered", "set_target"]

Test = Callable[[Element], bool]

_FIELDS = ("input", "select", "textarea")
_USER_ACTIONS = ("active", "focus-visible", "focus-within", "hover", "target")


def _user_action(pseudo_class: str) -> Test:
    return lambda element: element in matching(element.document, pseudo_class)


def _has_focus(element: Element) -> bool:
    return element in matching(element.document, "focus") and element.tag != "iframe"


def _is_link(element: Element) -> bool:
    return link_href(element) is not None


def _never(element: Element) -> bool:
    return False


def _is_checked(element: Element) -> bool:
    if element.tag == "option":
        return is_selected(element)
    return controls.input_type(element) in controls.CHECKABLE_TYPES and checked(element)


def _is_default(element: Element) -> bool:
    if element.tag == "option":
        return "selected" in element.attributes
    if controls.is_submit_button(element):
        form = form_owner(element)
        return form is not None and default_button(form) is element
    is_checkable = controls.input_type(element) in controls.CHECKABLE_TYPES
    return is_checkable and "checked" in element.attributes


def _is_indeterminate(element: Element) -> bool:
    if element.tag == "progress":
        return "value" not in element.attributes
    return is_indeterminate(element)


def _is_writable(element: Element) -> bool:
    if element.tag not in ("input", "textarea"):
        return is_editable(element)
    is_locked = controls.is_read_only(element) or controls.is_disabled(element)
    return controls.is_text_control(element) and not is_locked


def _shows_placeholder(element: Element) -> bool:
    return (
        "placeholder" in element.attributes
        and controls.is_text_control(element)
        and controls.input_type(element) not in controls.DATE_TYPES
        and not editing_text(element)
    )


def _is_valid(element: Element) -> bool | None:
    if element.tag in ("form", "fieldset"):
        return not validity.invalid_controls(element)
    return not validity.validity_flags(element) if validity.will_validate(element) else None


def _is_user_valid(element: Element) -> bool | None:
    return _is_valid(element) if state_of(element).user_validity else None


def _is_in_range(element: Element) -> bool | None:
    kind = controls.input_type(element)
    if kind not in controls.NUMERIC_TYPES or not validity.will_validate(element):
        return None
    allowed = StepRange(element)
    if allowed.minimum is None and allowed.maximum is None:
        return None
    return {"rangeUnderflow", "rangeOverflow"}.isdisjoint(validity.validity_flags(element))


def _is_enabled(element: Element) -> bool | None:
    return not controls.is_disabled(element) if controls.can_be_disabled(element) else None


def _is_required(element: Element) -> bool | None:
    return controls.is_required(element) if element.tag in _FIELDS else None


def _pair(yes: str, no: str, test: Callable[[Element], bool | None]) -> dict[str, Test]:
    """Two opposites, of which neither matches where `test` gives None."""
    return {yes: lambda element: test(element) is True, no: lambda element: test(element) is False}


PSEUDO_CLASSES: dict[str, Test] = {
    **{name: _user_action(name) for name in _USER_ACTIONS},
    **dict.fromkeys(("link", "any-link", "-webkit-any-link"), _is_link),
    **dict.fromkeys(("visited", "autofill", "-webkit-autofill", "fullscreen"), _never),
    **_pair("enabled", "disabled", _is_enabled),
    **_pair("required", "optional", _is_required),
    **_pair("valid", "invalid", _is_valid),
    **_pair("user-valid", "user-invalid", _is_user_valid),
    **_pair("in-range", "out-of-range", _is_in_range),
    **_pair("read-write", "read-only", lambda each: _is_writable(each) if each.tag else None),
    "focus": _has_focus,
    "checked": _is_checked,
    "default": _is_default,
    "defined": is_defined,
    "indeterminate": _is_indeterminate,
    "modal": is_modal,
    "open": lambda each: each.tag in ("details", "dialog") and "open" in each.attributes,
    "placeholder-shown": _shows_placeholder,
    "popover-open": is_popover_open,
}
