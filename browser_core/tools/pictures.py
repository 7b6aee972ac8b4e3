"""The tool that takes pictures. The painter is imported only when it is called."""

from __future__ import annotations

from functools import partial
from typing import Annotated, Literal

from pydantic import Field

from browser_core.agent.lines import describe
from browser_core.agent.targets import resolve
from browser_core.dom.nodes import Element
from browser_core.errors import BrowserError
from browser_core.input.frames import bring_into_view
from browser_core.layout.geometry import bounding_rect
from browser_core.net.buffers import Buffer
from browser_core.page.loading.pdf_documents import ShownPdf
from browser_core.page.page import Page
from browser_core.tools.call import Call
from browser_core.tools.declaration import (
    Arguments,
    Image,
    NonEmpty,
    Reply,
    tool,
)


class ScreenshotArguments(Arguments):
    selector: NonEmpty | None = None
    full_page: bool = False
    format: Literal["png", "jpeg"] = "png"
    quality: Annotated[int, Field(ge=0, le=100)] = 80
    annotate: bool = False


@tool("Take a screenshot", read_only=True, text_only=True)
async def screenshot(call: Call, arguments: ScreenshotArguments) -> Reply:
    """A picture of the viewport, an element or the full page, for charts, images and looks.
    `annotate` draws the refs.
    """
    from browser_core.agent import pictures
    from browser_core.page.pictures.screenshot import Framing, take_screenshot

    if arguments.selector and arguments.full_page:
        raise BrowserError("Give either a selector or fullPage, not both.")
    page = await call.page()
    element = resolve(page, arguments.selector) if arguments.selector else None
    if shown := page.document.find_extra(ShownPdf):
        return _picture_of_pdf(page, shown, element, arguments)
    subject = "the full page" if arguments.full_page else "the viewport"
    if element is not None:
        subject = describe(page, element)
        if not all(bounding_rect(element)[2:]):
            raise BrowserError(f"{subject} is hidden or has no size. Reveal it, or pick another.")
        bring_into_view(page, element)
    shot = await take_screenshot(
        page,
        Framing(element, arguments.full_page),
        arguments.format,
        arguments.quality,
        call.mask.blotted,
        partial(pictures.refs_within, page) if arguments.annotate else lambda area: (),
    )
    return _with_image(pictures.caption(subject, shot), shot.data, arguments.format)


def _with_image(text: str, data: Buffer, image_format: str) -> Reply:
    return Reply(text, images=(Image(f"image/{image_format}", data),))


def _picture_of_pdf(
    page: Page, shown: ShownPdf, element: Element | None, arguments: ScreenshotArguments
) -> Reply:
    from browser_core.page.pictures.pdf_pages import draw_page, page_number

    number = page_number(page, element)
    data = draw_page(page, shown.file, number, arguments.format, arguments.quality)
    if data is None:
        raise BrowserError(f"Page {number} of this PDF cannot be drawn. browser_read may say why.")
    text = f'Screenshot of page {number} of the PDF. The selector "#page-N" gives another.'
    return _with_image(text, data, arguments.format)
