"""The tracks of one axis. https://drafts.csswg.org/css-grid/#algo-track-sizing"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import groupby
from math import inf
from typing import NamedTuple

from browser_core import work
from browser_core.css.values.computed import FitContent, Fraction, MinMax, Percentage, TrackSize
from browser_core.layout import alignment
from browser_core.layout.grid.template import Room, Template
from browser_core.layout.style import BoxStyle


class Track:
    """A sizing function is a length or a keyword; `share` is the flex factor, if there is one."""

    __slots__ = (
        "base",
        "cap",
        "collapsed",
        "grows_freely",
        "limit",
        "maximum",
        "minimum",
        "share",
        "start",
    )

    def __init__(self, size: TrackSize, basis: float | None, collapsed: bool) -> None:
        def resolved(value: TrackSize) -> float | str:
            if isinstance(value, Percentage) and basis is not None:
                return max(value.resolve(basis), 0.0)
            return value if isinstance(value, (float, str)) else "auto"

        size = 0.0 if collapsed else size
        low, high = (size.minimum, size.maximum) if isinstance(size, MinMax) else (size, size)
        self.collapsed = collapsed
        self.minimum, self.maximum = resolved(low), resolved(high)
        self.share = high.share if isinstance(high, Fraction) else None
        self.cap = inf  # The argument of fit-content().
        if isinstance(size, FitContent):
            cap = resolved(size.limit)
            self.maximum, self.cap = "max-content", cap if isinstance(cap, float) else inf
        elif self.share is not None:
            self.maximum = "flex"
        self.base = self.minimum if isinstance(self.minimum, float) else 0.0
        self.limit = max(self.maximum, self.base) if isinstance(self.maximum, float) else inf
        self.grows_freely = False
        self.start = 0.0


class Demand(NamedTuple):
    """An item's contributions to the tracks that it spans."""

    tracks: Sequence[Track]
    gaps: float
    minimum: float
    min_content: float
    max_content: float


class Axis:
    def __init__(
        self, template: Template, spans: Sequence[range], room: Room, gap: float, align: str
    ) -> None:
        self.template, self.room, self.gap, self.align = template, room, gap, align
        self.first = min([0, *(span.start for span in spans)])
        indices = range(self.first, max([template.count, *(span.stop for span in spans)]))
        work.charge(5 * len(indices) + sum(map(len, spans)))
        empty = set(template.collapsible).difference(*spans)
        self.tracks = [Track(template.size_of(i), room.size, i in empty) for i in indices]
        self.open_count = len(indices) - len(empty)
        self.gaps = gap * max(self.open_count - 1, 0)

    def within(self, span: range) -> list[Track]:
        return self.tracks[span.start - self.first : span.stop - self.first]

    def area(self, span: range) -> tuple[float, float]:
        """Its start and its size, once the tracks have been positioned."""
        first, last = self.tracks[span.start - self.first], self.tracks[span[-1] - self.first]
        return first.start, last.start + last.base - first.start

    def total(self) -> float:
        return sum([track.base for track in self.tracks]) + self.gaps

    def position(self, extent: float, style: BoxStyle, down: bool) -> None:
        free = extent - self.total()
        start, between = alignment.distribute(self.align, free, self.open_count, style.flow, down)
        spacing = 0.0
        for track in self.tracks:
            if not track.collapsed:
                start, spacing = start + spacing, self.gap + between
            track.start = start
            start += track.base

    def size(self, demands: list[Demand], *, shrunk: bool = False) -> None:
        """With no definite room, tracks take their max-content size, or min-content if `shrunk`."""
        _resolve_intrinsic_sizes(self.tracks, demands)
        if shrunk:
            return
        size = self.room.size
        if size is None:
            for track in self.tracks:
                track.base = track.limit
        else:
            headroom = {track: track.limit - track.base for track in self.tracks}
            for track, increase in _share_equally(size - self.total(), headroom).items():
                track.base += increase
        self._expand_flexible_tracks(demands)
        automatic = [track for track in self.tracks if track.maximum == "auto"]
        free = (self.room.minimum if size is None else size) - self.total()
        if self.align in ("normal", "stretch") and free > 0:
            for track in automatic:
                track.base += free / len(automatic)

    def _expand_flexible_tracks(self, demands: list[Demand]) -> None:
        """https://drafts.csswg.org/css-grid/#algo-flex-tracks"""
        flexible = [(track, track.share) for track in self.tracks if track.share is not None]
        if not flexible:
            return
        if self.room.size is not None:
            unit = _fraction_size(self.tracks, self.room.size - self.gaps)
        else:
            units = [track.base / max(share, 1.0) for track, share in flexible]
            units += [_fraction_size(each.tracks, each.max_content - each.gaps) for each in demands]
            unit = max(units)
        for track, share in flexible:
            track.base = max(track.base, unit * share)


def _fraction_size(tracks: Sequence[Track], room: float) -> float:
    """https://drafts.csswg.org/css-grid/#algo-find-fr-size"""
    shares = {track: track.share for track in tracks if track.share is not None}
    while shares:
        work.charge(len(tracks))
        left = room - sum([track.base for track in tracks if track not in shares])
        unit = left / max(sum(shares.values()), 1.0)
        flexing = {track: share for track, share in shares.items() if unit * share >= track.base}
        if len(flexing) == len(shares):
            return unit
        shares = flexing
    return 0.0


def _share_equally(space: float, headroom: dict[Track, float]) -> dict[Track, float]:
    increases = {}
    for index, track in enumerate(sorted(headroom, key=headroom.__getitem__)):
        increases[track] = max(min(space / (len(headroom) - index), headroom[track]), 0.0)
        space -= increases[track]
    return increases


def _has_max_content_maximum(track: Track) -> bool:
    return track.maximum in ("auto", "max-content")


def _has_intrinsic_maximum(track: Track) -> bool:
    return track.maximum in ("auto", "min-content", "max-content")


class _Step(NamedTuple):
    """https://drafts.csswg.org/css-grid/#algo-spanning-items"""

    affects: Callable[[Track], bool]
    contribution: str
    overflows_into: Callable[[Track], bool]
    of_limits: bool = False


_STEPS = (
    _Step(lambda track: isinstance(track.minimum, str), "minimum", _has_intrinsic_maximum),
    _Step(
        lambda track: track.minimum in ("min-content", "max-content"),
        "min_content",
        _has_intrinsic_maximum,
    ),
    _Step(lambda track: track.minimum == "max-content", "max_content", _has_max_content_maximum),
    _Step(_has_intrinsic_maximum, "min_content", _has_intrinsic_maximum, of_limits=True),
    _Step(_has_max_content_maximum, "max_content", _has_intrinsic_maximum, of_limits=True),
)


def _rank(demand: Demand) -> float:
    """Items that span a flexible track come last, all together."""
    return inf if any(track.share is not None for track in demand.tracks) else len(demand.tracks)


def _resolve_intrinsic_sizes(tracks: list[Track], demands: list[Demand]) -> None:
    """https://drafts.csswg.org/css-grid/#algo-content"""
    for rank, ranked in groupby(sorted(demands, key=_rank), _rank):
        group = list(ranked)
        if rank == 1:
            for demand in group:
                _fit_single_track(demand)
            continue
        for step in _STEPS[: 3 if rank == inf else None]:
            _accommodate(group, step, flexible=rank == inf)
        for track in tracks:
            track.grows_freely = False
    for track in tracks:
        if track.limit == inf:
            track.limit = track.base


def _fit_single_track(demand: Demand) -> None:
    track = demand.tracks[0]
    sizes = {"min-content": demand.min_content, "max-content": demand.max_content}
    if isinstance(track.minimum, str):
        track.base = max(track.base, sizes.get(track.minimum, demand.minimum))
    if isinstance(track.maximum, str):
        wanted = min(sizes.get(track.maximum, demand.max_content), track.cap)
        track.limit = wanted if track.limit == inf else max(track.limit, wanted)
    track.limit = max(track.limit, track.base)


def _accommodate(demands: list[Demand], step: _Step, *, flexible: bool) -> None:
    """https://drafts.csswg.org/css-grid/#extra-space"""

    def size_of(track: Track) -> float:
        return track.limit if step.of_limits and track.limit != inf else track.base

    planned: dict[Track, float] = {}
    for demand in demands:
        work.charge(2 * len(demand.tracks))
        affected = [
            t for t in demand.tracks if step.affects(t) and flexible == (t.share is not None)
        ]
        if not affected:
            continue
        space = getattr(demand, step.contribution) - demand.gaps - sum(map(size_of, demand.tracks))
        if flexible:
            increases = _share_by_factor(max(space, 0.0), affected)
        else:
            increases = _share_up_to_limits(max(space, 0.0), affected, step, size_of)
        for track, increase in increases.items():
            planned[track] = max(planned.get(track, 0.0), increase)
    for track, increase in planned.items():
        if step.of_limits:
            track.grows_freely |= track.limit == inf
            track.limit = size_of(track) + increase
        else:
            track.base += increase
            track.limit = max(track.limit, track.base)


def _share_by_factor(space: float, tracks: list[Track]) -> dict[Track, float]:
    total = sum([track.share or 0.0 for track in tracks])
    return {t: space * (t.share or 0.0) / total if total else space / len(tracks) for t in tracks}


def _share_up_to_limits(
    space: float, tracks: list[Track], step: _Step, size_of: Callable[[Track], float]
) -> dict[Track, float]:
    def headroom(track: Track) -> float:
        limit = inf if step.of_limits and track.grows_freely else track.limit
        return min(limit, track.cap if step.of_limits else inf) - size_of(track)

    increases = _share_equally(space, {track: headroom(track) for track in tracks})
    beyond = {
        track: track.cap - size_of(track) - increases[track] if step.of_limits else inf
        for track in [each for each in tracks if step.overflows_into(each)] or tracks
    }
    for track, increase in _share_equally(space - sum(increases.values()), beyond).items():
        increases[track] += increase
    return increases
