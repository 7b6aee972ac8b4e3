"""What keys do when no listener cancels them, as in Chromium on Linux."""

from fractions import Fraction
from functools import cmp_to_key

from browser_core.aria.states import is_toggle
from browser_core.css.styles import is_visible
from browser_core.dom.events import fire_event
from browser_core.dom.nodes import Document, Element
from browser_core.dom.traversal import precedes
from browser_core.html import editing, forms
from browser_core.html.activation import fire_click, submit_implicitly
from browser_core.html.dialogs import process_close_request
from browser_core.html.editing import clipboard, commands
from browser_core.html.focus import FocusState, blur, next_focusable
from browser_core.html.forms import date_entry
from browser_core.html.forms.controls import DATE_TYPES
from browser_core.html.forms.numbers import StepRange, to_number, to_text
from browser_core.html.links import link_href
from browser_core.input import option_lists, scrolling
from browser_core.input.frames import bring_into_view, focus_through_frames
from browser_core.input.keys import Chord
from browser_core.input.mouse import Mouse
from browser_core.input.spots import middle_of
from browser_core.layout.scrolling import reveal_caret
from browser_core.page.page import Page

_BUTTON_TYPES = ("button", "color", "file", "image", "reset", "submit")
_STEPS = {"ArrowDown": 1, "ArrowRight": 1, "ArrowUp": -1, "ArrowLeft": -1}
_CHANGING_LINE = ("ArrowDown", "ArrowUp", "End", "Enter", "Home")
_LINE_PX = 40
_PAGE_SHARE = 0.875
_FAR = 10**9

_COMMANDS = {
    "a": "selectall",
    "b": "bold",
    "c": "copy",
    "i": "italic",
    "Insert": "copy",
    "u": "underline",
    "v": "paste",
    "V": "paste plain",
    "x": "cut",
    "y": "redo",
    "z": "undo",
    "Z": "redo",
}
_SHIFT_COMMANDS = {"Delete": "cut", "Insert": "paste"}


def on_key_down(page: Page, element: Element, chord: Chord) -> None:
    name = chord.key.key
    command = (_COMMANDS if chord.command else _SHIFT_COMMANDS if chord.shift else {}).get(name)
    if command == "selectall" and element.tag == "select":
        option_lists.select_all(element)
    elif command:
        _run_command(element.document, command)
    elif name == "ContextMenu" or (name == "F10" and chord.shift):
        page.extra(Mouse).fire("contextmenu", middle_of(element), button=-1)
    elif forms.input_type(element) in DATE_TYPES and date_entry.press(
        element, name, shift=chord.shift
    ):
        pass
    elif name == "Tab":
        _move_focus(page, element.document, backwards=chord.shift)
    elif name == "Escape":
        _escape(element)
    elif name == "Enter" and (element.tag == "input" or not editing.is_editable(element)):
        _enter(element, chord)
    elif element.tag == "input" and _step(page, element, name):
        pass
    elif editing.is_editable(element) and name not in ("PageDown", "PageUp"):
        _edit(editing.editor_for(element), chord)
    elif element.tag == "select":
        option_lists.press(element, chord)
    elif not (name == " " and _is_pressed_by_space(element)):
        _scroll(page, element, chord)


def on_key_up(element: Element, chord: Chord) -> None:
    if chord.key.key == " " and _is_pressed_by_space(element):
        _click(element, chord)


def _is_button(element: Element) -> bool:
    return element.tag in ("button", "summary") or forms.input_type(element) in _BUTTON_TYPES


def _is_pressed_by_space(element: Element) -> bool:
    return _is_button(element) or is_toggle(element)


def _click(element: Element, chord: Chord | None = None) -> None:
    init = {"bubbles": True, "cancelable": True, "composed": True, "pointerId": -1}
    held = chord.modifiers if chord else ()
    fire_click(element, init | {"shiftKey": "Shift" in held, "ctrlKey": "Control" in held}, True)


def _enter(element: Element, chord: Chord) -> None:
    if _is_button(element) or link_href(element) is not None:
        _click(element, chord)
    elif element.tag == "input" and chord.types:
        submit_implicitly(element)


def _escape(element: Element) -> None:
    if element.tag == "input" and forms.input_type(element) == "search" and forms.value(element):
        editor = editing.editor_for(element)
        editor.select_all()
        editor.delete(backward=True)
        fire_event(element, "search", bubbles=True)
    else:
        process_close_request(element.document)


def _move_focus(page: Page, document: Document, *, backwards: bool) -> None:
    """Goes into frames, and out of them at their ends."""
    for _ in range(2 * len(page.documents())):
        element = next_focusable(document, backwards)
        if element is None:
            blur(document)
            document.extra(FocusState).starting_point = None
            if (frame := page.frame_element(document)) is None:
                return
            document = frame.document
            continue
        focus_through_frames(page, element)
        if (inner := page.content_document(element)) is None:
            if element.tag == "input" and editing.is_editable(element):
                editing.editor_for(element).select_all()
            if element.connected:
                bring_into_view(page, element)
            return
        document = inner
        document.extra(FocusState).starting_point = None


def _step(page: Page, control: Element, name: str) -> bool:
    kind = forms.input_type(control)
    if kind == "radio" and name in _STEPS:
        group = [
            each
            for each in forms.radio_group(control)
            if each is control or (is_visible(each) and not forms.is_disabled(each))
        ]
        group.sort(key=cmp_to_key(lambda a, b: -1 if precedes(a, b) else 1))
        if len(group) > 1:
            other = group[(group.index(control) + _STEPS[name]) % len(group)]
            focus_through_frames(page, other)
            _click(other)
        return True
    if kind not in ("number", "range"):
        return False
    allowed = StepRange(control)
    span = (allowed.maximum or 0) - (allowed.minimum or 0)
    without_step = Fraction(span, 100) if kind == "range" and span else Fraction(1)
    step = allowed.step = allowed.step or without_step
    steps = {"ArrowUp": 1, "ArrowDown": -1}
    if kind == "range":
        tenth = max(1, round(span / step / 10))
        steps |= {"ArrowRight": 1, "ArrowLeft": -1, "PageUp": tenth, "PageDown": -tenth}
        steps |= {"End": _FAR, "Home": -_FAR}
    if name not in steps:
        return False
    number = to_number(kind, forms.value(control))
    if control.attributes.get("step", "").lower() == "any":
        allowed.base = number or allowed.base
    stepped = None if forms.is_read_only(control) else allowed.stepped(number, steps[name])
    if stepped is not None:
        forms.set_picked_value(control, to_text(kind, stepped))
    return True


def _edit(editor: editing.Editor, chord: Chord) -> None:
    name, command = chord.key.key, chord.command
    by_word = command or "Alt" in chord.modifiers
    if name == "Enter" and chord.types:
        editor.break_line(paragraph=not chord.shift)
    elif name in ("Backspace", "Delete"):
        editor.delete(backward=name == "Backspace", unit="word" if by_word else "character")
    elif name in ("ArrowLeft", "ArrowRight"):
        unit: editing.Unit = "word" if by_word else "character"
        editor.move(backward=name == "ArrowLeft", unit=unit, extend=chord.shift)
    elif name in ("ArrowUp", "ArrowDown"):
        editor.move(backward=name == "ArrowUp", unit="line", extend=chord.shift)
    elif name in ("Home", "End"):
        unit = "all" if command else "line boundary"
        editor.move(backward=name == "Home", unit=unit, extend=chord.shift)
    elif chord.key.text and chord.types:
        editor.insert(chord.key.text)
    # That takes a layout, so it is left to the keys that can change the line.
    if editor.element.tag == "textarea" and name in _CHANGING_LINE:
        reveal_caret(editor.element, editor.text()[: editor.selection()[1]])


def _run_command(document: Document, command: str) -> None:
    if command.startswith("paste"):
        items = document.host.read_clipboard()
        plain = {kind: data for kind, data in items.items() if kind == "text/plain"}
        clipboard.paste(document, items if command == "paste" else plain)
    else:
        commands.execute(document, command, by_script=False)


def _scroll(page: Page, element: Element, chord: Chord) -> None:
    screen = element.document.host.viewport()[1] * _PAGE_SHARE
    right, down = {
        "ArrowDown": (0, _LINE_PX),
        "ArrowUp": (0, -_LINE_PX),
        "ArrowRight": (_LINE_PX, 0),
        "ArrowLeft": (-_LINE_PX, 0),
        "PageDown": (0, screen),
        "PageUp": (0, -screen),
        " ": (0, -screen if chord.shift else screen),
        "End": (0, _FAR),
        "Home": (0, -_FAR),
    }.get(chord.key.key, (0, 0))
    if right or down:
        scrolling.scroll_by(scrolling.scroller_of(page, element, vertical=bool(down)), right, down)
