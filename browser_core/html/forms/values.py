"""https://html.spec.whatwg.org/multipage/input.html#dom-input-value, and that of other controls."""

import re
from collections.abc import Iterable

from browser_core.dom.events import fire_event, queue_event
from browser_core.dom.exceptions import DOMException
from browser_core.dom.mutation import set_attribute, set_text_content
from browser_core.dom.nodes import Element
from browser_core.dom.strings import ASCII_WHITESPACE, utf16_length
from browser_core.dom.traversal import child_text, text_content
from browser_core.html.forms import dates, select
from browser_core.html.forms.controls import (
    CHECKABLE_TYPES,
    DATE_TYPES,
    NUMERIC_TYPES,
    TEXT_TYPES,
    VALUE_TYPES,
    input_type,
)
from browser_core.html.forms.numbers import StepRange, to_number, to_text
from browser_core.html.forms.state import ControlState, SelectedFile, announce_validity, state_of
from browser_core.html.microsyntaxes import normalize_newlines, parse_valid_float

_HEX_COLOR = re.compile(r"#(?:[0-9a-f]{3}){1,2}")


def value(control: Element) -> str:
    kind = input_type(control)
    if kind in VALUE_TYPES or control.tag == "textarea":
        own = state_of(control).value
        if own is not None:
            return own
        return sanitize(
            control, control.attributes.get("value", "") if kind else child_text(control)
        )
    if kind == "file":
        return f"C:\\fakepath\\{chosen_files[0].name}" if (chosen_files := files(control)) else ""
    if control.tag == "select":
        chosen = select.selected_options(control)
        return select.option_value(chosen[0]) if chosen else ""
    if control.tag == "option":
        return select.option_value(control)
    if control.tag == "output":
        return text_content(control)
    return control.attributes.get("value", "on" if kind in CHECKABLE_TYPES else "")


def editing_text(control: Element) -> str:
    """What the field shows, which a half-typed number's value does not."""
    typed = state_of(control).typed
    return value(control) if typed is None else typed


def sanitize(control: Element, text: str) -> str:
    """https://html.spec.whatwg.org/multipage/input.html#value-sanitization-algorithm"""
    kind = input_type(control)
    if kind in TEXT_TYPES:
        text = text.replace("\r", "").replace("\n", "")
        if kind == "email" and "multiple" in control.attributes:
            return ",".join([address.strip(ASCII_WHITESPACE) for address in text.split(",")])
        return text.strip(ASCII_WHITESPACE) if kind in ("url", "email") else text
    if kind in DATE_TYPES:
        if (time := dates.parse(kind, text)) is None:
            return ""
        return dates.serialize(kind, time) if kind == "datetime-local" else text
    if kind == "number":
        return "" if parse_valid_float(text) is None else text
    if kind == "range":
        return to_text(kind, StepRange(control).nearest_allowed(to_number(kind, text)))
    if kind == "color":
        color = text.strip(ASCII_WHITESPACE).lower()
        if not _HEX_COLOR.fullmatch(color):
            return "#000000"
        return color if len(color) > 4 else "#" + "".join([digit * 2 for digit in color[1:]])
    return normalize_newlines(text)


def set_value(control: Element, text: str) -> None:
    """As a script does."""
    kind = input_type(control)
    if kind in VALUE_TYPES or control.tag == "textarea":
        old, state = value(control), control.extra(ControlState)
        state.value, state.typed = sanitize(control, text), None
        if state.value != old:
            end = utf16_length(state.value)
            state.selection = (end, end, "forward")
            if state.committed is not None and state.value == state.committed:
                state.committed = None
        announce_validity(control)
    elif kind == "file":
        if text:
            raise DOMException("InvalidStateError", "A file input can only be set to be empty.")
        replace_files(control, ())
    elif control.tag == "select":
        matches = [each for each in select.options(control) if select.option_value(each) == text]
        select.select_only(control, matches[:1])
    elif control.tag == "output":
        control.extra(ControlState).value = output_default(control)
        set_text_content(control, text)
    else:
        set_attribute(control, "value", text)


def output_default(output: Element) -> str:
    override = state_of(output).value
    return text_content(output) if override is None else override


def set_user_value(control: Element, text: str) -> None:
    """Puts the caret at the end, and fires nothing: `commit_edit` fires the `change` now owed."""
    state = control.extra(ControlState)
    if state.committed is None:
        state.committed = value(control)
    state.value = sanitize(control, text)
    kind = input_type(control)
    if kind in ("number", "email", "url") or kind in DATE_TYPES:
        state.typed = text.replace("\r", "").replace("\n", "")
    else:
        state.typed = state.value
    end = utf16_length(state.typed)
    state.selection = (end, end, "forward")
    announce_validity(control)


def commit_edit(control: Element) -> None:
    committed = state_of(control).committed
    if committed is None:
        return
    state = control.extra(ControlState)
    state.committed = None
    if committed != value(control):
        state.user_validity = True
        announce_validity(control)
        fire_event(control, "change", bubbles=True)


def files(control: Element) -> tuple[SelectedFile, ...]:
    return state_of(control).files


def replace_files(control: Element, files: Iterable[SelectedFile]) -> None:
    state = control.extra(ControlState)
    state.files = tuple(files)
    state.files_version += 1
    announce_validity(control)


def set_files(control: Element, files: Iterable[tuple[str, str, bytes]]) -> None:
    """Chooses files by name, type and content, as the user does, with the events that follow."""
    now = control.document.host.now()
    replace_files(control, [SelectedFile(*file[:3], now) for file in files])
    select.send_update_notifications(control)


def step(control: Element, steps: int) -> str | None:
    """The value that so many steps lead to, or None where it stays."""
    kind = input_type(control)
    if kind not in NUMERIC_TYPES or (allowed := StepRange(control)).step is None:
        raise DOMException("InvalidStateError", "This input has no allowed value step.")
    number = allowed.stepped(to_number(kind, value(control)), steps)
    return None if number is None else to_text(kind, number) or None


def text_selection(control: Element) -> tuple[int, int, str]:
    """The start, end and direction, in UTF-16 code units."""
    start, end, direction = state_of(control).selection
    length = utf16_length(editing_text(control))
    return min(start, length), min(end, length), direction


def set_text_selection(control: Element, start: int, end: int, direction: str = "none") -> None:
    """https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#set-the-selection-range"""
    end = min(end, utf16_length(editing_text(control)))
    selection = (min(start, end), end, "backward" if direction == "backward" else "forward")
    changed = selection != text_selection(control)
    control.extra(ControlState).selection = selection
    if changed:
        queue_event(control, "select", bubbles=True)
        queue_event(control, "selectionchange", bubbles=True)


def set_picked_value(control: Element, text: str) -> None:
    before = value(control)
    set_user_value(control, text)
    if value(control) != before:
        fire_event(control, "input", bubbles=True, composed=True)
        commit_edit(control)
