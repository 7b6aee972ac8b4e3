"""What difference a new style makes to an element's boxes."""

import re
from enum import IntEnum
from functools import lru_cache

from browser_core.css.cascade.engine import Styled
from browser_core.css.cascade.style import Inherited
from browser_core.css.styles import Style, generated_style, styled_of
from browser_core.css.values.properties import LONGHANDS
from browser_core.dom.nodes import Element

_NEVER_READ = re.compile(
    r"(animation|background|mask(?!-image)|outline|text-decoration|transition)-.*|.*(color|radius|shadow)"
    r"|cursor|fill|stroke|user-select"
)
_READ = [
    longhand
    for name, longhand in LONGHANDS.items()
    if not (longhand.physical or _NEVER_READ.fullmatch(name))
]
_READ_AFTER_LAYOUT = frozenset(
    [
        *("clip", "clip-path", "filter", "isolation", "mask-image", "mix-blend-mode", "opacity"),
        *("rotate", "scale", "transform", "transform-origin", "translate", "will-change"),
        *("position", "z-index"),
    ]
)


class Difference(IntEnum):
    NONE = 0
    STACKING = 1
    """The box is drawn elsewhere or otherwise, but what it holds keeps its layout."""
    LAYOUT = 2


def with_other_boxes(restyled: dict[Element, Styled]) -> dict[Element, Difference]:
    """Those of the elements, each given as it was styled, whose boxes would now be different."""
    verdicts: dict[tuple[Style, Style], Difference] = {}

    def between(old: Style | None, new: Style | None) -> Difference:
        if old is None or new is None or old is new:
            return Difference.NONE if old is new else Difference.LAYOUT
        if (old, new) not in verdicts:
            verdicts[old, new] = difference_between(old, new)
        return verdicts[old, new]

    def of_element(element: Element, old: Styled) -> Difference:
        new = styled_of(element)
        if new is None or new.parent is not old.parent:
            return Difference.LAYOUT
        own = between(old.style, new.style)
        for name in () if own is Difference.LAYOUT else ("before", "after"):
            if between(generated_style(element, old, name), generated_style(element, new, name)):
                return Difference.LAYOUT
        return own

    return {each: found for each, old in restyled.items() if (found := of_element(each, old))}


def difference_between(old: Style, new: Style) -> Difference:
    if old["display"] != new["display"] or old.specified_display != new.specified_display:
        return Difference.LAYOUT
    declared = old.cascade.mask | new.cascade.mask
    if old.inherited is not new.inherited:
        declared |= _inherited_mask(old.inherited) | _inherited_mask(new.inherited)
    found = Difference.NONE
    for name in _read_among(declared):
        if old[name] != new[name]:
            if name not in _READ_AFTER_LAYOUT:
                return Difference.LAYOUT
            found = Difference.STACKING
    return found


@lru_cache(maxsize=256)
def _read_among(mask: int) -> list[str]:
    return [longhand.name for longhand in _READ if longhand.mask & mask]


def _inherited_mask(inherited: Inherited | None) -> int:
    mask = 0
    while inherited is not None:
        mask |= inherited.cascade.mask
        inherited = inherited.parent
    return mask
