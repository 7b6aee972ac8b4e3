"""https://html.spec.whatwg.org/multipage/common-microsyntaxes.html, but for dates and times."""

import math
import re
from decimal import Decimal

from browser_core.dom.strings import ASCII_WHITESPACE

_WHITESPACE_RUN = re.compile(f"[{ASCII_WHITESPACE}]+")
_INTEGER = re.compile(rf"[{ASCII_WHITESPACE}]*+([-+]?)0*([0-9]{{1,20}})")
_DIGITS = r"(?:[0-9]++(?:\.[0-9]++)?|\.[0-9]++)(?:[eE][-+]?[0-9]++)?"
_VALID_FLOAT = re.compile(f"-?{_DIGITS}")
_LENIENT_DIGITS = r"(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?"
_FLOAT = re.compile(f"[{ASCII_WHITESPACE}]*+([-+]?{_LENIENT_DIGITS})")
_NEWLINE = re.compile(r"\r\n?|\n")


def name_set(names: str) -> frozenset[str]:
    return frozenset(names.split())


def collapse_whitespace(text: str) -> str:
    return _WHITESPACE_RUN.sub(" ", text).strip(" ")


def normalize_newlines(text: str, newline: str = "\n") -> str:
    return _NEWLINE.sub(newline, text)


def parse_integer(text: str | None) -> int | None:
    match = _INTEGER.match(text or "")
    return None if match is None else int(match[1] + match[2])


def parse_non_negative_integer(text: str | None) -> int | None:
    number = parse_integer(text)
    return None if number is None or number < 0 else number


def parse_float(text: str | None) -> float | None:
    """Skips leading space and ignores whatever follows the number."""
    match = _FLOAT.match(text or "")
    if match is None or not math.isfinite(number := float(match[1])):
        return None
    return number + 0.0  # Never -0.


def parse_valid_float(text: str) -> float | None:
    return parse_float(text) if _VALID_FLOAT.fullmatch(text) else None


def format_float(number: float) -> str:
    """As JavaScript writes a finite number."""
    decimal = Decimal(repr(number + 0.0)).normalize()
    return f"{decimal:f}" if -7 < decimal.adjusted() < 21 else f"{decimal:e}"
