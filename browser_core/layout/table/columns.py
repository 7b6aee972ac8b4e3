"""https://drafts.csswg.org/css-tables/#computing-column-measures"""

from dataclasses import dataclass

from browser_core.css.values.computed import Percentage
from browser_core.layout.boxes import Box
from browser_core.layout.sizing import clamp, item_for
from browser_core.layout.table.structure import Structure, is_fixed, span_of

_MAX_WIDTH = 1e6


@dataclass(slots=True)
class Column:
    minimum: float = 0.0
    maximum: float = 0.0
    percent: float = 0.0
    is_constrained: bool = False


def _measure(box: Box, flow: int, *, fixed: bool) -> Column:
    item = item_for(box, flow, None, None)
    width = item.style.width
    percent = width.percent if isinstance(width, Percentage) else 0.0
    if fixed or box.style.display != "table-cell":
        specified = item.width or 0.0
        return Column(specified * fixed, specified, percent, item.width is not None)
    low, high = item.content_widths()
    low = clamp(low, item.min_width, item.max_width)
    high = clamp(high if item.width is None else item.width, low, item.max_width)
    return Column(low, high, percent, item.width is not None)


def _merge(column: Column, cell: Column) -> None:
    column.minimum = max(column.minimum, cell.minimum)
    column.percent = max(column.percent, cell.percent)
    if cell.is_constrained == column.is_constrained:
        column.maximum = max(column.maximum, cell.maximum)
    elif cell.is_constrained:
        column.maximum, column.is_constrained = cell.maximum, True
    column.maximum = max(column.maximum, column.minimum)


def _spread(columns: list[Column], cell: Column, spacing: float) -> None:
    """A spanning cell asks of its columns what a table of its width would."""
    without = [column for column in columns if not column.percent]
    if (surplus := cell.percent - sum(column.percent for column in columns)) > 0:
        for column, part in zip(
            without, _parts(surplus, [c.maximum for c in without]), strict=True
        ):
            column.percent = part
    between = spacing * (len(columns) - 1)
    lows, highs = (distribute(columns, size - between) for size in (cell.minimum, cell.maximum))
    for column, low, high in zip(columns, lows, highs, strict=True):
        column.minimum = max(column.minimum, low)
        column.maximum = max(column.maximum, column.minimum, high)


def measure_columns(table: Box, structure: Structure, spacing: float) -> list[Column]:
    flow, fixed = table.style.flow, is_fixed(table.style)
    columns = [_measure(box, flow, fixed=fixed) for box in structure.columns]
    columns += [Column() for _ in range(structure.count - len(columns))]
    cells = [cell for cell in structure.cells if not (fixed and cell.rows.start)]
    for cell in sorted(cells, key=lambda cell: len(cell.columns)):
        spanned = columns[cell.columns.start : cell.columns.stop]
        if fixed and any(column.is_constrained or column.percent for column in spanned):
            continue
        measures = _measure(cell.box, flow, fixed=fixed)
        if span_of(cell.box, "colspan") <= 1:
            _merge(spanned[0], measures)
        else:
            _spread(spanned, measures, spacing)
            for column in spanned if fixed else ():
                column.is_constrained = measures.is_constrained
    left = 100.0
    for column in columns:
        column.percent = min(column.percent, left)
        left -= column.percent
    return columns


def width_for_percentages(columns: list[Column]) -> float:
    """At which every column has both its percentage and its max-content width."""
    percent = sum(column.percent for column in columns)
    rest = sum(column.maximum for column in columns if not column.percent)
    wanted = [column.maximum * 100 / column.percent for column in columns if column.percent]
    return max(
        [*wanted, rest * 100 / (100 - percent) if percent < 100 else _MAX_WIDTH * bool(rest)]
    )


def _parts(total: float, weights: list[float]) -> list[float]:
    whole = sum(weights)
    return [total * weight / whole if whole else total / len(weights) for weight in weights]


def distribute(columns: list[Column], width: float) -> list[float]:
    """https://drafts.csswg.org/css-tables/#width-distribution-algorithm"""

    def guess(level: int, column: Column) -> float:
        if column.percent and level:
            return max(column.minimum, column.percent * width / 100)
        return column.maximum if level >= 3 - column.is_constrained else column.minimum

    smaller = [column.minimum for column in columns]
    if width <= sum(smaller):
        return smaller
    for level in (1, 2, 3):
        larger = [guess(level, column) for column in columns]
        if width <= sum(larger):
            share = (width - sum(smaller)) / (sum(larger) - sum(smaller))
            return [low + (high - low) * share for low, high in zip(smaller, larger, strict=True)]
        smaller = larger
    return _with_excess(columns, smaller, width - sum(smaller))


def _with_excess(columns: list[Column], widths: list[float], excess: float) -> list[float]:
    """It goes to the automatic columns, or else to the constrained, or else to the percentages."""
    ranks = [2 if column.percent else int(column.is_constrained) for column in columns]
    lowest = min(ranks, default=0)
    takers = [index for index, rank in enumerate(ranks) if rank == lowest]
    for index, part in zip(takers, _parts(excess, [widths[i] for i in takers]), strict=True):
        widths[index] += part
    return widths
