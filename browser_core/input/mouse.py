"""The state of the mouse, and the events that tell of it."""

from dataclasses import dataclass, field
from typing import Any, Literal

from browser_core.dom.events import fire_event
from browser_core.dom.nodes import Element
from browser_core.html import forms
from browser_core.html.user_action import flat_lineage
from browser_core.input.keys import modifier_flags
from browser_core.input.spots import Point, Spot

Button = Literal["left", "middle", "right"]

BUTTON_NUMBERS = {"left": 0, "middle": 1, "right": 2}
POINTER = {"pointerId": 1, "pointerType": "mouse", "isPrimary": True, "width": 1, "height": 1}

_BUTTON_BITS = {"left": 1, "right": 2, "middle": 4}
_NOT_FOR_DISABLED = ("dblclick", "mousedown", "mouseup")
_CONTROLS = ("button", "input", "select", "textarea")
_POINTER_EVENTS = ("auxclick", "contextmenu", "gotpointercapture", "lostpointercapture")


@dataclass(slots=True)
class Mouse:
    """A page's extra."""

    held: dict[Button, Spot] = field(default_factory=dict)
    """Where each button that is down was pressed."""
    modifiers: tuple[str, ...] = ()
    sends_mouse_events: bool = True
    """False from a cancelled `pointerdown` until the buttons are up."""
    last_position: tuple[int, int] | None = None
    """In the frame that it was over."""
    point: Point | None = None

    def members(self, spot: Spot) -> dict[str, Any]:
        x, y = int(spot.x), int(spot.y)
        return {
            "bubbles": True,
            "cancelable": True,
            "composed": True,
            "clientX": x,
            "clientY": y,
            "screenX": x,
            "screenY": y,
            "buttons": sum(_BUTTON_BITS[button] for button in self.held),
            **modifier_flags(self.modifiers),
        }

    def fire(self, event_type: str, spot: Spot, **members: Any) -> bool:
        if event_type in _NOT_FOR_DISABLED and is_in_disabled_control(spot.element):
            return True
        init = self.members(spot)
        if event_type.startswith("pointer") or event_type in _POINTER_EVENTS:
            init |= POINTER | {"pressure": 0.5 if self.held else 0}
            return fire_event(spot.element, event_type, "PointerEvent", **init | members)
        return fire_event(spot.element, event_type, "MouseEvent", **init | members)


def is_in_disabled_control(element: Element) -> bool:
    return any(each.tag in _CONTROLS and forms.is_disabled(each) for each in flat_lineage(element))
