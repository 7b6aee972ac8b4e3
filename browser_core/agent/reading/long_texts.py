"""Texts too long to copy. One emoji makes Python keep a whole string at four bytes a character,
and its memory never shrinks, so a large file is handled in stretches and only a part is returned.
"""

import codecs
from collections.abc import Iterable, Iterator

MAX_BYTES_HELD = 2 * 1024 * 1024

_STRETCH = 100_000


def stretches_of(source: str | bytes) -> Iterator[str]:
    """Bytes are UTF-8, with or without a byte order mark."""
    starts = range(0, len(source), _STRETCH)
    if isinstance(source, str):
        return (source[at : at + _STRETCH] for at in starts)
    return codecs.iterdecode((source[at : at + _STRETCH] for at in starts), "utf-8-sig", "replace")


def with_line_feeds(stretches: Iterable[str]) -> Iterator[str]:
    """Turns Windows' and old Macs' line ends into line feeds."""
    after_return = False
    for stretch in stretches:
        rest = stretch.removeprefix("\n") if after_return else stretch
        after_return = stretch.endswith("\r")
        yield rest.replace("\r\n", "\n").replace("\r", "\n")


def lines_of(stretches: Iterable[str]) -> Iterator[str]:
    """A line longer than a stretch comes in parts."""
    unfinished = ""
    for stretch in stretches:
        *lines, unfinished = (unfinished + stretch).split("\n")
        yield from lines
        if len(unfinished) > _STRETCH:
            yield unfinished
            unfinished = ""
    yield unfinished


def join_bounded(parts: Iterable[str], separator: str = "") -> str:
    """Stops, and says so, before the result would take more than `MAX_BYTES_HELD`."""
    kept: list[str] = []
    length, width = 0, 1
    for part in parts:
        if not part.isascii():
            widest = max(part)
            width = max(width, 4 if widest > "\uffff" else 2 if widest > "\xff" else 1)
        if (length + len(part)) * width > MAX_BYTES_HELD:
            notice = f"[Reading stops here, after {length:,} characters. Try filter or outline.]"
            return f"{separator.join(kept)}\n\n{notice}"
        kept.append(part)
        length += len(part) + len(separator)
    return separator.join(kept)
