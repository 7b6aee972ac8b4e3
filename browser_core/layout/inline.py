"""Inline layout: a paragraph's lines. https://drafts.csswg.org/css-inline/#line-boxes"""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from math import ceil, inf
from typing import NamedTuple

from browser_core import work
from browser_core.css.values.computed import Percentage
from browser_core.layout import bidi, line_breaking
from browser_core.layout.boxes import (
    Box,
    Extent,
    Frame,
    Inline,
    Mode,
    Paragraph,
    Result,
    Space,
    StaticPosition,
    Widths,
)
from browser_core.layout.floats import EPSILON, Floats
from browser_core.layout.flow import BLOCK_REVERSED, INLINE_REVERSED, VERTICAL
from browser_core.layout.sizing import Item, item_for, relative_offset
from browser_core.layout.style import AUTO_SIDES, BoxStyle, TextStyle, resolve

_ALIGNMENTS = {"center": 0.5, "end": 1.0, "right": 1.0}
_WORK_PER_LINE = 6


class Line(NamedTuple):
    """A view of `Paragraph.lines`."""

    start: float
    visible_end: float
    x: float
    stretch: float
    """What justification adds to each space."""
    top: float
    baseline: float
    bottom: float


STRIDE = len(Line._fields)
"""Of `Paragraph.lines`."""


class _Atomic(NamedTuple):
    item: Item
    result: Result
    extent: Extent


def baseline_shift(style: BoxStyle, above: float, below: float, parent: TextStyle) -> float:
    """How far `vertical-align` lowers a box that reaches `above` and `below` its baseline."""
    align = style.vertical_align
    if isinstance(align, (float, Percentage)):
        return -resolve(align, style.text.above + style.text.below)
    font = parent.font
    match align:
        case "middle":
            return (above - below - font.face.x_height * font.scale) / 2
        case "sub":
            return parent.size / 5 + 1
        case "super":
            return -(parent.size / 3 + 1)
        case "text-top":
            return above - font.ascent
        case "text-bottom":
            return font.descent - below
    return 0.0


def inline_offset(inline: Inline | None, flow: int, space: Space) -> tuple[float, float]:
    """How far relative positioning moves what is in `inline`."""
    x = y = 0.0
    while inline is not None:
        if inline.style.inset is not AUTO_SIDES and inline.style.position == "relative":
            across, down = relative_offset(inline.style.seen_from(flow).inset, space[0], space[4])
            x, y = x + across, y + down
        inline = inline.parent
    return x, y


def spans_on(paragraph: Paragraph, line: Line, start: int, end: int) -> list[tuple[float, float]]:
    """Where that content lies along the line. Text of both directions may split it."""
    first, last, x = int(line.start), int(line.visible_end), line.x
    start = last if start > last else first if start < first else start
    end = last if end > last else start if end < start else end
    if paragraph.levels is None:
        left = x + _width(paragraph, line, first, start)
        return [(left, left + _width(paragraph, line, start, end))]
    base = paragraph.style.is_rtl
    spans: list[tuple[float, float]] = []
    for run in bidi.in_line_order(bidi.runs_between(paragraph.levels, first, last), base):
        low, high = max(start, run.start), min(end, run.end)
        if low < high or (start == end and run.start <= start < run.end + (start == last)):
            skipped = (run.start, low) if run.level % 2 == base else (high, run.end)
            left = x + _width(paragraph, line, *skipped)
            right = left + _width(paragraph, line, low, high)
            is_adjacent = bool(spans) and abs(spans[-1][1] - left) < EPSILON
            spans.append((spans.pop()[0] if is_adjacent else left, right))
        x += _width(paragraph, line, run.start, run.end)
    return spans or [(x, x)]


def _width(paragraph: Paragraph, line: Line, start: int, end: int) -> float:
    width = paragraph.advances[end] - paragraph.advances[start]
    if line.stretch:
        width += line.stretch * paragraph.classes.count(" ", start, end)
    return width


def _line_edge(style: BoxStyle) -> str:
    align = style.vertical_align
    return align if isinstance(align, str) and align in ("top", "bottom") else ""


def _inline_extents(paragraph: Paragraph) -> list[Extent]:
    """Of the inline boxes that can make a line taller than the strut."""
    if paragraph.runs is not None:
        return list(paragraph.runs)
    extents = []
    strut_above, strut_below = paragraph.strut
    for inline in paragraph.inlines:
        text, parent = inline.style.text, inline.parent
        if parent is not None and parent.shift == inline.shift:
            around = parent.style.text
            if text.above <= around.above and text.below <= around.below:
                continue
        above, below = text.above - inline.shift, text.below + inline.shift
        if above > strut_above or below > strut_below:
            start = inline.start if inline.first is paragraph else 0
            end = inline.end if inline.last is paragraph else len(paragraph.classes)
            extents.append(Extent(start, end, above, below, _line_edge(inline.style)))
    return extents


def _own_baseline(item: Item, result: Result) -> float | None:
    style, element = item.style, item.box.element
    if item.natural or style.display != "inline-block":
        return result.baseline
    if element is not None and element.tag == "button":
        if result.last_baseline is None:
            return result.height - style.edges_within(item.basis_width)[3]
    elif style.scrolls:
        return None
    return result.last_baseline


def _measure_atomic(paragraph: Paragraph, child: Box, offset: int, frame: Frame) -> _Atomic:
    item = item_for(child, paragraph.style.flow, frame.width, frame.percent_height)
    result = item.measure(item.fit_width(frame.width))
    height = item.top + result.height + item.bottom
    baseline = _own_baseline(item, result)
    is_central = paragraph.style.has_central_baseline
    above = (height / 2 if is_central else height) if baseline is None else item.top + baseline
    parent = (child.inline or paragraph).style.text
    shift = baseline_shift(item.style, above, height - above, parent)
    if child.inline is not None:
        shift += child.inline.shift
    if is_central:
        shift += parent.font.central_drop
    above -= shift
    extent = Extent(offset, offset + 1, above, height - above, _line_edge(item.style))
    return _Atomic(item, result, extent)


def _with_room_for(advances: array[float], widths: dict[int, float]) -> array[float]:
    """`widths` are by offset, in order."""
    widened: array[float] = array("d")
    start, extra = 0, 0.0
    for offset, width in (*widths.items(), (len(advances), 0.0)):
        widened.extend(map(extra.__add__, advances[start : offset + 1]))
        start, extra = offset + 1, extra + width
    return widened


def _alignment(style: BoxStyle) -> float:
    keyword: str = style.source["text-align"].removeprefix("-webkit-").removeprefix("-internal-")
    share = _ALIGNMENTS.get(keyword, 0.0)
    return 1 - share if style.flow & INLINE_REVERSED and keyword in ("left", "right") else share


def _indent(paragraph: Paragraph, width: float | None) -> float:
    return resolve(paragraph.style.source["text-indent"], width) if paragraph.indents else 0.0


class _LineStacker:
    __slots__ = (
        "atomics",
        "extents",
        "floats",
        "frame",
        "narrowest",
        "next_extent",
        "open_extents",
        "paragraph",
        "snug",
        "spills",
        "waiting_floats",
        "y",
    )

    def __init__(self, paragraph: Paragraph, frame: Frame) -> None:
        self.paragraph = paragraph
        self.frame = frame
        self.y = 0.0
        self.spills = False
        self.narrowest = self.snug = 0.0
        self.floats = Floats(frame.space[6], 0.0, frame.width) if frame.space[6] else None
        self.waiting_floats: list[tuple[int, Item]] = []  # The next is last.
        self.atomics: dict[int, _Atomic] = {}
        self.extents = _inline_extents(paragraph)
        self.next_extent = 0
        self.open_extents: list[Extent] = []

    def measure_children(self) -> None:
        paragraph, frame = self.paragraph, self.frame
        widths = {}
        for child, offset in zip(paragraph.children, paragraph.offsets, strict=True):
            if child.style.floated:
                item = item_for(child, paragraph.style.flow, frame.width, frame.percent_height)
                self.waiting_floats.append((offset, item))
            elif not child.style.out_of_flow:
                atomic = self.atomics[offset] = _measure_atomic(paragraph, child, offset, frame)
                widths[offset] = atomic.item.left + atomic.result.width + atomic.item.right
                self.extents.append(atomic.extent)
        self.extents.sort()
        self.waiting_floats.reverse()
        if self.waiting_floats and self.floats is None:
            self.floats = Floats((), 0.0, frame.width)
        paragraph.advances = _with_room_for(paragraph.bare_advances, widths)

    def break_around_floats(
        self, floats: Floats, start: int, limit: int, indent: float
    ) -> tuple[int, float, float]:
        """Gives the line's end and its edges, having moved down to where it fits."""
        classes, advances = self.paragraph.classes, self.paragraph.advances
        floats.forget_above(self.y)
        while True:
            left, right, widens = floats.band(self.y, sum(self.paragraph.strut))
            room = right - left - indent
            end = line_breaking.line_end(classes, advances, start, limit, room)
            if self._place_float_on_line(floats, start, end, room):
                continue
            used = advances[line_breaking.visible_end(classes, start, end, True)] - advances[start]
            if used <= max(room, 0.0) + EPSILON or widens == inf:
                return end, left, right
            self.y = widens

    def _place_float_on_line(self, floats: Floats, start: int, end: int, room: float) -> bool:
        if not self.waiting_floats or self.waiting_floats[-1][0] >= end:
            return False
        offset, item = self.waiting_floats[-1]
        classes, advances = self.paragraph.classes, self.paragraph.advances
        used = advances[line_breaking.visible_end(classes, start, offset, True)] - advances[start]
        width = item.left + item.fit_width(self.frame.width) + item.right
        if used > 0 and used + width > room + EPSILON:
            return False
        floats.place(self.waiting_floats.pop()[1], self.y)
        return True

    def after_line(self, floats: Floats, end: int) -> None:
        while self.waiting_floats and self.waiting_floats[-1][0] < end:
            floats.place(self.waiting_floats.pop()[1], self.y)
        for inline in self.paragraph.inlines if floats.active else ():
            element = inline.element
            if inline.style.clear and inline.end == end and element and element.tag == "br":
                self.y = max(self.y, floats.clearance(inline.style.clear))

    def extent_of_line(self, start: int, end: int) -> tuple[float, float]:
        extents = self.open_extents = [each for each in self.open_extents if each.end > start]
        while self.next_extent < len(self.extents) and self.extents[self.next_extent].start < end:
            extents.append(self.extents[self.next_extent])
            self.next_extent += 1
        above, below = self.paragraph.strut
        for extent in extents:
            if not extent.edge:
                above, below = max(above, extent.above), max(below, extent.below)
        for extent in extents:
            if extent.edge == "top":
                below = max(below, extent.above + extent.below - above)
            elif extent.edge:
                above = max(above, extent.above + extent.below - below)
        return above, below


def arrange(paragraph: Box, frame: Frame) -> Result:
    assert isinstance(paragraph, Paragraph)
    stacker = _LineStacker(paragraph, frame)
    if paragraph.children:
        stacker.measure_children()
    lines = paragraph.lines = _stack_lines(stacker)
    if paragraph.children:
        _place_children(paragraph, stacker)
    result = frame.result(frame.height_for(stacker.y))
    if not (stacker.y or line_breaking.has_content(paragraph.classes, 0, len(paragraph.classes))):
        result.collapses_through = True
    elif paragraph.style.flow & VERTICAL:
        result.baseline = _vertical_baseline(paragraph.style, lines[:STRIDE])
        result.last_baseline = _vertical_baseline(paragraph.style, lines)
    else:
        result.baseline, result.last_baseline = lines[STRIDE - 2], lines[-2]
    if stacker.floats is not None:
        result.floats = stacker.floats.added
    elif not paragraph.children:
        result.spills = stacker.spills or result.height < stacker.y
        result.narrowest, result.snug = stacker.narrowest, stacker.snug
        if stacker.narrowest < inf and line_breaking.is_rigid(paragraph.classes):
            result.narrowest = 0.0
    return result


def _vertical_baseline(style: BoxStyle, lines: Sequence[float]) -> float:
    """That of the last of `lines`."""
    top, baseline, bottom = lines[-3:]
    if style.has_central_baseline:
        baseline += style.text.font.central_drop
    return baseline if style.flow & BLOCK_REVERSED else top + bottom - baseline


def _stack_lines(stacker: _LineStacker) -> array[float]:
    paragraph, floats, width = stacker.paragraph, stacker.floats, stacker.frame.width
    classes, advances = paragraph.classes, paragraph.advances
    share, indent = _alignment(paragraph.style), _indent(paragraph, width)
    justifies = paragraph.style.source["text-align"] == "justify"
    lines: array[float] = array("d")
    start = limit = 0
    stacker.spills = indent < 0
    if isinstance(paragraph.style.source["text-indent"], Percentage):
        stacker.narrowest = inf
    while start < len(classes):
        work.charge(_WORK_PER_LINE)
        if start >= limit:
            limit = line_breaking.forced_end(classes, start)
        if floats is None:
            end = line_breaking.line_end(classes, advances, start, limit, width - indent)
            left, right = 0.0, width
        else:
            end, left, right = stacker.break_around_floats(floats, start, limit, indent)
        visible = line_breaking.visible_end(classes, start, end, end < limit)
        used = indent + advances[visible] - advances[start]
        free = right - left - used
        if used > stacker.snug:
            stacker.snug = used
        if end < limit or advances[visible] > advances[end]:
            stacker.narrowest = inf
        elif (needed := indent + advances[end] - advances[start]) > stacker.narrowest:
            stacker.narrowest = needed
        if free < 0:
            free = 0.0
        spaces = classes.count(" ", start, visible) if justifies and end < limit else 0
        x, stretch = left + indent + free * share, free / spaces if spaces else 0.0
        top = stacker.y
        above, below = stacker.extent_of_line(start, end) if stacker.extents else paragraph.strut
        if not line_breaking.has_content(classes, start, end):
            above = below = 0.0
        stacker.y = top + above + below
        lines.extend((start, visible, x, stretch, top, top + above, stacker.y))
        if floats is not None:
            stacker.after_line(floats, end)
        start, indent = end, 0.0
    return lines


def _lines(lines: Sequence[float]) -> list[Line]:
    return list(map(Line._make, zip(*[iter(lines)] * STRIDE, strict=True)))


def _place_children(paragraph: Paragraph, stacker: _LineStacker) -> None:
    lines, index = _lines(paragraph.lines), 0
    for child, offset in zip(paragraph.children, paragraph.offsets, strict=True):
        while index + 1 < len(lines) and lines[index + 1].start <= offset:
            index += 1
        line = lines[index]
        across, down = inline_offset(child.inline, paragraph.style.flow, stacker.frame.space)
        x = spans_on(paragraph, line, offset, offset + 1)[0][0] + across
        if offset in stacker.atomics:
            item, result, extent = stacker.atomics[offset]
            top = line.baseline - extent.above
            if extent.edge:
                top = (
                    line.top if extent.edge == "top" else line.bottom - extent.above - extent.below
                )
            item.place(result, x + item.left, top + item.top + down)
        elif child.style.out_of_flow:
            if child.style.follows_text:
                child.static = StaticPosition((x, line.top + down, 0.0, 0.0))
            else:
                follows = line_breaking.has_content(paragraph.classes, int(line.start), offset)
                top = line.bottom if follows else line.top
                child.static = StaticPosition((across, top + down, stacker.frame.width, 0.0))


def content_widths(paragraph: Box, height: float | None) -> Widths:
    assert isinstance(paragraph, Paragraph)
    classes, advances, indent = paragraph.classes, paragraph.bare_advances, _indent(paragraph, None)
    work.charge(len(classes) // 8)
    if not paragraph.children:
        return _snapped(*line_breaking.content_widths(classes, advances, indent))
    narrow, wide = {}, {}
    widest_float = all_floats = 0.0
    for child, offset in zip(paragraph.children, paragraph.offsets, strict=True):
        if not child.style.out_of_flow:
            low, high = item_for(child, paragraph.style.flow, None, height).contributions()
            if child.style.floated:
                widest_float, all_floats = max(widest_float, low), all_floats + high
            else:
                narrow[offset], wide[offset] = low, high
    low, high = line_breaking.content_widths(classes, _with_room_for(advances, narrow), indent)
    if wide != narrow:
        high = line_breaking.content_widths(classes, _with_room_for(advances, wide), indent)[1]
    return _snapped(max(low, widest_float), high + all_floats)


def _snapped(low: float, high: float) -> Widths:
    return ceil(low * 64 - EPSILON) / 64, ceil(high * 64 - EPSILON) / 64


INLINE = Mode(arrange, content_widths)
