"""What is on a paragraph's lines."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from browser_core import work
from browser_core.css.cascade.engine import takes_decorations
from browser_core.css.styles import Style, computed_style
from browser_core.dom.nodes import Element, Node, Text
from browser_core.dom.slots import flat_parent
from browser_core.layout import bidi, fragments
from browser_core.layout.boxes import Inline, Paragraph
from browser_core.layout.coordinates import to_viewport
from browser_core.layout.flow import VERTICAL
from browser_core.layout.geometry import bounding_rect
from browser_core.layout.inline import STRIDE, Line
from browser_core.layout.line_clamp import clamped_at
from browser_core.layout.matrices import IDENTITY, inverted, mapped_bounds
from browser_core.layout.paragraphs import MARKER, as_laid_out
from browser_core.layout.shapes import moved, snap
from browser_core.layout.style import BoxStyle, digest
from browser_core.layout.tree import LayoutTree
from browser_core.paint.colors import color_of
from browser_core.paint.context import Context
from browser_core.paint.decorations import look_of, owner_of
from browser_core.paint.display_list import Color, Paint, TextRun
from browser_core.paint.markers import paint_marker
from browser_core.paint.text import (
    BULLET,
    clipped_background,
    decorators_of,
    paint_run,
    plain_color_of,
)

_SHOWN = re.compile(r"[^\t\n\r\f]+")
_ELLIPSIS = "\N{HORIZONTAL ELLIPSIS}"
_SOFT_HYPHEN = "\N{SOFT HYPHEN}"
_BOX_EDGES = "()[] "
_LONGEST_SECRET = 4096


class Piece(NamedTuple):
    """A text node, or generated text."""

    start: int
    text: str
    parent: Element | None
    inline: Inline | None


def offsets_between(paragraph: Paragraph, top: float, bottom: float) -> tuple[int, int]:
    """Where the lines that reach into these rows start and end."""
    lines, count = paragraph.lines, len(paragraph.classes)
    if paragraph.style.flow & VERTICAL or (top <= 0 and lines and lines[-1] <= bottom):
        return 0, count
    indices = range(0, len(lines), STRIDE)
    first = bisect_left(indices, top, key=lambda at: lines[at + STRIDE - 1])
    last = bisect_right(indices, bottom, key=lambda at: lines[at + STRIDE - 3])
    start, end = (int(lines[indices[i]]) if i < len(indices) else count for i in (first, last))
    return start, end


def inlines_between(paragraph: Paragraph, start: int, end: int) -> list[Inline]:
    return [
        inline
        for inline in paragraph.inlines
        if (inline.start if inline.first is paragraph else 0) < end
        and (inline.end if inline.last is paragraph else len(paragraph.classes)) > start
    ]


def pieces_between(context: Context, paragraph: Paragraph, start: int, end: int) -> list[Piece]:
    """A secret may run through several, and beyond those that are asked for."""
    offsets = paragraph.text_offsets
    first = bisect_left(offsets, start - _LONGEST_SECRET) // 2
    last = (bisect_right(offsets, end + _LONGEST_SECRET) + 1) // 2
    found: list[tuple[int, str, Element | None]] = [(*each, None) for each in paragraph.generated]
    for index, node in enumerate(paragraph.texts[first:last], first):
        begin, stop = offsets[2 * index], offsets[2 * index + 1]
        style = digest(computed_style(parent := _parent_of(node))).text
        # A short secret is known only in its own case.
        data = node.data if style.transform == "none" else context.conceal(node.data)
        text = as_laid_out(data, style, paragraph.classes[max(begin - 8, 0) : begin])
        text = text[text.startswith(" ") and len(text) > stop - begin :]
        found.append((begin, text[: stop - begin], parent))
    if paragraph.generated:
        found.sort(key=lambda each: each[0])
    work.charge(10 * len(found) + len(paragraph.inlines))
    whole, position, pieces = context.conceal("".join([each[1] for each in found])), 0, []
    starts = [inline.start if inline.first is paragraph else 0 for inline in paragraph.inlines]
    for begin, text, source in found:
        position += len(text)
        if begin < end and begin + len(text) > start:
            index = bisect_right(starts, begin)
            inline = paragraph.inlines[index - 1] if index else None
            while inline is not None and inline.last is paragraph and inline.end <= begin:
                inline = inline.parent
            pieces.append(Piece(begin, whole[position - len(text) : position], source, inline))
    return pieces


def _parent_of(node: Text) -> Element:
    parent = flat_parent(node)
    assert isinstance(parent, Element)
    return parent


_Run = tuple[Line, int, str, int | None]
"""Its line, its start and its text, and where an ellipsis cuts the line."""


class _Look(NamedTuple):
    style: Style
    decorators: list[Style]
    plain_color: Color | None
    characters: set[str]
    used: BoxStyle


class LinePainter:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._decorators: dict[Node, list[Style]] = {}
        self._characters: dict[Style, set[str]] = {}
        self._looks: dict[tuple[Style, ...], _Look] = {}

    def paint(
        self, paragraph: Paragraph, pieces: Sequence[Piece], shown: range, x: float, y: float
    ) -> None:
        if self._context.needs.is_draft:
            self.note_characters(paragraph, shown)
            return
        may_be_cut = _may_have_ellipsis(paragraph)
        for piece in pieces:
            look = self._look(paragraph, piece)
            if look.style["visibility"] != "visible":
                continue
            for line, start, text in _runs(paragraph, piece, shown):
                cut = None
                if may_be_cut:
                    cut = _before_ellipsis(paragraph, line, look.used.text.font[_ELLIPSIS])
                if cut is None or cut > start:
                    self._paint_run(paragraph, piece, look, (line, start, text, cut), x, y)

    def note_characters(self, paragraph: Paragraph, shown: range) -> None:
        """Roughly, so that most fonts can be fetched along with a draft's images."""
        offsets = paragraph.text_offsets
        first = bisect_right(offsets, shown.start) // 2
        last = (bisect_left(offsets, shown.stop) + 1) // 2
        work.charge(4 * (last - first))
        for index, node in enumerate(paragraph.texts[first:last], first):
            if (style := computed_style(_parent_of(node)))["visibility"] == "visible":
                begin = offsets[2 * index]
                text = node.data[max(shown.start - begin, 0) : shown.stop - begin]
                self._characters_in(style).update(text)

    def _characters_in(self, style: Style) -> set[str]:
        if style not in self._characters:
            self._characters[style] = self._context.characters_in(style)
        return self._characters[style]

    def _paint_run(
        self, paragraph: Paragraph, piece: Piece, look: _Look, shown: _Run, x: float, y: float
    ) -> None:
        context, flow, (line, start, text, cut) = self._context, paragraph.style.flow, shown
        is_rtl = _is_rtl_at(paragraph, start)
        font = look.used.text.font
        end = start + len(text) if cut is None else min(start + len(text), cut)
        bounds = fragments.bounds_on(paragraph, line, start, end, look.used, piece.inline)
        left, top, right, bottom = moved(bounds, x, y)
        if piece.parent is None and text == MARKER:
            if item := owner_of(piece.inline or paragraph):
                edge = left if is_rtl else right
                paint_marker(context, item, edge, top + font.ascent, is_rtl=is_rtl)
            return
        width = right - left
        if look.style["-webkit-text-security"] != "none":
            text = BULLET * len(text)
        if end == cut:
            text, width = text[: end - start] + _ELLIPSIS, width + font[_ELLIPSIS]
        elif text.endswith(_SOFT_HYPHEN) and end == line.visible_end:
            text, width = text[:-1] + "-", width + font["-"]
        baseline = snap(top + font.ascent)
        run = TextRun(
            text, left, baseline, font.choice, width, is_rtl, line.stretch, has_one_direction=True
        )
        if look.plain_color is not None and not flow & VERTICAL:
            look.characters.update(text)
            if not text.isspace():
                context.out.text(run, look.plain_color)
            return
        under = _background_in_text(paragraph, piece, look.style, x, y)
        if not flow & VERTICAL:
            paint_run(context, look.style, run, look.decorators, under)
            return
        with context.out.group():
            context.out.transform((0.0, 1.0, -1.0, 0.0, right, top))
            turned = replace(run, x=0.0, y=font.ascent, width=bottom - top)
            paint_run(context, look.style, turned, look.decorators, under)

    def _look(self, paragraph: Paragraph, piece: Piece) -> _Look:
        style, decorators = self._styles(paragraph, piece)
        if (look := self._looks.get(key := (style, *decorators))) is None:
            color, characters = plain_color_of(style, decorators), self._characters_in(style)
            look = self._looks[key] = _Look(style, decorators, color, characters, digest(style))
        return look

    def _styles(self, paragraph: Paragraph, piece: Piece) -> tuple[Style, list[Style]]:
        if piece.parent is not None:
            return computed_style(piece.parent), decorators_of(piece.parent, self._decorators)
        holder = piece.inline or paragraph.parent or paragraph
        style = look_of(holder)
        outer = (
            decorators_of(owner_of(holder), self._decorators) if takes_decorations(style) else []
        )
        return style, outer if style["text-decoration-line"] == "none" else [*outer, style]


def _runs(paragraph: Paragraph, piece: Piece, shown: range) -> Iterator[tuple[Line, int, str]]:
    start, end = max(piece.start, shown.start), min(piece.start + len(piece.text), shown.stop)
    for line in fragments.lines_between(paragraph, start, end):
        first, last = max(int(line.start), start), min(int(line.visible_end), end)
        for found in _SHOWN.finditer(piece.text, first - piece.start, max(last - piece.start, 0)):
            begin = piece.start + found.start()
            if paragraph.levels is None:
                yield line, begin, found[0]
                continue
            for run in bidi.runs_between(paragraph.levels, begin, begin + len(found[0])):
                yield line, run.start, found[0][run.start - begin : run.end - begin]


def _is_rtl_at(paragraph: Paragraph, offset: int) -> bool:
    levels = paragraph.levels
    return paragraph.style.is_rtl if levels is None else levels[offset] % 2 == 1


def _background_in_text(
    paragraph: Paragraph, piece: Piece, style: Style, x: float, y: float
) -> Paint | None:
    """https://drafts.csswg.org/css-backgrounds-4/#valdef-background-clip-text"""
    if color_of(style, "-webkit-text-fill-color") >> 24 == 0xFF:
        return None
    holder = owner_of(piece.inline or paragraph)
    while holder is not None and "text" not in style["background-clip"]:
        if "text" in (style := computed_style(holder))["background-clip"]:
            break
        work.charge(2)
        holder = parent if isinstance(parent := flat_parent(holder), Element) else None
    if holder is None:
        return None
    back = inverted(to_viewport(holder.document.extra(LayoutTree), paragraph)) or IDENTITY
    return clipped_background(style, moved(mapped_bounds(back, bounding_rect(holder).bounds), x, y))


def _may_have_ellipsis(paragraph: Paragraph) -> bool:
    parent = paragraph.parent
    if parent is None or paragraph.style.flow & VERTICAL:
        return False
    return parent.style.clips_x or clamped_at(paragraph) is not None


def _before_ellipsis(paragraph: Paragraph, line: Line, ellipsis: float) -> int | None:
    """https://drafts.csswg.org/css-overflow/#text-overflow, and #block-ellipsis"""
    parent, advances = paragraph.parent, paragraph.advances
    start, end = int(line.start), int(line.visible_end)
    assert parent is not None
    room, is_clamped = advances[start] + paragraph.width - line.x, clamped_at(paragraph) == start
    is_cut = parent.style.clips_x and advances[end] > room + 0.5
    if not (is_clamped or (is_cut and parent.style.source["text-overflow"] == "ellipsis")):
        return None
    cut = bisect_right(advances, room - ellipsis, start, end + 1) - 1
    cut = start + max(len(paragraph.classes[start:cut].rstrip(_BOX_EDGES)), 1)
    return cut if _is_rtl_at(paragraph, cut - 1) == paragraph.style.is_rtl else None
