"""Typing in a date or time field, part by part, as in Chromium."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from datetime import UTC, datetime

from browser_core.dom.nodes import Element
from browser_core.html.forms import dates
from browser_core.html.forms.controls import input_type, is_read_only
from browser_core.html.forms.values import set_picked_value, value
from browser_core.html.microsyntaxes import parse_valid_float

_YEAR_FIRST = re.compile(r"(hu|ja|ko|lt|mn|sv|zh)\b|(en|fr)-CA|en-ZA")
_MONTH_FIRST = re.compile(r"en$|en-(US|PH)")
_TWELVE_HOURS = re.compile(r"en$|en-(US|AU|CA|IN|NZ|PH)")
_RANGES = {
    "year": (1, 275_760),
    "month": (1, 12),
    "week": (1, 53),
    "day": (1, 31),
    "hour": (0, 23),
    "hour12": (1, 12),
    "minute": (0, 59),
    "second": (0, 59),
    "half": (0, 1),
}
_IN_VALUE = {
    "date": ("year", "month", "day"),
    "datetime-local": ("year", "month", "day", "hour", "minute", "second"),
    "month": ("year", "month"),
    "time": ("hour", "minute", "second"),
    "week": ("year", "week"),
}


@dataclass(slots=True)
class DateEntry:
    """An element extra."""

    index: int = 0
    """Of the part that keys go to."""
    digits: str = ""
    """Those typed into it so far."""
    has_advanced: bool = False
    parts: dict[str, int] = field(default_factory=dict)
    value: str = ""
    """The field's, when `parts` were last in step with it."""

    def move_to(self, index: int) -> None:
        self.index, self.digits, self.has_advanced = index, "", False


def _layout(control: Element) -> list[str]:
    kind, locale = input_type(control), control.document.host.profile().locale
    day = ["month", "day", "year"] if _MONTH_FIRST.match(locale) else ["day", "month", "year"]
    day = ["year", "month", "day"] if _YEAR_FIRST.match(locale) else day
    step = parse_valid_float(control.attributes.get("step", "")) or 60
    time = ["minute", "second"] if step % 60 else ["minute"]
    time = ["hour12", *time, "half"] if _TWELVE_HOURS.match(locale) else ["hour", *time]
    month = [part for part in day if part != "day"]
    return {"date": day, "time": time, "month": month, "week": ["week", "year"]}.get(
        kind, day + time
    )


def press(control: Element, key: str, *, shift: bool) -> bool:
    """False for a key that the field leaves to others."""
    entry, layout = control.extra(DateEntry), _layout(control)
    if entry.value != value(control):
        entry.value, entry.parts = value(control), _parts(input_type(control), value(control))
    entry.index = min(entry.index, len(layout) - 1)
    step = {"ArrowLeft": -1, "ArrowRight": 1, "Tab": -1 if shift else 1}.get(key, 0)
    if step or key in tuple("/-.,: "):
        step = step or int(not entry.has_advanced)
        is_inside = 0 <= entry.index + step < len(layout)
        entry.move_to(entry.index + step * is_inside)
        return is_inside or key != "Tab"
    if is_read_only(control) or not _edit(control, entry, layout, key):
        return False
    text = _value(input_type(control), layout, entry.parts)
    entry.value = text
    set_picked_value(control, text)
    return True


def _edit(control: Element, entry: DateEntry, layout: list[str], key: str) -> bool:
    part = layout[entry.index]
    lowest, highest = _RANGES[part]
    if key in ("Backspace", "Delete"):
        entry.parts.pop(part, None)
        entry.digits = ""
    elif key in ("ArrowUp", "ArrowDown"):
        way = 1 if key == "ArrowUp" else -1
        this_year = datetime.fromtimestamp(control.document.host.now() / 1000, UTC).year
        unset = this_year - way if part == "year" else highest if way > 0 else lowest
        number = entry.parts.get(part, unset) + way
        entry.parts[part], entry.digits = lowest + (number - lowest) % (highest - lowest + 1), ""
    elif part == "half" and key.lower() in ("a", "p"):
        entry.parts[part] = key.lower() == "p"
    elif part != "half" and key in tuple("0123456789"):
        latest = re.match(r"[0-9]{4}(?=-)", control.attributes.get("max", ""))
        _type_digit(entry, layout, key, 9999 if part == "year" and latest else highest)
    else:
        return False
    return True


def _type_digit(entry: DateEntry, layout: list[str], digit: str, highest: int) -> None:
    part = layout[entry.index]
    entry.digits, entry.has_advanced = entry.digits + digit, False
    number = int(entry.digits)
    if part == "hour12" and not 1 <= number <= highest and len(entry.digits) > 1:
        entry.parts["half"] = number > highest
        number = number % 12 or 12
    entry.parts[part] = min(number, highest)
    if len(entry.digits) >= len(str(highest)) or number * 10 > highest:
        entry.move_to(min(entry.index + 1, len(layout) - 1))
        entry.has_advanced = True


def _parts(kind: str, text: str) -> dict[str, int]:
    parts = dict(zip(_IN_VALUE[kind], map(int, re.findall(r"[0-9]+", text)), strict=False))
    if "hour" in parts:
        parts |= {"hour12": parts["hour"] % 12 or 12, "half": parts["hour"] // 12}
    return parts


def _value(kind: str, layout: list[str], parts: dict[str, int]) -> str:
    """Empty until every part is filled in, and they make a date."""
    if not all(part in parts for part in layout):
        return ""
    known = dict.fromkeys(_RANGES, 0) | {part: parts[part] for part in layout}
    known["hour"] += known["hour12"] % 12 + 12 * known["half"]
    day, time = "{year:04}-{month:02}-{day:02}", "{hour:02}:{minute:02}"
    time += ":{second:02}" if "second" in layout else ""
    forms = {
        "date": day,
        "time": time,
        "month": "{year:04}-{month:02}",
        "week": "{year:04}-W{week:02}",
    }
    text = forms.get(kind, f"{day}T{time}").format(**known)
    return "" if dates.parse(kind, text) is None else text
