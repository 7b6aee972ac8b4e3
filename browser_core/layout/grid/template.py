"""The explicit grid. https://drafts.csswg.org/css-grid/#explicit-grids"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, inf

from browser_core.css.values.computed import (
    AutoRepeat,
    GridAreas,
    MinMax,
    Percentage,
    TrackList,
    TrackSize,
)
from browser_core.layout.style import BoxStyle, resolve

MAX_LINES = 10_000
"""https://drafts.csswg.org/css-grid/#overlarge-grids"""


@dataclass(slots=True)
class Template:
    """One axis. Lines count from 0."""

    sizes: list[TrackSize]
    names: list[tuple[str, ...]]
    automatic: tuple[TrackSize, ...]
    count: int
    lines: dict[str, list[int]]
    collapsible: range

    def size_of(self, track: int) -> TrackSize:
        if 0 <= track < len(self.sizes):
            return self.sizes[track]
        index = track if track < 0 else track - len(self.sizes)
        return self.automatic[index % len(self.automatic)]


@dataclass(slots=True)
class Room:
    """The container's content size along one axis, or else its limits."""

    size: float | None
    minimum: float = 0.0
    maximum: float = inf


def _definite(size: TrackSize, basis: float) -> float:
    parts = (size.minimum, size.maximum) if isinstance(size, MinMax) else (size,)
    lengths = [resolve(part, basis) for part in parts if isinstance(part, (float, Percentage))]
    return max(lengths, default=0.0)


def _repetitions(repeat: AutoRepeat, others: Sequence[TrackSize], room: Room, gap: float) -> int:
    """https://drafts.csswg.org/css-grid/#auto-repeat"""
    limit = max(room.maximum, room.minimum) if room.size is None else room.size
    extent = room.minimum if limit == inf else limit
    free = extent + gap - sum(_definite(size, extent) + gap for size in others)
    each = sum(max(_definite(size, extent), 1.0) + gap for size in repeat.tracks)
    count = ceil(free / each) if limit == inf else int(free / each + 1e-6)
    return max(min(count, MAX_LINES // len(repeat.tracks)), 1)


def template_for(style: BoxStyle, down: bool, room: Room, gap: float) -> Template:
    axis = "rows" if down else "columns"
    listed = style.source[f"grid-template-{axis}"]
    template = Template([], [()], style.source[f"grid-auto-{axis}"], 0, {}, range(0))
    if isinstance(listed, TrackList):
        _expand(template, listed, room, gap)
    template.count = len(template.sizes)
    for line, names in enumerate(template.names):
        for name in names:
            template.lines.setdefault(name, []).append(line)
    areas = style.source["grid-template-areas"]
    if isinstance(areas, GridAreas):
        template.count = max(template.count, areas.rows if down else areas.columns)
        for name, edges in areas.areas.items():
            for key, line in zip(
                (f"{name}-start", f"{name}-end"), edges[not down :: 2], strict=True
            ):
                template.lines[key] = sorted({*template.lines.get(key, ()), line})
    return template


def _expand(template: Template, listed: TrackList, room: Room, gap: float) -> None:
    sizes, names = template.sizes, template.names
    names[0] = listed.names[0]
    for track, after in zip(listed.tracks, listed.names[1:], strict=True):
        if isinstance(track, AutoRepeat):
            others = [other for other in listed.tracks if not isinstance(other, AutoRepeat)]
            start = len(sizes)
            for _ in range(_repetitions(track, others, room, gap)):
                names[-1] += track.names[0]
                sizes += track.tracks
                names += track.names[1:]
            names[-1] += after
            template.collapsible = range(start, len(sizes) if track.fit else start)
        else:
            sizes.append(track)
            names.append(after)
