"""Where the text of a `textarea` lies. It has no boxes of its own."""

from itertools import accumulate

from browser_core import work
from browser_core.dom.nodes import Element
from browser_core.layout import box_model
from browser_core.layout.boxes import Bounds, Box
from browser_core.layout.line_breaking import class_table, line_end
from browser_core.layout.style import TextStyle


def lines_of(control: Element, style: TextStyle, text: str, width: float) -> list[str]:
    work.charge(10 + len(text) // 4)
    if not style.wraps or control.attributes.get("wrap") == "off":
        return text.expandtabs().split("\n")
    lines = []
    for paragraph in text.expandtabs().split("\n"):
        advances = list(accumulate(style.font.advances(paragraph), initial=0.0))
        classes, start = paragraph.translate(class_table(style)), 0
        lines += [] if paragraph else [""]
        while start < len(classes):
            end = line_end(classes, advances, start, len(classes), width)
            lines.append(paragraph[start:end])
            start = end
    return lines


def text_bounds(box: Box, control: Element, text: str) -> Bounds:
    left, top, right, _ = box_model.content_box(box)
    style = box.style.text
    lines = lines_of(control, style, text, right - left)
    widest = max(style.font.measure(line.rstrip(" ")) for line in lines)
    return left, top, left + widest, top + len(lines) * (style.above + style.below)
