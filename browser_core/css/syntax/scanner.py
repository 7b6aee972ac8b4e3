"""Splits CSS into rules and declarations without tokenising it: most of a sheet is never used.

https://drafts.csswg.org/css-syntax/#parser-algorithms
"""

import re
from collections.abc import Iterable, Iterator

from browser_core import work
from browser_core.css.syntax.tokens import COMMENT, IDENT, STRING, WHITESPACE, unescape

MAX_ITEMS = 60_000

Item = tuple[str, str | None]
"""A prelude and its block, or a statement or declaration and None."""

# `re` takes 10 ms to compile each range that spans Unicode, and none for the negation of ASCII.
_AFTER_URL = r"(?<=[uU][rR][lL])(?<![-\w#@\0]...)(?<![^\0-\x7f]...)"
_URL_REST = _AFTER_URL + r"""\([ \t\n\r\f]*+(?!["'])(?:[^)\\]++|\\[\s\S]?)*+\)?"""
_OPAQUE = rf"{STRING}|{COMMENT}|\\[\s\S]?|/|{_URL_REST}"
_INNER = rf"""[^{{}}()\[\]"'\\/]++|{_OPAQUE}"""
BRACKETED = rf"\((?:{_INNER}|\((?:{_INNER})*+\))*+\)|\[(?:{_INNER})*+\]"
_TO_SEMICOLON = re.compile(rf"""(?:[^{{}}()\[\]"'\\/;]++|{_OPAQUE}|{BRACKETED})*+""")
_TO_BRACE = re.compile(rf"(?:{_INNER}|{BRACKETED})*+")
_GAP = rf"[ \t\n\r\f]++|{COMMENT}"
_BETWEEN_RULES = rf"(?:{_GAP}|<!--|-->)*+"
_BETWEEN_DECLARATIONS = rf"(?:{_GAP}|;)*+"
_PRELUDE, _FLAT_BLOCK = f"({_TO_SEMICOLON.pattern})", rf"\{{({_TO_BRACE.pattern})\}}"
# What lies between items, and a whole item of the usual kind: a flat rule, or a declaration.
_IN_SHEET = re.compile(_BETWEEN_RULES), re.compile(_PRELUDE + _FLAT_BLOCK + _BETWEEN_RULES)
_IN_BLOCK = (
    re.compile(_BETWEEN_DECLARATIONS),
    re.compile(rf"{_PRELUDE}(?:;|\Z){_BETWEEN_DECLARATIONS}"),
)
_NAME = re.compile(rf"({IDENT})(?:{_GAP})*+:(?:{_GAP})*+")
_IMPORTANT = re.compile(rf"!(?:{_GAP})*+important(?:{_GAP})*+\Z", re.IGNORECASE)
_CLOSERS = {"(": ")", "[": "]", "{": "}"}


def _end(pattern: re.Pattern[str], text: str, position: int) -> int:
    match = pattern.match(text, position)
    return match.end() if match else position


def _find(text: str, position: int, stops: str) -> int:
    """The first of `stops` outside brackets, strings and comments, or the end."""
    pattern = _TO_SEMICOLON if ";" in stops else _TO_BRACE
    closers: list[str] = []
    while (position := _end(pattern, text, position)) < len(text):
        character = text[position]
        if not closers and character in stops:
            break
        if character in _CLOSERS:
            closers.append(_CLOSERS[character])
        elif closers and character == closers[-1]:
            closers.pop()
        position += 1
        work.charge(1)
    return position


def scan(text: str, *, in_block: bool) -> list[Item]:
    """`in_block` says that declarations may stand between the rules."""
    return _scan(text, in_block)[0]


def scan_pieces(pieces: Iterable[str]) -> Iterator[Item]:
    """A sheet's items, without ever joining its text. Only a piece's last can be unfinished."""
    rest, enough = "", 0
    for piece in pieces:
        if len(rest := rest + piece) >= enough:
            items, last_start = _scan(rest, False)
            yield from items[:-1]
            rest = rest[last_start:]
            enough = 2 * len(rest)  # A long item is not scanned again for every piece.
    yield from scan(rest, in_block=False)


def _scan(text: str, in_block: bool) -> tuple[list[Item], int]:
    """Also gives where the last item starts."""
    between, flat_item = _IN_BLOCK if in_block else _IN_SHEET
    work.charge(len(text) // 10)
    items: list[Item] = []
    start, last_start = _end(between, text, 0), 0
    while start < len(text) and len(items) < MAX_ITEMS:
        last_start = start
        if flat := flat_item.match(text, start):
            items.append((flat[1].rstrip(WHITESPACE), None if in_block else flat[2]))
            start = flat.end()
        else:
            start = _end(between, text, _scan_item(text, start, in_block, items))
    work.charge(3 * len(items))
    return items, last_start


def _scan_item(text: str, start: int, in_block: bool, items: list[Item]) -> int:
    stops = "{;" if in_block or text[start] == "@" else "{"
    if in_block and text.startswith("--", start) and _NAME.match(text, start):
        stops = ";"
    end = _find(text, start, stops)
    prelude, block = text[start:end].rstrip(WHITESPACE), None
    if text.startswith("{", end):
        block_start = end + 1
        end = _find(text, block_start, "}")
        block = text[block_start:end]
    items.append((prelude, block))
    return min(end + 1, len(text))


def ends_between_rules(text: str) -> bool:
    """Whether text appended to this would parse as it does alone."""
    return scan(text + "\nend{}", in_block=False)[-1:] == [("end", "")]


def scan_declarations(text: str) -> list[tuple[str, str, bool]]:
    """The name, value and importance of each."""
    found = []
    for source, block in scan(text, in_block=True):
        name = _NAME.match(source) if block is None else None
        if name:
            value = source[name.end() :]
            important = _IMPORTANT.match(value, value.rfind("!")) if "!" in value else None
            if important:
                value = value[: important.start()].rstrip(WHITESPACE)
            found.append((unescape(name[1]), value, important is not None))
    return found
