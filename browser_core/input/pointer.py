"""The mouse: https://w3c.github.io/pointerevents/#mapping-for-devices-that-support-hover"""

import math
from dataclasses import dataclass, replace

from browser_core.dom import selection
from browser_core.dom.nodes import Element
from browser_core.html import editing, forms, states
from browser_core.html.activation import fire_click
from browser_core.html.focus import blur, focusable_area, focused_element
from browser_core.html.links import follow_link, link_href
from browser_core.html.pointer_capture import PointerCapture
from browser_core.html.user_action import flat_lineage
from browser_core.input.dragging import Drag
from browser_core.input.frames import focus_through_frames, frames_around, leave_other_frames
from browser_core.input.gestures import Gesture, begin_gesture
from browser_core.input.hovering import hover
from browser_core.input.mouse import BUTTON_NUMBERS, POINTER, Button, Mouse, is_in_disabled_control
from browser_core.input.spots import Spot, point_of, seen_from, spot_at
from browser_core.layout.geometry import content_origin
from browser_core.layout.text_rects import caret_in
from browser_core.page.page import Page

DRAG_THRESHOLD_PX = 4


@dataclass(slots=True)
class _Hold:
    """What the left button is doing while it is down. A page's extra."""

    gesture: Gesture | None = None
    may_drag: bool = False
    drag: Drag | None = None
    captor: Element | None = None
    """The element that has been told that it has the capture."""


def is_dragging(page: Page) -> bool:
    return page.extra(_Hold).drag is not None


def move_to(page: Page, spot: Spot) -> None:
    mouse, hold = page.extra(Mouse), page.extra(_Hold)
    with page.task():
        if hold.drag is None and hold.may_drag and _has_left(page, mouse.held["left"], spot):
            hold.may_drag, hold.drag = False, Drag.begin(page, mouse.held["left"])
        if hold.drag is not None:
            hold.drag.move(page, spot)
            return
        target = _captured(page, spot)
        hover(page, target)
        (x, y), position = mouse.last_position or (spot.x, spot.y), (int(spot.x), int(spot.y))
        movement = {"movementX": position[0] - int(x), "movementY": position[1] - int(y)}
        mouse.last_position, mouse.point = position, point_of(page, spot)
        mouse.fire("pointermove", target, button=-1, **movement)
        if mouse.sends_mouse_events:
            mouse.fire("mousemove", target, **movement)
        if hold.gesture is not None and (pressed := mouse.held["left"].element).connected:
            is_near = pressed.document is spot.element.document
            hold.gesture.move(spot if is_near else seen_from(page, spot, pressed))


def follow_scrolling(page: Page) -> None:
    """The pointer has stood still, and is now over something else."""
    mouse = page.extra(Mouse)
    if mouse.point is not None and not mouse.held and (spot := spot_at(page, *mouse.point)):
        with page.task():
            hover(page, spot)


def press(
    page: Page,
    spot: Spot,
    button: Button = "left",
    count: int = 1,
    *,
    within: Element | None = None,
) -> None:
    """With `within`, it is a press on that element rather than at an exact point of it."""
    mouse, hold, number = page.extra(Mouse), page.extra(_Hold), BUTTON_NUMBERS[button]
    with page.task():
        if (pressed := _still_there(spot, within)) is None:
            return
        is_first, mouse.held[button] = not mouse.held, pressed
        pressed.element.document.host.notify_activation()
        states.set_active(pressed.element.document, pressed.element)
        if is_first:
            mouse.sends_mouse_events = mouse.fire("pointerdown", pressed, button=number)
        pressed = _still_there(spot, within) or pressed
        goes_on = not mouse.sends_mouse_events or mouse.fire(
            "mousedown", pressed, button=number, detail=count
        )
        if goes_on and pressed.element.connected:
            _take_focus(page, pressed, is_exact=within is None)
        if goes_on and pressed.element.connected and button == "left":
            hold.gesture = begin_gesture(pressed, count, mouse.modifiers, is_exact=within is None)
            hold.may_drag = not forms.input_type(pressed.element)
        if button == "right":
            mouse.fire("contextmenu", _still_there(spot, within) or pressed, button=number)


def release(
    page: Page,
    spot: Spot,
    button: Button = "left",
    count: int = 1,
    *,
    within: Element | None = None,
) -> None:
    """With a `count` of 0, no click follows."""
    mouse, hold, number = page.extra(Mouse), page.extra(_Hold), BUTTON_NUMBERS[button]
    gesture, drag = (hold.gesture, hold.drag) if button == "left" else (None, None)
    with page.task():
        target = _still_there(_captured(page, spot), within)
        was_captured = hold.captor is not None
        pressed = mouse.held.pop(button, None)
        if button == "left":
            hold.gesture, hold.may_drag, hold.drag = None, False, None
        if pressed is not None:
            states.set_active(pressed.element.document, None)
        if drag is not None:
            drag.end(page, spot)
        elif target is not None:
            if not mouse.held:
                mouse.fire("pointerup", target, button=number)
            if mouse.sends_mouse_events:
                mouse.fire("mouseup", target, button=number, detail=count)
        if gesture is not None:
            gesture.end()
        if not mouse.held:
            mouse.sends_mouse_events = True
            _end_capture(page, spot, pressed)
        if count and drag is None and pressed is not None and target is not None:
            ends = _still_there(pressed, within), _still_there(target, within)
            if (clicked := ends[1] if was_captured else _common_spot(*ends)) is not None:
                _click(mouse, clicked, button, count)


def click(
    page: Page,
    spot: Spot,
    within: Element | None = None,
    button: Button = "left",
    count: int = 1,
) -> None:
    """Moves to the spot, and presses and releases the button there, so many times."""
    move_to(page, spot)
    for number in range(1, count + 1):
        press(page, spot, button, number, within=within)
        release(page, spot, button, number, within=within)


def _still_there(spot: Spot, within: Element | None) -> Spot | None:
    """Listeners often redraw the inside of a control while the button is down."""
    if spot.element.connected:
        return spot
    return replace(spot, element=within) if within is not None and within.connected else None


def _common_spot(pressed: Spot | None, released: Spot | None) -> Spot | None:
    if pressed is None or released is None:
        return None
    lineage = set(flat_lineage(pressed.element))
    common = next((each for each in flat_lineage(released.element) if each in lineage), None)
    return replace(released, element=common) if common else None


def _click(mouse: Mouse, spot: Spot, button: Button, count: int) -> None:
    if is_in_disabled_control(spot.element):
        return
    if button == "left":
        init = mouse.members(spot) | POINTER | {"detail": count}
        if forms.input_type(spot.element) == "image":
            left, top = content_origin(spot.element)
            init |= {"offsetX": spot.x - left, "offsetY": spot.y - top}
        fire_click(spot.element, init, True)
        if count == 2 and spot.element.connected:
            mouse.fire("dblclick", spot, detail=count)
    elif mouse.fire("auxclick", spot, button=BUTTON_NUMBERS[button], detail=count):
        links = (each for each in flat_lineage(spot.element) if link_href(each) is not None)
        if button == "middle" and (link := next(links, None)):
            follow_link(link, in_new_tab=True)


def _has_left(page: Page, pressed: Spot, spot: Spot) -> bool:
    now = seen_from(page, spot, pressed.element)
    distance = math.dist((now.x, now.y), (pressed.x, pressed.y))
    return pressed.element.connected and distance >= DRAG_THRESHOLD_PX


def _captured(page: Page, spot: Spot) -> Spot:
    """https://w3c.github.io/pointerevents/#process-pending-pointer-capture"""
    mouse, hold = page.extra(Mouse), page.extra(_Hold)
    pressed = next(iter(mouse.held.values()), None)
    wanted = pressed.element.document.extra(PointerCapture).target if pressed else None
    wanted = wanted if wanted is not None and wanted.connected else None
    if (old := hold.captor) is not wanted:
        hold.captor = wanted
        for event_type, element in (("lostpointercapture", old), ("gotpointercapture", wanted)):
            if element is not None and element.connected:
                mouse.fire(event_type, seen_from(page, spot, element), cancelable=False)
    return spot if wanted is None else seen_from(page, spot, wanted)


def _end_capture(page: Page, spot: Spot, pressed: Spot | None) -> None:
    if pressed is not None:
        pressed.element.document.extra(PointerCapture).target = None
    _captured(page, spot)


def _take_focus(page: Page, spot: Spot, *, is_exact: bool) -> None:
    pressed = spot.element
    for each in flat_lineage(pressed):
        if (area := focusable_area(each)) is not None:
            takes_text = editing.is_editable(area)
            focus_through_frames(page, area, visible=takes_text)
            if not takes_text or focused_element(area.document) is not area:
                return
            if is_exact and editing.editing_host(pressed) is not None:
                caret = caret_in(pressed, spot.x, spot.y)
                selection.select(area.document, caret, caret)
            elif not (is_exact and area is pressed):
                editing.editor_for(area).move_to_end()
            return
    frames = frames_around(page, pressed)
    if frames:
        focus_through_frames(page, frames[0])
    else:
        leave_other_frames(page, [pressed])
    blur(pressed.document)
