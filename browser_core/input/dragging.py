"""Native drag and drop: https://html.spec.whatwg.org/multipage/dnd.html#drag-and-drop-processing-model"""

from __future__ import annotations

from dataclasses import dataclass, replace

from browser_core.dom.events import fire_event
from browser_core.dom.nodes import Element
from browser_core.html import editing
from browser_core.html.data_store import DataStore, Mode, dispatching_with
from browser_core.html.draggable import is_draggable
from browser_core.html.links import link_href
from browser_core.html.urls import resolve_url
from browser_core.html.user_action import flat_lineage
from browser_core.input.frames import focus_through_frames
from browser_core.input.mouse import Mouse
from browser_core.input.spots import Spot, seen_from
from browser_core.page.page import Page

_MODES: dict[str, Mode] = {"dragstart": "read/write", "drop": "read-only"}
_EFFECTS = ("move", "link", "copy")
"""In the order in which Chromium proposes them, unless all are allowed."""


@dataclass(slots=True)
class Drag:
    source: Element | None
    """None for files, which come from outside."""
    store: DataStore
    target: Element | None = None
    operation: str = "none"
    inserts_text: bool = False

    @classmethod
    def begin(cls, page: Page, pressed: Spot) -> Drag | None:
        # 1. What is being dragged.
        source = next(filter(is_draggable, flat_lineage(pressed.element)), None)
        if source is None:
            return None
        # 2 to 8. A link or an image carries its address.
        drag = cls(source, DataStore(effect_allowed="uninitialized"))
        address = source.attributes.get("src") if source.tag == "img" else link_href(source)
        if address and (url := resolve_url(source.document, address)):
            drag.store.items = {"text/plain": url, "text/uri-list": url}
        # 9, 10. The page may refuse. If it does not, the pointer's events end.
        if not drag._fire(page, "dragstart", replace(pressed, element=source)):
            return None
        page.extra(Mouse).fire("pointercancel", pressed, cancelable=False)
        return drag

    def move(self, page: Page, spot: Spot) -> None:
        # 1 of each iteration. The source hears of the move.
        if self.source is not None:
            self._fire(page, "drag", seen_from(page, spot, self.source))
        # 2. The target changes.
        if (previous := self.target) is not spot.element:
            self.target = spot.element
            is_near = previous is not None and previous.document is spot.element.document
            self._fire(page, "dragenter", spot, relatedTarget=previous if is_near else None)
            if previous is not None:
                left, entered = seen_from(page, spot, previous), spot.element if is_near else None
                self._fire(page, "dragleave", left, relatedTarget=entered)
        # 3. It accepts by cancelling, or by being a field.
        is_accepted = not self._fire(page, "dragover", spot)
        self.inserts_text = not is_accepted and self._carries_text_for(spot.element)
        effect = self.store.drop_effect if is_accepted or self.inserts_text else "none"
        self.operation = effect if effect in self._allowed_effects() else "none"

    def end(self, page: Page, spot: Spot) -> None:
        # 4. The drop, or its failure.
        if self.target is not None and self.target.connected:
            place = seen_from(page, spot, self.target)
            if self.operation == "none":
                self._fire(page, "dragleave", place)
            elif self._fire(page, "drop", place) and self.inserts_text:
                focus_through_frames(page, editing.editing_host(self.target) or self.target)
                editing.editor_for(self.target).insert(
                    self.store.items["text/plain"], "insertFromDrop"
                )
        if self.source is not None:
            self._fire(page, "dragend", seen_from(page, spot, self.source))

    def _carries_text_for(self, element: Element) -> bool:
        return "text/plain" in self.store.items and editing.is_editable(element)

    def _allowed_effects(self) -> list[str]:
        allowed = self.store.effect_allowed.lower()
        return [each for each in _EFFECTS if each in allowed or allowed in ("all", "uninitialized")]

    def _fire(self, page: Page, event_type: str, spot: Spot, **members: object) -> bool:
        """https://html.spec.whatwg.org/multipage/dnd.html#fire-a-dnd-event"""
        store = self.store
        if event_type in ("dragenter", "dragover"):
            allowed = self._allowed_effects()
            is_free = len(allowed) == len(_EFFECTS)
            store.drop_effect = "copy" if is_free else next(iter(allowed), "none")
        else:
            store.drop_effect = self.operation if event_type in ("drop", "dragend") else "none"
        init = page.extra(Mouse).members(spot) | members
        init["cancelable"] = event_type not in ("dragleave", "dragend")
        with dispatching_with(spot.element.document, store, _MODES.get(event_type, "protected")):
            return fire_event(spot.element, event_type, "DragEvent", **init)


def drop_files(page: Page, spot: Spot, files: list[tuple[str, str, bytes]]) -> bool:
    """Whether the page took them."""
    drag = Drag(None, DataStore(effect_allowed="all", files=files))
    drag.move(page, spot)
    drag.end(page, spot)
    return drag.operation != "none"
