"""The shorthands that take a list: backgrounds, masks, transitions and animations."""

from collections.abc import Callable, Sequence

from browser_core.css.syntax.tokens import Invalid, Token, split
from browser_core.css.values.grammar import join
from browser_core.css.values.properties import GRAMMAR, LONGHANDS
from browser_core.css.values.shorthands import Values, captures, changed, components, define, layers

_X, _Y, _COLOR = "background-position-x", "background-position-y", "background-color"
_BACKGROUND = [
    f"background-{name}"
    for name in ("image", "position-x", "position-y", "size", "repeat", "attachment", "origin")
] + ["background-clip", _COLOR]
_MASK = [
    f"mask-{name}"
    for name in ("image", "position", "size", "repeat", "origin", "clip", "composite", "mode")
]
_TRANSITION = [
    f"transition-{name}"
    for name in ("property", "duration", "timing-function", "delay", "behavior")
]
_ANIMATION = [
    f"animation-{name}"
    for name in ("duration", "timing-function", "delay", "iteration-count", "direction")
] + ["animation-fill-mode", "animation-play-state", "animation-name"]


def split_position(parts: Sequence[str]) -> tuple[str, str]:
    """The horizontal and vertical halves of a `<position>`."""
    if len(parts) == 1:
        parts = [parts[0], "center"]
    cut = 2 if len(parts) == 4 or (len(parts) == 3 and not parts[1].isalpha()) else 1
    first, second = join(parts[:cut]), join(parts[cut:])
    swapped = parts[0] in ("top", "bottom") or parts[cut] in ("left", "right")
    return (second, first) if swapped else (first, second)


def _define_layered(
    name: str,
    longhands: Sequence[str],
    parse_layer: Callable[[list[Token]], Values],
    write_layer: Callable[[Values], str],
) -> None:
    listed = [each for each in longhands if each != _COLOR]

    def parse(tokens: list[Token]) -> Values:
        found = [parse_layer(layer) for layer in split(tokens)]
        if any(_COLOR in layer for layer in found[:-1]):
            raise Invalid
        return found[-1] | {
            each: ", ".join([layer.get(each, LONGHANDS[each].initial) for layer in found])
            for each in listed
        }

    def write(values: Values) -> str:
        columns = [layers(values[each]) for each in listed]
        rows = [dict(zip(listed, row, strict=True)) for row in zip(*columns, strict=False)]
        for row in rows:
            row[_COLOR] = values.get(_COLOR, "") if row is rows[-1] else "transparent"
        return ", ".join([write_layer(row) for row in rows])

    define(name, longhands, parse, write)


def _parse_position(tokens: list[Token]) -> Values:
    return dict(zip((_X, _Y), split_position(GRAMMAR.match("<position>", tokens)), strict=True))


def _image_layer(name: str, rest: Sequence[str]) -> Callable[[list[Token]], Values]:
    GRAMMAR.definitions["<'layer-position'>"] = "<position>"
    others = " || ".join([f"<'{each}'>" for each in rest])
    syntax = f"<'{name}-image'> || <'layer-position'> [ / <'{name}-size'> ]? || {others}"

    def parse(tokens: list[Token]) -> Values:
        found = captures(syntax, tokens)
        if position := found.pop("layer-position", ""):
            x, y = split_position(components(position))
            found |= {_X: x, _Y: y} if name == "background" else {"mask-position": f"{x} {y}"}
        if f"{name}-origin" in found:
            found.setdefault(f"{name}-clip", found[f"{name}-origin"])
        return found

    return parse


def _write_image_layer(name: str, longhands: Sequence[str]) -> Callable[[Values], str]:
    position = [each for each in longhands if "-position" in each]
    boxes = [f"{name}-origin", f"{name}-clip"]

    def write(values: Values) -> str:
        parts = []
        for each in longhands:
            shown = changed(values, [each])
            if each in position:
                shown = changed(values, [*position, f"{name}-size"])
            elif each in boxes:
                same = each == boxes[1] and values[each] == values[boxes[0]]
                shown = [] if same else changed(values, boxes)
            if shown:
                parts.append(("/ " if each.endswith("-size") else "") + values[each])
        return " ".join(parts) or "none"

    return write


def _timed_layer(longhands: Sequence[str]) -> Callable[[list[Token]], Values]:
    syntax = " || ".join([f"<'{each}'>" for each in longhands])
    return lambda tokens: captures(syntax, tokens)


def _write_transition(values: Values) -> str:
    parts = changed(values, _TRANSITION)
    if values["transition-delay"] != "0s" == values["transition-duration"]:
        parts.insert(values["transition-property"] != "all", "0s")
    return " ".join(parts) or "all"


def _write_animation(values: Values) -> str:
    return (
        " ".join([values[each] for each in _ANIMATION]) if changed(values, _ANIMATION) else "none"
    )


_define_layered("background-position", [_X, _Y], _parse_position, lambda v: f"{v[_X]} {v[_Y]}")
_define_layered(
    "background",
    _BACKGROUND,
    _image_layer("background", _BACKGROUND[4:]),
    _write_image_layer("background", _BACKGROUND),
)
_define_layered("mask", _MASK, _image_layer("mask", _MASK[3:]), _write_image_layer("mask", _MASK))
_define_layered(
    "transition", _TRANSITION, _timed_layer([*_TRANSITION[1:], _TRANSITION[0]]), _write_transition
)
_define_layered("animation", _ANIMATION, _timed_layer(_ANIMATION), _write_animation)
