"""A picture of one page of the PDF that a tab shows."""

from browser_core.dom.nodes import Element
from browser_core.dom.traversal import ancestors, descendant_elements
from browser_core.layout.geometry import bounding_rect
from browser_core.layout.scrolling import scroll_position
from browser_core.net.buffers import Buffer
from browser_core.page.memory import PICTURE_BYTES
from browser_core.page.page import Page
from browser_core.page.pictures.sitting import room_to_draw
from browser_core.paint.display_list import DisplayList
from browser_core.paint.rasteriser import ImageFormat

_SIDE = 1280


def page_number(page: Page, element: Element | None) -> int:
    """That of the page which holds the element, or else which is scrolled to."""
    sections = [each for each in descendant_elements(page.document) if each.tag == "section"]
    if element is not None:
        around = {element, *ancestors(element)}
        return next((number for number, each in enumerate(sections, 1) if each in around), 1)
    if not scroll_position(page.document)[1]:
        return 1
    return max(sum(bounding_rect(each).y < 1 for each in sections), 1)


def draw_page(
    page: Page, file: Buffer, number: int, image_format: ImageFormat, quality: int
) -> Buffer | None:
    room, services = room_to_draw(page), page.services
    bitmap = services.pdf_reader.page(file, PICTURE_BYTES + len(file), number - 1, _SIDE)
    if bitmap is None:
        return None
    out, area = DisplayList(), (0, 0, bitmap.width, bitmap.height)
    out.image(bitmap, area)
    return services.rasteriser.encode([out.scene(area)], room, image_format, quality).data
