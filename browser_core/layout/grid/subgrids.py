"""https://drafts.csswg.org/css-grid-2/#subgrids

A subgrid takes its parent's gaps, and is an ordinary grid if its flow is not its parent's.
"""

from typing import NamedTuple

from browser_core.layout.grid.template import Template
from browser_core.layout.grid.tracks import Axis
from browser_core.layout.sizing import Item


class SharedTracks(NamedTuple):
    """What a subgrid is given of one axis of its parent."""

    sizes: tuple[float, ...]
    gap: float
    lines: tuple[tuple[str, tuple[int, ...]], ...]

    def template(self) -> Template:
        count, lines = len(self.sizes), {name: list(at) for name, at in self.lines}
        return Template(list(self.sizes), [()] * (count + 1), (0.0,), count, lines, range(0))

    def clamped(self, span: range) -> range:
        """A subgrid has no implicit tracks."""
        start = min(max(span.start, 0), len(self.sizes) - 1)
        return range(start, min(max(span.stop, start + 1), len(self.sizes)))


def is_subgrid(item: Item, down: bool) -> bool:
    style = item.style
    listed = style.source["grid-template-rows" if down else "grid-template-columns"]
    return listed == "subgrid" and style.display == "grid" and style.flow == style.view


def insets(item: Item, down: bool) -> tuple[float, float]:
    """Its margin, border and padding, which come out of the outermost tracks."""
    edges = item.style.edges_within(item.basis_width)
    if down:
        return item.top + edges[2], item.bottom + edges[3]
    return item.left + edges[0], item.right + edges[1]


def shared_tracks(item: Item, axis: Axis, span: range, down: bool) -> SharedTracks | None:
    if not is_subgrid(item, down):
        return None
    sizes = [track.base for track in axis.within(span)]
    before, after = insets(item, down)
    sizes[0] -= before
    sizes[-1] -= after
    lines = tuple(
        (name, tuple(line - span.start for line in at if span.start <= line <= span.stop))
        for name, at in axis.template.lines.items()
    )
    return SharedTracks(tuple(max(size, 0.0) for size in sizes), axis.gap, lines)
