"""Computed values, as `style[name]` gives them. All are immutable.

A keyword is a lower-case `str`. An absolute length is a `float` of CSS pixels, and a number is a
`float` too; `order`, `z-index`, `column-count` and `-webkit-line-clamp` give an `int`. A longhand
that is not listed here gives its CSS text.

    width, height, min-*, max-*, flex-basis   Length, or auto, none, content, stretch,
                                              min-content, max-content, fit-content
    margin-*, top, right, bottom, left        Length or auto
    padding-*, text-indent                    Length
    border-*-width                            float; 0 while the style is none or hidden
    row-gap, column-gap                       Length or normal
    column-width                              float or auto
    border-spacing                            (horizontal, vertical) floats
    font-size, font-weight, opacity, zoom,
    flex-grow, flex-shrink, word-spacing      float
    letter-spacing                            float or normal
    line-height                               float, Multiplier or normal
    tab-size                                  float or Multiplier
    vertical-align                            Length or a keyword
    font-family                               a tuple of names, unquoted
    display                                   one legacy keyword (inline-flex, list-item), after
                                              blockification; also contents, flow-root, -webkit-box
    float, clear                              none, left, right, both, inline-start, inline-end
    overflow-x, overflow-y                    a keyword, after each has adjusted the other
    white-space-collapse, text-wrap-mode      keywords; `white-space` is their shorthand
    align-*, justify-*, grid-auto-flow,
    contain, container-type                   keywords joined by spaces: "safe center"
    aspect-ratio                              AspectRatio or auto
    grid-template-rows, -columns              TrackList or none, subgrid
    grid-auto-rows, -columns                  a tuple of TrackSize
    grid-template-areas                       GridAreas or none
    grid-row-start, ... grid-column-end       GridLine or auto
    transform                                 a tuple of Transform, or none
    translate, scale, rotate                  Transform or none
    transform-origin                          (x, y) Lengths
    clip                                      auto, or (top, right, bottom, left): floats or auto

Inherited keywords such as `text-align` may be `-webkit-center`, `-webkit-left` or `-webkit-right`,
which align blocks too.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeAlias


@dataclass(frozen=True, slots=True)
class Percentage:
    """`percent`% of some basis, plus `pixels`."""

    percent: float
    pixels: float = 0.0

    def resolve(self, basis: float) -> float:
        return self.percent * basis / 100 + self.pixels


@dataclass(frozen=True, slots=True)
class Calculation(Percentage):
    """A percentage inside `min()`, `clamp()` or the like. Only `resolve` means anything."""

    text: str = ""
    evaluate: Callable[[float], float] = field(default=float, compare=False)

    def resolve(self, basis: float) -> float:
        return self.evaluate(basis)


Length: TypeAlias = float | Percentage


@dataclass(frozen=True, slots=True)
class Multiplier:
    """A `line-height` in font sizes, or a `tab-size` in spaces."""

    factor: float


@dataclass(frozen=True, slots=True)
class FitContent:
    limit: Length


@dataclass(frozen=True, slots=True)
class AspectRatio:
    ratio: float
    """Width over height; never zero."""
    auto: bool
    """Whether a replaced element's natural ratio comes first."""


@dataclass(frozen=True, slots=True)
class Fraction:
    """`1fr`."""

    share: float


@dataclass(frozen=True, slots=True)
class MinMax:
    minimum: Length | str
    maximum: Length | Fraction | str


TrackSize: TypeAlias = Length | Fraction | MinMax | FitContent | str
"""The keywords are auto, min-content and max-content."""


@dataclass(frozen=True, slots=True)
class AutoRepeat:
    """`repeat(auto-fill, ...)`, or with `fit`, `repeat(auto-fit, ...)`."""

    fit: bool
    tracks: tuple[TrackSize, ...]
    names: tuple[tuple[str, ...], ...]


@dataclass(frozen=True, slots=True)
class TrackList:
    """Counted repeats are written out. `names[i]` names the line before `tracks[i]`, and there is
    one more for the last line. At most one track is an `AutoRepeat`.
    """

    tracks: tuple[TrackSize | AutoRepeat, ...]
    names: tuple[tuple[str, ...], ...]


@dataclass(frozen=True, slots=True)
class GridAreas:
    rows: int
    columns: int
    areas: dict[str, tuple[int, int, int, int]]
    """Row start, column start, row end and column end: lines counted from 0."""


@dataclass(frozen=True, slots=True)
class GridLine:
    """`3`, `-1`, `span 2`, `main`, `2 main` or `span main`. `number` is None if not given."""

    number: int | None
    name: str | None = None
    span: bool = False


@dataclass(frozen=True, slots=True)
class Transform:
    """One transform function, flattened to the plane: `matrix(a, b, c, d, x, y)`.

    Percentages in `x` and `y` are of the border box's width and height.
    """

    a: float = 1.0
    b: float = 0.0
    c: float = 0.0
    d: float = 1.0
    x: Length = 0.0
    y: Length = 0.0
    turns_over: bool = False
    """Whether it shows the back of the plane, which a mirror image does not."""
