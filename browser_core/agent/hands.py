"""Dragging and selecting, as a hand does them."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from browser_core.agent import controls, reach
from browser_core.agent.clickables import gestures_of
from browser_core.agent.lines import describe
from browser_core.agent.wording import quote
from browser_core.aria.states import is_concealed
from browser_core.css.shown_text import look_of, shown_children
from browser_core.css.styles import is_visible, shows_text
from browser_core.dom import ranges, selection
from browser_core.dom.nodes import Element, Node, Text
from browser_core.dom.strings import utf16_length
from browser_core.errors import BrowserError
from browser_core.html import editing, forms
from browser_core.input import gestures, pointer, scrolling
from browser_core.input.frames import bring_into_view
from browser_core.input.spots import Point, Spot, point_of, spot_at
from browser_core.layout.geometry import bounding_rect
from browser_core.layout.scrolling import scroll_position
from browser_core.page.page import Page

_STEPS = 8
_HOLD_MS = 300
"""Some pages start a drag only after a press has lasted."""
_INSIDE_CORNER_PX = 4


def spot_by_position(page: Page, element: Element | None, x: float, y: float) -> Spot:
    """Counting from the element's corner, which is scrolled to, or else from the viewport's."""
    if element is not None:
        reach.require_visible(page, element)
        bring_into_view(page, element)
        if 0 <= x < (box := bounding_rect(element)).width and 0 <= y < box.height:
            scrolling.reveal_point(page, element, x, y)
        x, y = _within(page, element, x, y)
    width, height = page.document.host.viewport()
    if not (0 <= x < width and 0 <= y < height) or (spot := spot_at(page, x, y)) is None:
        raise BrowserError(
            f"The point ({x:g}, {y:g}) is outside the viewport, which is {width:g} by {height:g}. "
            "Scroll first, or give another."
        )
    return spot


def place_of(element: Element) -> str:
    """Its box in its document, which scrolling leaves as it is."""
    box, (left, top) = bounding_rect(element), scroll_position(element.document)
    return f"{box.x + left:.0f},{box.y + top:.0f} {box.width:.0f}x{box.height:.0f}"


def _within(page: Page, element: Element, x: float, y: float) -> Point:
    box = bounding_rect(element)
    return point_of(page, Spot(element, box.x + x, box.y + y))


async def drag_to(page: Page, element: Element, destination: Element) -> None:
    # A target that is hidden may be one that shows only during a drag.
    if was_visible := is_visible(destination):
        reach.require_visible(page, destination)

    grip = _grip(page, element)
    start = point_of(page, grip)

    def middle() -> Point:
        if destination.connected:
            if not was_visible:
                reach.require_visible(page, destination)
            bring_into_view(page, destination)
        box = bounding_rect(destination)
        return _within(page, destination, box.width / 2, box.height / 2)

    # The drag begins before scrolling takes its source away.
    lift = partial(Point, start.x + pointer.DRAG_THRESHOLD_PX, start.y + pointer.DRAG_THRESHOLD_PX)
    await _drag(page, grip, [(lift, 1), (middle, _STEPS)])


async def drag_by(page: Page, element: Element, right: float, down: float) -> None:
    grip = _grip(page, element)
    is_movable = element.tag != "textarea" and "draggable" in gestures_of(element)
    if gestures.resizing_axes(element) != (False, False) and not is_movable:
        _, _, x, y = bounding_rect(element).bounds
        grip = Spot(element, x - _INSIDE_CORNER_PX, y - _INSIDE_CORNER_PX)
    start = point_of(page, grip)
    await _drag(page, grip, [(partial(Point, start.x + right, start.y + down), _STEPS)])


async def drag_along(page: Page, element: Element, path: Sequence[tuple[float, float]]) -> None:
    """The points count from the element's corner, and the press is at the first."""
    grip = spot_by_position(page, element, *path[0])
    points = [_within(page, element, x, y) for x, y in path[1:]]
    steps = max(1, _STEPS // len(points))
    await _drag(page, grip, [(partial(Point, *point), steps) for point in points])


def _grip(page: Page, element: Element) -> Spot:
    reach.require_enabled(page, element)
    spot = reach.aim(page, element)
    return gestures.thumb_of(element) if forms.input_type(element) == "range" else spot


async def _drag(page: Page, grip: Spot, legs: Sequence[tuple[Callable[[], Point], int]]) -> None:
    """A leg is its end, which is asked for only when it is next, and its number of steps."""
    document, spot, at = page.document, grip, point_of(page, grip)
    pointer.move_to(page, grip)
    pointer.press(page, grip)

    async def move(x: float, y: float) -> None:
        nonlocal spot, at
        if page.document is document:
            spot, at = spot_at(page, x, y) or spot, Point(x, y)
            pointer.move_to(page, spot)
            await page.settle()

    clicks = 0
    try:
        await page.pause(_HOLD_MS)
        for stop, steps in legs:
            start, end = at, stop()
            for share in (step / steps for step in range(1, steps + 1)):
                await move(start.x + (end.x - start.x) * share, start.y + (end.y - start.y) * share)
        # A target that has only just been entered has yet to accept the drop.
        await move(*at)
        clicks = 1
    finally:
        pointer.release(page, spot, count=clicks)


def select_text(page: Page, element: Element, text: str | None) -> str:
    """Gives what is then selected."""
    spot = reach.aim(page, element)
    field = controls.control_of(element)
    if forms.is_text_control(field):
        if text and is_concealed(field):
            raise BrowserError(f"{describe(page, field)} hides its text. Select all of it.")
        editor = editing.editor_for(controls.enter(page, field))
        span = _find(page, field, editor.text(), text)
        with page.task():
            editor.select(*span)
        return "" if is_concealed(field) else editor.copy()
    nodes = list(_shown_texts(element))
    whole = "".join(node.data if node else " " for node in nodes)
    start, end = _find(page, element, whole, text)
    anchor, focus = _boundary(nodes, start, is_end=False), _boundary(nodes, end, is_end=True)
    # Pages that act on a selection wait for the button to come up.
    pointer.move_to(page, spot)
    pointer.press(page, spot, within=element)
    if anchor[0].connected and focus[0].connected:
        with page.task():
            selection.select(element.document, anchor, focus)
    pointer.release(page, spot, count=0, within=element)
    return whole[start:end]


def _shown_texts(element: Element) -> Iterator[Text | None]:
    """None stands for the end of a line."""
    pending: list[Node | None] = [element]
    while pending:
        node = pending.pop()
        if node is None or (isinstance(node, Text) and shows_text(node)):
            yield node
        elif isinstance(node, Element) and (look := look_of(node)) and not look.hides_content:
            edge = [None] * (look.is_block or node.tag == "br")
            pending += [*edge, *reversed(shown_children(node)), *edge]


def _find(page: Page, element: Element, whole: str, text: str | None) -> tuple[int, int]:
    words = (text or "").split()
    pattern = r"\s+".join(map(re.escape, words)) if words else r"\S(?:.*\S)?"
    # Styles may show it in another case.
    match = re.search(pattern, whole, re.DOTALL) or re.search(pattern, whole, re.IGNORECASE)
    if match is None:
        lack = f"does not hold {quote(text, 60)}" if text else "has no text"
        raise BrowserError(f"{describe(page, element)} {lack}. See its text with browser_get_text.")
    return match.span()


def _boundary(nodes: list[Text | None], position: int, *, is_end: bool) -> ranges.Point:
    for node in nodes:
        if node is not None and position < len(node.data) + is_end:
            break
        position -= len(node.data) if node else 1
    assert node is not None
    return node, utf16_length(node.data[:position])
