"""What painting one document has to hand, and what it finds that it lacks."""

from __future__ import annotations

from collections.abc import Callable, Container
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from browser_core.css.styles import Style
from browser_core.dom.nodes import Document, Element, Node
from browser_core.html.images.files import ImageFiles
from browser_core.html.images.formats import ImageFile
from browser_core.html.urls import resolve_url
from browser_core.paint.display_list import DisplayList, Source


class FontQuery(NamedTuple):
    document: Document
    families: tuple[str, ...]
    weight: float
    is_italic: bool


@dataclass
class Needs:
    """What the display lists would show if it were fetched, or laid out."""

    images: dict[tuple[Document, str], list[Element]] = field(default_factory=dict)
    """By URL, with the elements whose size may depend on each."""
    characters: dict[FontQuery, set[str]] = field(default_factory=dict)
    deferred: list[Node] = field(default_factory=list)
    outdated: list[Element] = field(default_factory=list)
    """Whose boxes were built before an image of theirs had come."""
    broken_images: set[str] = field(default_factory=set)
    settled_images: Container[tuple[Document, str]] | None = None
    """Those that nothing more will be done about. None stands for all."""
    is_draft: bool = False
    """Whether an image is to be fetched, and all painted again. Text is then only noted."""


@dataclass(frozen=True)
class Context:
    document: Document
    out: DisplayList
    needs: Needs
    frame_in: Callable[[Element], Document | None]
    canvas_in: Callable[[Context, Element], Source | None]
    conceal: Callable[[str], str]
    """Hides secrets, and keeps the text's length."""
    is_for_print: bool = False
    omits_backgrounds: bool = False
    pictures: dict[ImageFile, Element | None] = field(default_factory=dict)
    """The root of each SVG image, parsed once for all the lists of a picture."""

    def with_new_list(self) -> Context:
        return replace(self, out=DisplayList())

    def image(self, address: str, sized: Element | None = None) -> ImageFile | None:
        url = resolve_url(self.document, address) if address else None
        if url is None:
            return None
        url, known = url.partition("#")[0], self.document.extra(ImageFiles)
        image = known.at(url)
        if image is not None and image.data is not None:
            return image
        if image is None and url in known.broken:
            self.needs.broken_images.add(url)
        else:
            self.needs.images.setdefault((self.document, url), []).extend([sized] if sized else [])
            settled = self.needs.settled_images
            self.needs.is_draft |= settled is not None and (self.document, url) not in settled
        return None

    def characters_in(self, style: Style) -> set[str]:
        """For those that the picture shows in the style's font."""
        is_italic = style["font-style"] != "normal"
        query = FontQuery(self.document, style["font-family"], style["font-weight"], is_italic)
        return self.needs.characters.setdefault(query, set())
