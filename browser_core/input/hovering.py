"""What the pointer is over: https://w3c.github.io/uievents/#events-mouseevent-event-order"""

from dataclasses import replace

from browser_core.dom.nodes import Document, Element
from browser_core.html import states
from browser_core.html.user_action import flat_lineage, matching
from browser_core.input.frames import frames_around
from browser_core.input.mouse import Mouse
from browser_core.input.spots import Spot
from browser_core.page.page import Page

_AT_A_BOUNDARY = {"bubbles": False, "cancelable": False, "composed": False}


class _Hover:
    """The id of the element under the pointer."""

    def __init__(self, document: Document) -> None:
        self.element_id = 0


def hover(page: Page, spot: Spot) -> None:
    under = {each.document: each for each in (spot.element, *frames_around(page, spot.element))}
    # Documents that the pointer leaves hear of it first.
    for document in sorted(page.documents(), key=under.__contains__):
        _cross(page.extra(Mouse), document, under.get(document), spot)


def _cross(mouse: Mouse, document: Document, new: Element | None, spot: Spot) -> None:
    hovered = document.extra(_Hover)
    node = document.table.nodes.get(hovered.element_id)
    old = node if isinstance(node, Element) and node.connected else None
    # What was around a removed element is still hovered, and has yet to be left.
    innermost = old or next((e for e in matching(document, "hover") if e.connected), None)
    if old is new and innermost is new:
        return
    hovered.element_id = new.id if new else 0
    states.set_hovered(document, new)
    was, now = flat_lineage(innermost) if innermost else [], flat_lineage(new) if new else []
    shared = set(was).intersection(now)
    steps: tuple[tuple[str, list[Element], Element | None, dict[str, bool]], ...] = (
        ("out", was[:1] if old else [], new, {}),
        ("leave", [each for each in was if each not in shared], new, _AT_A_BOUNDARY),
        ("over", now[:1], old, {}),
        ("enter", [each for each in reversed(now) if each not in shared], old, _AT_A_BOUNDARY),
    )
    for device, button in (("pointer", -1), ("mouse", 0)):
        for name, elements, related, flags in steps:
            for element in elements:
                place = replace(spot, element=element)
                mouse.fire(device + name, place, button=button, relatedTarget=related, **flags)
