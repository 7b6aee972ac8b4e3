"""The fonts that pictures have loaded for a document. From then on, layout measures with them."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Protocol

from browser_core.css.font_faces import FontFace, matching_faces
from browser_core.dom.nodes import Document
from browser_core.layout.fonts import BOLD, UNITS_PER_EM, Face, Font, bundled_face
from browser_core.layout.typesetter import FontChoice, FontFile, Typeface, Typesetter
from browser_core.net.buffers import Buffer

BEYOND_THE_TABLES = re.compile(r"[\u0590-\u1dff\u2100-\U0010ffff]")
"""Characters whose widths `fonts` can only estimate."""

_CONTROLS = dict.fromkeys(range(32), "\N{ZERO WIDTH SPACE}")
_MOST_FONTS_KEPT = 256
_MOST_PACKED_BYTES = 4 * 1024 * 1024


class Services(Protocol):
    typesetter: Typesetter


class _ShapedFont(Font):
    __slots__ = ("_is_web_font", "_typesetter")

    def __init__(self, face: Face, choice: FontChoice, typesetter: Typesetter) -> None:
        super().__init__(face, choice.size, choice.spacing, choice.word_spacing)
        self.choice = choice
        self._is_web_font = not isinstance(choice.typefaces[0].file, str)
        self._typesetter = typesetter

    def __missing__(self, character: str) -> float:
        if not self._is_web_font:
            return super().__missing__(character)
        advance = self[character] = self.measure(character)
        return advance

    def advances(self, text: str) -> Iterable[float]:
        if self._is_web_font or BEYOND_THE_TABLES.search(text):
            return self._typesetter.advances(self.choice, text.translate(_CONTROLS))
        return super().advances(text)


class LoadedFonts:
    def __init__(self, document: Document) -> None:
        self.services: Services | None = None
        """Set once there is something to measure with."""
        self.families: dict[str, list[FontFace]] = {}
        self.files: dict[tuple[str, ...], FontFile | None] = {}
        """By a face's URLs. None stands for one that failed."""
        self.scripted: dict[FontFace, None] = {}
        """The faces that scripts have added to those of the style sheets."""
        self.packed: dict[tuple[str, ...], Buffer] = {}
        """Files that scripts have loaded, and no picture has yet needed."""
        self.fallbacks: dict[str, FontFile] = {}
        self._fonts: dict[tuple[object, ...], Font] = {}

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_fonts": {}}

    def use(self, services: Services) -> None:
        """Takes account of what has been added."""
        self.services, self._fonts = services, {}

    def keep_packed(self, urls: tuple[str, ...], data: Buffer) -> None:
        if len(data) + sum(map(len, self.packed.values())) <= _MOST_PACKED_BYTES:
            self.packed[urls] = data

    def size(self) -> int:
        files = *self.files.values(), *self.fallbacks.values()
        return sum(len(file.data) for file in files if file is not None)

    def faces_for(self, family: str, weight: float, is_italic: bool) -> list[FontFace]:
        return matching_faces(self.families.get(family.lower(), ()), weight, is_italic)

    def font_for(
        self,
        families: tuple[str, ...],
        size: float,
        weight: float,
        is_italic: bool,
        spacing: float,
        word_spacing: float,
    ) -> Font:
        key = families, size, weight, is_italic, spacing, word_spacing
        if key not in self._fonts:
            assert self.services is not None
            if len(self._fonts) >= _MOST_FONTS_KEPT:
                self._fonts.clear()
            face, typefaces = self.typefaces_for(families, weight, is_italic)
            choice = FontChoice(typefaces, size, spacing, word_spacing)
            self._fonts[key] = _ShapedFont(face, choice, self.services.typesetter)
        return self._fonts[key]

    def typefaces_for(
        self, families: tuple[str, ...], weight: float, is_italic: bool
    ) -> tuple[Face, tuple[Typeface, ...]]:
        """With the measures of the first."""
        typefaces: list[Typeface] = []
        files: list[FontFile] = []
        bundled: list[Face] = []
        for family in (*families, "serif"):
            for face in self.faces_for(family, weight, is_italic):
                if (file := self.files.get(face.urls)) is not None:
                    files.append(file)
                    nearest = min(max(weight, face.lightest), face.boldest)
                    embolden, slant = weight >= BOLD > nearest, is_italic and not face.is_italic
                    typefaces.append(Typeface(file.data, nearest, embolden, slant))
            if not bundled and (found := bundled_face(family, weight, is_italic)):
                bundled.append(found)
                typefaces.append(Typeface(found.name))
        is_web_font = not isinstance(typefaces[0].file, str)
        typefaces += [Typeface(file.data, weight) for file in self.fallbacks.values()]
        return _measured(bundled[0], files[0]) if is_web_font else bundled[0], tuple(typefaces)


def _measured(face: Face, file: FontFile) -> Face:
    names = "ascent", "descent", "line_gap", "x_height"
    return replace(face, **{name: getattr(file, name) * UNITS_PER_EM for name in names})
