"""Loads the web fonts that a picture shows, and our own for what those lack."""

from collections.abc import Sized
from functools import partial

from browser_core.css.cascade.engine import StyleEngine
from browser_core.css.font_faces import FontFace, declared_faces
from browser_core.dom.nodes import Document
from browser_core.dom.traversal import document_element
from browser_core.html.urls import resolve_url
from browser_core.layout.font_widths import CHARACTERS
from browser_core.layout.loaded_fonts import BEYOND_THE_TABLES, LoadedFonts
from browser_core.layout.tree import LayoutTree
from browser_core.layout.typesetter import FontChoice
from browser_core.page.page import Page
from browser_core.page.pictures import fetching
from browser_core.paint.context import FontQuery
from browser_core.settings import MIB

_MOST_BYTES = 8 * MIB
"""Of one document's fonts, unpacked."""
_IN_THE_BUNDLE = frozenset((*map(chr, range(256)), *CHARACTERS))


class FontLoader:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._read: set[Document] = set()
        self._changed: set[Document] = set()
        self.missing: set[FontFace] = set()

    async def load(self, wanted: dict[FontQuery, set[str]], deadline: float) -> bool:
        """Whether any text will now look different."""
        faces = {
            (query.document, face): None
            for query, characters in wanted.items()
            for face in self._faces_for(query, characters)
        }
        await fetching.run_all([partial(self._load, *each) for each in faces], deadline)
        self.missing = {
            f for document, f in faces if not document.extra(LoadedFonts).files.get(f.urls)
        }
        for query, characters in wanted.items():
            await self._load_fallbacks(query, characters)
        changed, self._changed = self._changed, set()
        for document in changed:
            document.extra(LoadedFonts).use(self._page.services)
            document.extra(StyleEngine).restyle_all()
            document.extra(LayoutTree).start_afresh()
        return bool(changed)

    def _faces_for(self, query: FontQuery, characters: set[str]) -> list[FontFace]:
        fonts = query.document.extra(LoadedFonts)
        if query.document not in self._read:
            self._read.add(query.document)
            fonts.families = {}
            for face in (*declared_faces(query.document), *fonts.scripted):
                fonts.families.setdefault(face.family, []).append(face)
        return [
            face
            for family in query.families
            for face in fonts.faces_for(family, query.weight, query.is_italic)
            if face.covers_any(characters)
        ]

    async def _load(self, document: Document, face: FontFace) -> None:
        fonts, page, file = document.extra(LoadedFonts), self._page, None
        if face.urls in fonts.files:
            return
        if packed := fonts.packed.pop(face.urls, None):
            file = await page.services.typesetter.unpack(packed)
        urls = filter(None, (resolve_url(document, each) for each in face.urls))
        while file is None and (url := next(urls, None)):
            room = _MOST_BYTES - fonts.size()
            found = await fetching.fetch(page, document, url, "font", partial(_exceeds, room))
            if found and found[0].ok and not _exceeds(room, found[1]):
                file = await page.services.typesetter.unpack(found[1])
        if file is not None:
            self._changed.add(document)
        fonts.files[face.urls] = file

    async def _load_fallbacks(self, query: FontQuery, characters: set[str]) -> None:
        document, fonts = query.document, query.document.extra(LoadedFonts)
        text = "".join(sorted(characters - _IN_THE_BUNDLE))
        if not text or fonts.size() > _MOST_BYTES:
            return
        root = document_element(document)
        language = root.attributes.get("lang", "")[:2].lower() if root else ""
        font = FontChoice(fonts.typefaces_for(*query[1:])[1], 1.0)
        found = await self._page.services.typesetter.fallbacks(
            font, text, language, fonts.fallbacks
        )
        fonts.fallbacks |= found
        if found or (fonts.services is None and _has_other_scripts(text)):
            self._changed.add(document)


def _exceeds(room: int, data: Sized) -> bool:
    return len(data) > room


def _has_other_scripts(text: str) -> bool:
    return any(each.isalpha() for each in BEYOND_THE_TABLES.findall(text))
