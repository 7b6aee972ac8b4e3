"""The ways in which URLs, markup, scripts and credentials write a text, as regular expressions."""

import base64
import json
import math
import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from html.entities import html5
from urllib.parse import quote, quote_plus

from webencodings.labels import LABELS

from browser_core.net.encoding import decode, encode, to_scalar_values

Piece = tuple[str, ...]
"""A pattern for each way to write one character, or one run of white space."""

# An escape's own punctuation may be escaped in turn, as when JSON holds HTML, or a URL either.
_PERCENT = "%(?:25){0,3}"
_BACKSLASH = rf"(?:\\|{_PERCENT}5[cC])"
_AMPERSAND = rf"(?:&(?:amp;){{0,2}}|{_PERCENT}26|\\{{1,4}}u0026)"
_HASH = rf"(?:\\?#|{_PERCENT}23)"
_SEMICOLON = f"(?:;|{_PERCENT}3b)?"
_MAY_START_ESCAPE = r"(?=[%&\\]|[^\x00-\x7f])"  # Most text is ruled out at once.
_LINE_BREAK = r"(?:\r?\n)?"  # MIME puts them into base64.

_SHORT_ESCAPES = {"\n": "n", "\r": "r", "\t": "t"}
# What a greedy pattern would pass over. CSV and SQL double their quotes.
_AMBIGUOUS = {"%": ("%25", "%2525"), "'": ("''",), '"': ('""',)}
_SHORTEST_CODE = 4
_STATEFUL_ENCODING = "iso-2022-jp"


def spelt_out(value: str) -> Iterator[list[Piece]]:
    """The value, with each of its characters escaped in any way or not at all."""
    texts = {value, *(unicodedata.normalize(form, value) for form in ("NFC", "NFD"))}
    if not value.isascii():
        texts.add(encode(value, _STATEFUL_ENCODING).decode("ascii"))
    for text in texts:
        yield [_piece(each) for each in re.findall(r"\s+|.", text.strip() or text)]


def encoded(value: str) -> Iterator[list[Piece]]:
    for code in _codes(value):
        if len(code) >= _SHORTEST_CODE:
            yield [_digit(code[0]), *(_digit(each, _LINE_BREAK) for each in code[1:])]


@cache
def _piece(text: str) -> Piece:
    if text.isspace():  # Snapshots collapse it, forms send `+` and CRLF, and inputs drop breaks.
        ways = {way for each in {*text, *" \r\n\xa0"} for way in _ways(each)}
        space = rf"(?>{'|'.join(sorted(ways))}|\+|{_PERCENT}2[bB])"
        least = 1 if text.strip("\r\n") else 0
        return f"{space}{{{least},{2 * len(text)}}}", space, f"{space}{{{len(text)}}}"
    plain, escaped = _ways(text)
    if text == "\\":
        return (*(f"{_BACKSLASH}{{{count}}}" for count in (1, 2, 4, 8)), escaped)
    return plain, escaped, *_AMBIGUOUS.get(text, ())


def _ways(character: str) -> list[str]:
    """The character itself, and its escapes."""
    number = ord(character)
    units = character.encode("utf-16-be", "surrogatepass").hex(" ", 2).split()
    references = [f"{_HASH}(?:0*{number}|x0*{number:x})", *_entity_names().get(character, ())]
    escapes = [rf"u\{{0*{number:x}\}}", f"U{number:08x}", f"0*{number:x} "]
    escapes += _SHORT_ESCAPES.get(character, "")
    encodings = _encodings_of(character)
    ways = [
        f"{_AMPERSAND}(?:{'|'.join(references)}){_SEMICOLON}",
        f"{_BACKSLASH}{{1,8}}(?:{'|'.join(escapes)})",
        "".join(f"(?:{_BACKSLASH}{{1,8}}|{_PERCENT})u{unit}" for unit in units),
        *("".join(map(_byte, data)) for data in encodings),
    ]
    if not character.isascii():  # A body that names no charset is shown in the wrong one.
        misread = {decode(data, name) for data in encodings for name in ("utf-8", "windows-1252")}
        ways += map(re.escape, sorted(misread, key=len, reverse=True))
        ways.append("\ufffd")
    escaped = f"{_MAY_START_ESCAPE}(?i:{'|'.join(ways)})"
    if character.isalnum() and character.isascii():
        return [character, escaped]
    quoting = f"{_BACKSLASH}{{0,7}}"  # JSON, Markdown and our own quotes put these before it.
    return [quoting + re.escape(character), quoting + escaped]


def _encodings_of(character: str) -> list[bytes]:
    """In each charset that a form may use, the longest first."""
    names = {"utf-8"} if character.isascii() else set(LABELS.values()) - {_STATEFUL_ENCODING}
    found = {encode(character, name) for name in names}
    return sorted((data for data in found if data[:2] != b"&#"), key=len, reverse=True)


def _byte(byte: int) -> str:
    plain = f"|{re.escape(chr(byte))}" if byte < 0x80 else ""  # As a second byte of Shift_JIS is.
    return f"(?:(?:{_PERCENT}|{_BACKSLASH}{{1,8}}x){byte:02x}{plain})"


@cache
def _entity_names() -> dict[str, list[str]]:
    names: dict[str, list[str]] = {}
    for name in sorted(html5, key=len, reverse=True):
        if name.endswith(";"):
            names.setdefault(html5[name], []).append(name[:-1])
    return names


def _codes(value: str) -> set[str]:
    """In hexadecimal, and in base64 wherever the value starts within what was encoded."""
    value = to_scalar_values(value)
    wrapped = {value, quote(value, safe="!'()*"), quote_plus(value, safe="*")}
    wrapped |= {json.dumps(value, ensure_ascii=each)[1:-1] for each in (True, False)}
    digits = value.encode().hex()
    codes = {digits, digits.upper()} if len(value) >= _SHORTEST_CODE else set()
    for data in {text.encode() for text in wrapped} | {encode(value, "windows-1252")}:
        for offset in range(3):
            # The digit at either end may also hold bits of a neighbour, and so is not known.
            first, last = math.ceil(offset * 8 / 6), (offset + len(data)) * 8 // 6
            codes.add(base64.b64encode(bytes(offset) + data).decode()[first:last])
    return codes


@cache
def _digit(digit: str, before: str = "") -> Piece:
    if digit.isalnum():
        return (before + digit,)
    others = "[- ]" if digit == "+" else "_"  # base64url's, and a plus sign read as a form's.
    return (f"{before}(?:{'|'.join([others, *_ways(digit)])})",)
