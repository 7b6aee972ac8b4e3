"""https://svgwg.org/svg2-draft/text.html#TextLayoutAlgorithm, by spans."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from browser_core import work
from browser_core.css.styles import computed_style
from browser_core.dom.attributes import svg_href
from browser_core.dom.namespaces import XML
from browser_core.dom.nodes import Element, Text
from browser_core.dom.traversal import children
from browser_core.layout import svg
from browser_core.layout.matrices import IDENTITY, Matrix
from browser_core.layout.paragraphs import transformed
from browser_core.layout.style import digest
from browser_core.layout.svg_paths import Outline, walk
from browser_core.layout.svg_viewports import Viewport
from browser_core.paint.context import Context
from browser_core.paint.display_list import TextRun
from browser_core.paint.svg.gradients import referent
from browser_core.paint.svg.looks import Look, Place
from browser_core.paint.text import font_of

_MAX_DEPTH = 16
_SPANS = ("a", "textPath", "tspan")
_POSITIONS = ("x", "y", "dx", "dy")
_ANCHORS = {"middle": 0.5, "end": 1.0}
_BASELINE_DROPS = {
    "central": 0.35,
    "middle": 0.26,
    "mathematical": 0.45,
    "hanging": 0.72,
    **dict.fromkeys(("before-edge", "text-before-edge"), 0.9),
    **dict.fromkeys(("after-edge", "text-after-edge", "ideographic"), -0.21),
}
_SHIFTS = {"super": 0.55, "sub": -0.55, "baseline": 0.0}
_BLANKS = str.maketrans("\t\n\r", "   ")


class Span(NamedTuple):
    element: Element
    look: Look
    run: TextRun
    matrix: Matrix = IDENTITY


@dataclass
class _Piece:
    """A text node."""

    element: Element
    look: Look
    text: str
    drop: float
    path: Element | None


def spans_of(context: Context, element: Element, look: Look, place: Place) -> Iterator[Span]:
    layout = _Layout(context, place)
    layout.collect(element, look, 0.0, None, 0)
    for path, chunk in layout.chunks():
        first, last = chunk[0].run, chunk[-1].run
        width = last.x + (last.width or 0.0) - first.x
        if len(chunk) == 1 and (length := place.viewport.length(chunk[0].element, "textLength")):
            chunk[0], width = chunk[0]._replace(run=replace(first, width=length)), length
        share = _ANCHORS.get(chunk[0].look.value("text-anchor"), 0.0)
        shift = width * (1 - share if first.is_rtl else share)
        for span in chunk:
            anchored = span._replace(run=replace(span.run, x=span.run.x - shift))
            yield from [anchored] if path is None else _along(path, anchored)


class _Layout:
    def __init__(self, context: Context, place: Place) -> None:
        self._context = context
        self._place = place
        self._pieces: list[_Piece] = []
        self._count = 0
        self._positions: dict[int, dict[str, float]] = {}
        """By the index of the character that they place."""

    def collect(
        self, element: Element, look: Look, drop: float, path: Element | None, depth: int
    ) -> None:
        style, viewport = look.style, self._place.viewport
        if style["display"] == "none" or depth > _MAX_DEPTH:
            return
        if element.local_name == "textPath":
            path = element
            self._positions.setdefault(self._count, {}).update(x=0.0, y=0.0)
        for name in _POSITIONS:
            values = element.attributes.get(name, "").replace(",", " ").split()
            for index, value in enumerate(values, self._count):
                work.charge(10)
                self._positions.setdefault(index, {})[name] = viewport.measure(style, value, name)
        if depth:
            shift, size = style["baseline-shift"], style["font-size"]
            drop -= _SHIFTS[shift] * size if shift in _SHIFTS else _length(look, shift, size)
        for child in children(element):
            if isinstance(child, Text):
                self._add(_Piece(element, look, child.data, drop, path))
            elif isinstance(child, Element) and child.local_name in _SPANS:
                inner = Look(computed_style(child), look if self._place.outer else None)
                self.collect(child, inner, drop, path, depth + 1)

    def _add(self, piece: _Piece) -> None:
        style = piece.look.style
        text = transformed(self._context.conceal(piece.text), digest(style).text).translate(_BLANKS)
        if not _keeps_spaces(piece):
            text = " ".join(filter(None, f"|{text}|".split(" ")))[1:-1]
            if not self._pieces or self._pieces[-1].text.endswith(" "):
                text = text.lstrip(" ")
        if text:
            baseline = style["alignment-baseline"]
            baseline = piece.look.value("dominant-baseline") if baseline == "auto" else baseline
            piece.drop += _BASELINE_DROPS.get(baseline, 0.0) * style["font-size"]
            piece.text = text
            self._pieces.append(piece)
            self._count += len(text)

    def chunks(self) -> list[tuple[Element | None, list[Span]]]:
        """Each starts where a character is given a place of its own."""
        whole = self._context.conceal("".join(each.text for each in self._pieces)).rstrip(" ")
        cuts = sorted(self._positions, reverse=True)
        found: list[tuple[Element | None, list[Span]]] = []
        x = y = 0.0
        start = end = 0
        for piece in self._pieces:
            end, style = min(end + len(piece.text), len(whole)), piece.look.style
            font, is_rtl = font_of(style), style["direction"] == "rtl"
            while start < end:
                while cuts and cuts[-1] <= start:
                    cuts.pop()
                text, given = whole[start : min([end, *cuts[-1:]])], self._positions.get(start, {})
                x = given.get("x", x) + given.get("dx", 0.0)
                y = given.get("y", y) + given.get("dy", 0.0)
                if not found or "x" in given or found[-1][0] is not piece.path:
                    found.append((piece.path, []))
                self._context.characters_in(style).update(text)
                width = font.measure(text)
                run = TextRun(text, x, y + piece.drop, font.choice, width, is_rtl)
                found[-1][1].append(Span(piece.element, piece.look, run))
                x, start = x + width, start + len(text)
        return found


def _length(look: Look, text: str, basis: float) -> float:
    return Viewport(basis, basis).measure(look.style, text, "x")


def _keeps_spaces(piece: _Piece) -> bool:
    if piece.look.style["white-space-collapse"] != "collapse":
        return True
    holders = (each for each in (piece.element, piece.element.parent) if isinstance(each, Element))
    return any(each.attributes.get(f"xml:space {XML}") == "preserve" for each in holders)


def _along(text_path: Element, span: Span) -> Iterator[Span]:
    """https://svgwg.org/svg2-draft/text.html#TextpathLayoutRules"""
    path = referent(text_path, svg_href(text_path) or "")
    outline: Outline = svg.outline(path) if path is not None else []
    length, font = walk(outline)[1], font_of(span.look.style)
    offset = text_path.attributes.get("startOffset", "")
    x = span.run.x + _length(span.look, offset, length)
    for character in span.run.text:
        width = font.measure(character)
        if 0 <= x + width / 2 <= length:
            work.charge(3 * sum(map(len, outline)))
            (x1, y1), (x2, y2) = walk(outline, x)[0], walk(outline, x + width)[0]
            angle = math.atan2(y2 - y1, x2 - x1)
            cos, sin = math.cos(angle), math.sin(angle)
            run = replace(span.run, text=character, x=0.0, width=width)
            yield span._replace(run=run, matrix=(cos, sin, -sin, cos, x1, y1))
        x += width
