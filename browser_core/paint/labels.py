"""Frames and names drawn over a picture."""

from collections.abc import Sequence

from browser_core.layout.boxes import Bounds
from browser_core.layout.fonts import BOLD, font_for
from browser_core.layout.shapes import grown, snapped
from browser_core.paint.colors import WHITE
from browser_core.paint.display_list import DisplayList, Pen, TextRun

_RED = 0xFFD70040
_HEIGHT = 13


def paint_labels(out: DisplayList, labelled: Sequence[tuple[str, Bounds]], area: Bounds) -> None:
    font = font_for(("sans-serif",), 11, BOLD, False, 0.0, 0.0)
    for _, bounds in labelled:
        out.stroke(grown(snapped(bounds), 0.5), _RED, Pen(1))
    for name, bounds in labelled:
        width = font.measure(name) + 4
        left = max(min(bounds[0] - 1, area[2] - width), area[0])
        tag = snapped((0, 0, width, _HEIGHT), left, max(bounds[1] - _HEIGHT, area[1]))
        out.fill(tag, _RED)
        out.text(TextRun(name, tag[0] + 2, tag[3] - 2, font.choice), WHITE)
