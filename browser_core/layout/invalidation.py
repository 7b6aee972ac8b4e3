"""Forgets the results that a change can affect, and no others."""

from collections.abc import Iterable, Sequence

from browser_core.layout import engine
from browser_core.layout.block import BLOCK
from browser_core.layout.boxes import Box, Result


def invalidate(box: Box | None) -> None:
    resized = True
    while box is not None:
        box.overflow = box.rise = None
        if resized:
            box.arranged = box.cache = box.widths = None
            resized = not box.style.out_of_flow
        box = box.parent


def forget_overflow(box: Box | None, forgotten: set[Box]) -> None:
    """Up to a box for which that has just been done."""
    while box is not None and box not in forgotten:
        forgotten.add(box)
        box.overflow = box.rise = None
        box = box.parent


def invalidate_rebuilt(boxes: Iterable[Box], old_children: dict[Box, Sequence[Box]]) -> None:
    """`old_children` are those of the block containers among them that have kept their style.

    Where the result of one of those stays the same, so does all that is around it.
    """
    old_results: dict[Box, Result] = {}
    forgotten: set[Box] = set()
    for box in boxes:
        if not (old_children.get(box) and box.children and _is_block_in_block(box)):
            invalidate(box)
        elif _placed_by_flow(old_children[box]) == _placed_by_flow(box.children):
            forget_overflow(box, forgotten)
            _note_spill(box)
        elif result := _only_answer(box):
            old_results[box], box.arranged = result, None
        else:
            invalidate(box)
    for box in sorted(old_results, key=lambda each: -each.depth):
        old = old_results[box]
        new = engine.lay_out(box, old.space)
        if not _can_replace(new, old):
            invalidate(box.parent)
            continue
        forget_overflow(box, forgotten)
        if not old.spills and (new.spills or new.snug > old.snug):
            _note_spill(box)
    for box in forgotten:
        if box.style.line_clamp:
            invalidate(box)  # It counts the lines of its descendants.


def _is_block_in_block(box: Box) -> bool:
    """Other modes read more of a child than its result, such as a cell's spans."""
    return box.mode is BLOCK and box.parent is not None and box.parent.mode is BLOCK


def _placed_by_flow(children: Sequence[Box]) -> list[Box]:
    return [each for each in children if not each.style.is_placed_by_insets]


def _only_answer(box: Box) -> Result | None:
    """Its result, if that is all which the layout around it has used of its content."""
    is_discarded = box.element is None or box.element.box is not box
    if is_discarded or box.cache or box.widths is not None or box.style.out_of_flow:
        return None
    return box.arranged if box.parent and box.parent.arranged else None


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
