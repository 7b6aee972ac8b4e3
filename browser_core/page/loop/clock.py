"""The time that a page sees: the host's, plus what work and skipped waits have added."""

from browser_core.page.services import Services


class Clock:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._lead = 0.0
        self._latest = 0.0

    def now(self) -> float:
        self._latest = max(self._latest, self._services.now() + self._lead)
        return self._latest

    def advance_to(self, time: float) -> None:
        self._lead = max(self._lead, time - self._services.now())

    def catch_up(self) -> None:
        """Gives back as much of the lead as the idle time since the last call allows."""
        self._lead = max(0, self._latest - self._services.now())
