"""Where pages end. https://drafts.csswg.org/css-break/#breaking-rules

The document is laid out as one column, and each page shows a slice of it.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from browser_core import work
from browser_core.layout import box_model, fragments, overflow, positions
from browser_core.layout.boxes import Box, Paragraph
from browser_core.layout.flow import VERTICAL
from browser_core.layout.replaced import REPLACED
from browser_core.layout.shapes import snap
from browser_core.layout.table import TABLE
from browser_core.layout.tree import LayoutTree

_FORCED = ("page", "left", "right", "recto", "verso")
_AVOIDED = ("avoid", "avoid-page")
_LARGEST_HEADER_SHARE = 0.25
_SLACK = 0.5
_SPILLED_MARGIN = 48.0


class Slice(NamedTuple):
    top: float
    bottom: float


class PageContent(NamedTuple):
    headers: list[Slice]
    own: Slice
    footers: list[Slice]
    """Like the headers, those of the tables that go on beyond the page."""


def height_of(slices: list[Slice]) -> float:
    return sum(bottom - top for top, bottom in slices)


def paginate(tree: LayoutTree, height: float) -> Iterator[PageContent]:
    breaks, top = _Breaks(tree, height), 0.0
    while True:
        headers = [header for header, end in breaks.headers if header.bottom <= top < end]
        room = max(height - height_of(headers), height / 2)
        bottom = breaks.end_of_page(top, top + room)
        if footers := breaks.footers_at(bottom):
            bottom = breaks.end_of_page(top, top + max(room - height_of(footers), height / 4))
            footers = [each for each in breaks.footers_at(bottom) if each in footers]
        yield PageContent(headers, Slice(top, bottom), footers)
        if breaks.is_all_above(top := bottom):
            return


class _Breaks:
    def __init__(self, tree: LayoutTree, height: float) -> None:
        self._tree = tree
        self._height = height
        self._forced: list[float] = []
        self._whole: list[Slice] = []
        self._preferably_whole: list[Slice] = []
        self.headers: list[tuple[Slice, float]] = []
        """Each with where its table's rows end."""
        self._footers: list[tuple[Slice, float]] = []
        """Each with where its table's rows start."""
        self.end = 0.0
        if (viewport := tree.viewport) is not None:
            self.end = overflow.scrollable_bounds(tree, viewport)[3]
            self._visit(viewport)
        self._forced.sort()
        self._whole.sort()
        self._preferably_whole = sorted(self._preferably_whole + self._whole)

    def _visit(self, viewport: Box) -> None:
        pending = list(viewport.children)
        while pending:
            work.charge(20)
            box = pending.pop()
            if box.style.position != "fixed":
                top = positions.origin(self._tree, box)[1]
                self._note(box, Slice(top, top + box.height))
                pending += box.children if box.height or not box.style.clips_y else ()

    def _note(self, box: Box, extent: Slice) -> None:
        style, (top, bottom) = box.style.source, extent
        if isinstance(box, Paragraph):
            self._note_lines(box, top)
            return
        if box.mode is REPLACED or box.style.display == "table-row":
            self._whole.append(extent)
        if box.mode is TABLE:
            self._note_header(box, top)
            self._note_footer(box, top)
        if style["break-inside"] in _AVOIDED:
            self._preferably_whole.append(extent)
        _, _, above, below = box_model.margins(box)
        if style["break-after"] in _AVOIDED:
            self._preferably_whole.append(Slice(top, bottom + below + box.style.text.above))
        if not box.style.out_of_flow:
            self._forced += [top - max(above, 0.0)] if style["break-before"] in _FORCED else []
            self._forced += [bottom] if style["break-after"] in _FORCED else []

    def _note_lines(self, paragraph: Paragraph, y: float) -> None:
        found = fragments.lines_between(paragraph, 0, len(paragraph.classes))
        lines = [Slice(y + line.top, y + line.bottom) for line in found if line.bottom > line.top]
        if lines and not paragraph.style.flow & VERTICAL:
            style = paragraph.style.source
            self._whole += lines
            for kept in (lines[: style["orphans"]], lines[-style["widows"] :]):
                self._preferably_whole += [Slice(kept[0].top, kept[-1].bottom)] if kept else []

    def _note_header(self, table: Box, y: float) -> None:
        groups = [each for each in table.children if each.style.display.endswith("group")]
        header = next((each for each in groups if "header" in each.style.display), None)
        if header is not None and 0 < header.height <= self._height * _LARGEST_HEADER_SHARE:
            top, bottom = y + header.y, y + header.y + header.height
            end = y + max(each.y + each.height for each in groups) - 1
            self.headers.append((Slice(snap(top - box_model.borders(table)[2]), snap(bottom)), end))
            self._preferably_whole.append(Slice(top, bottom + header.height / 2))

    def _note_footer(self, table: Box, y: float) -> None:
        groups = [each for each in table.children if each.style.display.endswith("group")]
        footer = next((each for each in groups if "footer" in each.style.display), None)
        if footer is not None and 0 < footer.height <= self._height * _LARGEST_HEADER_SHARE:
            top, bottom = y + footer.y, y + footer.y + footer.height
            start = y + min(each.y for each in groups) + 1
            self._footers.append((Slice(snap(top), snap(bottom)), start))
            self._preferably_whole.append(Slice(top - footer.height / 2, bottom))

    def footers_at(self, y: float) -> list[Slice]:
        return [footer for footer, start in self._footers if start < y <= footer.top]

    def is_all_above(self, y: float) -> bool:
        """A margin that spills over makes no page."""
        has_content = bool(self._whole) and self._whole[-1].top >= y - _SLACK
        return self.end - y <= (_SLACK if has_content else _SPILLED_MARGIN)

    def end_of_page(self, top: float, limit: float) -> float:
        """A forced break makes no page that would be empty."""
        index = bisect_left(self._whole, (top - _SLACK,))
        first = self._whole[index].top if index < len(self._whole) else self.end
        index = bisect_right(self._forced, first + _SLACK)
        if index < len(self._forced) and (forced := self._forced[index]) <= limit:
            if not self._whole or forced > self._whole[-1].top + _SLACK:
                self.end = snap(forced)
            return max(snap(forced), top + 1)
        if limit >= self.end:
            return self.end
        for slices in (self._preferably_whole, self._whole):
            if (bottom := snap(self._clear_of(slices, top, limit // 1))) > top + 1:
                return bottom
        return limit

    def _clear_of(self, slices: list[Slice], top: float, bottom: float) -> float:
        """The lowest line, at or above `bottom`, that cuts none that would fit on a page."""
        for each in reversed(
            slices[bisect_left(slices, (top - _SLACK,)) : bisect_left(slices, (bottom,))]
        ):
            fits = each.bottom - each.top <= self._height
            if fits and each.top + _SLACK < bottom < each.bottom - _SLACK:
                bottom = each.top
        return bottom
