"""https://html.spec.whatwg.org/multipage/input.html#the-min-and-max-attributes, and `step`.

The arithmetic is in exact fractions of the decimals written, so that 0.3 is a multiple of 0.1.
"""

import math
import sys
from fractions import Fraction

from browser_core.dom.nodes import Element
from browser_core.dom.strings import ascii_lower
from browser_core.html.forms import dates
from browser_core.html.forms.controls import DATE_TYPES, input_type
from browser_core.html.microsyntaxes import format_float, parse_valid_float

_STEP_SCALES = {"date": dates.DAY, "week": 7 * dates.DAY, "time": 1000, "datetime-local": 1000}
_FIRST_MONDAY = -3 * dates.DAY
_HALF = Fraction(1, 2)
_LARGEST = Fraction(sys.float_info.max)


def to_number(kind: str, text: str | None) -> Fraction | None:
    if not text:
        return None
    number = dates.parse(kind, text) if kind in DATE_TYPES else parse_valid_float(text)
    return None if number is None else Fraction(repr(number))


def to_text(kind: str, number: Fraction | float) -> str:
    if not -_LARGEST <= number <= _LARGEST:
        return ""
    if kind in DATE_TYPES:
        return dates.serialize(kind, float(number))
    return format_float(float(number))


class StepRange:
    """The values that a numeric input allows."""

    def __init__(self, control: Element) -> None:
        kind = self.kind = input_type(control)
        attributes = control.attributes
        self.minimum = to_number(kind, attributes.get("min"))
        self.maximum = to_number(kind, attributes.get("max"))
        base = (
            self.minimum if self.minimum is not None else to_number(kind, attributes.get("value"))
        )
        self.base = base if base is not None else Fraction(_FIRST_MONDAY if kind == "week" else 0)
        self.step = _allowed_step(kind, attributes.get("step", ""))
        if kind == "range":
            self.minimum = self.minimum or Fraction(0)
            self.maximum = max(
                self.minimum, Fraction(100) if self.maximum is None else self.maximum
            )

    def violations(self, number: Fraction) -> list[str]:
        low, high = self.minimum, self.maximum
        under, over = low is not None and number < low, high is not None and number > high
        if self.kind == "time" and low is not None and high is not None and high < low:
            under = over = under and over  # The range wraps around midnight.
        flags = {"rangeUnderflow": under, "rangeOverflow": over}
        flags["stepMismatch"] = self._is_off_step(number)
        return [flag for flag, is_set in flags.items() if is_set]

    def _is_off_step(self, number: Fraction) -> bool:
        if self.step is None:
            return False
        remainder = (number - self.base) % self.step
        # A script that computes a value in floating point misses the step by a little.
        tolerance = 0 if self.kind in DATE_TYPES else self.step / 2**24
        return tolerance < remainder < self.step - tolerance

    def step_at_or_below(self, number: Fraction) -> Fraction:
        return number if self.step is None else number - (number - self.base) % self.step

    def step_at_or_above(self, number: Fraction) -> Fraction:
        return number if self.step is None else number + (self.base - number) % self.step

    def nearest_allowed(self, number: Fraction | None) -> Fraction:
        """Where a range input's thumb comes to rest."""
        low, high = self.minimum, self.maximum
        assert low is not None and high is not None
        number = (low + high) / 2 if number is None else min(max(number, low), high)
        steps = (self.step_at_or_above(number), self.step_at_or_below(number))
        allowed = [step for step in steps if low <= step <= high]
        return min(allowed, key=lambda step: abs(step - number), default=number)

    def stepped(self, number: Fraction | None, steps: int) -> Fraction | None:
        """https://html.spec.whatwg.org/multipage/input.html#dom-input-stepup, or None."""
        assert self.step is not None
        low = None if self.minimum is None else self.step_at_or_above(self.minimum)
        high = None if self.maximum is None else self.step_at_or_below(self.maximum)
        if low is not None and high is not None and low > high:
            return None
        start = number or Fraction(0)
        if steps and self._is_off_step(start):
            result = self.step_at_or_below(start) if steps > 0 else self.step_at_or_above(start)
        else:
            result = start
        result += steps * self.step
        result = result if low is None else max(result, low)
        result = result if high is None else min(result, high)
        return None if number is not None and (result - number) * steps < 0 else result


def _allowed_step(kind: str, text: str) -> Fraction | None:
    if ascii_lower(text) == "any":
        return None
    scale = _STEP_SCALES.get(kind, 1)
    step = to_number("number", text)
    if step is None or step <= 0:
        return Fraction((60 if scale == 1000 else 1) * scale)
    if kind not in DATE_TYPES:
        return step
    unit = 1 if scale == 1000 else scale
    return Fraction(max(1, math.floor(step * scale / unit + _HALF)) * unit)
