"""Paints a page, loads what the painting lacked, and paints it again."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from itertools import chain
from typing import NamedTuple, TypeVar

from browser_core.bindings.canvas.recordings import drawing_of
from browser_core.dom.mutation import change_state
from browser_core.html.images.loading import NATURAL_SIZE
from browser_core.layout.generated_content import recount
from browser_core.layout.tree import LayoutTree
from browser_core.page.memory import PICTURE_BYTES
from browser_core.page.page import Page
from browser_core.page.pictures.fonts import FontLoader
from browser_core.page.pictures.images import ImageLoader
from browser_core.paint.context import Context, Needs
from browser_core.paint.display_list import DisplayList

_MOST_ROUNDS = 5
"""An image or a font that arrives moves what follows it, which may bring others into view."""
_PATIENCE_S = 15

T = TypeVar("T")


class Shortfall(NamedTuple):
    """What a picture does not show as it should."""

    broken_images: int
    """They failed to load, are too large, or are of a format that we cannot read."""
    unfetched_images: int
    """The call had no requests or time left for them."""
    fonts: int
    is_partly_blank: bool
    """Whether part of a very large document could not be laid out."""

    def with_undrawn(self, count: int) -> "Shortfall":
        return self._replace(broken_images=self.broken_images + count)


async def paint_fully(
    page: Page, conceal: Callable[[str], str], paint: Callable[[Context], T]
) -> tuple[T, Shortfall]:
    images, fonts = ImageLoader(page), FontLoader(page)
    deadline = asyncio.get_running_loop().time() + _PATIENCE_S
    context = Context(
        page.document, DisplayList(), Needs(), page.content_document, drawing_of, conceal
    )
    try:
        for rounds_left in reversed(range(_MOST_ROUNDS)):
            needs = Needs(settled_images=images.tried if rounds_left else None)
            painted = paint(replace(context, document=page.document, needs=needs))
            if not rounds_left:
                break
            demanded = [node.document.extra(LayoutTree).demand(node) for node in needs.deferred]
            outdated = [*needs.outdated, *chain.from_iterable(map(recount, page.documents()))]
            for element in outdated:
                change_state(element, NATURAL_SIZE)
            has_new_fonts = await fonts.load(needs.characters, deadline)
            has_new_images = await images.load(needs.images, deadline)
            if not (needs.is_draft or has_new_images or has_new_fonts or outdated or any(demanded)):
                break
    finally:
        images.release()
    absent = {url for _, url in needs.images}
    broken = needs.broken_images | (absent & images.too_large)
    counts = len(broken), len(absent - broken), len({face.family for face in fonts.missing})
    return painted, Shortfall(*counts, bool(needs.deferred))


def room_to_draw(page: Page) -> int:
    page.services.make_room(PICTURE_BYTES)
    return page.services.budget.memory.limit_for_picture()
