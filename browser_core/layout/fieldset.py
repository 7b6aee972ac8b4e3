"""https://html.spec.whatwg.org/multipage/rendering.html#the-fieldset-and-legend-elements

The children are the rendered legend and an anonymous box that holds everything else.
"""

from browser_core.layout.boxes import Box, Frame, Mode, Result, Widths
from browser_core.layout.sizing import item_for


def _arrange(box: Box, frame: Frame) -> Result:
    legend, content = [
        item_for(child, box.style.flow, frame.width, frame.percent_height) for child in box.children
    ]
    title = legend.measure(legend.fit_width(frame.width))
    legend.share_auto_margins(frame.width - legend.left - title.width - legend.right, False)
    border = box.style.border[2]
    top = max(border - title.height, 0.0) / 2
    legend.place(title, frame.left + legend.left, top)
    intrusion = max(top + title.height + legend.bottom - border, 0.0)
    inner = content.measure(frame.width)
    height = frame.height_for(intrusion + inner.height)
    if height != intrusion + inner.height or frame.percent_height is not None:
        definite = frame.percent_height is not None
        inner = content.measure(frame.width, max(height - intrusion, 0.0), definite)
    content.place(inner, frame.left, frame.top + intrusion)
    result = frame.result(height)
    if inner.baseline is not None and inner.last_baseline is not None:
        result.baseline = frame.top + intrusion + inner.baseline
        result.last_baseline = frame.top + intrusion + inner.last_baseline
    return result


def _content_widths(box: Box, height: float | None) -> Widths:
    legend, content = [
        item_for(child, box.style.flow, None, height).contributions() for child in box.children
    ]
    return max(legend[0], content[0]), max(legend[1], content[1])


FIELDSET = Mode(_arrange, _content_widths)
