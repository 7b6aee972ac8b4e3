"""https://html.spec.whatwg.org/multipage/canvas.html#text-preparation-algorithm"""

from typing import NamedTuple

from browser_core import work
from browser_core.bindings.host import PageHost
from browser_core.bindings.ops import op
from browser_core.dom.nodes import Document
from browser_core.layout.fonts import Font, font_for
from browser_core.layout.loaded_fonts import LoadedFonts

CanvasFont = tuple[str, tuple[str, ...], float, float, bool]
"""How it is serialised, its families, size and weight, and whether it is italic."""
Setting = tuple[CanvasFont, float, float, str, str, bool]
"""With the letter and word spacing, `textAlign`, `textBaseline`, and whether it runs leftwards."""

_SPACES = str.maketrans("\t\n\f\r", "    ")
_HANGING = 0.8
# Layout knows no outlines, so ink is estimated from the kind of each letter, in ems.
_CAPITAL_HEIGHT, _DESCENDER_DEPTH = 0.72, 0.21
_SHORT_LETTERS = frozenset("acegmnopqrsuvwxyz .,:;-")
_DESCENDING_LETTERS = frozenset("gjpqyQ()[]{}|@_,;")


class Line(NamedTuple):
    text: str
    font: Font
    width: float
    left: float
    """From the anchor to its left end."""
    baseline: float
    """From the anchor down to its alphabetic baseline."""


def prepare(document: Document, text: str, setting: Setting) -> Line:
    (_, families, size, weight, is_italic), spacing, word_spacing, align, anchor, is_rtl = setting
    work.charge(10 + len(text) // 4)
    loaded = document.find_extra(LoadedFonts)
    find = loaded.font_for if loaded and loaded.services else font_for
    font = find(tuple(families), size, weight, is_italic, spacing, word_spacing)
    width = font.measure(text := text.translate(_SPACES))
    shares = {"start": is_rtl, "end": not is_rtl, "right": 1, "center": 0.5}
    em_top = size * font.face.ascent / (font.face.ascent + font.face.descent)
    baselines = {
        "top": em_top,
        "hanging": _HANGING * font.ascent,
        "middle": em_top - size / 2,
        "ideographic": -font.descent,
        "bottom": em_top - size,
    }
    return Line(text, font, width, -width * shares.get(align, 0), baselines.get(anchor, 0.0))


@op
def measure_canvas_text(window: PageHost, text: str, setting: Setting) -> dict[str, float]:
    text, font, width, left, baseline = prepare(window.document, text, setting)
    size = setting[0][2] if text.strip() else 0.0
    is_short = size and _SHORT_LETTERS.issuperset(text)
    height = font.face.x_height * font.scale if is_short else _CAPITAL_HEIGHT * size
    depth = 0.0 if _DESCENDING_LETTERS.isdisjoint(text) else _DESCENDER_DEPTH * size
    return {
        "width": width,
        "actualBoundingBoxLeft": 0.0 - left,
        "actualBoundingBoxRight": left + width,
        "actualBoundingBoxAscent": height - baseline,
        "actualBoundingBoxDescent": depth + baseline,
        "fontBoundingBoxAscent": font.ascent - baseline,
        "fontBoundingBoxDescent": font.descent + baseline,
        "hangingBaseline": _HANGING * font.ascent - baseline,
        "alphabeticBaseline": 0.0 - baseline,
        "ideographicBaseline": -font.descent - baseline,
    }
