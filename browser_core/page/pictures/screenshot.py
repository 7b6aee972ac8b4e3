"""A picture of the viewport, an element or the whole page."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from browser_core.dom.nodes import Element
from browser_core.layout.boxes import Bounds
from browser_core.layout.geometry import bounding_rect, content_origin
from browser_core.layout.scrolling import scroll_position, scroll_range
from browser_core.layout.shapes import moved, size_of, snapped
from browser_core.net.buffers import Buffer
from browser_core.page.page import Page
from browser_core.page.pictures.sitting import Shortfall, paint_fully, room_to_draw
from browser_core.paint.context import Context
from browser_core.paint.display_list import Scene
from browser_core.paint.labels import paint_labels
from browser_core.paint.painter import paint_page
from browser_core.paint.rasteriser import ImageFormat

LONGEST_SIDE = 8000
"""Claude refuses a longer one."""

_MOST_BYTES = 2_500_000
"""Claude takes 5 MB of base64, and Python holds several copies of it on the way."""
_MOST_PIXELS = 1920 * LONGEST_SIDE
_PIXELS_IN_A_STRIP = 1280 * 720
_BYTES_PER_JPEG_PIXEL = 8
"""A JPEG is drawn whole, and its images need room beside it."""


class Framing(NamedTuple):
    element: Element | None = None
    is_whole_page: bool = False
    area: Bounds | None = None
    """From the top left of the page."""
    scale: float = 1.0


class Screenshot(NamedTuple):
    data: Buffer
    size: tuple[float, float]
    """Of what it shows, in CSS pixels."""
    wanted_size: tuple[float, float]
    scale: float
    shortfall: Shortfall


def bounds_in_tab(page: Page, element: Element) -> Bounds:
    bounds = bounding_rect(element).bounds
    while (frame := page.frame_element(element.document)) is not None:
        bounds, element = moved(bounds, *content_origin(frame)), frame
    return bounds


def _area_of(page: Page, framing: Framing) -> Bounds:
    if framing.element is not None:
        left, top, right, bottom = snapped(bounds_in_tab(page, framing.element))
        return left, top, max(right, left + 1), max(bottom, top + 1)
    if framing.area is not None:
        x, y = scroll_position(page.document)
        return snapped(framing.area, -x, -y)
    width, height = page.document.host.viewport()
    if not framing.is_whole_page:
        return 0, 0, width, height
    (x, y), (across, down) = scroll_position(page.document), scroll_range(page.document)
    return snapped((0, 0, width + abs(across), height + abs(down)), -max(x, 0), -max(y, 0))


async def take_screenshot(
    page: Page,
    framing: Framing,
    image_format: ImageFormat,
    quality: int,
    conceal: Callable[[str], str],
    labels: Callable[[Bounds], Sequence[tuple[str, Bounds]]],
) -> Screenshot:
    def paint(context: Context) -> tuple[list[Scene], Bounds, Bounds]:
        left, top, right, bottom = wanted = _area_of(page, framing)
        side = LONGEST_SIDE // max(framing.scale, 1)
        right = min(right, left + side)
        row = (right - left) * max(framing.scale, 1) ** 2
        bottom = min(bottom, top + min(side, _MOST_PIXELS // row))
        area, rows = (left, top, right, bottom), _PIXELS_IN_A_STRIP // row
        strips, labelled = [], labels(area)
        for y in range(int(top), int(bottom), int(rows)):
            strip, context = (left, y, right, min(y + rows, bottom)), context.with_new_list()
            paint_page(context, strip)
            paint_labels(context.out, labelled, area)
            strips.append(context.out.scene(strip, conceal, is_opaque=True))
        return strips, area, wanted

    (strips, area, wanted), shortfall = await paint_fully(page, conceal, paint)
    room, scale = room_to_draw(page), framing.scale
    if image_format != "png":
        scale = min(scale, math.sqrt(room / _BYTES_PER_JPEG_PIXEL / math.prod(size_of(area))))
    while True:
        data, undrawn = page.services.rasteriser.encode(
            strips, room, image_format, quality, scale, is_screenshot=True
        )
        if len(data) <= _MOST_BYTES:
            shortfall = shortfall.with_undrawn(undrawn)
            return Screenshot(data, size_of(area), size_of(wanted), scale, shortfall)
        scale *= 0.9 * math.sqrt(_MOST_BYTES / len(data))
