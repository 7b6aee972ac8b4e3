"""Values as agents write them, turned into what a control takes, or refused with the format."""

import calendar
import datetime
import re
from collections.abc import Callable

from browser_core.agent.wording import collapse, quote
from browser_core.dom.nodes import Element
from browser_core.errors import BrowserError
from browser_core.html import forms

_MONTHS = [name.lower() for name in calendar.month_name[1:]]
_TIME = re.compile(
    r"(\d{1,2})(?:[:.](\d\d)(:\d\d(?:\.\d{1,3})?)?)? ?(?:([ap])\.?m\.?)?", re.I | re.A
)
_DATE_AND_TIME = re.compile(r"(.*?\d)(?:T|,? (?:at )?)(\d{1,2}(?:[:.]\d\d.*| ?[ap]\.?m\.?))", re.I)
_NUMBER = re.compile(r"-?(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][+-]?\d+)?", re.ASCII)
_GROUPED_NUMBER = re.compile(r"-?\d{1,3}(?:(?:,\d{3})+\.\d+|(?:,\d{3}){2,})", re.ASCII)
_TRUTH = dict.fromkeys(("true", "yes", "on", "checked", "1"), True) | dict.fromkeys(
    ("false", "no", "off", "unchecked", "0"), False
)
_LISTED_OPTIONS = 20


def typed_value(input_type: str, text: str) -> str:
    """For an input whose value has a format. What could be read in two ways is refused."""
    if input_type not in _FORMATS or not text.strip():
        return text
    read, example = _FORMATS[input_type]
    value = read(collapse(text)) if len(text) < 100 else None
    if value is None:
        raise BrowserError(
            f"{quote(text, 40)} is not a valid, unambiguous value for a {input_type} field. "
            f"Write it like {example}."
        )
    return value


def truth(value: object) -> bool | None:
    return _TRUTH.get(str(value).strip().lower())


def find_option(select: Element, wanted: str) -> Element:
    """By value, then by label, then by either without regard to case and spacing."""
    options = forms.options(select)
    loose = collapse(wanted).casefold()
    tests: tuple[Callable[[Element], bool], ...] = (
        lambda option: forms.option_value(option) == wanted,
        lambda option: collapse(forms.option_label(option)) == collapse(wanted),
        lambda option: collapse(forms.option_label(option)).casefold() == loose,
        lambda option: forms.option_value(option).casefold() == loose,
    )
    for test in tests:
        if matches := list(filter(test, options)):
            return next((each for each in matches if not forms.is_disabled(each)), matches[0])
    labels = [forms.option_label(option) for option in options]
    near = [label for label in labels if loose in label.casefold()] or labels
    listed = ", ".join(quote(label, 40) for label in near[:_LISTED_OPTIONS])
    others = f" and {len(near) - _LISTED_OPTIONS} more" if len(near) > _LISTED_OPTIONS else ""
    advice = f"Choose from {listed}{others}." if options else "It has none yet: wait for them."
    raise BrowserError(f"No option has the value or label {quote(wanted, 60)}. {advice}")


def _month_number(word: str) -> int | None:
    found = [number for number, name in enumerate(_MONTHS, 1) if name.startswith(word)]
    return found[0] if len(word) >= 3 and found else None


def _date_parts(text: str) -> tuple[list[str], int | None]:
    """The numbers, and the month if it is named."""
    text = re.sub(r"(?<=\d)(?:st|nd|rd|th)\b|\bof\b", "", text.lower())
    words = re.findall(r"[^\W\d]+", text)
    month = _month_number(words[0]) if len(words) == 1 else None
    return ([] if words and month is None else re.findall(r"[0-9]+", text)), month


def _date(text: str) -> str | None:
    numbers, month = _date_parts(text)
    year_first = bool(numbers) and len(numbers[0]) == 4
    if len(numbers) != (2 if month else 3) or not (year_first or len(numbers[-1]) == 4):
        return None
    year = int(numbers.pop(0 if year_first else -1))
    day = int(numbers[-1])
    if month is None:
        month = int(numbers[0])
        if not year_first and month > 12:
            month, day = day, month
        elif not year_first and day <= 12 and day != month:
            return None
    try:
        return datetime.date(year, month, day).isoformat()
    except (ValueError, OverflowError):
        return None


def _month(text: str) -> str | None:
    numbers, month = _date_parts(text)
    numbers.sort(key=len, reverse=True)
    if len(numbers) != (1 if month else 2) or len(numbers[0]) != 4:
        return None
    date = _date(f"{numbers[0]}-{month or numbers[1]}-1")
    return date and date[:7]


def _week(text: str) -> str | None:
    if (match := re.fullmatch(r"([0-9]{4})[- ]?W([0-9]{1,2})", text, re.IGNORECASE)) is None:
        return None
    try:
        datetime.date.fromisocalendar(int(match[1]), int(match[2]), 1)
    except ValueError:
        return None
    return f"{match[1]}-W{int(match[2]):02}"


def _time(text: str) -> str | None:
    if (match := _TIME.fullmatch(text)) is None or not (match[2] or match[4]):
        return None
    hour, minute, seconds = int(match[1]), int(match[2] or 0), match[3] or ""
    if match[4]:
        if not 1 <= hour <= 12:
            return None
        hour = hour % 12 + (12 if match[4].lower() == "p" else 0)
    valid = hour < 24 and minute < 60 and int(seconds[1:3] or 0) < 60
    return f"{hour:02}:{minute:02}{seconds}" if valid else None


def _date_and_time(text: str) -> str | None:
    match = _DATE_AND_TIME.fullmatch(text)
    date, time = (_date(match[1]), _time(match[2])) if match else (None, None)
    return f"{date}T{time}" if date and time else None


def _number(text: str) -> str | None:
    text = text.replace("−", "-").removeprefix("+")
    if _GROUPED_NUMBER.fullmatch(text):
        text = text.replace(",", "")
    return text if _NUMBER.fullmatch(text) else None


def _color(text: str) -> str | None:
    digits = text.lower().removeprefix("#")
    if re.fullmatch(r"[0-9a-f]{3}", digits):
        digits = "".join(digit * 2 for digit in digits)
    return f"#{digits}" if re.fullmatch(r"[0-9a-f]{6}", digits) else None


_FORMATS: dict[str, tuple[Callable[[str], str | None], str]] = {
    "color": (_color, "#336699"),
    "date": (_date, "2031-05-17"),
    "datetime-local": (_date_and_time, "2031-05-17T14:30"),
    "month": (_month, "2031-05"),
    "number": (_number, "1234.5"),
    "range": (_number, "50"),
    "time": (_time, "14:30"),
    "week": (_week, "2031-W20"),
}
