"""https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#constructing-the-form-data-set"""

import textwrap
from collections.abc import Iterator

from browser_core.dom import custom
from browser_core.dom.hooks import HookCaller, hook
from browser_core.dom.nodes import Element
from browser_core.dom.strings import ascii_lower
from browser_core.html.direction import direction
from browser_core.html.forms.checkedness import checked
from browser_core.html.forms.controls import (
    CHECKABLE_TYPES,
    TEXT_TYPES,
    button_type,
    input_type,
    is_disabled,
)
from browser_core.html.forms.owner import listed_elements, nearest
from browser_core.html.forms.select import option_value, selected_options
from browser_core.html.forms.state import SelectedFile, state_of
from browser_core.html.forms.validity import is_submittable
from browser_core.html.forms.values import value
from browser_core.html.microsyntaxes import parse_non_negative_integer

Entry = tuple[str, str | SelectedFile]

_NO_FILE = SelectedFile("", "application/octet-stream", b"")
_TYPES_WITH_DIRECTION = TEXT_TYPES | {"hidden", "submit"}


@hook
def _fire_form_data(window: HookCaller, form_id: int) -> None: ...


class EntryList:
    """A form's entries during their construction, when `formdata` listeners may edit them."""

    entries: list[Entry] | None = None


def construct_entry_list(form: Element, submitter: Element | None, encoding: str) -> list[Entry]:
    pending = form.extra(EntryList)
    pending.entries = form_entries(form, submitter, encoding)
    try:
        _fire_form_data(form.document.host, form.id)
        return pending.entries
    finally:
        pending.entries = None


def form_entries(form: Element, submitter: Element | None, encoding: str) -> list[Entry]:
    return [
        entry
        for control in listed_elements(form)
        if is_submittable(control)
        and (control is submitter or not button_type(control))
        and not is_disabled(control)
        and nearest(control, "datalist") is None
        for entry in _entries_of(control, encoding)
    ]


def _entries_of(control: Element, encoding: str) -> Iterator[Entry]:
    name, kind = control.attributes.get("name", ""), input_type(control)
    if kind == "image":
        for axis, position in zip("xy", state_of(control).click_position, strict=True):
            yield f"{name}.{axis}" if name else axis, str(position)
    elif internals := custom.form_associated(control):
        for own_name, item in internals.form_value:
            if own_name is not None or name:
                entry_name = name if own_name is None else own_name
                yield entry_name, item if isinstance(item, str) else SelectedFile(*item)
    elif not name or (kind in CHECKABLE_TYPES and not checked(control)):
        return
    elif control.tag == "select":
        for option in selected_options(control):
            if not is_disabled(option):
                yield name, option_value(option)
    elif kind == "file":
        for file in state_of(control).files or (_NO_FILE,):
            yield name, file
    else:
        is_charset = kind == "hidden" and ascii_lower(name) == "_charset_"
        yield name, encoding if is_charset else _submitted_value(control, kind)
        dirname = control.attributes.get("dirname")
        if dirname and (control.tag == "textarea" or kind in _TYPES_WITH_DIRECTION):
            yield dirname, direction(control)


def _submitted_value(control: Element, kind: str) -> str:
    if kind == "submit":
        return control.attributes.get("value", "Submit")
    text = value(control)
    if control.tag != "textarea" or ascii_lower(control.attributes.get("wrap", "")) != "hard":
        return text
    columns = parse_non_negative_integer(control.attributes.get("cols")) or 20
    wrapper = textwrap.TextWrapper(
        columns, expand_tabs=False, replace_whitespace=False, drop_whitespace=False
    )
    return "\n".join([wrapper.fill(line) for line in text.split("\n")])
