"""Borders, outlines and shadows. https://drafts.csswg.org/css-backgrounds/#borders"""

from collections.abc import Sequence
from typing import NamedTuple

from browser_core.css.styles import Style
from browser_core.layout.flow import Sides
from browser_core.layout.shapes import (
    SQUARE,
    Edges,
    Path,
    Point,
    Rounded,
    grown,
    inset,
    moved,
    path_data,
    plain,
    polyline,
    ring,
    rounded,
    size_of,
    spread,
)
from browser_core.paint.colors import BLACK, TRANSPARENT, color_of, darkened
from browser_core.paint.display_list import Color, DisplayList, Pen
from browser_core.paint.values import shadows_of

SIDES = ("left", "right", "top", "bottom")

_FOCUS_RING = 0xFF101010
_UNCOLORED_RELIEF = 0xFFEEEEEE
_TWO_SLOPES = ("groove", "ridge")
_RELIEFS = ("inset", "outset", *_TWO_SLOPES)


class _Line(NamedTuple):
    kind: str
    color: Color


def paint_border(out: DisplayList, style: Style, outer: Rounded, widths: Sides[float]) -> None:
    if not any(widths):
        return
    lines = [_line_of(style, side) for side in SIDES]
    _paint_sides(out, outer, widths, lines)
    if any(style[f"border-{side}-style"] in _TWO_SLOPES for side in SIDES):
        left, right, top, bottom = (width / 2 for width in widths)
        inner = [_line_of(style, side, is_inner_half=True) for side in SIDES]
        _paint_sides(out, _share(outer, widths, 0.5), (left, right, top, bottom), inner)


def _line_of(style: Style, side: str, *, is_inner_half: bool = False) -> _Line:
    kind, name = style[f"border-{side}-style"], f"border-{side}-color"
    if is_inner_half and kind not in _TWO_SLOPES:
        return _Line("solid", TRANSPARENT)
    if kind not in _RELIEFS:
        return _Line(kind, color_of(style, name))
    color = _UNCOLORED_RELIEF if style[name] == "currentcolor" else color_of(style, name)
    is_shaded = (side in ("left", "top")) == (kind in ("groove", "inset"))
    return _Line("solid", darkened(color) if is_shaded != is_inner_half else color)


def paint_outline(out: DisplayList, style: Style, outer: Rounded) -> None:
    kind, width, offset = style["outline-style"], style["outline-width"], style["outline-offset"]
    if kind == "auto":
        edge = outer if any(outer.radii) else rounded(outer.bounds, 2)
        out.fill(ring(spread(edge, offset + 1), spread(edge, offset - 1)), _FOCUS_RING)
    elif width:
        color = BLACK if style["outline-color"] == "auto" else color_of(style, "outline-color")
        widths = width, width, width, width
        _paint_sides(out, spread(outer, offset + width), widths, [_Line(kind, color)] * 4)


def _paint_sides(
    out: DisplayList, outer: Rounded, widths: Sides[float], lines: Sequence[_Line]
) -> None:
    sides: dict[_Line, list[int]] = {}
    for index, line in enumerate(lines):
        if widths[index]:
            sides.setdefault(line, []).append(index)
    for line, indices in sides.items():
        if not line.color >> 24:
            continue
        if line.kind in ("dashed", "dotted") and not any(outer.radii):
            for index in indices:
                _paint_dashed_side(out, outer, index, widths[index], line)
        elif len(sides) == 1:
            _paint_ring(out, outer, widths, line)
        else:
            with out.group():
                out.clip(Path("".join(_wedge(outer, widths, index) for index in indices)))
                _paint_ring(out, outer, widths, line)


def _share(outer: Rounded, widths: Sides[float], share: float) -> Rounded:
    left, right, top, bottom = (width * share for width in widths)
    return inset(outer, (left, right, top, bottom))


def _paint_ring(out: DisplayList, outer: Rounded, widths: Sides[float], line: _Line) -> None:
    inner, width = inset(outer, widths), max(widths)
    if line.kind == "double" and width >= 3:
        third = round(width / 3) / width
        out.fill(ring(outer, _share(outer, widths, third)), line.color)
        out.fill(ring(_share(outer, widths, 1 - third), inner), line.color)
    elif line.kind in ("dashed", "dotted"):
        with out.group():
            out.clip(ring(outer, inner))
            middle = Path(path_data(_share(outer, widths, 0.5)))
            out.stroke(middle, line.color, dashed_pen(line.kind, width))
    else:
        out.fill(ring(outer, inner), line.color)


def dashed_pen(kind: str, width: float) -> Pen:
    if kind == "dotted":
        return (
            Pen(width, "round", dashes=(0, 2 * width)) if width > 3 else Pen(width, dashes=[width])
        )
    return Pen(width, dashes=(3 * width, 2 * width) if width < 3 else (2 * width, width))


def _paint_dashed_side(
    out: DisplayList, outer: Rounded, index: int, width: float, line: _Line
) -> None:
    left, top, right, bottom = outer.bounds
    middle = (left + width / 2, right - width / 2, top + width / 2, bottom - width / 2)[index]
    ends = [(middle, top), (middle, bottom)] if index < 2 else [(left, middle), (right, middle)]
    out.stroke(polyline(ends), line.color, dashed_pen(line.kind, width))


def _wedge(outer: Rounded, widths: Sides[float], index: int) -> str:
    """The part of the box that belongs to one side: it reaches in as far as a corner may."""
    width, height = size_of(outer.bounds)
    across, down = widths[0] + widths[1], widths[2] + widths[3]
    reach = min(width / across if across else height, height / down if down else width)
    inner = _share(Rounded(outer.bounds, SQUARE), widths, reach if any(outer.radii) else 1)
    start = (3, 1, 0, 2)[index]
    outside, inside = _corners(outer), _corners(inner)
    points = outside[start], outside[(start + 1) % 4], inside[(start + 1) % 4], inside[start]
    return polyline(points, "Z").data


def _corners(edge: Rounded) -> list[Point]:
    left, top, right, bottom = edge.bounds
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def shadow_reach(style: Style) -> float:
    if style["box-shadow"] == "none":
        return 0.0
    shadows = shadows_of(style, "box-shadow")
    return max((max(abs(s.x), abs(s.y)) + 1.5 * s.blur + abs(s.spread) for s in shadows), default=0)


def paint_shadows(out: DisplayList, style: Style, edges: Edges, *, inside: bool) -> None:
    """https://drafts.csswg.org/css-backgrounds/#shadow-shape"""
    for color, x, y, blur, by, is_inset in shadows_of(style, "box-shadow"):
        if is_inset != inside:
            continue
        edge = edges.named("padding-box") if inside else edges.outer
        cast = spread(edge._replace(bounds=moved(edge.bounds, x, y)), -by if inside else by)
        with out.group():
            out.clip(plain(edge), outside=not inside)
            if inside:
                around = grown(edge.bounds, 1.5 * blur + abs(by) + abs(x) + abs(y) + 1)
                out.fill(ring(Rounded(around, SQUARE), cast), color, blur / 2)
            else:
                out.fill(plain(cast), color, blur / 2)
