"""How controls follow their attributes, their children, and being cloned."""

from browser_core.dom.mutation import change_state, set_attribute
from browser_core.dom.nodes import Element
from browser_core.dom.traversal import descendant_elements
from browser_core.html.forms import select
from browser_core.html.forms.checkedness import keep_group_exclusive, set_checked
from browser_core.html.forms.controls import (
    TEXT_TYPES,
    VALUE_TYPES,
    can_be_disabled,
    keyword_type,
)
from browser_core.html.forms.state import ControlState, announce_validity, state_of
from browser_core.html.forms.values import replace_files, sanitize, text_selection
from browser_core.html.microsyntaxes import name_set

SELECTABLE_TYPES = TEXT_TYPES - {"email"}
"""Those with `selectionStart` and its kin."""

_SANITIZING = name_set("min max step multiple")
_CONSTRAINING = _SANITIZING | name_set(
    "disabled form maxlength minlength name pattern placeholder readonly required size type value"
)
_FOLLOWING_STATES = {
    "checked": ("checked", "default"),
    "selected": ("checked", "default"),
    "disabled": ("disabled", "enabled", "read-only", "read-write"),
    "readonly": ("read-only", "read-write"),
    "required": ("required", "optional"),
    "value": ("indeterminate",),
    "type": (
        *("checked", "default", "indeterminate"),
        *("read-only", "read-write", "required", "optional"),
    ),
}


def control_attribute_changed(control: Element, key: str, old: str | None, new: str | None) -> None:
    if control.tag == "input":
        _input_attribute_changed(control, key, old, new)
    elif control.tag == "option" and key == "selected" and not state_of(control).dirty_checked:
        select.set_selected(control, new is not None, dirty=False)
    elif control.tag == "select" and key in ("multiple", "size"):
        select.ask_for_reset(control)
    if not control.connected:
        return
    affected = [control]
    if key == "disabled":
        affected += filter(can_be_disabled, descendant_elements(control))
    for each in affected:
        for pseudo_class in _FOLLOWING_STATES.get(key, ()):
            change_state(each, pseudo_class)
        if key in _CONSTRAINING:
            announce_validity(each)


def _input_attribute_changed(control: Element, key: str, old: str | None, new: str | None) -> None:
    state = state_of(control)
    if key == "checked" and not state.dirty_checked:
        set_checked(control, new is not None, dirty=False)
    elif key in ("name", "form"):
        keep_group_exclusive(control)
    elif key in _SANITIZING and state.value is not None:
        state.value = sanitize(control, state.value)
    elif key == "type" and keyword_type(old) != keyword_type(new):
        _change_type(control, keyword_type(old), keyword_type(new))
        keep_group_exclusive(control)


def _change_type(control: Element, old: str, new: str) -> None:
    """https://html.spec.whatwg.org/multipage/input.html#input-type-change"""
    state = control.find_extra(ControlState)
    if state is None:
        return
    if state.files:
        replace_files(control, ())
    if new not in SELECTABLE_TYPES or old not in SELECTABLE_TYPES:
        state.typed = None
        state.selection = (0, 0, "forward")
    if state.value is None:
        return
    if new in VALUE_TYPES:
        state.value = sanitize(control, state.value)
        return
    text, state.value = state.value, None
    if text and new != "file":
        control.document.host.after_op(set_attribute, control, "value", text)


def default_text_changed(textarea: Element, *, replaced: bool) -> None:
    state = textarea.find_extra(ControlState)
    if state is not None and state.value is None:
        state.selection = (0, 0, "forward") if replaced else text_selection(textarea)
    announce_validity(textarea)


def copy_state(original: Element, copy: Element) -> None:
    if original.tag in ("input", "textarea") and (state := original.find_extra(ControlState)):
        own = copy.extra(ControlState)
        own.value, own.indeterminate = state.value, state.indeterminate
        own.checked, own.dirty_checked = state.checked, state.dirty_checked
