"""From a point to a place in the text of an `input` or a `textarea`, which has no boxes."""

from browser_core.css.styles import computed_style
from browser_core.dom.nodes import Element
from browser_core.html import editing, forms
from browser_core.input.spots import Spot
from browser_core.layout.geometry import content_origin, content_size
from browser_core.layout.scrolling import scroll_position
from browser_core.layout.style import digest
from browser_core.layout.text_areas import lines_of

_ALIGNED = {"center": 0.5, "end": 1.0, "right": 1.0}


def position_in(field: Element, spot: Spot) -> int:
    """The nearest, as its editor counts."""
    style, text = digest(computed_style(field)).text, editing.editor_for(field).text()
    (left, top), (width, _) = content_origin(field), content_size(field)
    right, down = scroll_position(field)
    if field.tag == "textarea":
        row = int((spot.y - top + down) // (style.above + style.below))
        start, line = _line_at(field, text, width, row)
    else:
        start, line = 0, "\N{BULLET}" * len(text) if forms.input_type(field) == "password" else text
    advances = list(style.font.advances(line))
    indent = max(0.0, width - sum(advances)) * _ALIGNED.get(computed_style(field)["text-align"], 0)
    rest = spot.x - left + right - indent
    for index, advance in enumerate(advances):
        if rest < advance / 2:
            return start + index
        rest -= advance
    return start + len(line)


def _line_at(area: Element, text: str, width: float, row: int) -> tuple[int, str]:
    """Where it starts, and its text. Below the last line is the end."""
    style, start = digest(computed_style(area)).text, 0
    for paragraph in text.replace("\t", " ").split("\n"):
        for line in lines_of(area, style, paragraph, width):
            if row <= 0:
                return start, line
            start, row = start + len(line), row - 1
        start += 1
    return len(text), ""
