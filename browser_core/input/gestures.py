"""What holding the left button does when no listener cancels it, but for drag and drop."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Protocol

from browser_core.css.cssom.declaration_blocks import set_value
from browser_core.css.styles import computed_style
from browser_core.dom import selection
from browser_core.dom.events import fire_event
from browser_core.dom.mutation import set_attribute
from browser_core.dom.nodes import Element, Text
from browser_core.dom.ranges import Point, node_length
from browser_core.dom.strings import utf16_length, utf16_slice
from browser_core.html import editing, forms
from browser_core.html.forms.numbers import StepRange, to_number, to_text
from browser_core.html.user_action import flat_lineage
from browser_core.input import option_lists
from browser_core.input.field_carets import position_in
from browser_core.input.spots import Spot
from browser_core.layout.geometry import Rect, bounding_rect, content_size
from browser_core.layout.text_rects import caret_in

_THUMB_PX = 16
_CORNER_PX = 15
_SMALLEST_PX = 15
_WORD = re.compile(r"\w+(?:(?:['\N{RIGHT SINGLE QUOTATION MARK}]|(?<=\d)[.,](?=\d))\w+)*")
_CONTROLS = ("button", "input", "select", "summary", "textarea")


class Gesture(Protocol):
    """Checkpoints store it, so it is plain data."""

    def move(self, spot: Spot) -> None: ...
    def end(self) -> None: ...


def begin_gesture(
    spot: Spot, count: int, modifiers: tuple[str, ...], *, is_exact: bool
) -> Gesture | None:
    """A press on a field, rather than at an exact point of it, leaves the caret at the end."""
    element, extends = spot.element, "Shift" in modifiers
    if (select := option_lists.list_box_of(element)) is not None:
        toggles = "Control" in modifiers or "Meta" in modifiers
        return None if forms.is_disabled(element) else _Picking(select, element, extends, toggles)
    if forms.input_type(element) == "range" and not forms.is_disabled(element):
        (sliding := _Sliding(element)).move(spot)
        return sliding
    if resizing_axes(element) != (False, False):
        _, _, right, bottom = (box := bounding_rect(element)).bounds
        if right - spot.x < _CORNER_PX and bottom - spot.y < _CORNER_PX:
            is_outer = computed_style(element)["box-sizing"] == "border-box"
            return _Resizing(spot, (box.width, box.height) if is_outer else content_size(element))
    if forms.is_text_control(element) and (is_exact or count > 1):
        return _begin_selecting_in_field(spot, count, extends=extends)
    if _is_selectable(element):
        return _begin_selecting(spot, count, extends=extends)
    return None


def thumb_of(control: Element) -> Spot:
    """The middle of a range input's."""
    allowed, box = StepRange(control), bounding_rect(control)
    assert allowed.minimum is not None and allowed.maximum is not None
    value = to_number("range", forms.value(control)) or 0
    share = (value - allowed.minimum) / (allowed.maximum - allowed.minimum or 1)
    (x, y), (end_x, end_y) = _track(control, box)
    return Spot(control, x + (end_x - x) * float(share), y + (end_y - y) * float(share))


def resizing_axes(element: Element) -> tuple[bool, bool]:
    style = computed_style(element)
    scrolls = element.tag == "textarea" or style["overflow-x"] not in ("visible", "clip")
    way = style["resize"] if scrolls else "none"
    return way in ("both", "horizontal", "inline"), way in ("both", "vertical", "block")


def _track(control: Element, box: Rect) -> tuple[tuple[float, float], tuple[float, float]]:
    """Where its thumb's middle is at the minimum, and at the maximum."""
    style, inset = computed_style(control), _THUMB_PX / 2
    left, top, right, bottom = box.bounds
    if style["writing-mode"] == "horizontal-tb":
        ends = (left + inset, top + box.height / 2), (right - inset, top + box.height / 2)
    else:
        ends = (left + box.width / 2, top + inset), (left + box.width / 2, bottom - inset)
    return (ends[1], ends[0]) if style["direction"] == "rtl" else ends


@dataclass(slots=True)
class _Sliding:
    control: Element

    def move(self, spot: Spot) -> None:
        control, allowed = self.control, StepRange(self.control)
        assert allowed.minimum is not None and allowed.maximum is not None
        (x, y), (end_x, end_y) = _track(control, bounding_rect(control))
        share = (spot.x - x) / (end_x - x) if end_x != x else (spot.y - y) / (end_y - y or 1)
        number = allowed.minimum + Fraction(share) * (allowed.maximum - allowed.minimum)
        if (text := to_text("range", allowed.nearest_allowed(number))) != forms.value(control):
            forms.set_user_value(control, text)
            fire_event(control, "input", bubbles=True, composed=True)

    def end(self) -> None:
        forms.commit_edit(self.control)


@dataclass(slots=True)
class _Resizing:
    start: Spot
    size: tuple[float, float]

    def move(self, spot: Spot) -> None:
        element = self.start.element
        moves = spot.x - self.start.x, spot.y - self.start.y
        sides = zip(("width", "height"), resizing_axes(element), self.size, moves, strict=True)
        for name, is_free, old, moved in sides:
            style, pixels = element.attributes.get("style", ""), max(_SMALLEST_PX, old + moved)
            changed = set_value(style, name, f"{round(pixels)}px", False, "style")
            if is_free and moved and changed is not None:
                set_attribute(element, "style", changed)

    def end(self) -> None:
        pass


@dataclass(slots=True)
class _Picking:
    select: Element
    option: Element
    extends: bool
    toggles: bool

    def move(self, spot: Spot) -> None:
        pass

    def end(self) -> None:
        option_lists.pick(self.select, self.option, extends=self.extends, toggles=self.toggles)


@dataclass(slots=True)
class _SelectingInField:
    field: Element
    anchor: int

    def move(self, spot: Spot) -> None:
        if forms.is_text_control(self.field):
            editing.editor_for(self.field).select(self.anchor, position_in(self.field, spot))

    def end(self) -> None:
        pass


@dataclass(slots=True)
class _Selecting:
    start: Spot
    anchor: Point | None = None
    """Found only once the pointer moves, since most presses are clicks."""

    def move(self, spot: Spot) -> None:
        start = self.start
        if spot.element.document is not start.element.document or not start.element.connected:
            return
        if self.anchor is None and _may_select(start.element):
            self.anchor = caret_in(start.element, start.x, start.y)
        if self.anchor is not None and self.anchor[1] <= node_length(self.anchor[0]):
            focus = caret_in(spot.element, spot.x, spot.y)
            selection.select(start.element.document, self.anchor, focus)

    def end(self) -> None:
        pass


def _is_selectable(element: Element) -> bool:
    return not any(
        each.tag in _CONTROLS or computed_style(each)["user-select"] == "none"
        for each in flat_lineage(element)
    )


def _may_select(element: Element) -> bool:
    return fire_event(element, "selectstart", bubbles=True, cancelable=True)


def _begin_selecting(spot: Spot, count: int, *, extends: bool) -> Gesture | None:
    element, document = spot.element, spot.element.document
    old = selection.anchor_and_focus(document)
    if extends and old is not None:
        (selecting := _Selecting(spot, old[0])).move(spot)
        return selecting
    wholes = [e for e in flat_lineage(element) if computed_style(e)["user-select"] == "all"]
    if wholes and _may_select(element):
        selection.select(document, (wholes[-1], 0), (wholes[-1], node_length(wholes[-1])))
        return None
    if count == 1:
        if old is not None and old[0] != old[1] and not editing.is_editable(element):
            selection.clear(document)
        return _Selecting(spot)
    node, offset = caret_in(element, spot.x, spot.y)
    if isinstance(node, Text) and _may_select(element):
        if count == 2:
            at = len(utf16_slice(node.data, 0, offset))
            start, end = (utf16_length(node.data[:each]) for each in _word_around(node.data, at))
            selection.select(document, (node, start), (node, end))
        else:
            lineage = flat_lineage(element)
            blocks = (each for each in lineage if computed_style(each)["display"] != "inline")
            block = next(blocks, element)
            selection.select(document, (block, 0), (block, node_length(block)))
    return None


def _begin_selecting_in_field(spot: Spot, count: int, *, extends: bool) -> Gesture | None:
    editor, at = editing.editor_for(spot.element), position_in(spot.element, spot)
    text = editor.text()
    if count == 1:
        anchor = editor.selection()[0] if extends else at
        editor.select(anchor, at)
        return _SelectingInField(spot.element, anchor)
    if count == 2 and forms.input_type(spot.element) != "password":
        editor.select(*_word_around(text, at))
    else:
        editor.select(text.rfind("\n", 0, at) + 1, text.find("\n", at) + 1 or len(text))
    return None


def _word_around(text: str, position: int) -> tuple[int, int]:
    spans = (word.span() for word in _WORD.finditer(text))
    return next((span for span in spans if span[0] <= position <= span[1]), (position, position))
