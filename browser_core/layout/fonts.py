"""Font metrics. No font is ever fetched: every family stands in for Arial, Times or Courier."""

import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from browser_core.layout import font_widths

_UNITS_PER_EM = 2048
_MISSING_GLYPH = 748
_SPACES = {"\u2002": 1024, "\u2003": 2048, "\u2009": 410, "\u200a": 170, "\u202f": 410}


@dataclass(frozen=True, slots=True, eq=False)
class Face:
    """In font units."""

    ascent: int
    descent: int
    line_gap: int
    x_height: int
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
            return _UNITS_PER_EM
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


def _sans(table: str) -> Face:
    return Face(1854, 434, 67, 1082, 1208, 2567, _widths(table))


def _serif(table: str) -> Face:
    return Face(1825, 443, 87, 940, 1163, 2424, _widths(table))


# Each family is regular, bold, italic and bold italic.
_SANS = (_sans(font_widths.SANS), _sans(font_widths.SANS_BOLD)) * 2
_SERIF = (
    _serif(font_widths.SERIF),
    _serif(font_widths.SERIF_BOLD),
    _serif(font_widths.SERIF_ITALIC),
    _serif(font_widths.SERIF_BOLD_ITALIC),
)
_MONOSPACE = (Face(1705, 615, 0, 1082, 1229, 1297, {}),) * 4
_FAMILIES = {
    **dict.fromkeys(
        ("sans-serif", "sans", "system-ui", "arial", "helvetica", "liberation sans"), _SANS
    ),
    **dict.fromkeys(("serif", "times", "times new roman", "liberation serif"), _SERIF),
    **dict.fromkeys(("monospace", "courier", "courier new", "liberation mono"), _MONOSPACE),
}


class Font(dict[str, float]):
    """A face at one size: the advance of each character in pixels, measured on first use."""

    __slots__ = ("ascent", "descent", "face", "line_height", "scale", "spacing", "word_spacing")

    def __init__(self, face: Face, size: float, spacing: float, word_spacing: float) -> None:
        self.face = face
        self.scale = int(size * 100 + 1e-6) / 100 / _UNITS_PER_EM  # As Chromium truncates it.
        self.spacing = spacing
        self.word_spacing = word_spacing
        # Chromium rounds each to whole pixels.
        self.ascent = float(int(face.ascent * self.scale + 0.5))
        self.descent = float(int(face.descent * self.scale + 0.5))
        self.line_height = self.ascent + self.descent + int(face.line_gap * self.scale + 0.5)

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

    def measure(self, text: str) -> float:
        return sum(map(self.__getitem__, text), 0.0)


@lru_cache(maxsize=128)
def font_for(
    families: tuple[str, ...],
    size: float,
    bold: bool,
    italic: bool,
    spacing: float,
    word_spacing: float,
) -> Font:
    known = (_FAMILIES[name] for name in map(str.lower, families) if name in _FAMILIES)
    return Font(next(known, _SERIF)[bold + 2 * italic], size, spacing, word_spacing)
