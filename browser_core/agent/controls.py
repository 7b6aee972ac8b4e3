"""Filling, checking, choosing and attaching, as a person would, or refusing with the reason."""

import re
from collections.abc import Sequence
from dataclasses import replace

from browser_core.agent import reach, values
from browser_core.agent.lines import describe
from browser_core.agent.wording import count, quote
from browser_core.aria import roles
from browser_core.aria.states import is_checked, is_concealed, is_toggle
from browser_core.css.styles import is_visible
from browser_core.dom.nodes import Element
from browser_core.dom.traversal import shadow_including_elements
from browser_core.errors import BrowserError
from browser_core.html import editing, forms
from browser_core.html.activation import FileChooser
from browser_core.html.focus import focused_element
from browser_core.html.forms.controls import DATE_TYPES
from browser_core.html.forms.state import HoldsSecret
from browser_core.html.user_action import flat_lineage
from browser_core.input import keyboard, pointer
from browser_core.input.dragging import drop_files
from browser_core.input.frames import bring_into_view, focus_through_frames
from browser_core.input.mouse import Button
from browser_core.input.option_lists import list_box_of
from browser_core.layout.image_maps import image_of
from browser_core.page.page import Page

PICKED_TYPES = frozenset(("color", "date", "datetime-local", "month", "range", "time", "week"))
"""Inputs whose value is set whole, not typed."""

_DATE_KEYS = re.compile(r"[0-9/.,: APMapm-]+")
_TOOL_FOR_ROLE = dict.fromkeys(roles.CHECKABLE, "browser_check") | dict.fromkeys(
    ("button", "link", "tab"), "browser_click"
)


def control_of(element: Element) -> Element:
    """A label stands for its control, and a web component for the one field inside it."""
    if roles.role_of(element) not in roles.WIDGETS:
        label = next((each for each in flat_lineage(element) if each.tag == "label"), None)
        if label is not None and (control := forms.labeled_control(label)) is not None:
            return control
    if element.shadow_root is not None:
        fields = [
            each
            for each in shadow_including_elements(element.shadow_root)
            if each.tag in ("input", "select", "textarea") and is_visible(each)
        ]
        if len(fields) == 1:
            return fields[0]
    return element


def click(page: Page, element: Element, button: Button = "left", times: int = 1) -> None:
    select = next((each for each in flat_lineage(element) if each.tag == "select"), None)
    if element.tag == "option" and select is not None:
        if list_box_of(element) is None:
            _pick(page, select, [element])
        else:
            _require_choosable(page, select, [element])
            spot = replace(reach.aim(page, select), element=element)
            pointer.click(page, spot, element, button, times)
        return
    if element.tag == "area" and (image := image_of(element)) is not None:
        pointer.click(
            page, replace(reach.aim(page, image), element=element), element, button, times
        )
        return
    if reach.visible_label(element) is None:
        reach.require_visible(page, element)
    reach.require_enabled(page, control_of(element))
    pointer.click(page, reach.aim(page, element), element, button, times)


def is_picked(element: Element) -> bool:
    return element.tag == "input" and forms.input_type(element) in PICKED_TYPES


def is_read_only(element: Element) -> bool:
    return forms.is_read_only(element) or element.attributes.get("aria-readonly") == "true"


def require_editable(page: Page, element: Element) -> None:
    if not (editing.is_editable(element) or is_picked(element)):
        raise _wrong_kind(page, element, "editable")
    reach.require_visible(page, element)
    reach.require_enabled(page, element)
    if is_read_only(element):
        raise BrowserError(
            f"{describe(page, element)} is read-only. If it has a picker, click it and use that."
        )


def enter(page: Page, element: Element) -> Element:
    """Scrolls to the element and focuses it. Gives the field that then has the focus."""
    bring_into_view(page, element)
    field = editing.editing_host(element) or element
    with page.task():
        field.document.host.notify_activation()
        focus_through_frames(page, field)
    focused = focused_element(field.document)
    # Some fields swap themselves for an editor when they get the focus.
    if focused and not is_visible(field) and editing.is_editable(focused):
        return focused
    return field


async def fill(page: Page, element: Element, text: str, *, secret: bool = False) -> list[str]:
    """Replaces the content. Gives a line if the field then holds something else."""
    await reach.wait_out_animations(page, element)
    require_editable(page, element)
    if not secret:
        text = values.typed_value(forms.input_type(element), text)
    field = enter(page, element)
    field.extra(HoldsSecret).does = secret
    if is_picked(field):
        with page.task():
            forms.set_picked_value(field, text)
    else:
        await _replace_text(page, editing.editor_for(field), element, text)
    if not forms.is_text_control(field) and not is_picked(field):
        return []
    held = forms.value(field)
    if held == text.replace("\r\n", "\n"):
        return []
    shown = count(len(held), "character") if is_concealed(field) else quote(held, 100)
    return [f"The field holds {shown}, which is not the text as given."]


async def type_in_parts(page: Page, field: Element, text: str) -> list[str]:
    """A whole date or time is set as it is meant. Other digits go in as a keyboard's would."""
    try:
        values.typed_value(forms.input_type(field), text)
    except BrowserError:
        if forms.input_type(field) not in DATE_TYPES or not _DATE_KEYS.fullmatch(text):
            raise
    else:
        return await fill(page, field, text)
    require_editable(page, field)
    enter(page, field)
    keyboard.type_text(page, text)
    held = forms.value(field)
    return [f"The field holds {held}." if held else "The field is incomplete, so it has no value."]


async def _replace_text(page: Page, editor: editing.Editor, part: Element, text: str) -> None:
    is_control = forms.is_text_control(editor.element)
    with page.task():
        editor.select_all(part)
    if not is_control:
        await page.settle()  # Rich text editors learn of the selection from `selectionchange`.
    with page.task():
        if text:
            editor.insert(text)
        else:
            editor.delete(backward=True)
    if is_control:
        with page.task():
            forms.commit_edit(editor.element)


async def set_checked(page: Page, element: Element, wanted: bool) -> list[str]:
    role = roles.role_of(element)
    if not (is_toggle(element) or role in roles.CHECKABLE or "aria-pressed" in element.attributes):
        raise _wrong_kind(page, element, "a checkbox, radio or switch")
    if not wanted and role in ("menuitemradio", "radio"):
        raise BrowserError(
            f"{describe(page, element)} is a radio button, which cannot be unchecked. "
            "Check another of its group."
        )
    state = "checked" if wanted else "unchecked"
    if is_checked(element) == wanted:
        if reach.visible_label(element) is None:
            reach.require_visible(page, element)
        reach.require_enabled(page, element)
        return [f"It was already {state}."]
    document = page.document
    await reach.wait_out_animations(page, element)
    click(page, element)
    if is_checked(element) != wanted:
        await page.settle()
        if page.document is document and element.connected and is_checked(element) != wanted:
            raise BrowserError(
                f"The click did not change {describe(page, element)}: the page kept it from being "
                f"{state}. Look for a message on the page that says why."
            )
    return []


def choose(page: Page, select: Element, wanted: Sequence[str]) -> list[str]:
    """Gives the values of the options that are then selected."""
    if select.tag != "select":
        raise _wrong_kind(page, select, "a <select>")
    options = list(dict.fromkeys(values.find_option(select, each) for each in wanted))
    if len(options) != 1 and "multiple" not in select.attributes:
        raise BrowserError(
            f"{describe(page, select)} is a single select, not a multiple one. Give one value."
        )
    _pick(page, select, options)
    return [forms.option_value(option) for option in forms.selected_options(select)]


def _require_choosable(page: Page, select: Element, options: list[Element]) -> None:
    reach.require_visible(page, select)
    reach.require_enabled(page, select)
    if disabled := next(filter(forms.is_disabled, options), None):
        raise BrowserError(
            f"The option {quote(forms.option_label(disabled), 60)} is disabled. Choose another."
        )


def _pick(page: Page, select: Element, options: list[Element]) -> None:
    _require_choosable(page, select, options)
    enter(page, select)
    with page.task():
        forms.pick_options(select, options)


def attach(page: Page, element: Element, files: list[tuple[str, str, bytes]]) -> None:
    """File inputs are commonly hidden behind a button, so this one need not be visible."""
    if not is_file_input(element):
        nearby = [each for each in shadow_including_elements(element) if is_file_input(each)]
        if not nearby and files and is_visible(element) and _drop(page, element, files):
            return
        if len(nearby) != 1:
            raise BrowserError(
                f"{describe(page, element)} is not a file input. Name the input itself, even if "
                "it is hidden, with a selector such as input[type=file]."
            )
        element = nearby[0]
    reach.require_enabled(page, element)
    if len(files) > 1 and "multiple" not in element.attributes:
        raise BrowserError(f"{describe(page, element)} takes one file, not several. Give one.")
    element.document.extra(FileChooser).control = None
    with page.task():
        forms.set_files(element, files)


def _drop(page: Page, element: Element, files: list[tuple[str, str, bytes]]) -> bool:
    spot = reach.aim(page, element)
    with page.task():
        return drop_files(page, spot, files)


def asking_file_input(page: Page) -> Element:
    """That of the chooser which the page last opened."""
    choosers = (document.extra(FileChooser) for document in page.documents())
    last = max(choosers, key=lambda chooser: (chooser.control is not None, chooser.opened_at))
    if last.control is None:
        raise BrowserError(
            "The page has no file chooser open. Click what opens one first, or name the file "
            "input with selector."
        )
    return last.control


def is_file_input(element: Element) -> bool:
    return element.tag == "input" and forms.input_type(element) == "file"


def _wrong_kind(page: Page, element: Element, kind: str) -> BrowserError:
    role = roles.role_of(element)
    if element.tag == "select":
        advice = "Use browser_select on it."
    elif is_file_input(element):
        advice = "Use browser_upload on it."
    elif editing.is_editable(element) and role != "combobox":
        advice = "Use browser_fill on it."
    elif role in ("combobox", "listbox"):
        advice = "Click it to open its list, then click an option."
    elif role in _TOOL_FOR_ROLE:
        advice = f"Use {_TOOL_FOR_ROLE[role]} on it."
    else:
        advice = "Pick the control from a snapshot."
    return BrowserError(f"{describe(page, element)} is not {kind}. {advice}")
