"""Prints a page to PDF."""

import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from itertools import islice
from typing import NamedTuple

from browser_core.css.cascade.engine import StyleEngine
from browser_core.css.pages import PageStyle, page_style
from browser_core.dom.host import Event
from browser_core.dom.nodes import Document
from browser_core.errors import NoRoomOnPaper, NoSuchPages, TooLargeToPrint
from browser_core.layout import overflow
from browser_core.layout.boxes import Bounds
from browser_core.layout.matrices import translated
from browser_core.layout.scroll_offsets import ScrollOffsets
from browser_core.layout.shapes import size_of
from browser_core.layout.tree import LayoutTree, current_tree
from browser_core.net.buffers import Buffer
from browser_core.page.page import Page
from browser_core.page.pictures.running_heads import RunningHead, template_of
from browser_core.page.pictures.sitting import Shortfall, paint_fully, room_to_draw
from browser_core.paint.context import Context
from browser_core.paint.display_list import Scene
from browser_core.paint.pagination import PageContent, height_of, paginate
from browser_core.paint.painter import paint_slice

MOST_PAGES = 200

_MOST_PAGES_COUNTED = 10_000
_MOST_SHRINKING = 2.0
"""Content that is too wide is made to fit, as far as this."""
_SMALLEST_SIDE = 20.0
_AROUND_A_HEAD = 12.0

Size = tuple[float, float]


class Options(NamedTuple):
    paper: Size
    is_landscape: bool
    prefers_css_size: bool
    margins: Mapping[str, float]
    scale: float
    prints_backgrounds: bool
    ranges: Sequence[range]
    header: str
    footer: str


class Printout(NamedTuple):
    data: Buffer
    pages: int
    pages_wanted: int
    shortfall: Shortfall


class _Sheet:
    """The paper, and what is in its margins."""

    def __init__(self, page: Page, options: Options, style: PageStyle) -> None:
        own = style.size if options.prefers_css_size else None
        width, height = own or options.paper
        if style.orientation and (own or not style.size):
            width, height = sorted((width, height), reverse=style.orientation == "landscape")
        elif options.is_landscape and not own:
            width, height = height, width
        self.size = width, height
        given = {**style.margins, **options.margins}
        left, right, top, bottom = (given.get(s, 0.0) for s in ("left", "right", "top", "bottom"))
        date = datetime.fromtimestamp(page.clock.now() / 1000, UTC).strftime("%Y-%m-%d %H:%M UTC")
        values = {"date": date, "title": page.title, "url": page.url}
        self._header, self._footer = (
            RunningHead(template, width, values | _numbers(1, 1)) if template else None
            for template in (
                options.header or template_of(style.boxes, "top", left, right),
                options.footer or template_of(style.boxes, "bottom", left, right),
            )
        )
        top, bottom = (
            max(margin, head.height + 2 * _AROUND_A_HEAD) if head else margin
            for margin, head in ((top, self._header), (bottom, self._footer))
        )
        self.content: Bounds = left, top, width - right, height - bottom
        if min(size_of(self.content)) < _SMALLEST_SIDE:
            raise NoRoomOnPaper

    def paint(
        self, context: Context, content: PageContent, scale: float, number: int, count: int
    ) -> None:
        out, (left, top, right, bottom) = context.out, self.content
        if header := self._header:
            header.paint(context, (top - header.height) // 2, _numbers(number, count))
        width, height = (right - left) / scale, (bottom - top) / scale
        slices, own = [*content.headers, content.own, *content.footers], len(content.headers)
        for index in sorted(range(len(slices)), key=lambda each: each != own):
            part, y = slices[index], slices[index].top - height_of(slices[:index])
            with out.group():
                out.transform(translated((scale, 0, 0, scale, left, top), 0, -y))
                sheet = (0.0, y, width, y + height) if index == own else None
                paint_slice(context, (0.0, part.top, width, part.bottom), sheet)
        if footer := self._footer:
            y = (bottom + self.size[1] - footer.height) // 2
            footer.paint(context, y, _numbers(number, count))


def _numbers(number: int, count: int) -> dict[str, str]:
    return {"pageNumber": str(number), "totalPages": str(count)}


def _use_paper(document: Document, size: Size | None) -> None:
    engine = document.extra(StyleEngine)
    engine.environment.paper, engine.environment.known_viewport = size, None
    engine.restyle_all()
    document.extra(LayoutTree).start_afresh()


@contextmanager
def _printing(page: Page, paper: Size) -> Iterator[None]:
    """https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#printing-steps"""
    with page.task():
        page.document.host.dispatch_event(None, Event("beforeprint"))
    document = page.document
    scrolling = document.extra(ScrollOffsets)
    offsets, scrolling.offsets = scrolling.offsets, {}
    try:
        _use_paper(document, paper)
        yield
    finally:
        _use_paper(document, None)
        document.extra(LayoutTree).deferral.resume()
        scrolling.offsets = offsets
    with page.task():
        document.host.dispatch_event(None, Event("afterprint"))


def _fit(document: Document, size: Size, scale: float) -> float:
    """Lays the whole document out for pages of that size, and gives the scale that it takes."""
    if not document.extra(LayoutTree).deferral.suspend():
        raise TooLargeToPrint
    _use_paper(document, (size[0] / scale, size[1] / scale))
    tree = current_tree(document)
    width = overflow.scrollable_bounds(tree, tree.viewport)[2] * scale if tree.viewport else 0.0
    if width > size[0] + 1:
        scale /= min(width / size[0], _MOST_SHRINKING)
        _use_paper(document, (size[0] / scale, size[1] / scale))
    return scale


async def print_page(page: Page, options: Options, conceal: Callable[[str], str]) -> Printout:
    def paint(context: Context) -> tuple[list[tuple[bytes, list[Buffer]]], int]:
        """The scenes wait deflated, since Python's memory never shrinks."""
        context = replace(
            context, is_for_print=True, omits_backgrounds=not options.prints_backgrounds
        )
        tree, height = current_tree(context.document), size_of(sheet.content)[1] / scale
        pages = list(islice(paginate(tree, height), _MOST_PAGES_COUNTED))
        numbers = range(1, len(pages) + 1)
        wanted = [n for n in numbers if any(n in each for each in options.ranges or [numbers])]
        if not wanted:
            raise NoSuchPages(len(pages))
        scenes = []
        for number in wanted[:MOST_PAGES]:
            context = context.with_new_list()
            sheet.paint(context, pages[number - 1], scale, number, len(pages))
            json, buffers = context.out.scene((0, 0, *sheet.size), conceal)
            scenes.append((zlib.compress(json.encode(), 1), buffers))
        return scenes, len(wanted)

    with _printing(page, options.paper):
        sheet = _Sheet(page, options, page_style(page.document))
        scale = _fit(page.document, size_of(sheet.content), options.scale)
        (packed, count), shortfall = await paint_fully(page, conceal, paint)
    scenes = (Scene(zlib.decompress(json).decode(), buffers) for json, buffers in packed)
    data, undrawn = page.services.rasteriser.pdf(scenes, room_to_draw(page), conceal(page.title))
    return Printout(data, len(packed), count, shortfall.with_undrawn(undrawn))
