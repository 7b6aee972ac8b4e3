"""Tables of data, as opposed to those that lay a page out, and their Markdown."""

from browser_core import work
from browser_core.agent.reading.walker import HEADINGS, kind_of
from browser_core.dom.nodes import Element
from browser_core.dom.slots import flat_children

_MAX_SPANNED_COLUMNS = 64
_LONGEST_REPEATED_CELL = 80
_MOST_BREAKS_PER_CELL = 3


def holds_data(table: Element) -> bool:
    """It stops at the first nested table, so no element is looked at twice."""
    if table.attributes.get("role") in ("presentation", "none"):
        return False
    rows = cells = headers = breaks = 0
    pending = flat_children(table)
    while pending:
        element = pending.pop()
        if not isinstance(element, Element):
            continue
        kind = kind_of(element)
        if kind in ("table", "pre"):
            return False
        rows += kind == "tr"
        cells += kind in ("td", "th")
        headers += kind == "th"
        breaks += 10 if kind in HEADINGS else kind in ("p", "br", "li")
        pending += flat_children(element)
    work.charge(10 * cells)
    if cells <= rows:
        return False
    return headers > 0 or (rows > 1 and breaks <= _MOST_BREAKS_PER_CELL * cells)


class Grid:
    """A cell that spans rows is repeated in each, so that every row can be read by itself."""

    def __init__(self) -> None:
        self.size = 0
        self._rows: list[list[str]] = []
        self._first_row_is_header = True
        self._carried: dict[int, tuple[str, int]] = {}  # By column: a text, and its last row.

    def start_row(self) -> None:
        self._rows.append([])

    def end_row(self) -> None:
        row, index = self._rows[-1], len(self._rows) - 1
        width = max((c + 1 for c, (_, last) in self._carried.items() if last >= index), default=0)
        while len(row) < width:
            row.append(self._carried_text(len(row)) or "")
        self.size += sum(map(len, row)) + 3 * len(row)

    def add_cell(self, cell: Element, lines: list[str]) -> None:
        if not self._rows:
            self.start_row()
        row = self._rows[-1]
        while (carried := self._carried_text(len(row))) is not None:
            row.append(carried)
        text = "<br>".join(filter(None, lines)).replace("|", "\\|")
        if text and len(self._rows) == 1 and not _is_header(cell):
            self._first_row_is_header = False
        start, rows = len(row), _span(cell, "rowspan")
        row.append(text)
        row += [""] * (min(start + _span(cell, "colspan"), _MAX_SPANNED_COLUMNS) - len(row))
        if rows > 1:
            for column in range(start, min(len(row), _MAX_SPANNED_COLUMNS)):
                repeated = row[column] if len(text) <= _LONGEST_REPEATED_CELL else ""
                self._carried[column] = (repeated, len(self._rows) + rows - 2)

    def lines(self) -> list[str]:
        filled = sorted({column for row in self._rows for column, text in enumerate(row) if text})
        if not filled:
            return []
        kept = set(filled)
        rows = [[text for column, text in enumerate(row) if column in kept] for row in self._rows]
        header = rows.pop(0) if self._first_row_is_header else []
        header += [""] * (len(filled) - len(header))
        body = [row for row in rows if any(row)]
        return [f"| {' | '.join(row)} |" for row in (header, ["---"] * len(filled), *body)]

    def _carried_text(self, column: int) -> str | None:
        text, last_row = self._carried.get(column, ("", -1))
        return text if last_row >= len(self._rows) - 1 else None


def _is_header(cell: Element) -> bool:
    group = cell.parent and cell.parent.parent
    return kind_of(cell) == "th" or (isinstance(group, Element) and group.tag == "thead")


def _span(cell: Element, name: str) -> int:
    text = cell.attributes.get(name, "").strip()
    return max(int(text), 1) if text.isdecimal() and len(text) < 6 else 1
