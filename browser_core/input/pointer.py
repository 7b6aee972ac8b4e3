"""The mouse: https://w3c.github.io/pointerevents/#mapping-for-devices-that-support-hover"""

from dataclasses import dataclass
from typing import Any

from browser_core.dom.events import fire_event
from browser_core.dom.nodes import Document, Element
from browser_core.html import editing, states
from browser_core.html.activation import fire_click
from browser_core.html.focus import blur, focusable_area, focused_element
from browser_core.html.user_action import flat_lineage
from browser_core.input.frames import focus_through_frames, frames_around, leave_other_frames
from browser_core.layout.geometry import content_origin
from browser_core.layout.hit_testing import element_at
from browser_core.page.page import Page

_MOUSE = {"pointerId": 1, "pointerType": "mouse", "isPrimary": True, "width": 1, "height": 1}


@dataclass(frozen=True, slots=True)
class Spot:
    """A point in the viewport of its element's document, and the innermost element there."""

    element: Element
    x: float
    y: float


class _Hover:
    """The id of the element under the pointer."""

    def __init__(self, document: Document) -> None:
        self.element_id = 0


def spot_at(page: Page, x: float, y: float) -> Spot | None:
    """What the pointer meets at a point of the tab's viewport, inside whichever frame is there."""
    spot, document = None, page.document
    while (element := element_at(document, x, y)) is not None:
        spot = Spot(element, x, y)
        if (inner := page.content_document(element)) is None:
            break
        left, top = content_origin(element)
        document, x, y = inner, x - left, y - top
    return spot


def move_to(page: Page, spot: Spot) -> None:
    under = {each.document: each for each in (spot.element, *frames_around(page, spot.element))}
    with page.task():
        # Documents that the pointer leaves hear of it first.
        for document in sorted(page.documents(), key=under.__contains__):
            _cross(document, under.get(document), spot)
        _fire(spot.element, "pointermove", spot, button=-1)
        _fire(spot.element, "mousemove", spot)


def click(page: Page, spot: Spot, element: Element) -> None:
    """Moves to a spot on `element`, and presses and releases the button there."""
    move_to(page, spot)
    document = element.document

    def target() -> Element | None:
        # Listeners often redraw the inside of a control while the button is down.
        return next((each for each in (spot.element, element) if each.connected), None)

    with page.task():
        if (pressed := target()) is None:
            return
        document.host.notify_activation()
        states.set_active(document, pressed)
        mouse_events = _fire(pressed, "pointerdown", spot, buttons=1, pressure=0.5)
        pressed = target() or pressed
        if not mouse_events or _fire(pressed, "mousedown", spot, buttons=1, detail=1):
            _take_focus(page, pressed)
    with page.task():
        states.set_active(document, None)
        if (released := target()) is None:
            return
        _fire(released, "pointerup", spot)
        if mouse_events:
            _fire(released, "mouseup", spot, detail=1)
        if (clicked := target()) is not None:
            fire_click(clicked, _init(spot) | _MOUSE | {"detail": 1}, True)


def _take_focus(page: Page, pressed: Element) -> None:
    if not pressed.connected:
        return
    for each in flat_lineage(pressed):
        if (area := focusable_area(each)) is not None:
            takes_text = editing.is_editable(area)
            focus_through_frames(page, area, visible=takes_text)
            if takes_text and focused_element(area.document) is area:
                editing.editor_for(area).move_to_end()
            return
    frames = frames_around(page, pressed)
    if frames:
        focus_through_frames(page, frames[0])
    else:
        leave_other_frames(page, [pressed])
    blur(pressed.document)


def _cross(document: Document, new: Element | None, spot: Spot) -> None:
    hover = document.extra(_Hover)
    node = document.table.nodes.get(hover.element_id)
    old = node if isinstance(node, Element) and node.connected else None
    if old is new:
        return
    hover.element_id = new.id if new else 0
    states.set_hovered(document, new)
    was, now = flat_lineage(old) if old else [], flat_lineage(new) if new else []
    shared = set(was).intersection(now)
    left = [each for each in was if each not in shared]
    entered = [each for each in reversed(now) if each not in shared]
    boundary = {"bubbles": False, "cancelable": False, "composed": False}
    for device, button in (("pointer", -1), ("mouse", 0)):
        if old is not None:
            _fire(old, f"{device}out", spot, button=button, relatedTarget=new)
        for each in left:
            _fire(each, f"{device}leave", spot, button=button, relatedTarget=new, **boundary)
        if new is not None:
            _fire(new, f"{device}over", spot, button=button, relatedTarget=old)
        for each in entered:
            _fire(each, f"{device}enter", spot, button=button, relatedTarget=old, **boundary)


def _init(spot: Spot) -> dict[str, Any]:
    x, y = int(spot.x), int(spot.y)
    flags = {"bubbles": True, "cancelable": True, "composed": True}
    return flags | {"clientX": x, "clientY": y, "screenX": x, "screenY": y}


def _fire(element: Element, event_type: str, spot: Spot, **members: Any) -> bool:
    if event_type.startswith("pointer"):
        return fire_event(element, event_type, "PointerEvent", **_init(spot) | _MOUSE | members)
    return fire_event(element, event_type, "MouseEvent", **_init(spot) | members)
