"""Which cell is in which slots. https://html.spec.whatwg.org/multipage/tables.html#forming-a-table"""

from bisect import bisect_left
from typing import NamedTuple

from browser_core import work
from browser_core.html.microsyntaxes import parse_integer
from browser_core.layout.boxes import Box
from browser_core.layout.style import BoxStyle

ROW_GROUPS = ("table-header-group", "table-row-group", "table-footer-group")

_MAX_COLUMN_SPAN = 1000


class Cell(NamedTuple):
    box: Box
    columns: range
    rows: range


def is_fixed(style: BoxStyle) -> bool:
    return style.source["table-layout"] == "fixed" and style.width not in ("auto", "max-content")


def span_of(box: Box, name: str) -> int:
    element = box.element
    if element is None or name not in element.attributes:
        return 1
    span = (
        parse_integer(element.attributes[name])
        if element.tag in ("td", "th", "col", "colgroup")
        else 1
    )
    return 1 if span is None or span < 0 else span


def _in_order(groups: list[Box]) -> list[Box]:
    """Only the first header goes to the top, and only the first footer to the bottom."""
    header = [group for group in groups if group.style.display == ROW_GROUPS[0]][:1]
    footer = [group for group in groups if group.style.display == ROW_GROUPS[2]][:1]
    return header + [group for group in groups if group not in header + footer] + footer


class Structure:
    def __init__(self, table: Box) -> None:
        children = table.children
        self.captions = [child for child in children if child.style.display == "table-caption"]
        self.groups = _in_order([child for child in children if child.style.display in ROW_GROUPS])
        self.rows: list[Box] = []
        self.cells: list[Cell] = []
        self.columns: list[Box] = []  # The column element, if any, of each of the first columns.
        for child in children:
            if child.style.display.startswith("table-column"):
                for column in child.children or (child,):
                    self.columns += [column] * min(span_of(column, "span") or 1, _MAX_COLUMN_SPAN)
        for group in self.groups:
            self._add_rows(group)
        self.count = max([len(self.columns), *(cell.columns.stop for cell in self.cells)])
        if not is_fixed(table.style):
            self._merge_columns()

    def _merge_columns(self) -> None:
        """A column in which no cell starts is one with the column before it."""
        kept = sorted({*range(len(self.columns)), *(cell.columns.start for cell in self.cells)})
        if len(kept) < self.count:
            self.count = len(kept)
            self.cells = [
                Cell(box, range(bisect_left(kept, span.start), bisect_left(kept, span.stop)), rows)
                for box, span, rows in self.cells
            ]

    def _add_rows(self, group: Box) -> None:
        end = len(self.rows) + len(group.children)
        taken_until: dict[int, int] = {}
        for y, row in enumerate(group.children, len(self.rows)):
            x = 0
            for box in row.children:
                while taken_until.get(x, 0) > y:
                    x += 1
                columns = range(x, x + min(span_of(box, "colspan") or 1, _MAX_COLUMN_SPAN))
                rows = range(y, min(y + (span_of(box, "rowspan") or end), end))
                self.cells.append(Cell(box, columns, rows))
                if len(rows) > 1:
                    taken_until.update(dict.fromkeys(columns, rows.stop))
                x = columns.stop
            work.charge(2 + 3 * x)
        self.rows += group.children
