"""How page text is written into a result: on one line, quoted, and no longer than need be."""

import json
from collections.abc import Sequence

from browser_core.css.shown_text import collapse as collapse

ELLIPSIS = "…"
_UNICODE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


def clip(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1].rstrip() + ELLIPSIS


def quote(text: str, limit: int | None = None) -> str:
    text = collapse(text)
    if limit is not None:
        text = clip(text, limit)
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def quote_exactly(value: str, limit: int) -> str:
    """As JSON writes a string, so that every space and line break of a value can be told."""
    if len(value) > limit:
        value = value[: limit - 1] + ELLIPSIS
    return json.dumps(value, ensure_ascii=False).translate(_UNICODE_BREAKS)


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def size(lines: Sequence[str]) -> int:
    return sum(len(line) + 1 for line in lines)


def fit_lines(lines: Sequence[str], room: int, advice: str = "") -> list[str]:
    """As many lines as fit in `room` characters, line ends included, and how many did not."""
    if size(lines) <= room:
        return list(lines)
    room -= len(f"{ELLIPSIS} and {len(lines)} more{advice}\n")
    fitted: list[str] = []
    for line in lines:
        if len(line) >= room:
            if fitted or room < 2:
                break
            line = clip(line, room - 1)
        fitted.append(line)
        room -= len(line) + 1
    if left := len(lines) - len(fitted):
        fitted.append(f"{ELLIPSIS} and {left} more{advice}")
    return fitted
