"""https://html.spec.whatwg.org/multipage/common-microsyntaxes.html#dates-and-times

Values convert to and from the numbers of `valueAsNumber`: months since 1970 for a month, and
otherwise milliseconds.
"""

import math
import re
from datetime import date

DAY = 86_400_000

_LATEST = 8_640_000_000_000_000  # That of JavaScript's Date.
_EPOCH = date(1970, 1, 1).toordinal()
# The calendar repeats every 400 years, which reaches the years that Python's dates do not.
_CYCLE_DAYS = 146_097
_YEAR = r"0*([0-9]{4,6})"
_DATE = rf"{_YEAR}-([0-9]{{2}})-([0-9]{{2}})"
_TIME = r"([01][0-9]|2[0-3]):([0-5][0-9])(?::([0-5][0-9])(?:\.([0-9]{1,3}))?)?"
_SYNTAX = {
    "date": re.compile(_DATE),
    "month": re.compile(rf"{_YEAR}-([0-9]{{2}})"),
    "week": re.compile(rf"{_YEAR}-W([0-9]{{2}})"),
    "time": re.compile(_TIME),
    "datetime-local": re.compile(f"{_DATE}[T ]{_TIME}"),
}


def parse(kind: str, text: str) -> int | None:
    if (match := _SYNTAX[kind].fullmatch(text)) is None:
        return None
    fields = match.groups("0")
    if kind == "time":
        return _time_of_day(*fields)
    year, second = int(fields[0]), int(fields[1])
    cycles, year_in_cycle = divmod(year - 1, 400)
    try:
        if kind == "week":
            day = date.fromisocalendar(year_in_cycle + 1, second, 1)
        else:
            day = date(year_in_cycle + 1, second, 1 if kind == "month" else int(fields[2]))
    except ValueError:
        return None
    time = (day.toordinal() + cycles * _CYCLE_DAYS - _EPOCH) * DAY
    if kind == "datetime-local":
        time += _time_of_day(*fields[3:])
    if year < 1 or time > _LATEST:
        return None
    return (year - 1970) * 12 + second - 1 if kind == "month" else time


def _time_of_day(hour: str, minute: str, second: str, fraction: str) -> int:
    return ((int(hour) * 60 + int(minute)) * 60 + int(second)) * 1000 + int(fraction.ljust(3, "0"))


def serialize(kind: str, number: float) -> str:
    """Empty if no value of this kind stands for the number."""
    days, time = divmod(math.floor(number), DAY)
    if kind == "time":
        return _serialize_time(time)
    cycles, ordinal = divmod(days + _EPOCH - 1, _CYCLE_DAYS)
    day = date.fromordinal(ordinal + 1)
    if kind == "month":
        years, month = divmod(math.floor(number), 12)
        text = f"{1970 + years:04}-{month + 1:02}"
    elif kind == "week":
        year, week, _ = day.isocalendar()
        text = f"{year + 400 * cycles:04}-W{week:02}"
    else:
        text = f"{day.year + 400 * cycles:04}-{day.month:02}-{day.day:02}"
        if kind == "datetime-local":
            text += f"T{_serialize_time(time)}"
    return "" if parse(kind, text) is None else text


def _serialize_time(time: int) -> str:
    seconds, milliseconds = divmod(time, 1000)
    text = f"{seconds // 3600:02}:{seconds // 60 % 60:02}"
    if milliseconds:
        return f"{text}:{seconds % 60:02}.{milliseconds:03}".rstrip("0")
    return f"{text}:{seconds % 60:02}" if seconds % 60 else text
