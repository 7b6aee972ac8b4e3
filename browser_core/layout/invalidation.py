"""Forgets the results that a change can affect, and no others."""

from collections.abc import Collection

from browser_core.layout import engine
from browser_core.layout.block import BLOCK
from browser_core.layout.boxes import Box, Result


def invalidate(box: Box) -> None:
    resized = True
    current: Box | None = box
    while current is not None:
        current.overflow = current.rise = None
        if resized:
            current.arranged = current.cache = current.widths = None
            resized = not current.style.out_of_flow
        current = current.parent


def forget_overflow(box: Box, forgotten: set[Box]) -> None:
    """Up to a box for which that has just been done."""
    current: Box | None = box
    while current is not None and current not in forgotten:
        forgotten.add(current)
        current.overflow = current.rise = None
        current = current.parent


def is_known_by_one_result(box: Box) -> bool:
    """Whether nothing around it has used more of its content than `box.arranged` tells."""
    if box.arranged is None or box.cache or box.widths is not None or box.style.out_of_flow:
        return False
    parent = box.parent
    return box.mode is BLOCK and bool(box.children) and parent is not None and parent.mode is BLOCK


def invalidate_if_resized(refilled: Collection[Box]) -> None:
    """For boxes with new children and the same style, each of which was known by one result.

    Each is laid out where it was. If its result is the same, all that is around it stays as it is.
    """
    before: dict[Box, Result] = {}
    for box in refilled:
        parent = box.parent
        if is_known_by_one_result(box) and box.arranged and parent and parent.arranged:
            before[box], box.arranged = box.arranged, None
        else:
            invalidate(box)
    forgotten: set[Box] = set()
    for box in sorted(before, key=lambda each: -each.depth):
        old = before[box]
        new = engine.lay_out(box, old.space)
        assert box.parent is not None
        if not _can_replace(new, old):
            invalidate(box.parent)
            continue
        forget_overflow(box, forgotten)
        if not old.spills and (new.spills or new.snug > old.snug):
            _note_spill(box)
    for box in forgotten:
        if box.style.line_clamp:
            invalidate(box)  # It counts the lines of its descendants.


def _can_replace(new: Result, old: Result) -> bool:
    return (
        new.height == old.height
        and new.narrowest <= old.narrowest
        and (new.baseline, new.last_baseline) == (old.baseline, old.last_baseline)
        and (new.margins, new.collapses_through) == (old.margins, old.collapses_through)
        and tuple(new.floats) == tuple(old.floats)
    )


def _note_spill(box: Box | None) -> None:
    is_news = True
    while is_news and box is not None:
        is_news = False
        for result in (box.result, box.arranged, *(box.cache.values() if box.cache else ())):
            if isinstance(result, Result) and not result.spills:
                is_news = result.spills = True
        box = box.parent
