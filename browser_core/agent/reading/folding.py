"""Comparing text as people type it: whatever its case, quotation marks or composition."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from itertools import accumulate

_INVISIBLE = re.compile("[\u00ad\u200b\ufeff]")
_TYPED_AS = str.maketrans("‘’“”‐‑", "''\"\"--")


def as_shown(text: str) -> str:
    """Without the characters that only hint at line breaks, and with accents composed."""
    return text if text.isascii() else unicodedata.normalize("NFC", _INVISIBLE.sub("", text))


def fold(text: str) -> str:
    return text.lower() if text.isascii() else as_shown(text).casefold().translate(_TYPED_AS)


def occurrences(text: str, folded_needle: str) -> list[tuple[int, int]]:
    """Where the needle starts and ends in a text that is `as_shown`."""
    folded = fold(text)
    if folded_needle not in folded:
        return []
    spans = [found.span() for found in re.finditer(re.escape(folded_needle), folded)]
    if len(folded) == len(text):
        return spans
    ends = list(accumulate(len(character.casefold()) for character in text))  # As ß becomes ss.
    return [(bisect_right(ends, start), bisect_left(ends, end) + 1) for start, end in spans]
