"""What one call may spend."""

from collections.abc import Callable

from browser_core import work
from browser_core.errors import LimitExceeded
from browser_core.settings import MIB, Settings

_UNITS_BETWEEN_CHECKS = 2000
_RESERVED_FOR_SCRIPTS = 24 * MIB


class OutOfMemory(LimitExceeded):
    def __init__(self) -> None:
        super().__init__(
            "The page needed more memory than the browser has (MAX_MEMORY_BYTES). "
            "Try a narrower request, or open another page."
        )


class Budget(work.Meter):
    """Scripts get MAX_WORK_MS, and a third of it in one go. The browser itself may spend half as
    much again, so that a page whose scripts have used everything can still be read.
    """

    __slots__ = ("_heap_at_start", "_heap_bytes", "_heap_limit", "_total", "in_script")

    def __init__(self, settings: Settings, heap_bytes: Callable[[], int]) -> None:
        super().__init__()
        self._total = settings.max_work_ms * work.UNITS_PER_MS
        self._heap_bytes = heap_bytes
        self._heap_limit = settings.max_memory_bytes - _RESERVED_FOR_SCRIPTS
        self._heap_at_start = 0
        self.in_script = False

    def begin_call(self) -> None:
        self.spent, self.limit = 0, _UNITS_BETWEEN_CHECKS
        self._heap_at_start = self._heap_bytes()
        work.select(self)

    @property
    def exhausted(self) -> bool:
        return self.spent >= self._total

    def for_one_script(self) -> float:
        return max(0, min(self._total / 3, self._total - self.spent))

    def add_script(self, units: float) -> None:
        """What a script took in being stopped does not come out of the browser's own share."""
        self.spent = min(self.spent + units, self._total)

    def on_limit(self) -> None:
        if self.spent > self._total * (1 if self.in_script else 1.5):
            raise work.out_of_work()
        self.limit = self.spent + _UNITS_BETWEEN_CHECKS
        # Python's memory never shrinks, so only its growth tells of a page that takes too much.
        if (heap := self._heap_bytes()) > max(self._heap_limit, self._heap_at_start):
            self._heap_at_start = heap
            raise OutOfMemory
