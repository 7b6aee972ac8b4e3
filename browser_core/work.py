"""The work meter. Production clocks stand still while code runs, so budgets count work instead.

A unit is roughly a microsecond of CPU. Code whose cost a page controls calls `charge` at points
where an exception leaves nothing half done.
"""

import math

from browser_core.errors import LimitExceeded

UNITS_PER_MS = 1000


class Meter:
    __slots__ = ("limit", "spent")

    def __init__(self, limit: float = math.inf) -> None:
        self.limit = limit
        self.spent = 0


def out_of_work() -> LimitExceeded:
    return LimitExceeded(
        "The page needed more work than one call allows (MAX_WORK_MS). "
        "Try a narrower request, or open another page."
    )


# Python runs one stretch of code at a time, and a page selects its meter before each.
_meter = Meter()


def select(meter: Meter) -> None:
    global _meter
    _meter = meter


def charge(units: int) -> None:
    meter = _meter
    meter.spent += units
    if meter.spent > meter.limit:
        raise out_of_work()
