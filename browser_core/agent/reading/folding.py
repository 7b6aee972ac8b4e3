"""Comparing text as people type it: whatever its case, quotation marks or composition."""

import re
import unicodedata
from array import array
from bisect import bisect_left, bisect_right
from functools import lru_cache
from itertools import accumulate, islice, pairwise

from browser_core.css.shown_text import STRIKE

_MAX_SPANS = 200
_INVISIBLE = re.compile("[\u00ad\u200b\ufeff]")
_TYPED_AS = str.maketrans("‘’“”‐‑", "''\"\"--")
_STEP = 50_000
_STRETCH = re.compile(rf".{{1,{_STEP}}}\S*+", re.DOTALL)


def one_line(text: str) -> str:
    """Collapses whitespace. A list of all the words of a book would not fit in memory."""
    if len(text) < _STEP:
        return " ".join(text.split())
    return " ".join(filter(None, [" ".join(part[0].split()) for part in _STRETCH.finditer(text)]))


def as_shown(text: str) -> str:
    """Without the characters that only hint at line breaks, and with accents composed."""
    return text if text.isascii() else unicodedata.normalize("NFC", _INVISIBLE.sub("", text))


def fold(text: str) -> str:
    if text.isascii():
        return text.lower()
    text = as_shown(text)
    # `casefold` takes twelve bytes for each character while it works.
    parts = [text[at : at + _STEP].casefold() for at in range(0, len(text), _STEP)]
    return "".join([part.translate(_TYPED_AS) for part in parts])


def has_marks(text: str) -> bool:
    return STRIKE in text or "^" in text


@lru_cache(maxsize=1)
def past_marks(needle: str) -> re.Pattern[str]:
    """Finds `m2` in `m^2` and `was 30` in `was ~~30~~`, but not `1999` in `19^99`."""
    parts = [re.escape(needle[:1])]
    for before, character in pairwise(needle):
        joins_numbers = before.isdigit() and character.isdigit()
        parts += ["" if joins_numbers else rf"(?:{STRIKE}|\^)?", re.escape(character)]
    return re.compile("".join(parts))


def occurrences(text: str, folded_needle: str) -> tuple[int, list[tuple[int, int]]]:
    """How often the needle is in a text that is `as_shown`, and where the first ones are."""
    folded = fold(text)
    if has_marks(folded):
        pattern = past_marks(folded_needle)
        count = sum(1 for _ in pattern.finditer(folded))
    elif count := folded.count(folded_needle):
        pattern = re.compile(re.escape(folded_needle))
    if not count:
        return 0, []
    first = islice(pattern.finditer(folded), _MAX_SPANS)
    spans = [found.span() for found in first]
    if len(folded) == len(text):
        return count, spans
    ends = array("I", accumulate(map(len, map(str.casefold, text))))  # As ß becomes ss.
    return count, [(bisect_right(ends, start), bisect_left(ends, end) + 1) for start, end in spans]
