"""Strings as the web's standards see them: UTF-16 code units, and ASCII case and whitespace."""

import re
import string

ASCII_WHITESPACE = "\t\n\f\r "

_TO_LOWER = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)
_TO_UPPER = str.maketrans(string.ascii_lowercase, string.ascii_uppercase)
_TOKEN = re.compile(f"[^{ASCII_WHITESPACE}]+")


def ascii_lower(text: str) -> str:
    return text.lower() if text.isascii() else text.translate(_TO_LOWER)


def ascii_upper(text: str) -> str:
    return text.upper() if text.isascii() else text.translate(_TO_UPPER)


def split_tokens(text: str) -> list[str]:
    """https://infra.spec.whatwg.org/#split-on-ascii-whitespace"""
    return text.split() if text.isprintable() else _TOKEN.findall(text)


def utf16_length(text: str) -> int:
    return len(text) if text.isascii() else len(_encode(text)) // 2


def utf16_slice(text: str, start: int, end: int | None = None) -> str:
    if text.isascii():
        return text[start:end]
    return _decode(_encode(text)[start * 2 : None if end is None else end * 2])


def utf16_splice(text: str, start: int, end: int, replacement: str) -> str:
    """Replaces the code units from `start` to `end`. Surrogates that meet become one character."""
    if text.isascii():
        return text[:start] + replacement + text[end:]
    units = _encode(text)
    return _decode(units[: start * 2] + _encode(replacement) + units[end * 2 :])


def _encode(text: str) -> bytes:
    return text.encode("utf-16-le", "surrogatepass")


def _decode(units: bytes) -> str:
    return units.decode("utf-16-le", "surrogatepass")


def shorten(text: str, limit: int) -> str:
    """The ellipsis also lets a mask know the start of a secret that was cut."""
    return text if len(text) <= limit else f"{text[: limit - 1].rstrip()}…"
