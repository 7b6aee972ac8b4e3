"""https://drafts.csswg.org/css-multicol/

No box is ever split: the children are stacked as one column, and whole ones then move over.
"""

from math import inf

from browser_core.layout import block
from browser_core.layout.boxes import Box, Frame, Mode, Result, Widths
from browser_core.layout.floats import EPSILON
from browser_core.layout.style import NO_SIDES, BoxStyle, resolve

_MAX_COLUMNS = 1000
_BALANCING_STEPS = 16


def has_columns(style: BoxStyle) -> bool:
    return bool(style.source["column-count"] != "auto" or style.source["column-width"] != "auto")


def _gap(style: BoxStyle, width: float | None) -> float:
    gap = style.source["column-gap"]
    return style.text.size if gap == "normal" else resolve(gap, width)


def _count(style: BoxStyle, width: float, gap: float) -> int:
    count, least = style.source["column-count"], style.source["column-width"]
    fitting = inf if least == "auto" or width == inf else (width + gap) // max(least + gap, 1.0)
    return max(int(min(fitting, _MAX_COLUMNS, inf if count == "auto" else count)), 1)


def _split(children: list[Box], height: float) -> list[list[Box]]:
    columns = [children[:1]]
    for child in children[1:]:
        if child.y + child.height - columns[-1][0].y > height + EPSILON:
            columns.append([])
        columns[-1].append(child)
    return columns


def _balanced(children: list[Box], count: int, height: float) -> list[list[Box]]:
    too_short, enough = 0.0, height
    for _ in range(_BALANCING_STEPS):
        middle = (too_short + enough) / 2
        if len(_split(children, middle)) > count:
            too_short = middle
        else:
            enough = middle
    return _split(children, enough)


def _arrange(box: Box, frame: Frame) -> Result:
    children = [child for child in box.children if not child.style.out_of_flow]
    if len(children) < 2:
        return block.arrange(box, frame)
    gap = _gap(box.style, frame.width)
    count = _count(box.style, frame.width, gap)
    width = max((frame.width + gap) / count - gap, 0.0)
    single = Frame((width, None, 0.0, inf, None, 0.0, ()), NO_SIDES)
    single.left, single.top = frame.left, frame.top
    stacked = block.arrange(box, single)
    tallest = 0.0
    for index, column in enumerate(_balanced(children, count, stacked.height)):
        rise = column[0].y - frame.top if index else 0.0
        for child in column:
            child.x, child.y = child.x + index * (width + gap), child.y - rise
            tallest = max(tallest, child.y + child.height - frame.top)
    result = frame.result(frame.height_for(tallest))
    results = [(child.y, child.result) for child in children if child.result]
    firsts = [y + each.baseline for y, each in results if each.baseline is not None]
    lasts = [y + each.last_baseline for y, each in results if each.last_baseline is not None]
    result.baseline, result.last_baseline = min(firsts, default=None), max(lasts, default=None)
    return result


def _content_widths(box: Box, height: float | None) -> Widths:
    low, high = block.content_widths(box, height)
    count = 1 if box.style.source["column-count"] == "auto" else _count(box.style, inf, 0.0)
    spacing = _gap(box.style, None) * (count - 1)
    return low * count + spacing, high * count + spacing


COLUMNS = Mode(_arrange, _content_widths)
