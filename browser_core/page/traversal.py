"""A tab's back and forward, which go through the entries of all its frames in the order made.

https://html.spec.whatwg.org/multipage/browsing-the-web.html#traverse-the-history-by-a-delta
"""

from __future__ import annotations

from browser_core.page.frame import Frame, FrameHost
from browser_core.page.loading.history import Entry
from browser_core.page.targets import may_navigate


def count_entries(page: FrameHost) -> int:
    return 1 + sum(len(frame.history.entries) - 1 for frame in page.main_frame.tree())


def frames_to_move(page: FrameHost, delta: int) -> dict[Frame, int]:
    """The entry that each goes to, outermost first. Empty if the history does not reach so far."""
    indexes = {frame: frame.history.index for frame in page.main_frame.tree()}
    for _ in range(abs(delta)):
        # The entry that is left, going back, or entered, going forward.
        crossed = {frame: index + (delta > 0) for frame, index in indexes.items()}
        steps = {
            frame: frame.history.entries[index].step
            for frame, index in crossed.items()
            if 0 < index < len(frame.history.entries)
        }
        if not steps:
            return {}
        chosen = (min if delta > 0 else max)(steps, key=steps.__getitem__)
        indexes[chosen] += 1 if delta > 0 else -1
    return {frame: index for frame, index in indexes.items() if index != frame.history.index}


def traverse(page: FrameHost, delta: int) -> None:
    for frame, index in frames_to_move(page, delta).items():
        frame.go_to(index, is_by_user=True)


def moves_to_entry(frame: Frame, entry: Entry) -> dict[Frame, int]:
    """Those of the shortest traversal that takes the frame there."""
    history = frame.history
    index = next(at for at, each in enumerate(history.entries) if each is entry)
    delta = step = 1 if index > history.index else -1
    while (moves := frames_to_move(frame.page, delta)) and moves.get(frame) != index:
        delta += step
    return moves


def traverse_for_script(source: Frame, moves: dict[Frame, int]) -> bool:
    """False if its sandbox may not move those frames."""
    is_free = source.window.policies.allows("top-navigation")
    if not is_free and not all(may_navigate(source, frame) for frame in moves):
        return False
    for frame, index in moves.items():
        frame.go_to(index)
    return True
