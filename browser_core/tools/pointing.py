"""Tools for the pointer."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from browser_core.agent import controls, hands, reach
from browser_core.agent.addresses import parse_address
from browser_core.agent.lines import describe
from browser_core.agent.targets import resolve
from browser_core.agent.whereabouts import open_modal
from browser_core.agent.wording import collapse, quote
from browser_core.css.styles import computed_style
from browser_core.dom.nodes import Element
from browser_core.errors import BrowserError
from browser_core.html.links import link_href
from browser_core.html.urls import resolve_url
from browser_core.html.user_action import flat_lineage
from browser_core.input import keyboard, pointer, scrolling
from browser_core.input.keys import modifier_named
from browser_core.input.mouse import Button
from browser_core.input.spots import Spot
from browser_core.layout.geometry import bounding_rect
from browser_core.layout.scrolling import scroll_position, scroll_range
from browser_core.page.page import Page
from browser_core.tools.call import Call
from browser_core.tools.declaration import Arguments, NonEmpty, Record, Reply, TargetArguments, tool
from browser_core.tools.reports import Report
from browser_core.tools.tabs import open_in_new_tab

_DIRECTIONS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}

Pixels = Annotated[float, Field(allow_inf_nan=False)]
Modifier = Annotated[
    Literal["Alt", "Control", "Meta", "Shift"],
    BeforeValidator(lambda name: modifier_named(name) or name if isinstance(name, str) else name),
]


class HoverArguments(Arguments):
    selector: NonEmpty | None = None
    x: Pixels | None = None
    y: Pixels | None = None
    modifiers: list[Modifier] | None = None

    @model_validator(mode="after")
    def _has_a_target(self) -> Self:
        if self.selector is None and None in (self.x, self.y):
            raise ValueError("selector is missing, or else x and y")
        return self

    @property
    def held(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.modifiers or ()))


class ClickArguments(HoverArguments):
    button: Button = "left"
    click_count: Annotated[int, Field(ge=1, le=3)] = 1
    new_tab: bool = False


class PathPoint(Record):
    x: Pixels
    y: Pixels

    @model_validator(mode="before")
    @classmethod
    def _from_a_pair(cls, value: Any) -> Any:
        is_pair = isinstance(value, list) and len(value) == 2
        return {"x": value[0], "y": value[1]} if is_pair else value


class DragArguments(TargetArguments):
    to: NonEmpty | None = None
    dx: Pixels | None = None
    dy: Pixels | None = None
    path: Annotated[list[PathPoint], Field(min_length=2, max_length=200)] | None = None

    @model_validator(mode="after")
    def _has_one_way(self) -> Self:
        ways = self.to is not None, (self.dx, self.dy) != (None, None), self.path is not None
        if sum(ways) != 1:
            raise ValueError("give one of to, dx and dy, or path")
        return self


class SelectTextArguments(TargetArguments):
    text: NonEmpty | None = None


class ScrollArguments(Arguments):
    direction: Literal["up", "down", "left", "right"] = "down"
    amount: Annotated[float, Field(ge=0, allow_inf_nan=False, description="Pixels")] = 300
    selector: NonEmpty | None = None


def _aim(page: Page, arguments: HoverArguments) -> tuple[Element, Spot | None]:
    """The element, and the spot if a position was given."""
    element = resolve(page, arguments.selector) if arguments.selector else None
    if element is not None and (arguments.x, arguments.y) == (None, None):
        return element, None
    x, y = arguments.x, arguments.y
    if element is not None:
        box, style = bounding_rect(element), computed_style(element)
        x = box.width / 2 if x is None else x + style["border-left-width"]
        y = box.height / 2 if y is None else y + style["border-top-width"]
    assert x is not None and y is not None
    spot = hands.spot_by_position(page, element, x, y)
    return element or spot.element, spot


def _met(page: Page, spot: Spot | None, element: Element, selector: str | None) -> list[str]:
    """A position may lie on anything."""
    if spot is None or (selector and element in flat_lineage(spot.element)):
        return []
    return [f"That point is on {describe(page, spot.element)}."]


@tool("Click")
async def click(call: Call, arguments: ClickArguments) -> Reply:
    """Click an element, wait for what that starts, and report what changed. x and y count from its
    corner, or without selector from the viewport's.
    """
    page = await call.page_to_act_on()
    element, spot = _aim(page, arguments)
    if arguments.new_tab:
        reach.require_visible(page, element)
        return await open_in_new_tab(call, _link_url(page, element))
    outcome = _met(page, spot, element, arguments.selector)
    report = Report(call, page, element)
    if spot is None:
        await reach.wait_out_animations(page, element)
    with keyboard.holding(page, arguments.held):
        if spot is None:
            controls.click(page, element, arguments.button, arguments.click_count)
        else:
            pointer.click(page, spot, None, arguments.button, arguments.click_count)
    await page.settle()
    if element.tag == "select":
        outcome.append("To choose an option, use browser_select.")
    return report.reply(outcome)


def _link_url(page: Page, element: Element) -> str:
    for each in flat_lineage(element):
        if (href := link_href(each)) is not None:
            return parse_address(resolve_url(each.document, href) or href)
    raise BrowserError(
        f"{describe(page, element)} is not a link, and newTab needs one. Click it without newTab."
    )


@tool("Hover", destructive=False)
async def hover(call: Call, arguments: HoverArguments) -> Reply:
    """Move the pointer over an element, or to x and y as for a click."""
    page = await call.page_to_act_on()
    element, spot = _aim(page, arguments)
    outcome = _met(page, spot, element, arguments.selector)
    report = Report(call, page, element)
    if spot is None:
        await reach.wait_out_animations(page, element)
    with keyboard.holding(page, arguments.held):
        pointer.move_to(page, spot or reach.aim(page, element))
    await page.settle()
    return report.reply(outcome)


@tool("Drag")
async def drag(call: Call, arguments: DragArguments) -> Reply:
    """Drag an element, a slider's thumb or a textarea's corner: onto the element `to`, by dx and
    dy, or along a path, whose points count from its corner.
    """
    page = await call.page_to_act_on()
    element = resolve(page, arguments.selector)
    report = Report(call, page, element)
    before = hands.place_of(element)
    if arguments.to is not None:
        await hands.drag_to(page, element, resolve(page, arguments.to))
    elif arguments.path is not None:
        await hands.drag_along(page, element, [(each.x, each.y) for each in arguments.path])
    else:
        await hands.drag_by(page, element, arguments.dx or 0, arguments.dy or 0)
    await page.settle()
    after = hands.place_of(element) if element.connected else before
    return report.reply([] if after == before else [f"Its box went from {before} to {after}."])


@tool("Select text", destructive=False)
async def select_text(call: Call, arguments: SelectTextArguments) -> Reply:
    """Select an element's text, or that part of it."""
    page = await call.page_to_act_on()
    element = resolve(page, arguments.selector)
    report = Report(call, page, element)
    selected = hands.select_text(page, element, arguments.text)
    await page.settle()
    return report.reply(
        [f"Selected {quote(collapse(selected), 200)}." if selected else "Selected."]
    )


@tool("Scroll", destructive=False)
async def scroll(call: Call, arguments: ScrollArguments) -> Reply:
    """Scroll the page, or the pane around selector, to load more. Snapshots and reading cover what
    is out of view.
    """
    page = await (call.page_to_act_on() if arguments.selector else call.page())
    right, down = (arguments.amount * sign for sign in _DIRECTIONS[arguments.direction])
    vertical = arguments.direction in ("up", "down")
    element = resolve(page, arguments.selector) if arguments.selector else None
    if element is not None:
        reach.require_visible(page, element)
        scroller = scrolling.scroller_of(page, element, vertical=vertical)
    else:
        scroller = scrolling.main_scroller(page, open_modal(page.document), vertical=vertical)
    report = Report(call, page)
    start = scroll_position(scroller)
    spot = scrolling.wheel_spot(page, scroller, element, vertical=vertical)
    is_taken = spot is not None and not scrolling.turn_wheel(page, spot, right, down, scroller)
    pointer.follow_scrolling(page)
    await page.settle()
    x, y = scroll_position(scroller)
    if is_taken and (x, y) == start:
        return report.reply(["A script took the wheel for itself."], x=round(x), y=round(y))
    what = describe(page, scroller) if isinstance(scroller, Element) else "The page"
    how = "did not move from" if (x, y) == start else "scrolled to"
    extent = f"{'y' if vertical else 'x'} goes up to {round(scroll_range(scroller)[vertical])}"
    return report.reply(
        [f"{what} {how} x={round(x)}, y={round(y)}; {extent}."], x=round(x), y=round(y)
    )
