"""The methods of the Page domain that paint. The painter is imported when one is called."""

from base64 import b64encode
from typing import Annotated, Literal

from pydantic import Field

from browser_core.cdp.attachments import Json
from browser_core.cdp.domains.io import open_stream
from browser_core.cdp.errors import ProtocolError
from browser_core.cdp.methods import Command, Parameters, method

_PIXELS_PER_INCH = 96

Inches = Annotated[float, Field(ge=0, le=200)]


class Clip(Parameters):
    x: float
    y: float
    width: Annotated[float, Field(ge=1)]
    height: Annotated[float, Field(ge=1)]
    scale: Annotated[float, Field(gt=0, le=4)] = 1


@method("Page.captureScreenshot")
async def capture_screenshot(
    command: Command,
    format_: Literal["png", "jpeg", "webp"] = "png",
    quality: Annotated[int, Field(ge=0, le=100)] = 80,
    clip: Clip | None = None,
    capture_beyond_viewport: bool = False,
) -> Json:
    from browser_core.page.pictures.screenshot import Framing, take_screenshot

    scale = command.page.profile.pixel_ratio * (clip.scale if clip else 1)
    area = (clip.x, clip.y, clip.x + clip.width, clip.y + clip.height) if clip else None
    framing = Framing(is_whole_page=capture_beyond_viewport, area=area, scale=scale)
    shot = await take_screenshot(command.page, framing, format_, quality, str, lambda area: ())
    if shot.size != shot.wanted_size or shot.scale != scale:
        raise ProtocolError("The screenshot is too large to take whole. Clip it, or use JPEG.")
    return {"data": b64encode(bytes(shot.data)).decode()}


class Printing(Parameters):
    landscape: bool = False
    display_header_footer: bool = False
    print_background: bool = False
    scale: Annotated[float, Field(ge=0.1, le=2)] = 1
    paper_width: Inches = 8.5
    paper_height: Inches = 11
    margin_top: Inches = 0.4
    margin_right: Inches = 0.4
    margin_bottom: Inches = 0.4
    margin_left: Inches = 0.4
    page_ranges: str = ""
    header_template: str = ""
    footer_template: str = ""
    prefer_css_page_size: Annotated[bool, Field(alias="preferCSSPageSize")] = False
    transfer_mode: Literal["ReturnAsBase64", "ReturnAsStream"] = "ReturnAsBase64"


@method("Page.printToPDF")
async def print_to_pdf(command: Command, given: Printing) -> Json:
    from browser_core.page.pictures.page_ranges import page_ranges
    from browser_core.page.pictures.printing import Options, print_page

    sides = ("top", "right", "bottom", "left")
    margins = {side: getattr(given, f"margin_{side}") * _PIXELS_PER_INCH for side in sides}
    options = Options(
        (given.paper_width * _PIXELS_PER_INCH, given.paper_height * _PIXELS_PER_INCH),
        given.landscape,
        given.prefer_css_page_size,
        {side: margin for side, margin in margins.items() if margin},  # Else the page's own hold.
        given.scale,
        given.print_background,
        page_ranges(given.page_ranges),
        given.header_template * given.display_header_footer,
        given.footer_template * given.display_header_footer,
    )
    printout = await print_page(command.page, options, str)
    if printout.pages_wanted > printout.pages:
        raise ProtocolError(f"{printout.pages} pages can be printed at once. Give pageRanges.")
    if given.transfer_mode == "ReturnAsStream":
        return {"data": "", "stream": open_stream(command.browser, printout.data)}
    return {"data": b64encode(bytes(printout.data)).decode()}
