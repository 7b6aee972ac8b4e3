"""Font metrics. Until a picture loads others, every family is Arial, Times or Courier."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

from browser_core.layout import font_widths
from browser_core.layout.typesetter import FontChoice, Typeface

UNITS_PER_EM = 2048
BOLD = 600

_MISSING_GLYPH = 748
_SPACES = {"\u2002": 1024, "\u2003": 2048, "\u2009": 410, "\u200a": 170, "\u202f": 410}


@dataclass(frozen=True, slots=True, eq=False)
class Face:
    """In font units."""

    name: str
    ascent: float
    descent: float
    line_gap: float
    x_height: float
    average_width: int
    widest: int
    widths: dict[str, int]

    def width(self, character: str) -> int:
        if (known := self.widths.get(character)) is not None:
            return known
        category = unicodedata.category(character)
        if category in ("Mn", "Me", "Cf", "Cc"):
            return 0
        if unicodedata.east_asian_width(character) in "WF":
            return UNITS_PER_EM
        if not self.widths:
            return font_widths.MONOSPACE
        if category == "Co":
            return _MISSING_GLYPH
        base = unicodedata.normalize("NFD", character)[0]
        return _SPACES.get(character) or self.widths.get(base, self.widths["n"])


def _widths(table: str) -> dict[str, int]:
    widths = dict(zip(font_widths.CHARACTERS, map(int, table.split()), strict=True))
    del widths["\N{SOFT HYPHEN}"]
    return widths


def _sans(style: str, table: str) -> Face:
    return Face(f"sans{style}", 1854, 434, 67, 1082, 1208, 2567, _widths(table))


def _serif(style: str, table: str) -> Face:
    return Face(f"serif{style}", 1825, 443, 87, 940, 1163, 2424, _widths(table))


_STYLES = ("", "-bold", "-italic", "-bold-italic")
_UPRIGHT_SANS = (_sans("", font_widths.SANS), _sans("-bold", font_widths.SANS_BOLD))
_SANS = (*_UPRIGHT_SANS, *(replace(face, name=f"{face.name}-italic") for face in _UPRIGHT_SANS))
_SERIF = (
    _serif("", font_widths.SERIF),
    _serif("-bold", font_widths.SERIF_BOLD),
    _serif("-italic", font_widths.SERIF_ITALIC),
    _serif("-bold-italic", font_widths.SERIF_BOLD_ITALIC),
)
_MONOSPACE = tuple(
    Face(f"monospace{style}", 1705, 615, 0, 1082, 1229, 1297, {}) for style in _STYLES
)
_FAMILIES = {
    **dict.fromkeys(
        ("sans-serif", "sans", "system-ui", "arial", "helvetica", "liberation sans"), _SANS
    ),
    **dict.fromkeys(("serif", "times", "times new roman", "liberation serif"), _SERIF),
    **dict.fromkeys(("monospace", "courier", "courier new", "liberation mono"), _MONOSPACE),
}


class Font(dict[str, float]):
    """A face at one size: the advance of each character in pixels, measured on first use."""

    __slots__ = (
        "ascent",
        "choice",
        "descent",
        "face",
        "line_height",
        "scale",
        "spacing",
        "word_spacing",
    )

    def __init__(self, face: Face, size: float, spacing: float, word_spacing: float) -> None:
        self.face = face
        self.scale = int(size * 100 + 1e-6) / 100 / UNITS_PER_EM  # As Chromium truncates it.
        self.spacing = spacing
        self.word_spacing = word_spacing
        # Chromium rounds each to whole pixels.
        self.ascent = float(int(face.ascent * self.scale + 0.5))
        self.descent = float(int(face.descent * self.scale + 0.5))
        self.line_height = self.ascent + self.descent + int(face.line_gap * self.scale + 0.5)
        self.choice = FontChoice(
            (Typeface(face.name),), self.scale * UNITS_PER_EM, spacing, word_spacing
        )
        """What the rasteriser draws it with."""

    def __missing__(self, character: str) -> float:
        units = self.face.width(character)
        advance = units * self.scale + self.spacing if units else 0.0
        if character in " \N{NO-BREAK SPACE}":
            advance += self.word_spacing
        if len(self) < 512:
            self[character] = advance
        return advance

    @property
    def central_drop(self) -> float:
        """From the alphabetic baseline to the central one."""
        return self.descent - (self.ascent + self.descent) // 2

    def advances(self, text: str) -> Iterable[float]:
        return map(self.__getitem__, text)

    def measure(self, text: str) -> float:
        return sum(self.advances(text), 0.0)


def bundled_face(family: str, weight: float, italic: bool) -> Face | None:
    faces = _FAMILIES.get(family.lower())
    return faces[(weight >= BOLD) + 2 * italic] if faces else None


@lru_cache(maxsize=128)
def font_for(
    families: tuple[str, ...],
    size: float,
    weight: float,
    italic: bool,
    spacing: float,
    word_spacing: float,
) -> Font:
    faces = (bundled_face(name, weight, italic) for name in (*families, "serif"))
    return Font(next(filter(None, faces)), size, spacing, word_spacing)
