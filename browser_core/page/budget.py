"""What one call may spend."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

from browser_core import work
from browser_core.errors import LimitExceeded
from browser_core.limits import Limit
from browser_core.page.memory import Memory
from browser_core.settings import Settings

_UNITS_BETWEEN_CHECKS = 2000


class Budget(work.Meter):
    """Scripts get MAX_WORK_MS, and a third of it in one go. The browser itself may spend half as
    much again, so that a page whose scripts have used everything can still be read.
    """

    def __init__(self, settings: Settings, memory: Memory) -> None:
        super().__init__()
        self._total = settings.max_work_ms * work.UNITS_PER_MS
        self._enough: float = self._total
        self.memory = memory
        self.share_of_one_script = 1 / 3
        self.ran_out_of_memory = False
        self.in_script = False
        self.is_aside = False

    def begin_call(self, share: float = 1) -> None:
        """No task is started once that share of MAX_WORK_MS is spent."""
        self._enough = self._total * share
        self.spent, self.limit = 0, _UNITS_BETWEEN_CHECKS
        self.ran_out_of_memory = False
        self.memory.begin_call()
        work.select(self)

    @contextmanager
    def aside(self, share: float) -> Iterator[None]:
        """For work in the background, which the call under way does not pay for."""
        call = self.spent, self.limit, self._enough, self.ran_out_of_memory
        self.begin_call(share)
        was_aside, self.is_aside = self.is_aside, True
        try:
            yield
        finally:
            self.spent, self.limit, self._enough, self.ran_out_of_memory = call
            self.is_aside = was_aside

    @property
    def share_spent(self) -> float:
        return self.spent / self._total

    @property
    def exhausted(self) -> bool:
        return self.spent >= self._enough

    def for_one_script(self) -> float:
        return max(0, min(self._total * self.share_of_one_script, self._total - self.spent))

    def add_script(self, units: float) -> None:
        """What a script took in being stopped does not come out of the browser's own share."""
        self.spent = min(self.spent + units, self._total)

    def on_limit(self) -> None:
        if self.spent > self._total * (1 if self.in_script else 1.5):
            raise LimitExceeded(Limit.WORK)
        self.limit = self.spent + _UNITS_BETWEEN_CHECKS
        if self.memory.python_is_full():
            self.run_out_of_memory()

    def run_out_of_memory(self) -> NoReturn:
        self.ran_out_of_memory = True
        raise LimitExceeded(Limit.MEMORY)
