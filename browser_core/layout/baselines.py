"""Baseline alignment of flex and grid items. https://drafts.csswg.org/css-align/#baseline-rules"""

from typing import NamedTuple

from browser_core.layout.boxes import Result
from browser_core.layout.flow import BLOCK_REVERSED, INLINE_REVERSED, VERTICAL
from browser_core.layout.sizing import Item, clamp
from browser_core.layout.style import BoxStyle


class Anchor(NamedTuple):
    at_end: bool
    """Items on the same side form a group."""
    reach: float
    """From the margin edge on that side to the baseline."""


def _baseline(item: Item, result: Result, container: BoxStyle, flow: int, last: bool) -> float:
    """From the block start of `flow`. Synthesized if the item has none in that writing mode."""
    is_turned = bool((flow ^ container.flow) & VERTICAL)
    size = result.width if is_turned else result.height
    if not (flow ^ item.style.flow) & ~INLINE_REVERSED:
        own = result.unturned or result
        baseline = own.last_baseline if last else own.baseline
        if baseline is not None:
            return clamp(baseline, 0.0, size) if item.style.scrolls else baseline
    if container.has_central_baseline:
        return size / 2
    return 0.0 if flow & ~INLINE_REVERSED == VERTICAL else size


def anchor(item: Item, result: Result, container: BoxStyle, value: str, down: bool) -> Anchor:
    """For an item that aligns by `baseline` or `last baseline`, along one axis."""
    outer, last = container.flow, value == "last baseline"
    if down != item.orthogonal:
        flow = item.style.flow
    elif down:
        flow = outer
    else:
        flow = (
            0 if outer & VERTICAL else VERTICAL | (BLOCK_REVERSED * bool(outer & INLINE_REVERSED))
        )
    backwards = bool(flow & BLOCK_REVERSED) != bool(
        outer & (BLOCK_REVERSED if down else INLINE_REVERSED)
    )
    baseline = _baseline(item, result, container, flow, last)
    reach = (result.height if down else result.width) - baseline if last else baseline
    before, after = (item.top, item.bottom) if down else (item.left, item.right)
    return Anchor(True, after + reach) if backwards != last else Anchor(False, before + reach)


def exported(
    placed: list[tuple[Item, Result, Anchor | None]], container: BoxStyle, *, last: bool
) -> float | None:
    """The container's baseline, from the items of its first line or row, or of its last.

    The group that aligns to that side decides, or else the other, or else the first item listed.
    """
    if not placed:
        return None
    item, result, found = min(placed, key=lambda each: each[2].at_end != last if each[2] else 2)
    if found is None:
        return item.box.y + _baseline(item, result, container, container.flow, last)
    if found.at_end:
        return item.box.y + result.height + item.bottom - found.reach
    return item.box.y - item.top + found.reach
