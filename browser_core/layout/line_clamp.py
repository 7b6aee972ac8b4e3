"""https://drafts.csswg.org/css-overflow-4/#webkit-line-clamp"""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from browser_core import work
from browser_core.layout import engine, fragments
from browser_core.layout.boxes import Box, Paragraph
from browser_core.layout.flow import VERTICAL


class LastLine(NamedTuple):
    """The `detail` of a block container that has more lines than it shows."""

    paragraph: Paragraph
    start: float
    bottom: float
    """From the container's top."""


def last_line(container: Box) -> LastLine | None:
    """None if no line is left out. Its children must be placed, and still in its own flow."""
    limit = container.style.line_clamp
    around_the_limit = list(islice(_lines(container), limit - 1, limit + 1))
    return around_the_limit[0] if len(around_the_limit) == 2 else None


def _lines(container: Box) -> Iterator[LastLine]:
    """Those of its own formatting context."""
    pending = [(child, child.y) for child in reversed(container.children)]
    while pending:
        box, y = pending.pop()
        work.charge(4)
        if box.independent:
            continue
        engine.ensure_arranged(box)
        if isinstance(box, Paragraph):
            for line in fragments.lines_between(box, 0, len(box.classes)):
                if line.bottom > line.top:
                    yield LastLine(box, line.start, y + line.bottom)
        elif not box.style.flow & VERTICAL:
            pending += [(child, y + child.y) for child in reversed(box.children)]


def clamped_at(paragraph: Paragraph) -> float | None:
    """The start of its line that ends in an ellipsis."""
    container: Box = paragraph
    while not container.independent and container.parent is not None:
        container = container.parent
    last = container.detail
    return last.start if isinstance(last, LastLine) and last.paragraph is paragraph else None
