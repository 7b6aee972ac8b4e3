"""What the owner sees of a page."""

from base64 import b64encode

from browser_core.page.page import Page

_QUALITY = 70


async def picture_of(page: Page) -> str:
    """The viewport as a JPEG, in base64. Nothing is concealed from the owner."""
    from browser_core.page.pictures.screenshot import Framing, take_screenshot

    shot = await take_screenshot(page, Framing(), "jpeg", _QUALITY, str, lambda area: ())
    return b64encode(bytes(shot.data)).decode()
