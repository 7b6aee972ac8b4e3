"""Ops for form controls."""

import math
from typing import Literal

from browser_core.bindings.host import PageHost
from browser_core.bindings.ops import op, reading
from browser_core.dom.exceptions import DOMException
from browser_core.dom.mutation import set_text_content
from browser_core.dom.nodes import Element
from browser_core.dom.strings import utf16_length, utf16_splice
from browser_core.html.focus import focus
from browser_core.html.forms import checkedness, controls, dates, validity, values
from browser_core.html.forms.changes import SELECTABLE_TYPES
from browser_core.html.forms.labeling import labeled_control
from browser_core.html.forms.numbers import to_number, to_text
from browser_core.html.forms.owner import is_listed
from browser_core.html.forms.state import ControlState, SelectedFile, announce_validity, state_of
from browser_core.html.microsyntaxes import normalize_newlines
from browser_core.html.submission import reporting

_TYPES_WITH_DATES = controls.DATE_TYPES - {"datetime-local"}


def _not_applicable(control: Element, what: str) -> DOMException:
    kind = controls.input_type(control)
    return DOMException("InvalidStateError", f"An input of type '{kind}' does not support {what}.")


@reading
def control_type(window: PageHost, control: Element) -> str:
    return controls.input_type(control) or controls.button_type(control)


@op
def control_value(window: PageHost, control: Element) -> str:
    return values.value(control)


@op
def set_control_value(window: PageHost, control: Element, text: str) -> None:
    values.set_value(control, text)


@op
def output_default_value(window: PageHost, output: Element) -> str:
    return values.output_default(output)


@op
def set_output_default_value(window: PageHost, output: Element, text: str) -> None:
    if state_of(output).value is None:
        set_text_content(output, text)
    else:
        output.extra(ControlState).value = text


@op
def is_checked(window: PageHost, control: Element) -> bool:
    return checkedness.checked(control)


@op
def set_checked(window: PageHost, control: Element, checked: bool) -> None:
    checkedness.set_checked(control, checked)


@op
def is_indeterminate(window: PageHost, control: Element) -> bool:
    return state_of(control).indeterminate


@op
def set_indeterminate(window: PageHost, control: Element, indeterminate: bool) -> None:
    checkedness.set_indeterminate(control, indeterminate)


@op
def value_as_number(window: PageHost, control: Element, as_date: bool) -> float | None:
    kind, text = controls.input_type(control), values.value(control)
    if kind not in (_TYPES_WITH_DATES if as_date else controls.NUMERIC_TYPES):
        return None
    number = (
        to_number("date", f"{text}-01") if as_date and kind == "month" else to_number(kind, text)
    )
    return None if number is None else float(number)


@op
def set_value_as_number(window: PageHost, control: Element, number: float, as_date: bool) -> None:
    kind = controls.input_type(control)
    if kind not in (_TYPES_WITH_DATES if as_date else controls.NUMERIC_TYPES):
        raise _not_applicable(control, "dates" if as_date else "numbers")
    if not math.isfinite(number):
        text = ""
    elif as_date and kind == "month":
        text = dates.serialize("date", number).rpartition("-")[0]
    else:
        text = to_text(kind, number)
    values.set_value(control, text)


@op
def step_value(window: PageHost, control: Element, steps: int) -> None:
    if (text := values.step(control, steps)) is not None:
        values.set_value(control, text)


@op
def suggestion_list(window: PageHost, control: Element) -> Element | None:
    return controls.suggestions_source(control)


@op
def label_control(window: PageHost, label: Element) -> Element | None:
    return labeled_control(label)


def _has_selection(control: Element) -> bool:
    return control.tag == "textarea" or controls.input_type(control) in SELECTABLE_TYPES


@op
def control_selection(window: PageHost, control: Element) -> tuple[int, int, str] | None:
    return values.text_selection(control) if _has_selection(control) else None


@op
def set_control_selection(
    window: PageHost, control: Element, start: int, end: int, direction: str
) -> None:
    if not _has_selection(control):
        raise _not_applicable(control, "selection")
    values.set_text_selection(control, max(start, 0), max(end, 0), direction)


@op
def select_control_text(window: PageHost, control: Element) -> None:
    if controls.is_text_control(control):
        values.set_text_selection(control, 0, utf16_length(values.editing_text(control)))
        focus(control)  # As Chromium does, and "copy this" buttons rely on.


@op
def set_range_text(
    window: PageHost,
    control: Element,
    text: str,
    replaced: tuple[int, int] | None,
    mode: Literal["select", "start", "end", "preserve"],
) -> None:
    """https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#dom-textarea/input-setrangetext"""
    if not _has_selection(control):
        raise _not_applicable(control, "selection")
    old, selection = values.value(control), values.text_selection(control)
    start, end = replaced or selection[:2]
    if not 0 <= start <= end:
        raise DOMException("IndexSizeError", "The start of the range is after its end.")
    start, end = min(start, utf16_length(old)), min(end, utf16_length(old))
    values.set_value(control, utf16_splice(old, start, end, text))
    control.extra(ControlState).selection = selection
    new_end = start + utf16_length(text)

    def preserved(position: int, inside: int) -> int:
        return (
            position + new_end - end if position > end else inside if position > start else position
        )

    ranges = {
        "select": (start, new_end),
        "start": (start, start),
        "end": (new_end, new_end),
        "preserve": (preserved(selection[0], start), preserved(selection[1], new_end)),
    }
    values.set_text_selection(control, *ranges[mode])


@op
def selected_files_version(window: PageHost, control: Element) -> int | None:
    return state_of(control).files_version if controls.input_type(control) == "file" else None


@op
def selected_files(window: PageHost, control: Element) -> list[tuple[str, str, float]]:
    return [(file.name, file.type, file.last_modified) for file in values.files(control)]


@op
def selected_file_content(window: PageHost, control: Element, index: int) -> bytes:
    files = values.files(control)
    return files[index].content if 0 <= index < len(files) else b""


@op
def add_selected_file(
    window: PageHost, control: Element, name: str, mime_type: str, content: bytes, modified: float
) -> None:
    file = SelectedFile(name, mime_type, content, modified)
    values.replace_files(control, [*values.files(control), file])


@op
def will_validate(window: PageHost, control: Element) -> bool:
    return validity.will_validate(control)


@op
def validity_flags(window: PageHost, control: Element) -> list[str]:
    return validity.validity_flags(control)


@op
def validation_message(window: PageHost, control: Element) -> str:
    return validity.validation_message(control)


@op
def check_validity(window: PageHost, element: Element, report: bool) -> bool:
    return reporting.check_validity(element, report)


@op
def set_custom_validity(window: PageHost, control: Element, message: str) -> None:
    control.extra(ControlState).custom_error = normalize_newlines(message)
    announce_validity(control)


@op
def label_form_control(window: PageHost, label: Element) -> Element | None:
    control = labeled_control(label)
    return control if control is not None and is_listed(control) else None
