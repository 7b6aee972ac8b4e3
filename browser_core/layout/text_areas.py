"""Where the text of a `textarea` lies. It has no boxes of its own."""

from itertools import accumulate

from browser_core import work
from browser_core.dom.nodes import Element
from browser_core.layout import box_model
from browser_core.layout.boxes import Bounds, Box
from browser_core.layout.line_breaking import class_table, line_end


def text_bounds(box: Box, control: Element, text: str) -> Bounds:
    left, top, right, _ = box_model.content_box(box)
    style = box.style.text
    wraps = style.wraps and control.attributes.get("wrap") != "off"
    widest, lines = 0.0, 0
    work.charge(10 + len(text) // 4)
    for paragraph in text.split("\n"):
        advances = [0.0, *accumulate(map(style.font.__getitem__, paragraph))]
        if not wraps or not paragraph:
            widest, lines = max(widest, advances[-1]), lines + 1
            continue
        classes, start = paragraph.translate(class_table(style)), 0
        while start < len(classes):
            start, lines = line_end(classes, advances, start, len(classes), right - left), lines + 1
    return left, top, left + widest, top + lines * (style.above + style.below)
