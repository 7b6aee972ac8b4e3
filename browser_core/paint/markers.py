"""https://drafts.csswg.org/css-lists/#markers"""

from browser_core.css.generated import marker_text
from browser_core.css.styles import pseudo_style
from browser_core.css.token_values import url_of
from browser_core.css.values.computing import tokens_of
from browser_core.dom.nodes import Element
from browser_core.layout.boxes import Box
from browser_core.layout.flow import INLINE_REVERSED
from browser_core.layout.replaced import natural_of
from browser_core.layout.shapes import polyline, rounded, snap, snapped
from browser_core.paint.colors import color_of
from browser_core.paint.context import Context
from browser_core.paint.display_list import Pen
from browser_core.paint.images import source_of
from browser_core.paint.text import font_of, paint_label

_GAP = 7
"""Between a bullet or an image and the item, in Chromium."""


def paint_outside_marker(context: Context, box: Box, x: float, y: float) -> None:
    assert box.element is not None
    if context.needs.is_draft and box.style.source["list-style-image"] == "none":
        return
    first = box.result.baseline if box.result else None
    baseline = y + (box.style.text.above if first is None else first)
    is_rtl = bool(box.style.flow & INLINE_REVERSED)
    paint_marker(context, box.element, x + box.width * is_rtl, baseline, is_rtl=is_rtl)


def paint_marker(
    context: Context, item: Element, edge: float, baseline: float, *, is_rtl: bool = False
) -> None:
    """It ends at `edge`."""
    if (style := pseudo_style(item, "marker")) is None or style["visibility"] != "visible":
        return
    out, font, kind = context.out, font_of(style), style["list-style-type"]

    def start(width: float, gap: float) -> float:
        return edge + gap if is_rtl else edge - gap - width

    url = url_of(tokens_of(style["list-style-image"])[0])
    if url and (image := context.image(url)):
        natural = natural_of(image)
        width, height = (font.ascent / 2,) * 2 if natural.fills else natural[:2]
        if source := source_of(context, image, width, height):
            out.image(source, snapped((0.0, -height, width, 0.0), start(width, _GAP), baseline))
    elif text := marker_text(item):
        gap = font[" "] if text.endswith(".") else 0.0
        paint_label(context, style, text, start(font.measure(text), gap), baseline)
    elif kind.startswith("disclosure"):
        size, color = 0.66 * style["font-size"], color_of(style, "color")
        x, y = start(size, style["font-size"] - size), baseline - size
        corners = (
            [(0, 0), (0.86, 0.5), (0, 1)]
            if "closed" in kind
            else [(0, 0.07), (1, 0.07), (0.5, 0.93)]
        )
        out.fill(polyline([(x + a * size, y + b * size) for a, b in corners], "Z"), color)
    elif kind != "none":
        offset, color = font.ascent * 2 // 3, color_of(style, "color")
        size = (offset + 1) // 2
        x = snap(start(size, offset + _GAP - size))
        y = snap(baseline) - font.ascent + 3 * (font.ascent - offset) // 2
        square = x, y, x + size, y + size
        if kind == "circle":
            out.stroke(rounded(square, size / 2), color, Pen(1))
        else:
            out.fill(square if kind == "square" else rounded(square, size / 2), color)
