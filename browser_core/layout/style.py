"""What layout reads of a computed style, digested once and shared as the style is."""

from __future__ import annotations

import copy
import math
from collections.abc import Mapping
from typing import Any

from browser_core.css.cascade.style import INITIAL
from browser_core.css.styles import Style, anonymous_style
from browser_core.css.values.computed import AspectRatio, FitContent, Length, Multiplier, Percentage
from browser_core.css.values.properties import mask_of
from browser_core.layout.flow import (
    INLINE_REVERSED,
    VERTICAL,
    Sides,
    flow_of,
    logical_sides,
    physical_sides,
    turned,
)
from browser_core.layout.fonts import font_for
from browser_core.layout.loaded_fonts import LoadedFonts

Size = Length | FitContent | str

NO_SIDES: Sides[float] = (0.0, 0.0, 0.0, 0.0)
AUTO_SIDES: Sides[Length | str] = ("auto", "auto", "auto", "auto")
TRANSFORMS = ("translate", "rotate", "scale", "transform")

_SIDES = ("left", "right", "top", "bottom")
_MARGINS = tuple(f"margin-{side}" for side in _SIDES)
_PADDINGS = tuple(f"padding-{side}" for side in _SIDES)
_BORDERS = tuple(f"border-{side}-width" for side in _SIDES)
_ANY_MARGIN, _ANY_PADDING = mask_of(_MARGINS), mask_of(_PADDINGS)
_ANY_BORDER = mask_of(f"border-{side}-style" for side in _SIDES)
_SIZING = mask_of(
    ["aspect-ratio", "box-sizing"]
    + [limit + axis for limit in ("", "min-", "max-") for axis in ("width", "height")]
)
_CONTAINING = mask_of(
    [
        *("align-content", "backdrop-filter", "contain", "container-type", "content-visibility"),
        *("filter", "overflow-x", "overflow-y", "perspective", "transform-style", "will-change"),
        *TRANSFORMS,
    ]
)
_MIRRORED = {"left": "right", "right": "left"}
_LOGICAL = {"inline-start": "left", "inline-end": "right", "both": "both"}
_CONTAINMENTS = {
    "strict": "size layout paint",
    "content": "layout paint",
    "normal": "none",
    "visible": "none",
    "auto": "layout paint",
    "hidden": "size layout paint",
}


def resolve(value: Size, basis: float | None) -> float:
    """A margin, padding or gap: a keyword, or a percentage of nothing, is zero."""
    if isinstance(value, float):
        return value
    return value.resolve(basis or 0.0) if isinstance(value, Percentage) else 0.0


class TextStyle:
    """https://drafts.csswg.org/css-inline/#inline-height"""

    __slots__ = (
        "above",
        "below",
        "breaking",
        "collapse",
        "collapses_spaces",
        "font",
        "size",
        "transform",
        "wraps",
    )

    def __init__(self, source: Style) -> None:
        self.size: float = source["font-size"]
        spacing = source["letter-spacing"]
        loaded: LoadedFonts | None = source.inherited.environment.extras.get(LoadedFonts)
        self.font = font = (loaded.font_for if loaded and loaded.services else font_for)(
            source["font-family"],
            self.size,
            source["font-weight"],
            source["font-style"] != "normal",
            resolve(spacing, self.size),
            resolve(source["word-spacing"], self.size),
        )
        height = source["line-height"]
        if isinstance(height, Multiplier):
            height = math.floor(height.factor * self.size * 64 + 0.5) / 64
        elif isinstance(height, str):
            height = font.line_height
        self.above: float = font.ascent + (height - font.ascent - font.descent) // 2
        self.below: float = height - self.above
        self.collapse: str = source["white-space-collapse"]
        self.collapses_spaces = self.collapse in ("collapse", "preserve-breaks")
        self.wraps: bool = source["text-wrap-mode"] != "nowrap"
        self.transform: str = source["text-transform"]
        self.breaking: str = source["word-break"]
        if self.breaking == "break-word":
            self.breaking = "anywhere"
        elif self.breaking != "break-all":
            self.breaking = source["overflow-wrap"]


class BoxStyle:
    """Sizes and sides are those of the flow `view`; `seen_from` gives them in another."""

    __slots__ = (
        "_anonymous",
        "_text",
        "_views",
        "border",
        "border_box",
        "clear",
        "clips_x",
        "clips_y",
        "contains_fixed",
        "contains_height",
        "contains_width",
        "display",
        "edges",
        "floated",
        "flow",
        "follows_text",
        "height",
        "independent",
        "inset",
        "is_bare",
        "is_placed_by_insets",
        "is_rtl",
        "leaves_its_place",
        "line_clamp",
        "margin",
        "max_height",
        "max_width",
        "min_height",
        "min_width",
        "out_of_flow",
        "padding",
        "plain_margin",
        "position",
        "ratio",
        "scrolls",
        "source",
        "transforms",
        "vertical_align",
        "view",
        "width",
    )

    def __init__(self, source: Style, flow: int, view: int) -> None:
        self.source = source
        self.flow = flow
        self.view = view
        self.is_rtl: bool = source["direction"] == "rtl"
        self.display: str = source["display"]
        self.position: str = source["position"]
        self.out_of_flow = self.position in ("absolute", "fixed")
        self.floated = "" if self.out_of_flow else self._side(source["float"])
        self.clear = self._side(source["clear"])
        self.vertical_align: Length | str = source["vertical-align"]
        self._text: TextStyle | None = None
        self._anonymous: BoxStyle | None = None
        self._views: dict[int, BoxStyle] | None = None
        self._read_sides()
        has_insets = ("auto", "auto") not in (self.inset[:2], self.inset[2:])
        self.is_placed_by_insets = self.out_of_flow and has_insets
        self.follows_text = (
            self.out_of_flow and not has_insets and "inline" in source.specified_display
        )
        """Whether it is positioned, and its place depends on where on a line it would have been."""
        self._read_sizes()
        self._read_containment()
        self.line_clamp = self._read_line_clamp()
        self.refresh()

    def _side(self, keyword: str) -> str:
        if keyword in _MIRRORED:
            return _MIRRORED[keyword] if self.view & INLINE_REVERSED else keyword
        return _LOGICAL.get(keyword, "")

    def _sides(self, names: tuple[str, ...]) -> Sides[Any]:
        source = self.source
        left, right, top, bottom = names
        return logical_sides(self.view, (source[left], source[right], source[top], source[bottom]))

    def _values_for(self, mask: int) -> Mapping[str, Any]:
        """Most styles declare none of a group of properties, and need not compute them."""
        return self.source if self.source.cascade.mask & mask else INITIAL

    def _read_sides(self) -> None:
        declared = self.source.cascade.mask
        self.margin: Sides[Length | str] = (
            self._sides(_MARGINS) if declared & _ANY_MARGIN else NO_SIDES
        )
        self.padding: Sides[Length] = (
            self._sides(_PADDINGS) if declared & _ANY_PADDING else NO_SIDES
        )
        self.border: Sides[float] = self._sides(_BORDERS) if declared & _ANY_BORDER else NO_SIDES
        self.inset = AUTO_SIDES if self.position == "static" else self._sides(_SIDES)

    def _read_sizes(self) -> None:
        source = self._values_for(_SIZING)
        width, height = turned(self.view, "width", "height")
        self.width: Size = source[width]
        self.height: Size = source[height]
        self.min_width: Size = source[f"min-{width}"]
        self.min_height: Size = source[f"min-{height}"]
        self.max_width: Size = source[f"max-{width}"]
        self.max_height: Size = source[f"max-{height}"]
        self.border_box: bool = source["box-sizing"] == "border-box"
        ratio = source["aspect-ratio"]
        self.ratio = ratio if isinstance(ratio, AspectRatio) else None

    def _read_containment(self) -> None:
        source = self._values_for(_CONTAINING)
        kinds = (source["contain"], source["content-visibility"])
        contain = " ".join([_CONTAINMENTS.get(kind, kind) for kind in kinds]).split()
        container: str = source["container-type"]
        sized = "size" in contain or "size" in container.split()
        inline_sized = sized or "inline-size" in contain or "inline-size" in container
        self.contains_width, self.contains_height = turned(
            self.flow ^ self.view, inline_sized, sized
        )
        overflow_x, overflow_y = source["overflow-x"], source["overflow-y"]
        self.scrolls: bool = overflow_x not in ("visible", "clip")
        # These two are physical in every view.
        self.clips_x: bool = overflow_x != "visible" or "paint" in contain
        self.clips_y: bool = overflow_y != "visible" or "paint" in contain
        self.transforms = [source[name] for name in TRANSFORMS if source[name] != "none"] or ()
        contained = "layout" in contain or "paint" in contain
        self.independent: bool = (
            contained
            or inline_sized
            or self.display not in ("block", "list-item")
            or source["align-content"] != "normal"
        )
        self.contains_fixed: bool = (
            contained
            or bool(self.transforms)
            or source["filter"] != "none"
            or source["backdrop-filter"] != "none"
            or source["perspective"] != "none"
            or source["transform-style"] == "preserve-3d"
            or "transform" in source["will-change"]
        )

    def _read_line_clamp(self) -> int:
        source, limit = self.source, self.source["-webkit-line-clamp"]
        if not isinstance(limit, int) or source["-webkit-box-orient"] != "vertical":
            return 0
        return max(limit, 0) if source.specified_display.startswith("-webkit") else 0

    def refresh(self) -> None:
        """Derives what lets the commonest boxes skip the general sizing rules."""
        self.edges: Sides[float] | None = None
        self.plain_margin: Sides[float] | None = None
        self.is_bare = self.margin == self.border == self.padding == NO_SIDES
        self.leaves_its_place = True
        """False if the box stays within the room that block layout gives it."""
        if any(isinstance(side, Percentage) for side in self.padding):
            return
        self.edges = self.edges_within(0.0)
        if (
            self.width == self.height == "auto"
            and self.max_width == self.max_height == "none"
            and self.min_width in ("auto", 0.0)
            and self.min_height in ("auto", 0.0)
            and self.inset == AUTO_SIDES
            and self.source["justify-self"] == "auto"
            and not (self.ratio or self.out_of_flow or self.floated)
            and not any(isinstance(side, Percentage) for side in self.margin)
        ):
            left, right, top, bottom = (resolve(side, 0.0) for side in self.margin)
            self.plain_margin = left, right, top, bottom
            self.leaves_its_place = bool(self.transforms) or min(self.plain_margin) < 0

    def edges_within(self, basis: float | None) -> Sides[float]:
        """Border plus padding, where `basis` is the containing block's width."""
        if self.edges is not None:
            return self.edges
        border, padding = self.border, self.padding
        left, right, top, bottom = [
            border[i] + max(resolve(padding[i], basis), 0) for i in range(4)
        ]
        return left, right, top, bottom

    @property
    def has_central_baseline(self) -> bool:
        if not self.flow & VERTICAL:
            return False
        return "sideways" not in self.source["text-orientation"] + self.source["writing-mode"]

    @property
    def text(self) -> TextStyle:
        if self._text is None:
            self._text = TextStyle(self.source)
        return self._text

    def seen_from(self, view: int) -> BoxStyle:
        if view == self.view:
            return self
        if self._views is None:
            self._views = {}
        if view not in self._views:
            self._views[view] = self._turned_to(view)
        return self._views[view]

    def _turned_to(self, view: int) -> BoxStyle:
        def sides(values: Sides[Any]) -> Sides[Any]:
            return logical_sides(view, physical_sides(self.view, values))

        turn = view ^ self.view
        other = self.changed(
            view=view,
            margin=sides(self.margin),
            padding=sides(self.padding),
            border=sides(self.border),
            inset=sides(self.inset),
        )
        other.width, other.height = turned(turn, self.width, self.height)
        other.min_width, other.min_height = turned(turn, self.min_width, self.min_height)
        other.max_width, other.max_height = turned(turn, self.max_width, self.max_height)
        other.floated = self.floated and other._side(self.source["float"])
        other.clear = self.clear and other._side(self.source["clear"])
        return other

    def changed(self, **values: object) -> BoxStyle:
        """An unshared copy, for used values that differ from the computed ones."""
        other = copy.copy(self)
        other._views = other._anonymous = None
        for name, value in values.items():
            setattr(other, name, value)
        other.refresh()
        return other

    def inner(self) -> BoxStyle:
        """For an anonymous box that lays out the content as this style says."""
        return self.anonymous().changed(source=self.source, display=self.display)

    def anonymous(self, display: str = "block") -> BoxStyle:
        if display == "block" and self._anonymous is not None:
            return self._anonymous
        style = digest(anonymous_style(self.source, display))
        if style.flow != self.flow:
            style = style.changed(flow=self.flow, view=self.flow)
        if display == "block" and style is not self:
            self._anonymous = style
        return style


def digest(source: Style) -> BoxStyle:
    style: BoxStyle | None = source.layout
    if style is None:
        flow = flow_of(source["writing-mode"], source["direction"])
        style = source.layout = BoxStyle(source, flow, flow)
    return style
