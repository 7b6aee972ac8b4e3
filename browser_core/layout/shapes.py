"""Rectangles with rounded corners, and other outlines."""

from collections.abc import Iterable, Sequence
from math import floor
from typing import NamedTuple, TypeAlias

from browser_core.css.styles import Style
from browser_core.css.token_values import number_of
from browser_core.css.values.computing import tokens_of
from browser_core.css.values.properties import mask_of
from browser_core.layout.boxes import Bounds
from browser_core.layout.flow import Sides

SQUARE = (0.0,) * 8

_CORNERS = ("top-left", "top-right", "bottom-right", "bottom-left")
_RADII = [f"border-{corner}-radius" for corner in _CORNERS]
_RADII_MASK = mask_of(_RADII)


Point = tuple[float, float]


class Rounded(NamedTuple):
    bounds: Bounds
    radii: Sequence[float]
    """Across and down, for each corner clockwise from the top left."""


class Path(NamedTuple):
    data: str
    """As SVG writes it."""
    even_odd: bool = False


Shape: TypeAlias = Bounds | Rounded | Path


def snap(length: float) -> float:
    return float(floor(length + 0.5))


def snapped(bounds: Bounds, x: float = 0.0, y: float = 0.0) -> Bounds:
    """Moved, and then with each edge on the nearest line between pixels."""
    left, top, right, bottom = bounds
    x, y = x + 0.5, y + 0.5
    return (left + x) // 1, (top + y) // 1, (right + x) // 1, (bottom + y) // 1


def moved(bounds: Bounds, x: float, y: float) -> Bounds:
    return bounds[0] + x, bounds[1] + y, bounds[2] + x, bounds[3] + y


def grown(bounds: Bounds, by: float) -> Bounds:
    return bounds[0] - by, bounds[1] - by, bounds[2] + by, bounds[3] + by


def size_of(bounds: Bounds) -> Point:
    return bounds[2] - bounds[0], bounds[3] - bounds[1]


def rounded(bounds: Bounds, across: float, down: float | None = None) -> Rounded:
    return Rounded(bounds, (across, across if down is None else down) * 4)


def _radii_of(style: Style, text: str, width: float, height: float) -> Point:
    across, down = (tokens := tokens_of(text))[0], tokens[-1]
    if across is down and across.lower == "px":
        return across.number, across.number
    return number_of(style, across, width), number_of(style, down, height)


def border_edge(style: Style, bounds: Bounds) -> Rounded:
    """https://drafts.csswg.org/css-backgrounds/#corner-overlap"""
    if not style.cascade.mask & _RADII_MASK:
        return Rounded(bounds, SQUARE)
    width, height = size_of(bounds)
    texts = [style[name] for name in _RADII]
    if texts.count(texts[0]) == len(texts):
        across, down = _radii_of(style, texts[0], width, height)
        if 0 <= 2 * across <= width and 0 <= 2 * down <= height:
            return rounded(bounds, across, down)
    radii: list[float] = []
    for text in texts:
        radii += _radii_of(style, text, width, height)
    sums = radii[0] + radii[2], radii[4] + radii[6], radii[1] + radii[7], radii[3] + radii[5]
    sides = zip((width, width, height, height), sums, strict=True)
    scale = min([1.0, *(side / total for side, total in sides if total > 0)])
    return Rounded(bounds, [max(radius * scale, 0.0) for radius in radii])


def inset(edge: Rounded, sides: Sides[float]) -> Rounded:
    """Negative sides make it larger. A square corner stays square."""
    left, right, top, bottom = sides
    x, y = edge.bounds[0] + left, edge.bounds[1] + top
    bounds = x, y, max(edge.bounds[2] - right, x), max(edge.bounds[3] - bottom, y)
    if edge.radii is SQUARE:
        return Rounded(bounds, SQUARE)
    losses = zip(edge.radii, (left, top, right, top, right, bottom, left, bottom), strict=True)
    return Rounded(bounds, [radius and max(radius - loss, 0.0) for radius, loss in losses])


def spread(edge: Rounded, by: float) -> Rounded:
    return inset(edge, (-by, -by, -by, -by))


def plain(edge: Rounded) -> Shape:
    return edge if any(edge.radii) else edge.bounds


def path_data(edge: Rounded) -> str:
    left, top, right, bottom = edge.bounds
    if not any(edge.radii):
        return f"M{left} {top}H{right}V{bottom}H{left}Z"
    a, b, c, d, e, f, g, h = edge.radii
    return (
        f"M{left + a} {top}H{right - c}A{c} {d} 0 0 1 {right} {top + d}"
        f"V{bottom - f}A{e} {f} 0 0 1 {right - e} {bottom}"
        f"H{left + g}A{g} {h} 0 0 1 {left} {bottom - h}"
        f"V{top + b}A{a} {b} 0 0 1 {left + a} {top}Z"
    )


def ring(outer: Rounded, inner: Rounded) -> Path:
    return Path(path_data(outer) + path_data(inner), even_odd=True)


def polyline(points: Iterable[Point], closing: str = "") -> Path:
    return Path("M" + "L".join(f"{x} {y}" for x, y in points) + closing)


def ellipse(x: float, y: float, across: float, down: float) -> Path:
    arc = f"A{across} {down} 0 0 1"
    return Path(f"M{x + across} {y}{arc} {x - across} {y}{arc} {x + across} {y}Z")


class Edges(NamedTuple):
    """Those of a box, or of one line's part of an inline box."""

    outer: Rounded
    borders: Sides[float]
    to_content: Sides[float]

    def named(self, keyword: str) -> Rounded:
        if keyword == "padding-box":
            return inset(self.outer, self.borders)
        return inset(self.outer, self.to_content) if keyword == "content-box" else self.outer
