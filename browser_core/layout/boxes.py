"""The box tree, as data. https://drafts.csswg.org/css-display/#intro"""

from __future__ import annotations

from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import inf
from typing import Any, NamedTuple

from browser_core.dom.nodes import Element, Text
from browser_core.layout.flow import Area, Sides
from browser_core.layout.style import BoxStyle

Bounds = tuple[float, float, float, float]
"""Left, top, right and bottom."""
Widths = tuple[float, float]
"""The min-content and max-content widths."""


class Exclusion(NamedTuple):
    """A float's margin box, as far as it pushes lines aside."""

    is_left: bool
    edge: float
    top: float
    bottom: float


Space = tuple[float, float | None, float, float, float | None, float, tuple[Any, ...]]
"""All that a box's layout depends on from outside, and so the key of its cache: its border box's
width, height (None if the content decides), minimum and maximum height; what its children's
percentage heights and its own percentage padding refer to; and whatever else the parent's mode has
to tell: the floats that reach into a block, a subgrid's tracks, or how far a cell's content drops.
"""


class Result:
    """The outcome of layout in one space. Lengths count from the border box's corner."""

    __slots__ = (
        "baseline",
        "collapses_through",
        "floats",
        "height",
        "last_baseline",
        "margins",
        "narrowest",
        "snug",
        "space",
        "spills",
        "unturned",
        "width",
    )

    def __init__(self, space: Space, width: float, height: float) -> None:
        self.space = space
        self.width = width
        self.height = height
        self.baseline: float | None = None
        self.last_baseline: float | None = None
        # Of the children's margins that collapse with the box's own: the largest positive and the
        # largest negative at the top, and the same at the bottom.
        self.margins: tuple[float, float, float, float] | None = None
        self.collapses_through = False
        self.floats: Sequence[Exclusion] = ()
        self.unturned: Result | None = None  # Of an orthogonal box: the result in its own flow.
        self.narrowest = inf  # It holds in any space that differs only by a width of this or more.
        self.spills = True  # False if all that it holds is in flow, and within its content box,
        self.snug = 0.0  # but for the ends of lines where its width is less than this.

    def holds_everything(self) -> bool:
        return not self.spills and self.width >= self.snug

    def in_space(self, space: Space) -> Result:
        """For a space that `narrowest` allows."""
        other = Result(space, space[0], self.height)
        other.baseline, other.last_baseline = self.baseline, self.last_baseline
        other.margins, other.collapses_through = self.margins, self.collapses_through
        other.narrowest, other.spills, other.snug = self.narrowest, self.spills, self.snug
        return other


class Frame:
    """A space as a formatting mode sees it: the content box, and the edges around it."""

    __slots__ = (
        "bottom",
        "height",
        "left",
        "max_height",
        "min_height",
        "percent_height",
        "right",
        "space",
        "top",
        "width",
    )

    def __init__(self, space: Space, edges: Sides[float]) -> None:
        width, height, low, high, self.percent_height, _, _ = self.space = space
        self.left, self.right, self.top, self.bottom = left, right, top, bottom = edges
        edge = top + bottom
        self.width = width - left - right if width > left + right else 0.0
        self.height = None if height is None else max(height - edge, 0.0)
        self.min_height = low - edge if low > edge else 0.0
        self.max_height = high - edge

    def height_for(self, content: float) -> float:
        if self.height is not None:
            return self.height
        height = content if content < self.max_height else self.max_height
        return height if height > self.min_height else self.min_height

    def result(self, height: float) -> Result:
        return Result(self.space, self.space[0], height + self.top + self.bottom)


@dataclass(frozen=True, slots=True, eq=False)
class Mode:
    """A formatting mode."""

    arrange: Callable[[Box, Frame], Result]
    """Places the box's children, and gives its size."""
    content_widths: Callable[[Box, float | None], Widths]
    """Of the content box, given its height if that is definite."""


class Box:
    """A block-level or atomic box. Its place and size are physical, and those of its border box.

    `x` and `y` count from the parent's border box, so that moving a box moves nothing inside it.
    Those of an out-of-flow box count from its containing block, and are set only when asked for.
    """

    __slots__ = (
        "arranged",
        "cache",
        "children",
        "depth",
        "detail",
        "element",
        "height",
        "independent",
        "inline",
        "margin",
        "mode",
        "overflow",
        "parent",
        "result",
        "rise",
        "static",
        "style",
        "width",
        "widths",
        "x",
        "y",
    )

    def __init__(self, element: Element | None, style: BoxStyle, mode: Mode) -> None:
        self.element = element  # None for anonymous and generated boxes.
        self.style = style
        self.mode = mode
        self.independent = True  # Whether it keeps its floats and its children's margins inside.
        self.parent: Box | None = None
        self.inline: Inline | None = None  # The innermost inline box around it.
        self.children: Sequence[Box] = ()
        self.depth = 0
        self.detail: Any = None  # Whatever its mode keeps.
        self.x = self.y = self.width = self.height = 0.0
        self.margin: Sides[float] | None = None  # In the parent's flow; None if as in the style.
        self.static: StaticPosition | None = None
        self.result: Result | None = None  # The one that its parent placed.
        self.arranged: Result | None = None  # The one for which its children are now placed.
        self.cache: dict[Space | float, Any] | None = None  # Other results, and other widths.
        self.widths: Widths | None = None
        self.overflow: Overflow | None = None
        self.rise: int | None = None  # For `horizon`. It is forgotten with the overflow.


class StaticPosition(NamedTuple):
    """Where an out-of-flow box would have been, and how it aligns there: 0 is the start."""

    area: Area
    across: float = 0.0
    down: float = 0.0


class Overflow(NamedTuple):
    bounds: Bounds | None
    """Of all that the box holds, unclipped."""
    contained: Sequence[Box]
    """The out-of-flow descendants whose containing block it is."""
    escaping: Sequence[Box]
    """Those whose containing block is above it."""


NO_OVERFLOW = Overflow(None, (), ())


class Extent(NamedTuple):
    """How far something from `start` to `end` reaches above and below the line's baseline."""

    start: int
    end: int
    above: float
    below: float
    edge: str = ""
    """`top` or `bottom` if it aligns with the line instead."""


class Paragraph(Box):
    """An anonymous block of inline content. Its children are the atomic and out-of-flow boxes.

    The content has no object for a word or a line. Each character, box edge and child is one
    letter of `classes` (see `line_breaking`), which starts at its entry in `advances`.
    """

    __slots__ = (
        "advances",
        "bare_advances",
        "classes",
        "generated",
        "indents",
        "inlines",
        "levels",
        "lines",
        "offsets",
        "runs",
        "strut",
        "text_offsets",
        "texts",
    )
    classes: str
    advances: array[float]
    bare_advances: array[float]
    """With no room for the children."""
    offsets: Sequence[int]
    """Of each child."""
    inlines: Sequence[Inline]
    """In order of their starts, including those that began in an earlier paragraph."""
    texts: Sequence[Text]
    text_offsets: Sequence[int]
    """The start and the end of each text."""
    generated: tuple[tuple[int, str], ...]
    """The text that no node holds, each with its start."""
    strut: tuple[float, float]
    runs: Sequence[Extent] | None
    """In quirks mode only text makes a line taller: there is no strut, and these say how much."""
    indents: bool
    levels: bytes | None
    """The embedding level of each letter, or None if all have the paragraph's own."""
    lines: array[float]
    """The fields of `inline.Line`, line after line."""


class Inline:
    """An inline box. It may span several paragraphs, and the blocks between them."""

    __slots__ = ("element", "end", "first", "last", "parent", "shift", "start", "style")
    end: int

    def __init__(
        self,
        element: Element | None,
        style: BoxStyle,
        parent: Inline | None,
        first: Paragraph,
        start: int,
        shift: float,
    ) -> None:
        self.element = element
        self.style = style
        self.parent = parent
        self.first = first
        self.last: Paragraph | None = None  # Until it is closed.
        self.start = start
        self.shift = shift  # How far its baseline lies below the line's.


class Contents:
    """Stands in `Node.box` for an element with `display: contents`."""


CONTENTS = Contents()
