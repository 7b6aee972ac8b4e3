"""The rectangles of inline boxes and text, which are worked out only when asked for."""

from bisect import bisect_right
from collections.abc import Iterator

from browser_core.layout import engine
from browser_core.layout.boxes import Bounds, Box, Inline, Paragraph
from browser_core.layout.flow import Area, physical_area, turned
from browser_core.layout.inline import STRIDE, Line, inline_offset, spans_on
from browser_core.layout.line_breaking import has_content
from browser_core.layout.style import BoxStyle, resolve


def lines_between(paragraph: Paragraph, start: int, end: int) -> Iterator[Line]:
    lines = paragraph.lines
    indices = range(0, len(lines), STRIDE)
    if len(indices) == 1:
        yield Line._make(lines)
        return
    first = max(bisect_right(indices, start, key=lambda index: int(lines[index])) - 1, 0)
    for index in indices[first:]:
        if lines[index] >= end and index > indices[first]:
            return
        yield Line._make(lines[index : index + STRIDE])


def _physical(paragraph: Paragraph, area: Area) -> Bounds:
    if flow := paragraph.style.flow:
        area = physical_area(flow, area, *turned(flow, paragraph.width, paragraph.height))
    x, y, width, height = area
    return x, y, x + width, y + height


def _font_areas(
    paragraph: Paragraph, line: Line, start: int, end: int, style: BoxStyle, inline: Inline | None
) -> list[Area]:
    """https://www.w3.org/TR/CSS2/visudet.html#inline-non-replaced"""
    text = style.text
    baseline = line.baseline + (inline.shift if inline else 0.0)
    if inline is not None and inline.style.vertical_align in ("top", "bottom"):
        is_top = inline.style.vertical_align == "top"
        baseline = line.top + text.above if is_top else line.bottom - text.below
    assert paragraph.arranged is not None
    across, down = inline_offset(inline, paragraph.style.flow, paragraph.arranged.space)
    spans = spans_on(paragraph, line, start, end)
    if line.top == line.bottom and not has_content(paragraph.classes, 0, len(paragraph.classes)):
        return [(spans[0][0] + across, line.top + down, 0.0, 0.0)]
    top, height = baseline - text.font.ascent + down, text.font.ascent + text.font.descent
    return [(left + across, top, right - left, height) for left, right in spans]


def bounds_on(
    paragraph: Paragraph, line: Line, start: int, end: int, style: BoxStyle, inline: Inline | None
) -> Bounds:
    """Of text that has one direction."""
    return _physical(paragraph, _font_areas(paragraph, line, start, end, style, inline)[0])


def text_bounds(
    paragraph: Paragraph, start: int, end: int, style: BoxStyle, inline: Inline | None
) -> list[Bounds]:
    return [
        _physical(paragraph, area)
        for line in lines_between(paragraph, start, end)
        for area in _font_areas(paragraph, line, start, end, style, inline)
    ]


def bounds_in(inline: Inline, paragraph: Paragraph) -> list[Bounds]:
    """The inline's border box on each line of one paragraph."""
    style = inline.style.seen_from(paragraph.style.flow)
    _, _, above, below = style.edges_within(None)
    start = inline.start if inline.first is paragraph else 0
    end = inline.end if inline.last is paragraph else len(paragraph.classes)
    areas = [
        area
        for line in lines_between(paragraph, start, end)
        for area in _font_areas(paragraph, line, start, end, style, inline)
    ]
    before = resolve(style.margin[0], None) if inline.first is paragraph else 0.0
    after = resolve(style.margin[1], None) if inline.last is paragraph else 0.0
    bounds = []
    for index, (x, y, width, height) in enumerate(areas):
        lead, trail = before * (index == 0), after * (index == len(areas) - 1)
        area = x + lead, y - above, max(width - lead - trail, 0.0), height + above + below
        bounds.append(_physical(paragraph, area))
    return bounds


def extent(paragraph: Paragraph) -> Bounds:
    """Around all the lines."""
    lines, advances = paragraph.lines, paragraph.advances
    left = right = 0.0
    for index in range(0, len(lines), STRIDE):
        x = lines[index + 2]
        end = x + advances[int(lines[index + 1])] - advances[int(lines[index])]
        left, right = x if x < left else left, end if end > right else right
    bottom = lines[-1] if lines else 0.0
    if not paragraph.style.flow:
        return left, 0.0, right, bottom
    return _physical(paragraph, (left, 0.0, right - left, bottom))


def pieces(inline: Inline) -> list[tuple[Box, Bounds]]:
    """Each rectangle of an inline box, with the box in whose coordinates it is given.

    The inline's first paragraph must be in its place.
    """
    first, last, container = inline.first, inline.last, inline.first.parent
    boxes: list[Box] = [first]
    if last and last is not first and container is not None and last.parent is container:
        siblings = container.children
        boxes = list(siblings[siblings.index(first) : siblings.index(last) + 1])
    found: list[tuple[Box, Bounds]] = []
    for box in boxes:
        if isinstance(box, Paragraph):
            engine.ensure_arranged(box)
            if len(boxes) == 1 or box.height:
                found += [(box, bounds) for bounds in bounds_in(inline, box)]
        elif container is not None and not (box.style.out_of_flow or box.style.floated):
            found.append((container, (first.x, box.y, first.x + first.width, box.y + box.height)))
    return found or [(first, bounds) for bounds in bounds_in(inline, first)]
