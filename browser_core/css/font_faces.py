"""https://drafts.csswg.org/css-fonts-4/#font-face-rule"""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from browser_core.css.at_rules import descriptors_of, rules_of_kind
from browser_core.css.syntax.tokens import split, tokenize
from browser_core.dom.nodes import Document

_RANGE = re.compile(r"u\+([0-9a-f?]{1,6})(?:-([0-9a-f]{1,6}))?")
_UNREADABLE = re.compile(r"embedded-opentype|format\(\W?svg|\.(?:eot|svg)(?:[?#\"')]|$)")
_WEIGHTS = {"normal": 400.0, "bold": 700.0}


class FontFace(NamedTuple):
    family: str
    """In lower case."""
    urls: tuple[str, ...]
    lightest: float
    boldest: float
    is_italic: bool
    unicode_range: str

    def covers_any(self, characters: Iterable[str]) -> bool:
        codes = list(map(ord, characters))
        for first, last in _RANGE.findall(self.unicode_range):
            low, high = int(first.replace("?", "0"), 16), int(last or first.replace("?", "f"), 16)
            if any(low <= code <= high for code in codes):
                return True
        return False


def declared_descriptors(document: Document) -> list[dict[str, str]]:
    return [descriptors_of(*each) for each in rules_of_kind(document, "font-face")]


def declared_faces(document: Document) -> list[FontFace]:
    faces = map(font_face, declared_descriptors(document))
    return [face for face in faces if face.family and face.urls]


def font_face(descriptors: Mapping[str, str]) -> FontFace:
    family = " ".join(token.value for token in tokenize(descriptors.get("font-family", "")))
    urls = [
        (source[0].items[0] if source[0].items else source[0]).value
        for source in split(tokenize(descriptors.get("src", "")))
        if source
        and (source[0].kind == "url" or source[0].lower == "url")
        and not _UNREADABLE.search(" ".join(token.text[-100:] for token in source))
    ]
    tokens = tokenize(descriptors.get("font-weight", ""))
    weights = [_WEIGHTS.get(token.keyword) or token.number or 400.0 for token in tokens] or [400.0]
    is_italic = descriptors.get("font-style", "").lower().startswith(("italic", "oblique"))
    ranges = descriptors.get("unicode-range", "u+0-10ffff").lower()
    return FontFace(family.lower(), tuple(urls), min(weights), max(weights), is_italic, ranges)


def matching_faces(faces: Sequence[FontFace], weight: float, is_italic: bool) -> list[FontFace]:
    """Those of one family that differ only in their ranges, the last declared first.

    https://drafts.csswg.org/css-fonts-4/#font-style-matching
    """

    def distance(face: FontFace) -> tuple[bool, bool, bool, float]:
        nearest = min(max(weight, face.lightest), face.boldest)
        is_near = nearest == weight or 400 <= weight <= nearest <= 500
        is_wrong_way = nearest != weight and (nearest > weight) == (weight <= 500)
        rest = not is_near, is_wrong_way and not is_near, abs(nearest - weight)
        return face.is_italic != is_italic, *rest

    best = min(map(distance, faces), default=None)
    return [face for face in reversed(faces) if distance(face) == best]
