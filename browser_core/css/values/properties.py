"""The longhand properties, read from `longhands.txt`, and their logical twins and aliases."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from browser_core.css.values.grammar import Grammar

SIDES = ("top", "right", "bottom", "left")
FLOW_SIDES = ("block-start", "inline-end", "block-end", "inline-start")
SIDED = (
    "margin-{}",
    "padding-{}",
    "scroll-margin-{}",
    "scroll-padding-{}",
    "border-{}-width",
    "border-{}-style",
    "border-{}-color",
)


@dataclass(frozen=True, slots=True)
class Longhand:
    name: str
    initial: str
    inherited: bool
    computer: str
    """The name of the function in `computing` that gives its computed value."""
    mask: int
    """One bit for a physical property. A logical one has those of all that it may stand for."""
    physical: tuple[str, ...] = ()
    """Of a logical property: what it stands for in each of the `FLOWS`."""


# The physical side of each of the FLOW_SIDES, by writing mode and direction.
FLOWS = (
    ("top", "right", "bottom", "left"),
    ("top", "left", "bottom", "right"),
    ("right", "bottom", "left", "top"),
    ("right", "top", "left", "bottom"),
    ("left", "bottom", "right", "top"),
    ("left", "top", "right", "bottom"),
)


def flow_index(writing_mode: str, direction: str) -> int:
    mode = {"vertical-rl": 2, "sideways-rl": 2, "vertical-lr": 4, "sideways-lr": 4}
    return mode.get(writing_mode, 0) + ((direction == "rtl") != (writing_mode == "sideways-lr"))


GRAMMAR = Grammar({})
LONGHANDS: dict[str, Longhand] = {}


def mask_of(names: Iterable[str]) -> int:
    mask = 0
    for name in names:
        mask |= LONGHANDS[name].mask
    return mask


def _expand_braces(pattern: str) -> list[str]:
    choices = [part.split(",") for part in re.split(r"[{}]", pattern)]
    return ["".join(parts) for parts in itertools.product(*choices)]


def _read_table() -> None:
    text = Path(__file__).with_name("longhands.txt").read_text(encoding="utf-8")
    heading: list[str] = []
    for line in text.replace("\n  ", " ").splitlines():
        if line.startswith("<"):
            name, definition = line.split(" = ")
            GRAMMAR.definitions[name] = definition
        elif line.startswith("["):
            heading = line.strip("[]").split()
        elif line and not line.startswith("#"):
            patterns, definition, initial = re.split("[:;] ", line)
            for name in itertools.chain(*map(_expand_braces, patterns.split(", "))):
                GRAMMAR.definitions[f"<'{name}'>"] = definition
                mask = 1 << len(LONGHANDS)
                LONGHANDS[name] = Longhand(name, initial, len(heading) > 1, heading[-1], mask)


def _add_logical(name: str, physical: list[str]) -> None:
    GRAMMAR.definitions[f"<'{name}'>"] = GRAMMAR.definitions[f"<'{physical[0]}'>"]
    twin = LONGHANDS[physical[0]]
    LONGHANDS[name] = replace(twin, name=name, mask=mask_of(physical), physical=tuple(physical))


def _add_logical_properties() -> None:
    """https://drafts.csswg.org/css-logical/#box"""
    for index, side in enumerate(FLOW_SIDES):
        _add_logical(f"inset-{side}", [flow[index] for flow in FLOWS])
        for pattern in SIDED:
            _add_logical(pattern.format(side), [pattern.format(flow[index]) for flow in FLOWS])
    for axis, order in (("inline", (0, 0, 1, 1, 1, 1)), ("block", (1, 1, 0, 0, 0, 0))):
        for prefix in ("", "min-", "max-", "contain-intrinsic-"):
            _add_logical(f"{prefix}{axis}-size", [prefix + ("width", "height")[i] for i in order])
        for prefix in ("overflow-", "overscroll-behavior-"):
            _add_logical(prefix + axis, [prefix + "xy"[i] for i in order])
    for block, inline in itertools.product(("start", "end"), repeat=2):
        indices = FLOW_SIDES.index(f"block-{block}"), FLOW_SIDES.index(f"inline-{inline}")
        corners = [
            sorted((flow[i] for i in indices), key=("left", "right").count) for flow in FLOWS
        ]
        _add_logical(
            f"border-{block}-{inline}-radius", [f"border-{y}-{x}-radius" for y, x in corners]
        )


_read_table()
_add_logical_properties()

INHERITED_MASK = mask_of(name for name, longhand in LONGHANDS.items() if longhand.inherited)

_PREFIXED = """
align-{content,items,self} animation animation-{delay,direction,duration,fill-mode,name,play-state}
animation-{iteration-count,timing-function} appearance backface-visibility box-{shadow,sizing}
background-{clip,origin,size} border-radius border-{top,bottom}-{left,right}-radius clip-path
column-{count,gap,rule,span,width} column-rule-{color,style,width} columns filter flex
flex-{basis,direction,flow,grow,shrink,wrap} font-feature-settings hyphenate-character
justify-content line-break mask mask-{clip,composite,image,origin,position,repeat,size} opacity
order perspective perspective-origin print-color-adjust shape-{image-threshold,margin,outside}
text-emphasis text-emphasis-{color,position,style} text-size-adjust transform
transform-{origin,style} transition transition-{delay,duration,property,timing-function} user-select
writing-mode
"""
ALIASES = {
    **{f"-webkit-{name}": name for each in _PREFIXED.split() for name in _expand_braces(each)},
    **{
        f"-webkit-{box}-{old}": f"{box}-{side}"
        for box in ("margin", "padding", "border")
        for old, side in zip(("before", "end", "after", "start"), FLOW_SIDES, strict=True)
    },
    "grid-gap": "gap",
    "grid-row-gap": "row-gap",
    "grid-column-gap": "column-gap",
    "word-wrap": "overflow-wrap",
}
