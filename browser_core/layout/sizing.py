"""How a formatting mode sizes a child. https://drafts.csswg.org/css-sizing/"""

from __future__ import annotations

from math import inf

from browser_core.css.values.computed import FitContent, Length, Percentage
from browser_core.layout import engine
from browser_core.layout.boxes import Box, Paragraph, Result, Widths
from browser_core.layout.flow import VERTICAL, Sides, turned
from browser_core.layout.replaced import Natural
from browser_core.layout.style import AUTO_SIDES, BoxStyle, Size, resolve

_CONTENT_KEYWORDS = ("min-content", "max-content", "fit-content")
_BLOCK_CONTAINERS = ("block", "inline-block", "list-item")
_SHRINKING_TAGS = ("button", "legend")
_TABLES = ("table", "inline-table")


def clamp(value: float, low: float, high: float) -> float:
    """The minimum wins."""
    if value > high:
        value = high
    return value if value > low else low


def is_content_sized(size: Size) -> bool:
    return size in _CONTENT_KEYWORDS or isinstance(size, FitContent)


def has_width_of_its_own(box: Box) -> bool:
    """Whether it is of a kind that need not fill its container, even as a block."""
    return (
        box.style.display in _TABLES
        or isinstance(box.detail, Natural)
        or (box.element is not None and box.element.tag in _SHRINKING_TAGS)
    )


class Item:
    """A child's style, resolved against its containing block and in its parent's flow.

    Sizes are of the border box, and None where they are automatic. `left`, `right`, `top` and
    `bottom` are the margins, zero where automatic. A mode may overwrite any of these.
    """

    __slots__ = (
        "basis_height",
        "basis_width",
        "bottom",
        "box",
        "edge_height",
        "edge_width",
        "height",
        "is_table",
        "left",
        "max_height",
        "max_width",
        "min_height",
        "min_width",
        "natural",
        "orthogonal",
        "ratio",
        "ratio_edges",
        "right",
        "style",
        "top",
        "width",
    )

    def __init__(self, box: Box, flow: int, width: float | None, height: float | None) -> None:
        """Lays nothing out, so that layout never recurses through C: use `item_for`."""
        self.box = box
        self.style = style = box.style.seen_from(flow)
        self.orthogonal = bool((flow ^ style.flow) & VERTICAL)
        self.is_table = style.display in _TABLES
        self.basis_width, self.basis_height = width, height
        margin = style.plain_margin or [resolve(side, width) for side in style.margin]
        self.left, self.right, self.top, self.bottom = margin
        left, right, top, bottom = style.edges_within(width)
        self.edge_width, self.edge_height = left + right, top + bottom
        self.width: float | None = None
        self.height: float | None = None
        self.min_width, self.max_width = self.edge_width, inf
        self.min_height, self.max_height = self.edge_height, inf
        if style.plain_margin is None:
            self.height = self.resolve_height(style.height)
            self.min_height = self.resolve_height(style.min_height) or self.edge_height
            if (limit := self.resolve_height(style.max_height)) is not None:
                self.max_height = limit
        self.natural = box.detail.turned(flow) if isinstance(box.detail, Natural) else None
        self.ratio = self.natural.ratio if self.natural else None
        self.ratio_edges = self.edge_width, self.edge_height
        if style.ratio and not (style.ratio.auto and self.natural and self.natural.is_known):
            self.ratio = 1 / style.ratio.ratio if flow & VERTICAL else style.ratio.ratio
            if style.border_box and not style.ratio.auto:
                self.ratio_edges = 0.0, 0.0

    def _resolve(self, size: Size, basis: float | None, edge: float, margin: float) -> float | None:
        if isinstance(size, float):
            length = size
        elif basis is None:
            return None
        elif isinstance(size, Percentage):
            length = max(size.resolve(basis), 0.0)
        else:
            return max(basis - margin, edge) if size == "stretch" else None
        return max(length, edge) if self.style.border_box else length + edge

    def resolve_height(self, size: Size) -> float | None:
        return self._resolve(size, self.basis_height, self.edge_height, self.top + self.bottom)

    def resolve_width(self, size: Size) -> float | None:
        if not is_content_sized(size):
            return self._resolve(size, self.basis_width, self.edge_width, self.left + self.right)
        low, high = self.content_widths()
        if size in ("min-content", "max-content"):
            return low if size == "min-content" else high
        limit = self.resolve_width(size.limit if isinstance(size, FitContent) else "stretch")
        return None if limit is None else clamp(limit, low, high)

    def resolve_width_against_zero(self) -> float:
        """https://drafts.csswg.org/css-sizing/#min-content-zero"""
        width = self._resolve(self.style.width, 0.0, self.edge_width, 0.0)
        return inf if width is None or self.ratio is not None else width

    def has_percent_content(self) -> bool:
        """Whether making the box's height definite, without changing it, can move anything."""
        return self.style.display not in _BLOCK_CONTAINERS or _has_percent_child(self.box)

    def shrinks(self) -> bool:
        """Whether an automatic width fits the content even where a block's would stretch."""
        if self.natural:
            return not self.natural.fills or self.height is not None
        has_ratio_width = self.ratio is not None and self.height is not None
        return self.orthogonal or has_ratio_width or has_width_of_its_own(self.box)

    def width_from_ratio(self, height: float) -> float:
        assert self.ratio is not None
        across, down = self.ratio_edges
        return max((height - down) * self.ratio + across, self.edge_width)

    def height_from_ratio(self, width: float) -> float:
        assert self.ratio is not None
        across, down = self.ratio_edges
        return max((width - across) / self.ratio + down, self.edge_height)

    def definite_height(self) -> float | None:
        return None if self.height is None else clamp(self.height, self.min_height, self.max_height)

    def content_widths(self) -> Widths:
        """What `min-content` and `max-content` mean for the box."""
        height = self.definite_height()
        if self.ratio is None:
            return self._unratioed_widths(height)
        if height is None and self.orthogonal and not self.natural:
            height = self._orthogonal_height()
        if height is not None:
            width = self.width_from_ratio(height)
            if self._content_is_minimum(self.style.min_width):
                width = max(width, self._unratioed_widths(height)[0])
            return width, width
        low, high = self._unratioed_widths(None)
        return self.within_transferred_limits(low), self.within_transferred_limits(high)

    def within_transferred_limits(self, width: float) -> float:
        """https://drafts.csswg.org/css-sizing-4/#aspect-ratio-size-transfers"""
        if self.ratio is None:
            return width
        low, high = self.width_from_ratio(self.min_height), self.width_from_ratio(self.max_height)
        return clamp(width, low, high)

    def _content_is_minimum(self, minimum: Size) -> bool:
        return minimum == "auto" and not (self.natural or self.style.scrolls)

    def _unratioed_widths(self, height: float | None) -> Widths:
        if self.natural:
            width = self.natural.width + self.edge_width
            if self.natural.fills:
                room = self.resolve_width("stretch")
                if room is not None:
                    return room, room
                has_only_a_ratio = self.natural.is_known and self.style.width == "auto"
                return self.edge_width, self.edge_width if has_only_a_ratio else width
            return width, width
        if self.orthogonal:
            across = self._orthogonal_height() if height is None else height
            basis = self.basis_width or 0.0
            width = engine.lay_out(self.box, (across, None, 0.0, inf, None, basis, ())).height
            return width, width
        inner = None if height is None else height - self.edge_height
        if self.box.element is None and height is None:
            inner = self._passed_on_height()
        low, high = engine.content_widths(self.box, inner)
        return low + self.edge_width, high + self.edge_width

    def contributions(self) -> Widths:
        """https://drafts.csswg.org/css-sizing/#intrinsic-contribution"""
        style = self.style
        low, high = self.content_widths() if self.width is None else (self.width, self.width)
        if self.natural and (
            isinstance(style.width, Percentage) or isinstance(style.max_width, Percentage)
        ):
            low = 0.0
        margin = self.left + self.right
        return (
            clamp(low, self.min_width, self.max_width) + margin,
            clamp(high, self.min_width, self.max_width) + margin,
        )

    def fit_width(self, available: float) -> float:
        """The width, shrunk to fit if automatic. `available` includes the margins."""
        width = self.width
        if width is None:
            low, high = self.content_widths()
            if self.is_table and isinstance(self.box.detail, float) and not self.orthogonal:
                high = max(high, self.box.detail + self.edge_width)  # For percentage columns.
            width = clamp(available - self.left - self.right, low, high)
        return clamp(width, self.min_width, self.max_width)

    def fill_width(self, available: float) -> float:
        """The width, stretched if automatic."""
        width = available - self.left - self.right if self.width is None else self.width
        return clamp(width, self.min_width, self.max_width)

    def block_width(self, available: float) -> float:
        if self.width is None and self.shrinks():
            return self.fit_width(available)
        width = self.fill_width(available)
        if self.ratio is not None and self.width is None:
            return clamp(self.within_transferred_limits(width), self.min_width, self.max_width)
        return width

    def _orthogonal_height(self) -> float:
        return clamp(self._orthogonal_content_height(), self.min_height, self.max_height)

    def _orthogonal_content_height(self, keyword: Size = "auto") -> float:
        """https://drafts.csswg.org/css-writing-modes/#orthogonal-auto"""
        low, high = engine.content_widths(self.box, None)
        available = self.basis_height
        if keyword in ("min-content", "max-content"):
            available = 0.0 if keyword == "min-content" else inf
        elif available is None:
            available = _viewport_height(self.box, self.style.view)
        room = available - self.top - self.bottom - self.edge_height
        return clamp(room, low, high) + self.edge_height

    def content_height(self, width: float, keyword: Size = "auto") -> float:
        """The height that the content asks for, whatever the style's heights say."""
        if self.ratio is not None:
            height = self.height_from_ratio(width)
            if not self._content_is_minimum(self.style.min_height) or self.style.height != "auto":
                return height
            return max(height, self._unratioed_height(width, keyword))
        return self._unratioed_height(width, keyword)

    def _unratioed_height(self, width: float, keyword: Size) -> float:
        if self.natural:
            return self.natural.height + self.edge_height
        if self.orthogonal:
            return self._orthogonal_content_height(keyword)
        space = width, None, self.edge_height, inf, self._passed_on_height(), self._basis(), ()
        return engine.lay_out(self.box, space).height

    def resolve_content_heights(self, width: float) -> None:
        """Resolves the heights that are content keywords, now that the width is known."""
        style = self.style
        if is_content_sized(style.min_height):
            self.min_height = self.content_height(width, style.min_height)
        if is_content_sized(style.max_height):
            self.max_height = self.content_height(width, style.max_height)
        if self.orthogonal and is_content_sized(style.height):
            self.height = self.content_height(width, style.height)

    def _basis(self) -> float:
        return 0.0 if self.style.edges else self.basis_width or 0.0

    def _passed_on_height(self) -> float | None:
        """What percentages inside refer to when the box's own height is automatic.

        https://quirks.spec.whatwg.org/#the-percentage-height-calculation-quirk
        """
        box = self.box
        if self.basis_height is None or not (
            box.children or (isinstance(box, Paragraph) and box.inlines)
        ):
            return None
        if box.element is None:
            return self.basis_height if box.detail is INHERITS_HEIGHT else None
        if box.element.document.mode != "quirks" or self.style.out_of_flow:
            return None
        if self.style.display not in _BLOCK_CONTAINERS:
            return None
        if box.element.tag in ("html", "body"):
            return max(self.basis_height - self.top - self.bottom - self.edge_height, 0.0)
        return self.basis_height

    def measure(
        self,
        width: float,
        height: float | None = None,
        definite: bool = True,
        given: tuple[object, ...] = (),
    ) -> Result:
        """Lays the box out. A `height` overrides the style's; if `definite`, percentages see it."""
        if height is None:
            if self.style.plain_margin is None:
                self.resolve_content_heights(width)
            height, definite = self.definite_height(), True
            if height is None and (self.ratio is not None or self.natural or self.orthogonal):
                height = clamp(self.content_height(width), self.min_height, self.max_height)
        if self.orthogonal:
            return self._measure_orthogonal(width, height or 0.0)
        if height is None:
            low, high, inner = self.min_height, self.max_height, self._passed_on_height()
        else:
            low, high, inner = 0.0, inf, height - self.edge_height if definite else None
        return engine.lay_out(self.box, (width, height, low, high, inner, self._basis(), given))

    def _measure_orthogonal(self, width: float, height: float) -> Result:
        inner = None if self.width is None else width - self.edge_width
        own = engine.lay_out(self.box, (height, width, 0.0, inf, inner, self._basis(), ()))
        result = Result(own.space, own.height, own.width)
        result.unturned = own
        return result

    def share_auto_margins(self, free: float, vertical: bool) -> bool:
        """Gives any free space to the automatic margins of one axis. False if it has none."""
        margin = self.style.margin
        before, after = margin[2 * vertical] == "auto", margin[2 * vertical + 1] == "auto"
        if not (before or after):
            return False
        share = max(free, 0.0) / (before + after)
        if vertical:
            self.top, self.bottom = self.top + share * before, self.bottom + share * after
        else:
            self.left, self.right = self.left + share * before, self.right + share * after
        return True

    def place(self, result: Result, x: float, y: float) -> None:
        """Puts the border box at `x` and `y` in the parent's, then moves it if it is relative."""
        box, style = self.box, self.style
        if style.inset is not AUTO_SIDES and style.position == "relative":
            across, down = relative_offset(style.inset, self.basis_width, self.basis_height)
            x, y = x + across, y + down
        box.x, box.y, box.width, box.height = x, y, result.width, result.height
        box.result = result
        margin = self.left, self.right, self.top, self.bottom
        box.margin = None if margin == style.plain_margin else margin


def _has_percent_child(box: Box) -> bool:
    is_quirky = box.element is not None and box.element.document.mode == "quirks"
    for child in box.children:
        if child.detail is INHERITS_HEIGHT:
            if _has_percent_child(child):
                return True
        elif child.style.plain_margin is None or is_quirky:
            return True
    return False


INHERITS_HEIGHT = object()
"""The `detail` of an anonymous box that percentage heights see through."""


def item_for(box: Box, flow: int, width: float | None, height: float | None) -> Item:
    """`width` and `height` are the containing block's, where they are definite."""
    item = Item(box, flow, width, height)
    style = item.style
    if style.plain_margin is None:
        if item.orthogonal and item.ratio is None:
            item.resolve_content_heights(0.0)
        item.width = item.resolve_width(style.width)
        item.min_width = item.resolve_width(style.min_width) or item.edge_width
        if (limit := item.resolve_width(style.max_width)) is not None:
            item.max_width = limit
    if item.is_table and not item.orthogonal:
        item.min_width = max(item.min_width, item.content_widths()[0])
    return item


def relative_offset(
    inset: Sides[Length | str], width: float | None, height: float | None
) -> tuple[float, float]:
    """https://drafts.csswg.org/css-position/#relpos-insets"""

    def along(start: Length | str, end: Length | str, basis: float | None) -> float:
        for sign, value in ((1, start), (-1, end)):
            if isinstance(value, float) or (isinstance(value, Percentage) and basis is not None):
                return sign * resolve(value, basis)
        return 0.0

    return along(inset[0], inset[1], width), along(inset[2], inset[3], height)


def gaps(style: BoxStyle, width: float | None, height: float | None) -> tuple[float, float]:
    """Between columns, and between rows."""
    return resolve(style.source["column-gap"], width), resolve(style.source["row-gap"], height)


def _viewport_height(box: Box, flow: int) -> float:
    while box.parent is not None:
        box = box.parent
    return turned(flow, box.width, box.height)[1]
