"""A grid's items, in their areas."""

from typing import NamedTuple

from browser_core import work
from browser_core.layout import alignment, baselines
from browser_core.layout.baselines import Anchor
from browser_core.layout.boxes import Box, Result
from browser_core.layout.grid import placement, subgrids
from browser_core.layout.grid.template import Room, template_for
from browser_core.layout.grid.tracks import Axis
from browser_core.layout.sizing import Item, gaps, item_for
from browser_core.layout.style import BoxStyle

Shared = tuple[subgrids.SharedTracks | None, ...]
"""The columns and the rows that a subgrid has from its parent."""


class GridItem:
    __slots__ = ("align", "box", "columns", "justify", "rows")

    def __init__(self, box: Box, container: BoxStyle, columns: range, rows: range) -> None:
        self.box, self.columns, self.rows = box, columns, rows
        self.justify = alignment.self_alignment(box.style, container, "justify")
        self.align = alignment.self_alignment(box.style, container, "align")

    def stretches(self, item: Item, down: bool) -> bool:
        style, value = item.style, self.align if down else self.justify
        if (style.height if down else style.width) != "auto":
            return False
        if "auto" in style.margin[2 * down : 2 * down + 2]:
            return False
        if value != "normal" or item.ratio is None:
            return value in ("normal", "stretch")
        return not (down or item.natural or item.height is not None)

    def anchor(self, item: Item, result: Result, container: BoxStyle, down: bool) -> Anchor | None:
        style, value = item.style, self.align if down else self.justify
        if not value.endswith("baseline") or "auto" in style.margin[2 * down : 2 * down + 2]:
            return None
        return baselines.anchor(item, result, container, value, down)

    def shared(self, item: Item, columns: Axis, rows: Axis | None) -> Shared:
        return (
            subgrids.shared_tracks(item, columns, self.columns, down=False),
            subgrids.shared_tracks(item, rows, self.rows, down=True) if rows else None,
        )


class Measured(NamedTuple):
    each: GridItem
    item: Item
    result: Result


class Shim(NamedTuple):
    anchor: Anchor
    size: float


class Grid:
    def __init__(self, box: Box, across: Room, down: Room, shared: Shared = (None, None)) -> None:
        self.style = style = box.style
        self.shared = columns, rows = shared
        column_gap, row_gap = gaps(style, across.size, down.size)
        self.templates = (
            columns.template() if columns else template_for(style, False, across, column_gap),
            rows.template() if rows else template_for(style, True, down, row_gap),
        )
        children = [child for child in box.children if not child.style.out_of_flow]
        children.sort(key=lambda child: child.style.source["order"])
        work.charge(40 * len(children))
        areas = placement.place(children, style, *self.templates)
        self.items = [
            GridItem(
                child, style, columns.clamped(x) if columns else x, rows.clamped(y) if rows else y
            )
            for child, (x, y) in zip(children, areas, strict=True)
        ]

    def axis(self, down: bool, room: Room) -> Axis:
        spans = [each.rows if down else each.columns for each in self.items]
        if tracks := self.shared[down]:
            return Axis(self.templates[down], spans, room, tracks.gap, "start")
        align = self.style.source["align-content" if down else "justify-content"]
        gap = gaps(self.style, room.size, room.size)[down]
        return Axis(self.templates[down], spans, room, gap, align)

    def resolved(self, each: GridItem, width: float | None, height: float | None) -> Item:
        item = item_for(each.box, self.style.flow, width, height)
        if height is not None and each.stretches(item, down=True):
            item.height = height - item.top - item.bottom
        return item

    def measure(self, each: GridItem, columns: Axis, rows: Axis | None) -> Measured:
        width = columns.area(each.columns)[1]
        item = self.resolved(each, width, rows.area(each.rows)[1] if rows else None)
        stretches = each.stretches(item, down=False)
        if stretches and item.orthogonal:
            item.width = item.fill_width(width)
        shared = each.shared(item, columns, rows)
        width = item.fill_width(width) if stretches or shared[0] else item.fit_width(width)
        return Measured(each, item, item.measure(width, given=shared if any(shared) else ()))

    def shims(self, measured: list[Measured], down: bool) -> dict[GridItem, Shim]:
        """https://drafts.csswg.org/css-grid/#algo-baseline-shims"""
        furthest: dict[tuple[bool, int], float] = {}
        anchors = []
        for each, item, result in measured:
            if anchor := each.anchor(item, result, self.style, down):
                group = anchor.at_end, (each.rows if down else each.columns)[-anchor.at_end]
                furthest[group] = max(furthest.get(group, anchor.reach), anchor.reach)
                anchors.append((each, anchor, group))
        return {each: Shim(anchor, furthest[key] - anchor.reach) for each, anchor, key in anchors}
