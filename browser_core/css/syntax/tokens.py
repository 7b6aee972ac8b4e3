"""Component values (https://drafts.csswg.org/css-syntax/), and how to write their parts back."""

from __future__ import annotations

import re
from collections.abc import Sequence

from browser_core import work
from browser_core.dom.strings import ascii_lower

MAX_DEPTH = 32
"""Text with brackets nested deeper than this is invalid, so every parser may recurse."""
MAX_LENGTH = 2_000_000
MAX_TOKENS = 30_000
LARGEST = 3.4028234663852886e38

WHITESPACE = " \t\n\r\f"
ESCAPE = r"\\(?:[0-9a-fA-F]{1,6}(?:\r\n|[ \t\n\r\f])?|[^\n\r\f]|\Z)"
NAME = rf"(?:[^\x01-,./:-@\[-^`{{-\x7f]++|{ESCAPE})"
IDENT = rf"(?=--|-?(?:[^\x01-@\[-^`{{-\x7f]|{ESCAPE})){NAME}++"
COMMENT = r"/\*[\s\S]*?(?:\*/|\Z)"
STRING = (
    rf'"(?:[^"\\\n\r\f]++|{ESCAPE}|\\\r\n|\\[\s\S])*+"?'
    rf"|'(?:[^'\\\n\r\f]++|{ESCAPE}|\\\r\n|\\[\s\S])*+'?"
)
URL = r"""[uU][rR][lL]\([ \t\n\r\f]*+(?!["'])(?:[^)\\]++|\\[\s\S]?)*+\)?"""

_TOKEN = re.compile(
    r"(?P<space>[ \t\n\r\f]+)"
    rf"|(?P<number>[+-]?(?:[0-9]*\.[0-9]+|[0-9]+)(?:[eE][+-]?[0-9]+)?)(?P<unit>%|{IDENT})?"
    rf"|(?P<url>{URL})|(?P<marker><!--|-->)|(?P<ident>{IDENT})(?P<function>\()?"
    rf"|(?P<hash>#{NAME}++)|(?P<string>{STRING})|(?P<comment>{COMMENT})|(?P<at>@{IDENT})"
    r"|(?P<delim>[\s\S])"
)
_ESCAPED = re.compile(r"\\(?:([0-9a-fA-F]{1,6})(?:\r\n|[ \t\n\r\f])?|(\r\n|[\s\S])|\Z)")
_URL_BODY = re.compile(rf"""[ \t\n\r\f]*((?:[^\x01-\x20"'()\\\x7f]++|{ESCAPE})*+)[ \t\n\r\f]*\)?""")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
is_identifier = re.compile(IDENT).fullmatch


class Token:
    """`kind` is ident, function, at, hash, string, url, number, dimension, space, bad, or the
    character of a delimiter or an opening bracket. A percentage is a dimension in `%`.
    """

    __slots__ = ("items", "kind", "lower", "number", "text", "value")

    def __init__(self, kind: str, text: str, value: str = "", number: float = 0.0) -> None:
        self.kind = kind
        self.text = text
        """As written."""
        self.value = value
        """The name, unit or content, unescaped."""
        self.lower = ascii_lower(value) if kind in ("ident", "function", "dimension", "at") else ""
        self.number = number
        self.items: list[Token] = _NO_ITEMS

    @property
    def keyword(self) -> str:
        return self.lower if self.kind == "ident" else ""

    @property
    def is_integer(self) -> bool:
        return self.kind == "number" and self.text.lstrip("+-").isdigit()

    def __repr__(self) -> str:
        return f"<{self.kind} {self.text}>"


_NO_ITEMS: list[Token] = []
SPACE = Token("space", " ")
BAD = Token("bad", "")


class Invalid(Exception):
    """A selector, value or rule that does not parse, and is dropped."""


def _unescaped(match: re.Match[str]) -> str:
    if match[1]:
        code = int(match[1], 16)
        return chr(code) if 0 < code < 0xD800 or 0xDFFF < code <= 0x10FFFF else "\ufffd"
    return "\ufffd" if match[2] is None else match[2].strip("\n\r\f")


def unescape(text: str) -> str:
    return (_ESCAPED.sub(_unescaped, text) if "\\" in text else text).replace("\0", "\ufffd")


def _ends_in_escape(text: str) -> bool:
    return (len(text) - len(text.rstrip("\\"))) % 2 == 1


def _string(text: str, at_end: bool) -> Token:
    if len(text) > 1 and text[-1] == text[0] and not _ends_in_escape(text[:-1]):
        return Token("string", text, unescape(text[1:-1]))
    if not at_end:
        return Token("bad", text)
    return Token("string", text, unescape(text[1:-1] if _ends_in_escape(text) else text[1:]))


def tokenize(text: str, *, spaces: bool = False) -> list[Token]:
    """https://drafts.csswg.org/css-syntax/#parse-list-of-component-values"""
    if len(text) > MAX_LENGTH:
        return [BAD]
    tokens: list[Token] = []
    blocks: list[tuple[Token, int, str, list[Token]]] = []
    count = 0
    for count, match in enumerate(_TOKEN.finditer(text)):
        kind, source = match.lastgroup, match[0]
        if kind == "space":
            if spaces and not (tokens and tokens[-1] is SPACE):
                tokens.append(SPACE)
        elif kind == "ident":
            tokens.append(Token(kind, source, unescape(source)))
        elif kind == "number" or kind == "unit":
            number = max(-LARGEST, min(LARGEST, float(match["number"])))
            unit = unescape(match["unit"] or "")
            tokens.append(Token("dimension" if unit else "number", source, unit, number))
        elif kind == "function" or source in _CLOSERS:
            name = unescape(source[:-1])
            block = Token("function" if name else source, source, name)
            tokens.append(block)
            blocks.append((block, match.start(), _CLOSERS[source[-1]], tokens))
            tokens = block.items = []
        elif blocks and source == blocks[-1][2]:
            block, start, _, tokens = blocks.pop()
            block.text = text[start : match.end()]
        elif kind == "delim" or kind == "marker":
            tokens.append(Token("bad" if source in ")]}" else source, source))
        elif kind == "string":
            tokens.append(_string(source, match.end() == len(text)))
        elif kind == "url":
            body = _URL_BODY.fullmatch(source, 4)
            tokens.append(Token(kind, source, unescape(body[1])) if body else Token("bad", source))
        elif kind == "hash" or kind == "at":
            tokens.append(Token(kind, source, unescape(source[1:])))
        if count > MAX_TOKENS or len(blocks) > MAX_DEPTH:
            tokens, blocks = [BAD], []
            break
    closers = ""
    while blocks:
        block, start, closer, tokens = blocks.pop()
        closers += closer
        block.text = text[start:] + closers
    work.charge(4 * count + len(text) // 100)
    return tokens


def split(tokens: Sequence[Token], separator: str = ",") -> list[list[Token]]:
    parts: list[list[Token]] = [[]]
    for token in tokens:
        if token.kind == separator:
            parts.append([])
        else:
            parts[-1].append(token)
    return parts


def without_spaces(tokens: Sequence[Token]) -> list[Token]:
    return [token for token in tokens if token is not SPACE]


def flatten(tokens: Sequence[Token]) -> list[Token]:
    """The tokens and all those inside them, in no particular order."""
    found = list(tokens)
    for token in found:
        found.extend(token.items)
    return found


def serialize_identifier(name: str) -> str:
    """https://drafts.csswg.org/cssom/#serialize-an-identifier"""
    if "\\" not in name and "\0" not in name and is_identifier(name):
        return name
    parts = []
    for index, character in enumerate(name):
        leading = index == 0 or (index == 1 and name[0] == "-")
        if character == "\0":
            parts.append("\ufffd")
        elif character < " " or character == "\x7f" or (leading and character in "0123456789"):
            parts.append(f"\\{ord(character):x} ")
        elif name != "-" and (character > "\x7f" or character in "-_" or character.isalnum()):
            parts.append(character)
        else:
            parts.append("\\" + character)
    return "".join(parts)


_STRING_ESCAPES = {code: f"\\{code:x} " for code in (*range(1, 32), 127)} | {
    0: "\ufffd",
    ord('"'): '\\"',
    ord("\\"): "\\\\",
}


def serialize_string(text: str) -> str:
    """https://drafts.csswg.org/cssom/#serialize-a-string"""
    return f'"{text.translate(_STRING_ESCAPES)}"'


def serialize_number(number: float) -> str:
    """Six significant digits, as Chromium gives."""
    return f"{number + 0.0:.6g}"
