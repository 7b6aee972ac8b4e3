"""The tool that prints. The painter is imported only when it is called."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from browser_core.agent.wording import clip, collapse, quote
from browser_core.css.pages import PAPERS, absolute_length
from browser_core.errors import BrowserError
from browser_core.net.buffers import Buffer
from browser_core.page.loading.pdf_documents import PDF, ShownPdf, read_pdf
from browser_core.page.pictures.page_ranges import page_ranges
from browser_core.tools.call import Call
from browser_core.tools.declaration import (
    Arguments,
    NonEmpty,
    Record,
    Reply,
    compact_json,
    tool,
)
from browser_core.tools.files import described

_PART_BYTES = 512 * 1024


class Margins(Record):
    top: str | float | None = None
    right: str | float | None = None
    bottom: str | float | None = None
    left: str | float | None = None


class PdfArguments(Arguments):
    format: NonEmpty = "Letter"
    landscape: bool = False
    print_background: bool = False
    margin: Margins | None = None
    scale: Annotated[float, Field(ge=0.1, le=2)] = 1
    page_ranges: str = ""
    header_template: str = ""
    footer_template: str = ""
    prefer_css_page_size: bool = False


@tool("Print to PDF", destructive=False)
async def pdf(call: Call, arguments: PdfArguments) -> Reply:
    """Print the page to a PDF, with Playwright's options and templates, and get a link for the
    user.
    """
    from browser_core.agent.pictures import shortfalls
    from browser_core.page.pictures.printing import Options, print_page

    options = Options(
        _paper(arguments.format),
        arguments.landscape,
        arguments.prefer_css_page_size,
        {side: _pixels(side, given) for side, given in arguments.margin or () if given is not None},
        arguments.scale,
        arguments.print_background,
        page_ranges(arguments.page_ranges),
        arguments.header_template,
        arguments.footer_template,
    )
    page, mask = await call.page(), call.mask
    name = f"{clip(collapse(mask.blotted(page.title)), 80).removesuffix('.pdf') or 'page'}.pdf"
    if shown := page.document.find_extra(ShownPdf):
        data, pages = shown.file, read_pdf(call.session, shown.file).page_count
        notes = ["The tab shows a PDF, which is saved as it is."]
    else:
        data, pages, wanted, shortfall = await print_page(page, options, mask.blotted)
        notes = shortfalls(shortfall)
        if wanted > pages:
            notes.append(f"That is the most of {wanted}: print the rest with pageRanges.")
    (file,) = described(call, [call.session.stored_files.add(name, PDF, _in_parts(data))])
    result = {"name": file["name"], "size": file["size"], "pages": pages, "url": file["url"]}
    return Reply("\n".join([compact_json(result), *notes]), result)


def _paper(name: str) -> tuple[float, float]:
    if name.lower() not in PAPERS:
        known = ", ".join(map(str.title, PAPERS))
        raise BrowserError(f"The format {quote(name, 40)} is unknown. Use one of {known}.")
    return PAPERS[name.lower()]


def _pixels(side: str, given: str | float) -> float:
    if (length := absolute_length(str(given))) is None or length < 0:
        raise BrowserError(f'margin.{side} is {quote(str(given), 40)}. Give a length, as "1cm".')
    return length


def _in_parts(data: Buffer) -> Iterator[bytes]:
    """Few and large, since each costs a row write."""
    part = b""
    for piece in data:
        if len(part) + len(piece) > _PART_BYTES:
            yield part
            part = b""
        part += piece
    yield part
