"""Form controls, as Chromium's light theme draws them."""

import re

from browser_core.aria.states import is_concealed
from browser_core.css.cascade.engine import StyleEngine
from browser_core.css.styles import Style, computed_style, styled_of
from browser_core.dom.nodes import Element
from browser_core.html import forms
from browser_core.html.forms.numbers import StepRange, to_number
from browser_core.layout.boxes import Bounds
from browser_core.layout.controls import BUTTON_LABELS, DATE_PATTERNS
from browser_core.layout.flow import INLINE_REVERSED
from browser_core.layout.paragraphs import transformed
from browser_core.layout.scrolling import scroll_position
from browser_core.layout.shapes import (
    Edges,
    ellipse,
    grown,
    moved,
    plain,
    polyline,
    ring,
    rounded,
    size_of,
    snapped,
    spread,
)
from browser_core.layout.style import digest, resolve
from browser_core.layout.text_areas import lines_of
from browser_core.paint.colors import WHITE, color_of, parse_color
from browser_core.paint.context import Context
from browser_core.paint.display_list import Color, DisplayList, Pen
from browser_core.paint.text import BULLET, font_of, paint_label

_BORDER, _FACE, _ACCENT, _DISABLED = 0xFF767676, 0xFFEFEFEF, 0xFF0075FF, 0xFFD1D1D1
_SELECTED_ROW, _TRACK_BORDER, _METER = 0xFFCECECE, 0xFFB2B2B2, 0xFF107C10
_SHARES = {"center": 0.5, "-webkit-center": 0.5, "right": 1.0, "-webkit-right": 1.0}
_ISO_DATE = re.compile(r"(\d+)-(\d\d)-(\d\d)T?")
_LONGEST_VALUE = 20_000


def has_native_frame(element: Element, style: Style) -> bool:
    """An author's border replaces it."""
    if style["appearance"] == "none" or element.tag not in ("button", "input"):
        return False
    return style["border-top-style"] in ("inset", "outset") and style["border-top-width"] == 2


def paint_native_frame(out: DisplayList, element: Element, style: Style, bounds: Bounds) -> None:
    border = _DISABLED if forms.is_disabled(element) else _BORDER
    _paint_frame(out, bounds, 2, color_of(style, "background-color"), border)


def _paint_frame(out: DisplayList, bounds: Bounds, radius: float, fill: Color, line: Color) -> None:
    edge = rounded(bounds, radius)
    out.fill(edge, fill)
    out.fill(ring(edge, spread(edge, -1)), line)


def paint_control(context: Context, element: Element, style: Style, edges: Edges) -> None:
    out, content = context.out, edges.named("content-box").bounds
    kind = forms.input_type(element) if element.tag == "input" else element.tag
    is_native = style["appearance"] != "none"
    if kind in ("checkbox", "radio"):
        if is_native:
            _paint_toggle(out, element, style, content)
    elif kind in ("meter", "progress", "range"):
        _paint_bar(out, element, style, content)
    elif kind == "color":
        swatch = parse_color(forms.value(element)) or 0
        _paint_frame(out, grown(content, -3), 0, swatch, _BORDER)
    else:
        with out.group():
            out.clip(plain(edges.named("padding-box")))
            if kind == "select":
                _paint_select(context, element, style, edges)
            elif kind == "file":
                _paint_chooser(context, element, style, content)
            elif kind in BUTTON_LABELS:
                label = element.attributes.get("value", BUTTON_LABELS[kind])
                _paint_line(context, style, label, content)
            else:
                _paint_field(context, element, style, content)


def _accent(element: Element, style: Style) -> Color:
    if forms.is_disabled(element):
        return _DISABLED
    return _ACCENT if style["accent-color"] == "auto" else color_of(style, "accent-color")


def _paint_toggle(out: DisplayList, element: Element, style: Style, bounds: Bounds) -> None:
    size, accent, is_checked = min(size_of(bounds)), _accent(element, style), forms.checked(element)
    x, y = (bounds[0] + bounds[2]) / 2, (bounds[1] + bounds[3]) / 2
    square, border = grown((x, y, x, y), size / 2), _DISABLED if accent == _DISABLED else _BORDER
    if forms.input_type(element) == "radio":
        _paint_frame(out, square, size / 2, WHITE, accent if is_checked else border)
        if is_checked:
            out.fill(ellipse(x, y, size * 0.3, size * 0.3), accent)
        return
    is_mixed = forms.is_indeterminate(element)
    if not (is_checked or is_mixed):
        _paint_frame(out, square, 2, WHITE, border)
        return
    out.fill(rounded(square, 2), accent)
    mark = [(-0.3, 0.0), (0.3, 0.0)] if is_mixed else [(-0.3, 0.0), (-0.1, 0.2), (0.3, -0.3)]
    out.stroke(polyline((x + a * size, y + b * size) for a, b in mark), WHITE, Pen(size * 0.16))


def _filled_share(element: Element) -> float:
    if element.tag == "input":
        limits = StepRange(element)
        low, high, value = limits.minimum, limits.maximum, to_number("range", forms.value(element))
    else:
        names = "min", "max", "value"
        low, high, value = (to_number("number", element.attributes.get(name)) for name in names)
    span = (1 if high is None else high) - (low or 0)
    return float(max(0, min(((value or 0) - (low or 0)) / span, 1))) if span > 0 else 0.0


def _paint_bar(out: DisplayList, element: Element, style: Style, bounds: Bounds) -> None:
    left, top, right, bottom = bounds
    is_slider, middle = element.tag == "input", (top + bottom) / 2
    half, margin = (4.0, 8.0) if is_slider else ((bottom - top) / 4, 0.0)
    end = left + margin + (right - left - 2 * margin) * _filled_share(element)
    accent = _METER if element.tag == "meter" else _accent(element, style)
    _paint_frame(out, (left, middle - half, right, middle + half), half, _FACE, _TRACK_BORDER)
    out.fill(rounded((left, middle - half, end, middle + half), half), accent)
    if is_slider:
        out.fill(ellipse(end, middle, margin, margin), accent)


def _paint_line(
    context: Context, style: Style, text: str, bounds: Bounds, *, is_first: bool = True
) -> None:
    """In the middle from top to bottom."""
    font, text = font_of(style), transformed(context.conceal(text), digest(style).text)
    indent = resolve(style["text-indent"], size_of(bounds)[0]) if is_first else 0.0
    free = size_of(bounds)[0] - font.measure(text) - indent
    is_at_right = (style["text-align"] == "end") != bool(digest(style).flow & INLINE_REVERSED)
    share = _SHARES.get(style["text-align"], is_at_right and style["text-align"] != "left")
    baseline = bounds[1] + (size_of(bounds)[1] - font.ascent - font.descent) // 2 + font.ascent
    start = bounds[0] if digest(style).is_rtl else bounds[0] + indent
    if text:
        paint_label(context, style, text, start + max(free, 0.0) * share, baseline)


def _paint_field(context: Context, element: Element, style: Style, bounds: Bounds) -> None:
    text, kind = forms.editing_text(element)[:_LONGEST_VALUE], forms.input_type(element)
    if is_concealed(element) or style["-webkit-text-security"] != "none":
        text = BULLET * len(text)
    elif kind in DATE_PATTERNS:
        text = _ISO_DATE.sub(r"\2/\3/\1 ", text) or DATE_PATTERNS[kind]
    if not text and (styled := styled_of(element)):
        text = element.attributes.get("placeholder", "")[:_LONGEST_VALUE]
        style = element.document.extra(StyleEngine).pseudo_style(styled, "placeholder")
    if element.tag == "input":
        _paint_line(context, style, text, bounds)
        return
    used, (across, down) = digest(style).text, scroll_position(element)
    left, top, right, _ = moved(bounds, -across, -down)
    height = used.above + used.below
    for index, line in enumerate(lines_of(element, used, context.conceal(text), right - left)):
        if bounds[1] - 2 * height < top < bounds[3] + height:
            _paint_line(context, style, line, (left, top, right, top + height), is_first=not index)
        top += height


def _paint_chooser(context: Context, element: Element, style: Style, bounds: Bounds) -> None:
    left, top, right, bottom = bounds
    label, names = "Choose File", [file.name for file in forms.files(element)]
    end = left + font_of(style).measure(label) + 16
    _paint_frame(context.out, snapped((left, top, end, bottom)), 2, _FACE, _BORDER)
    _paint_line(context, style, label, (left + 8, top, end - 8, bottom))
    _paint_line(context, style, ", ".join(names) or "No file chosen", (end + 4, top, right, bottom))


def _paint_select(context: Context, element: Element, style: Style, edges: Edges) -> None:
    out, (left, top, right, bottom) = context.out, edges.named("content-box").bounds
    if forms.is_drop_down(element):
        if style["appearance"] != "none":
            x, y = edges.named("padding-box").bounds[2] - 8, (top + bottom) / 2
            arrow = polyline([(x - 4, y - 2), (x, y + 2), (x + 4, y - 2)])
            out.stroke(arrow, color_of(style, "color"), Pen(2))
            left, right = left + 4, right - 16
            out.clip((left, top - 4, right, bottom + 4))
        label = "".join(map(forms.option_label, forms.selected_options(element)))
        _paint_line(context, style, label, (left, top, right, bottom))
        return
    height = max(font_of(style).line_height, style["font-size"] * 1.2) + 1
    for option in forms.options(element)[: int((bottom - top) / height) + 1]:
        if forms.is_selected(option):
            out.fill(snapped((left, top, right, top + height)), _SELECTED_ROW)
        row = left + 2, top, right, top + height - 1
        _paint_line(context, computed_style(option), forms.option_label(option), row)
        top += height
