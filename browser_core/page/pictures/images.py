"""Fetches the images that a picture shows."""

from functools import partial

from browser_core.dom.mutation import change_state
from browser_core.dom.nodes import Document, Element
from browser_core.html.images.files import ImageFiles
from browser_core.html.images.formats import read_image_file
from browser_core.html.images.loading import NATURAL_SIZE
from browser_core.net.buffers import Buffer
from browser_core.page.page import Page
from browser_core.page.pictures import fetching
from browser_core.settings import MIB

_MOST_BYTES = 12 * MIB
"""Of all the images of one picture."""
_ENOUGH_FOR_A_HEADER = 64 * 1024
_KEPT_BYTES = 4 * MIB
"""For the next picture of the same document."""


class ImageLoader:
    def __init__(self, page: Page) -> None:
        self._page = page
        self.tried: set[tuple[Document, str]] = set()
        self._room = _MOST_BYTES
        self._arrivals = 0
        self.too_large: set[str] = set()

    async def load(
        self, wanted: dict[tuple[Document, str], list[Element]], deadline: float
    ) -> bool:
        """Whether any came, or turned out to be broken."""
        before, untried = self._arrivals, [key for key in wanted if key not in self.tried]
        self.tried.update(untried)
        await fetching.run_all(
            [partial(self._load, *key, wanted[key]) for key in untried], deadline
        )
        return self._arrivals > before

    async def _load(self, document: Document, url: str, elements: list[Element]) -> None:
        found = await fetching.fetch(self._page, document, url, "image", self._is_too_much)
        image = read_image_file(*found) if found else None
        if image and image.data and self._is_too_much(image.data):
            self.too_large.add(url)
            image.data = None
        self._room -= len(image.data or b"") if image else 0
        document.extra(ImageFiles).add(url, image)
        self._arrivals += 1
        for element in elements:
            change_state(element, NATURAL_SIZE)

    def _is_too_much(self, data: Buffer) -> bool:
        return len(data) > max(self._room, _ENOUGH_FOR_A_HEADER)

    def release(self) -> None:
        for document in self._page.documents():
            if images := document.find_extra(ImageFiles):
                images.trim(_KEPT_BYTES, spares_scripts=True)
