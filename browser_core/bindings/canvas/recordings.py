"""Turns the calls that a canvas has recorded into a display list.

https://html.spec.whatwg.org/multipage/canvas.html#drawing-model
"""

import math
from collections.abc import Sequence
from typing import Any, Literal

from browser_core.bindings.canvas.pictures import Picture, Pictures
from browser_core.bindings.canvas.text import Setting, prepare
from browser_core.bindings.ops import converter
from browser_core.dom.exceptions import DOMException
from browser_core.dom.hooks import HookCaller, hook
from browser_core.dom.nodes import Document, Element
from browser_core.html.canvas import Drawn
from browser_core.layout.boxes import Bounds
from browser_core.layout.matrices import IDENTITY, Matrix
from browser_core.layout.shapes import Path
from browser_core.paint.context import Context, FontQuery, Needs
from browser_core.paint.display_list import (
    DisplayList,
    Drawing,
    DropShadow,
    Gradient,
    Layer,
    Paint,
    Pattern,
    Pen,
    Source,
    TextRun,
)

_Pen = tuple[
    float,
    Literal["butt", "round", "square"],
    Literal["miter", "round", "bevel"],
    float,
    list[float],
    float,
]
_Paint = (
    int
    | tuple[Literal["linear", "radial", "conic"], list[float], list[tuple[float, int]]]
    | tuple[Literal["pattern"], int, str, Matrix, bool]
)
_Figure = (
    tuple[Literal["fill"], str, bool]
    | tuple[Literal["stroke"], str, _Pen]
    | tuple[Literal["text"], str, Setting, float, float, float | None, _Pen | None]
    | tuple[Literal["image"], int, Bounds, Bounds, bool]
)
_Look = tuple[Matrix, float, str, tuple[float, float, float, int] | None]
"""The transform, the alpha, the operator and the shadow."""
_Clip = tuple[int | None, str, bool]
"""The index of the clip around it, its path, and whether that is filled even-odd."""
_Mark = tuple[_Look, int | None, _Paint, _Figure]

Recordings = list[tuple[Document, int] | tuple[int, int, list[_Clip], list[_Mark]]]
"""Each is a held picture, or else a size and marks, which name earlier ones by their index."""

_UNBOUNDED = ("copy", "destination-atop", "destination-in", "source-in", "source-out")
"""The operators that change pixels outside the figure too."""

_check_recordings = converter(Recordings)


@hook
def _canvas_recordings(window: HookCaller, canvas: Element) -> Recordings | None: ...


def drawing_of(context: Context, canvas: Element) -> Source | None:
    """What a canvas shows, if a script has drawn on it."""
    drawn = canvas.find_extra(Drawn)
    recordings = _canvas_recordings(drawn.window, canvas) if drawn and drawn.window else None
    try:
        checked = _check_recordings(recordings, canvas.document.table.nodes)
        return picture_of(canvas.document, checked, context.needs).source
    except DOMException:
        return None


def picture_of(document: Document, recordings: Recordings, needs: Needs | None = None) -> Picture:
    """The last of them. `needs` hears of the fonts that its text should have."""
    sources: list[Source] = []
    is_clean = True
    try:
        for recording in recordings:
            if len(recording) == 2:
                held = recording[0].extra(Pictures)[recording[1]]
                is_clean &= held.is_clean
                sources.append(held.source)
            else:
                width, height, clips, marks = recording
                operations = (
                    _Replay(document, needs or Needs(), sources, clips).play(marks).operations
                )
                sources.append(Drawing(width, height, operations))
        return Picture(sources[-1], is_clean)
    except (IndexError, ValueError):
        raise DOMException("TypeError", "The canvas's recording is malformed.") from None


class _Replay:
    def __init__(
        self, document: Document, needs: Needs, sources: Sequence[Source], clips: Sequence[_Clip]
    ) -> None:
        self._document = document
        self._needs = needs
        self._sources = sources
        self._clips = clips
        self._list = DisplayList()
        self._open_clips: list[int] = []

    def play(self, marks: Sequence[_Mark]) -> DisplayList:
        for look, clip, paint, figure in marks:
            self._clip_to(clip)
            self._composite(look, self._paint(paint), figure)
        self._clip_to(None)
        return self._list

    def _clip_to(self, index: int | None) -> None:
        missing: list[int] = []
        while index is not None and index not in self._open_clips:
            if missing and index >= missing[-1]:
                raise IndexError
            missing.append(index)
            index = self._clips[index][0]
        while self._open_clips and self._open_clips[-1] != index:
            self._open_clips.pop()
            self._list.restore()
        for each in reversed(missing):
            self._open_clips.append(each)
            self._list.save()
            self._list.clip(Path(*self._clips[each][1:]))

    def _composite(self, look: _Look, paint: Paint, figure: _Figure) -> None:
        matrix, alpha, operator, shadow = look
        if shadow is not None:
            x, y, blur, color = shadow
            cast = DropShadow(x, y, blur / 2, color, alone=True)
            with self._list.group(Layer(alpha, operator, [cast])):
                self._draw(matrix, paint, figure)
        if operator in _UNBOUNDED:
            with self._list.group(Layer(alpha, operator)):
                self._draw(matrix, paint, figure)
        else:
            with self._list.group():
                if alpha != 1 or operator != "source-over":
                    self._list.composite(alpha, operator)
                self._draw(matrix, paint, figure)

    def _draw(self, matrix: Matrix, paint: Paint, figure: _Figure) -> None:
        if matrix != IDENTITY:
            self._list.transform(matrix)
        match figure:
            case ("fill", str(data), bool(even_odd)):
                self._list.fill(Path(data, even_odd), paint)
            case ("stroke", str(data), tuple(pen)):
                self._list.stroke(Path(data), paint, Pen(*pen))
            case ("image", int(index), tuple(to), tuple(part), bool(smooth)):
                self._list.image(self._sources[index], to, part, smooth=smooth)
            case _:
                self._write(paint, *figure[1:])

    def _write(self, paint: Paint, *figure: Any) -> None:
        text, setting, x, y, max_width, pen = figure
        _, families, _, weight, is_italic = setting[0]
        query = FontQuery(self._document, tuple(families), weight, is_italic)
        self._needs.characters.setdefault(query, set()).update(text)
        line = prepare(self._document, text, setting)
        if max_width is not None and 0 < max_width < line.width:
            squeeze = max_width / line.width
            self._list.transform((squeeze, 0, 0, 1, x - squeeze * x, 0))
        where = x + line.left, y + line.baseline
        run = TextRun(line.text, *where, line.font.choice, is_rtl=setting[-1])
        self._list.text(run, paint, pen and Pen(*pen))

    def _paint(self, paint: _Paint) -> Paint:
        if isinstance(paint, int):
            return paint
        if len(paint) == 5:
            _, index, way, matrix, smooth = paint
            across, down = way in ("repeat", "repeat-x"), way in ("repeat", "repeat-y")
            return Pattern(self._sources[index], matrix, across, down, smooth)
        kind, geometry, stops = paint
        if kind == "conic":
            x, y, start = *geometry[1:], math.degrees(geometry[0])
            geometry = [x, y, start, start + 360]
        elif geometry[: len(geometry) // 2] == geometry[len(geometry) // 2 :]:
            return 0
        if not stops:
            return 0
        offsets, colors = zip(*sorted(stops, key=lambda stop: stop[0]), strict=True)
        return Gradient(kind, geometry, (0, *offsets), (colors[0], *colors))
