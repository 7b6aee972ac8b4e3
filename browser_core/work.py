"""The work meter. Production clocks stand still while code runs, so budgets count work instead.

A unit is roughly a microsecond of CPU. Code whose cost a page controls calls `charge` at points
where an exception leaves nothing half done.
"""

import math
from contextvars import ContextVar

from browser_core.errors import LimitExceeded
from browser_core.limits import Limit

UNITS_PER_MS = 1000


class Meter:
    __slots__ = ("limit", "spent")

    def __init__(self, limit: float = math.inf) -> None:
        self.limit = limit
        self.spent: float = 0

    def on_limit(self) -> None:
        raise LimitExceeded(Limit.WORK)


_UNLIMITED = Meter()
# Conversations take turns in one interpreter, and each call is a task with a context of its own.
_meter = ContextVar("meter", default=_UNLIMITED)


def select(meter: Meter) -> None:
    _meter.set(meter)


def charge(units: int) -> None:
    meter = _meter.get()
    meter.spent += units
    if meter.spent > meter.limit:
        meter.on_limit()


def owe(units: int) -> None:
    """Counts work done where an exception would leave something half done."""
    _meter.get().spent += units
