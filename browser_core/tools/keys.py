"""Tools for the keyboard, and for dialogs."""

from typing import Annotated

from pydantic import Field

from browser_core.agent import controls
from browser_core.agent.targets import resolve
from browser_core.agent.wording import quote
from browser_core.dom.nodes import Element
from browser_core.errors import BrowserError
from browser_core.html import editing
from browser_core.html.focus import is_focusable
from browser_core.input import keyboard
from browser_core.input.frames import focus_of
from browser_core.input.keys import Chord, key_for, parse_chord
from browser_core.page.page import Page
from browser_core.tools.call import Call
from browser_core.tools.declaration import Arguments, NonEmpty, Reply, tool
from browser_core.tools.reports import Report


class PressArguments(Arguments):
    key: NonEmpty
    repeat: Annotated[int, Field(ge=1, le=200)] = 1


class TypeArguments(Arguments):
    selector: NonEmpty | None = None
    text: Annotated[str, Field(max_length=10_000)]
    clear: bool = False
    submit: Annotated[bool, Field(description="Press Enter afterwards")] = False


class DialogArguments(Arguments):
    accept: bool
    text: Annotated[str, Field(description="The answer to a prompt")] | None = None


@tool("Press a key")
async def press(call: Call, arguments: PressArguments) -> Reply:
    """Press a key at the focus: Enter, Tab, Escape, ArrowDown, Backspace, Space, Control+a."""
    if (chord := parse_chord(arguments.key)) is None:
        raise BrowserError(
            f"{quote(arguments.key, 40)} is not a key. Name one, such as Enter, Tab, ArrowDown, a "
            "or Control+a; to enter text, use browser_type."
        )
    page = await call.page_to_act_on()
    report = Report(call, page)
    document = page.document
    for _ in range(arguments.repeat):
        if page.document is document:
            keyboard.press(page, chord)
            page.runner.catch_up()
    await page.settle()
    return report.reply()


@tool("Type", name="type")
async def type_text(call: Call, arguments: TypeArguments) -> Reply:
    """Add text key by key, to a field or at the focus, as for an autocomplete. Otherwise use
    browser_fill.
    """
    page = await call.page_to_act_on()
    named = controls.control_of(resolve(page, arguments.selector)) if arguments.selector else None
    element = named or focus_of(page)
    report = Report(call, page, element)
    outcome: list[str] = []
    if element is not None and controls.is_picked(element):
        outcome = await controls.type_in_parts(page, element, arguments.text)
    else:
        if element is not None and (named or arguments.clear):
            _start_typing(page, element, clear=arguments.clear)
            if editing.editing_host(element) is not None:
                await page.settle()  # Rich text editors take note of the focus in a later task.
        keyboard.type_text(page, arguments.text)
    if arguments.submit:
        keyboard.press(page, Chord(key_for("\n")))
    await page.settle()
    return report.reply(outcome)


def _start_typing(page: Page, element: Element, *, clear: bool) -> None:
    # Widgets that are not fields, such as list boxes, take keys too.
    if editing.is_editable(element) or not is_focusable(element) or clear:
        controls.require_editable(page, element)
    had_focus = focus_of(page) in (element, editing.editing_host(element) or element)
    field = controls.enter(page, element)
    if editing.is_editable(field):
        editor = editing.editor_for(field)
        with page.task():
            if clear:
                editor.select_all()
                editor.delete(backward=True)
            elif not had_focus:
                editor.move_to_end()


@tool("Answer the next dialog", destructive=False)
async def dialog(call: Call, arguments: DialogArguments) -> Reply:
    """Answer the next confirm, prompt or leave-page dialog, before the action that raises it.
    Otherwise it is dismissed.
    """
    page = await call.page()
    page.dialog_answer = arguments.accept, arguments.text
    answer = "accepted" if arguments.accept else "dismissed"
    return Reply(
        f"The next confirm or prompt will be {answer}. Now do the action that raises it.",
        {"nextDialog": answer} | ({} if arguments.text is None else {"text": arguments.text}),
    )
