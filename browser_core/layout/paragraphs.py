"""Collects inline content. https://drafts.csswg.org/css-text/#white-space-phase-1"""

import re
from array import array
from itertools import accumulate

from browser_core import work
from browser_core.css.inner_text import capitalized
from browser_core.css.values.computed import Multiplier
from browser_core.dom.nodes import Element, Text
from browser_core.layout.bidi import MAY_RUN_BACKWARDS
from browser_core.layout.boxes import Box, Extent, Inline, Paragraph
from browser_core.layout.inline import INLINE, baseline_shift
from browser_core.layout.inline_bidi import resolve_levels
from browser_core.layout.line_breaking import class_table
from browser_core.layout.sizing import INHERITS_HEIGHT
from browser_core.layout.style import BoxStyle, TextStyle, resolve

WHITE_SPACE = " \t\n\r\f"
MARKER = "\N{EM SPACE}"
"""Holds the place of a list item's marker that is inside."""
MAX_CHARACTERS = 500_000
"""Text beyond this in one paragraph takes up no room: laying it out would cost too much memory."""

_SINGLE_PRECISION_LIMIT = 16_384
_COLLAPSIBLE = re.compile(r"[\t\n\r\f][ \t\n\r\f]*| [ \t\n\r\f]+")
_BLANKS = re.compile(r"[ \t\r\f]+")
_AROUND_BREAKS = re.compile(r" ?\n ?")
_CASES = {"uppercase": str.upper, "lowercase": str.lower}


def collapsed(data: str, style: TextStyle) -> str:
    if style.collapse == "collapse":
        return _COLLAPSIBLE.sub(" ", data)
    if style.collapse == "preserve-breaks":
        return _AROUND_BREAKS.sub("\n", _BLANKS.sub(" ", data))
    return data


def as_laid_out(data: str, style: TextStyle, before: str = "") -> str:
    """`before` is the line-breaking classes of what it follows."""
    data = collapsed(data, style)
    return data if style.transform == "none" else transformed(data, style, before)


def transformed(data: str, style: TextStyle, before: str = "") -> str:
    if style.transform == "capitalize":
        is_in_word = before.rstrip("()[]").endswith(("a", "w", "W"))
        return capitalized(data, "a" if is_in_word else " ")
    return _CASES[style.transform](data) if style.transform in _CASES else data


def inline_edges(style: BoxStyle, flow: int) -> tuple[float, float]:
    """The room that an inline box takes before and after its content."""
    if style.view != flow:
        style = style.seen_from(flow)
    edges = style.edges or style.edges_within(None)
    margin = style.plain_margin or [resolve(side, None) for side in style.margin]
    return margin[0] + edges[0], margin[1] + edges[1]


class ParagraphBuilder:
    __slots__ = (
        "after_space",
        "children",
        "classes",
        "container",
        "inlines",
        "is_mixed",
        "offsets",
        "paragraph",
        "runs",
        "shifts",
        "strings",
        "text_offsets",
        "texts",
        "widths",
    )

    def __init__(
        self, container: BoxStyle, open_inline: Inline | None, *, indents: bool, quirks: bool
    ) -> None:
        self.paragraph = Paragraph(None, container.anonymous(), INLINE)
        self.paragraph.detail = INHERITS_HEIGHT
        self.paragraph.indents = indents
        self.paragraph.generated = ()
        self.container = container
        self.is_mixed = container.is_rtl  # Whether anything may run from right to left.
        self.strings: list[tuple[int, str]] = []
        self.classes: list[str] = []
        self.widths: list[float] = []
        self.after_space = True
        self.children: list[Box] = []
        self.offsets: list[int] = []
        self.texts: list[Text] = []
        self.text_offsets = array("I")
        self.inlines: list[Inline] = []
        while open_inline is not None:
            self.inlines.insert(0, open_inline)
            self.is_mixed |= open_inline.style.is_rtl
            open_inline = open_inline.parent
        self.shifts = [0.0, *[inline.shift for inline in self.inlines]]  # Of the open inlines.
        # https://quirks.spec.whatwg.org/#the-line-height-calculation-quirk
        self.runs: list[Extent] | None = [] if quirks and container.display != "list-item" else None

    def add_text(self, data: str, owner: BoxStyle, node: Text | None) -> None:
        style, widths = owner.text, self.widths
        start = len(widths)
        if start + len(data) > MAX_CHARACTERS:
            data = data[: max(MAX_CHARACTERS - start, 0)]
        before = "".join(self.classes[-8:]) if style.transform == "capitalize" else ""
        data, collapses = as_laid_out(data, style, before), style.collapses_spaces
        if collapses and self.after_space:
            data = data.removeprefix(" ")
        if not data:
            return
        self.after_space = data[-1] == "\n" or (collapses and data[-1] == " ")
        self.classes.append(data.translate(class_table(style)))
        widths.extend(style.font.advances(data))
        self.strings.append((start, data))
        if not data.isascii() and MAY_RUN_BACKWARDS.search(data):
            self.is_mixed = True
        if not collapses and "\t" in data:
            self._widen_tabs(data, start, owner)
        if self.runs is not None and not (collapses and data == " "):
            self._add_run(self.runs, start, style)
        if node is not None:
            self.texts.append(node)
            self.text_offsets.extend((start, len(widths)))
        else:
            self.paragraph.generated += ((start, data),)

    def _add_run(self, runs: list[Extent], start: int, style: TextStyle) -> None:
        shift = self.shifts[-1]
        runs.append(Extent(start, len(self.widths), style.above - shift, style.below + shift))

    def _widen_tabs(self, data: str, start: int, style: BoxStyle) -> None:
        size = style.source["tab-size"]
        stop = size.factor * style.text.font[" "] if isinstance(size, Multiplier) else size
        x = 0.0
        for offset, character in enumerate(data, start):
            if character == "\t" and stop:
                self.widths[offset] = stop - (x + 0.01) % stop + 0.01
            x = 0.0 if character == "\n" else x + self.widths[offset]

    def _add(self, letter: str) -> None:
        self.classes.append(letter)
        self.widths.append(0.0)

    def _start(self, element: Element | None, style: BoxStyle, parent: Inline | None) -> Inline:
        shift = parent.shift if parent else 0.0
        if style.vertical_align != "baseline":
            around = (parent or self.paragraph).style.text
            shift += baseline_shift(style, style.text.above, style.text.below, around)
        inline = Inline(element, style, parent, self.paragraph, len(self.widths), shift)
        self.inlines.append(inline)
        return inline

    def open(self, element: Element | None, style: BoxStyle, parent: Inline | None) -> Inline:
        inline = self._start(element, style, parent)
        width = 0.0 if style.is_bare else inline_edges(style, self.container.flow)[0]
        self.classes.append("[" if width else "(")
        self.widths.append(width)
        if style.is_rtl:
            self.is_mixed = True
        self.shifts.append(inline.shift)
        return inline

    def close(self, inline: Inline) -> None:
        width = 0.0 if inline.style.is_bare else inline_edges(inline.style, self.container.flow)[1]
        self.classes.append("]" if width else ")")
        self.widths.append(width)
        self.shifts.pop()
        inline.last, inline.end = self.paragraph, len(self.widths)

    def add_break(self, element: Element, style: BoxStyle, parent: Inline | None) -> Inline:
        """A `br` or a `wbr`."""
        inline = self._start(element, style, parent)
        if element.tag == "br":
            is_alone = "".join(self.classes[-8:]).rstrip("()o ")[-1:] in ("", "\n")
            self._add("\n")
            self.after_space = True
            if self.runs is not None and is_alone:
                self._add_run(self.runs, inline.start, style.text)
        else:
            self._add("-")
        inline.last, inline.end = self.paragraph, len(self.widths)
        return inline

    def add_box(self, box: Box, around: BoxStyle) -> None:
        self.children.append(box)
        self.offsets.append(len(self.widths))
        if box.style.out_of_flow or box.style.floated:
            self._add("o")
        else:
            self._add("I" if around.text.wraps else "a")
            self.after_space = False

    def finish(self) -> Paragraph:
        work.charge(8 + len(self.widths) // 8 + len(self.inlines))
        paragraph = self.paragraph
        paragraph.classes = "".join(self.classes)
        paragraph.inlines = tuple(self.inlines)
        paragraph.levels = None
        if self.is_mixed and self.widths:
            paragraph.levels = resolve_levels(paragraph, self.container, self.strings, self.widths)
        sums = list(accumulate(self.widths, initial=0.0))
        advances = array("f" if sums[-1] < _SINGLE_PRECISION_LIMIT else "d", sums)
        paragraph.advances = paragraph.bare_advances = advances
        paragraph.children, paragraph.offsets = tuple(self.children), tuple(self.offsets)
        paragraph.texts, paragraph.text_offsets = tuple(self.texts), self.text_offsets
        text = paragraph.style.text
        paragraph.strut = (text.above, text.below) if self.runs is None else (0.0, 0.0)
        paragraph.runs = self.runs
        return paragraph
