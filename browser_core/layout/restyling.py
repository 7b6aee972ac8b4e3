"""Whether a new style makes any difference to an element's boxes."""

import re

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


def with_other_boxes(restyled: dict[Element, Styled]) -> list[Element]:
    """Those of the elements, each given as it was styled, whose boxes would now be different."""
    verdicts: dict[tuple[Style, Style], bool] = {}

    def differ(old: Style | None, new: Style | None) -> bool:
        if old is None or new is None or old is new:
            return old is not new
        if (old, new) not in verdicts:
            verdicts[old, new] = differ_in_layout(old, new)
        return verdicts[old, new]

    def has_other_boxes(element: Element, old: Styled) -> bool:
        new = styled_of(element)
        if new is None or new.parent is not old.parent or differ(old.style, new.style):
            return True
        return any(
            differ(generated_style(element, old, name), generated_style(element, new, name))
            for name in ("before", "after")
        )

    return [element for element, old in restyled.items() if has_other_boxes(element, old)]


def differ_in_layout(old: Style, new: Style) -> bool:
    declared = old.cascade.mask | new.cascade.mask
    if old.inherited is not new.inherited:
        declared |= _inherited_mask(old.inherited) | _inherited_mask(new.inherited)
    names = [longhand.name for longhand in _READ if longhand.mask & declared]
    return any(old[name] != new[name] for name in ("display", *names)) or (
        old.specified_display != new.specified_display
    )


def _inherited_mask(inherited: Inherited | None) -> int:
    mask = 0
    while inherited is not None:
        mask |= inherited.cascade.mask
        inherited = inherited.parent
    return mask
