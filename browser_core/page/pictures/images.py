"""Fetches the images that a picture shows."""

from functools import partial

from browser_core.dom.nodes import Document, Element
from browser_core.layout.images import HEADER_BYTES, Images, image_from
from browser_core.layout.tree import LayoutTree
from browser_core.net.buffers import Buffer
from browser_core.page.page import Page
from browser_core.page.pictures import fetching
from browser_core.settings import MIB

_MOST_BYTES = 12 * MIB
"""Of all the images of one picture."""
_KEPT_BYTES = 4 * MIB
"""For the next picture of the same document."""


class ImageLoader:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._tried: set[tuple[Document, str]] = set()
        self._room = _MOST_BYTES
        self._arrivals = 0
        self.too_large: set[str] = set()

    async def load(
        self, wanted: dict[tuple[Document, str], list[Element]], deadline: float
    ) -> bool:
        """Whether any came, or turned out to be broken."""
        before, untried = self._arrivals, [key for key in wanted if key not in self._tried]
        self._tried.update(untried)
        await fetching.run_all(
            (partial(self._load, *key, wanted[key]) for key in untried), deadline
        )
        return self._arrivals > before

    async def _load(self, document: Document, url: str, elements: list[Element]) -> None:
        found = await fetching.fetch(self._page, document, url, "image", self._is_too_much)
        image = found and image_from(url, found[1].start(HEADER_BYTES))
        if found and image:
            image.is_same_origin = found[0].type == "basic"
            if self._is_too_much(found[1]):
                self.too_large.add(url)
            else:
                image.data = found[1]
                self._room -= len(image.data)
        known = document.extra(Images).by_url
        known.pop(url, None)
        known[url] = image or None
        self._arrivals += 1
        for element in elements:
            document.extra(LayoutTree).resize(element)

    def _is_too_much(self, data: Buffer) -> bool:
        return len(data) > max(self._room, HEADER_BYTES // 4)

    def release(self) -> None:
        for document in self._page.documents():
            if images := document.find_extra(Images):
                images.keep_at_most(_KEPT_BYTES)
