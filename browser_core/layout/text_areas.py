"""How far the text of a `textarea` reaches. It has no boxes of its own."""

from itertools import accumulate

from browser_core import work
from browser_core.dom.nodes import Element
from browser_core.html import forms
from browser_core.layout import box_model
from browser_core.layout.boxes import Bounds, Box
from browser_core.layout.line_breaking import class_table, line_end


def text_bounds(box: Box, control: Element) -> Bounds:
    left, top, right, _ = box_model.content_box(box)
    style, text = box.style.text, forms.editing_text(control)
    wraps = style.wraps and control.attributes.get("wrap") != "off"
    room, widest, lines = right - left, 0.0, 0
    work.charge(10 + len(text) // 4)
    for paragraph in text.split("\n"):
        advances = [0.0, *accumulate(map(style.font.__getitem__, paragraph))]
        classes, start = paragraph.translate(class_table(style)), 0
        lines += 1
        while wraps and (start := line_end(classes, advances, start, len(classes), room)) < len(
            classes
        ):
            lines += 1
        widest = 0.0 if wraps else max(widest, advances[-1])
    return left, top, left + widest, top + lines * (style.above + style.below)
