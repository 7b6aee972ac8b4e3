"""Dates in headers. Browsers read HTTP's dates with the lenient algorithm for cookies too."""

import re
from datetime import UTC, datetime

_DELIMITERS = re.compile(r"[\t\x20-\x2f\x3b-\x40\x5b-\x60\x7b-\x7e]+")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_FIELDS = {
    "time": re.compile(r"(\d\d?):(\d\d?):(\d\d?)(?!\d)", re.ASCII),
    "day": re.compile(r"\d\d?(?!\d)", re.ASCII),
    "month": re.compile("|".join(_MONTHS), re.ASCII | re.IGNORECASE),
    "year": re.compile(r"\d{2,4}(?!\d)", re.ASCII),
}


def parse_date(text: str | None) -> float | None:
    """Seconds since 1970. https://www.rfc-editor.org/rfc/rfc6265#section-5.1.1"""
    found: dict[str, re.Match[str]] = {}
    for token in _DELIMITERS.split(text or ""):
        for name, pattern in _FIELDS.items():
            if name not in found and (match := pattern.match(token)):
                found[name] = match
                break
    if len(found) < len(_FIELDS):
        return None
    year = int(found["year"][0])
    year += 2000 if year < 70 else 1900 if year < 100 else 0
    month = _MONTHS.index(found["month"][0].lower()) + 1
    hour, minute, second = map(int, found["time"].groups())
    try:
        date = datetime(year, month, int(found["day"][0]), hour, minute, second, tzinfo=UTC)
    except ValueError:
        return None
    return date.timestamp() if year > 1600 else None
