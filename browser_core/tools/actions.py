"""Tools for the pointer and the keyboard."""

from typing import Annotated, Literal

from pydantic import Field

from browser_core.agent import controls, reach
from browser_core.agent.addresses import parse_address
from browser_core.agent.lines import describe
from browser_core.agent.targets import resolve
from browser_core.agent.wording import quote
from browser_core.dom.nodes import Element
from browser_core.errors import BrowserError
from browser_core.html import editing
from browser_core.html.focus import is_focusable
from browser_core.html.links import link_href
from browser_core.html.urls import resolve_url
from browser_core.html.user_action import flat_lineage
from browser_core.input import keyboard, pointer, scrolling
from browser_core.input.frames import focus_of
from browser_core.input.keys import Chord, key_for, parse_chord
from browser_core.layout.scrolling import scroll_position, scroll_range
from browser_core.page.page import Page
from browser_core.tools.call import Call
from browser_core.tools.declaration import Arguments, NonEmpty, Reply, TargetArguments, tool
from browser_core.tools.reports import Report
from browser_core.tools.tabs import open_in_new_tab

_DIRECTIONS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


class ClickArguments(TargetArguments):
    new_tab: Annotated[bool, Field(description="Open the link in a new tab")] = False


class PressArguments(Arguments):
    key: NonEmpty


class TypeArguments(TargetArguments):
    text: Annotated[str, Field(max_length=10_000)]
    clear: Annotated[bool, Field(description="Empty the field first")] = False
    submit: Annotated[bool, Field(description="Press Enter afterwards")] = False


class ScrollArguments(Arguments):
    direction: Literal["up", "down", "left", "right"] = "down"
    amount: Annotated[float, Field(ge=0, allow_inf_nan=False, description="Pixels")] = 300
    selector: NonEmpty | None = None


class DialogArguments(Arguments):
    accept: bool
    text: Annotated[str, Field(description="The answer to a prompt")] | None = None


@tool("Click")
async def click(call: Call, arguments: ClickArguments) -> Reply:
    """Scroll to an element and click it. Waits for what that starts, and reports what changed."""
    page = await call.page_to_act_on()
    element = resolve(page, arguments.selector)
    if arguments.new_tab:
        reach.require_visible(page, element)
        return await open_in_new_tab(call, _link_url(page, element))
    report = Report(call, page, element)
    controls.click(page, element)
    await page.settle()
    if element.tag == "select":
        return report.reply(["To choose an option, use browser_select."])
    if controls.is_file_input(controls.control_of(element)):
        return report.reply(["To attach a file, use browser_upload."])
    return report.reply()


def _link_url(page: Page, element: Element) -> str:
    for each in flat_lineage(element):
        if (href := link_href(each)) is not None:
            return parse_address(resolve_url(each.document, href) or href)
    raise BrowserError(
        f"{describe(page, element)} is not a link, and newTab needs one. Click it without newTab."
    )


@tool("Hover")
async def hover(call: Call, arguments: TargetArguments) -> Reply:
    """Move the pointer over an element, to open a menu or a tooltip."""
    page = await call.page_to_act_on()
    element = resolve(page, arguments.selector)
    report = Report(call, page, element)
    pointer.move_to(page, reach.aim(page, element))
    await page.settle()
    return report.reply()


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
    keyboard.press(page, chord)
    await page.settle()
    return report.reply()


@tool("Type", name="type")
async def type_text(call: Call, arguments: TypeArguments) -> Reply:
    """Type into a field key by key, adding to its text. For search boxes and autocompletes, which
    listen for keys; otherwise use browser_fill.
    """
    page = await call.page_to_act_on()
    element = controls.control_of(resolve(page, arguments.selector))
    report = Report(call, page, element)
    if controls.is_picked(element):
        await controls.fill(page, element, arguments.text)
    else:
        _start_typing(page, element, clear=arguments.clear)
        keyboard.type_text(page, arguments.text)
    if arguments.submit:
        keyboard.press(page, Chord(key_for("\n")))
    await page.settle()
    return report.reply()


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


@tool("Scroll")
async def scroll(call: Call, arguments: ScrollArguments) -> Reply:
    """Scroll the page, or the pane at or around selector, to load more of a lazy list. Snapshots
    and reading already cover what is out of view.
    """
    page = await (call.page_to_act_on() if arguments.selector else call.page())
    right, down = (arguments.amount * sign for sign in _DIRECTIONS[arguments.direction])
    vertical = arguments.direction in ("up", "down")
    if arguments.selector:
        element = resolve(page, arguments.selector)
        reach.require_visible(page, element)
        scroller = scrolling.scroller_of(page, element, vertical=vertical)
    else:
        scroller = scrolling.main_scroller(page, vertical=vertical)
    report = Report(call, page)
    start = scroll_position(scroller)
    with page.task():
        scrolling.turn_wheel(scroller, right, down)
    await page.settle()
    x, y = scroll_position(scroller)
    what = describe(page, scroller) if isinstance(scroller, Element) else "The page"
    how = "did not move from" if (x, y) == start else "scrolled to"
    extent = f"{'y' if vertical else 'x'} goes up to {round(scroll_range(scroller)[vertical])}"
    return report.reply(
        [f"{what} {how} x={round(x)}, y={round(y)}; {extent}."], x=round(x), y=round(y)
    )


@tool("Answer the next dialog")
async def dialog(call: Call, arguments: DialogArguments) -> Reply:
    """Set the answer to the tab's next confirm, prompt or leave-page dialog, before the action
    that raises it. Otherwise dialogs are dismissed; all are reported.
    """
    page = await call.page()
    page.dialog_answer = arguments.accept, arguments.text
    answer = "accepted" if arguments.accept else "dismissed"
    return Reply(
        f"The next confirm or prompt will be {answer}. Now do the action that raises it.",
        {"nextDialog": answer} | ({} if arguments.text is None else {"text": arguments.text}),
    )
