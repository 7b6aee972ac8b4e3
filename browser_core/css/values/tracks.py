"""Computed grid tracks: https://drafts.csswg.org/css-grid-2/#track-sizing"""

from __future__ import annotations

from typing import Any

from browser_core.css.syntax.tokens import Token
from browser_core.css.values import calc
from browser_core.css.values.computed import (
    AutoRepeat,
    FitContent,
    Fraction,
    GridAreas,
    MinMax,
    TrackList,
    TrackSize,
)
from browser_core.css.values.computing import Context, computer, to_length, to_number, tokens_of
from browser_core.css.values.specified import parse_grid_areas

MAX_TRACKS = 10_000


def _track_size(token: Token, context: Context) -> Any:
    if token.kind == "ident":
        return token.lower
    if token.lower == "minmax":
        return MinMax(_track_size(token.items[0], context), _track_size(token.items[2], context))
    if token.lower == "fit-content":
        return FitContent(to_length(token.items[0], context, lowest=0.0))
    if calc.parse(token).type == "flex":
        return Fraction(max(0.0, to_number(token, context)))
    return to_length(token, context, lowest=0.0)


def _tracks(tokens: list[Token], context: Context) -> tuple[tuple[Any, ...], tuple[Any, ...]]:
    tracks: list[TrackSize | AutoRepeat] = []
    names: list[tuple[str, ...]] = [()]
    for token in tokens:
        if token.kind == "[":
            names[-1] += tuple([item.value for item in token.items])
        elif token.lower != "repeat":
            tracks.append(_track_size(token, context))
            names.append(())
        else:
            count = token.items[0]
            repeated, inner_names = _tracks(token.items[2:], context)
            if count.kind == "ident":
                tracks.append(AutoRepeat(count.lower == "auto-fit", repeated, inner_names))
                names.append(())
                continue
            room = (MAX_TRACKS - len(tracks)) // len(repeated)
            for _ in range(min(room, max(1, round(to_number(count, context))))):
                tracks += repeated
                names[-1] += inner_names[0]
                names += inner_names[1:]
    return tuple(tracks), tuple(names)


@computer
def _track_list(text: str, context: Context) -> TrackList | str:
    tokens = tokens_of(text)
    if tokens[0].keyword in ("none", "subgrid"):
        return tokens[0].keyword
    return TrackList(*_tracks(tokens, context))


@computer
def _track_sizes(text: str, context: Context) -> tuple[TrackSize, ...]:
    return _tracks(tokens_of(text), context)[0]


@computer
def _grid_areas(text: str, _: Context) -> GridAreas | str:
    return text if text == "none" else parse_grid_areas(text)
