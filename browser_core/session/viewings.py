"""Which tabs the owner is looking at, or has taken over."""

import hmac
import secrets
from collections.abc import Callable
from dataclasses import dataclass

from browser_core.errors import BrowserError
from browser_core.session.records import SessionRecord, Viewing

LIFETIME_MS = 30 * 60_000
_MOST_VIEWINGS = 10


@dataclass(eq=False)
class TabHeld(BrowserError):
    tab: str


class Viewings:
    def __init__(self, record: SessionRecord, now: Callable[[], float]) -> None:
        self._record = record
        self._now = now

    def _current(self) -> list[Viewing]:
        now = self._now()
        return [e for e in self._record.viewings if e.state != "done" and e.expires_at > now]

    def offer(self, tab: str, *, reason: str = "", saves_as: str = "") -> Viewing:
        viewing = Viewing(secrets.token_urlsafe(16), [tab], 0, reason, saves_as)
        self.extend(viewing)
        self._record.viewings = [*self._record.viewings[1 - _MOST_VIEWINGS :], viewing]
        return viewing

    def extend(self, viewing: Viewing) -> None:
        if viewing.expires_at - self._now() < LIFETIME_MS / 2:
            viewing.expires_at = self._now() + LIFETIME_MS

    def find(self, token: str) -> Viewing | None:
        found = (
            e for e in self._current() if hmac.compare_digest(e.token.encode(), token.encode())
        )
        return next(found, None)

    def require_free(self, tab: str) -> None:
        if any(each.state == "held" and tab in each.tabs for each in self._current()):
            raise TabHeld(tab)

    def take_ended(self) -> list[Viewing]:
        current = self._current()
        ended = [each for each in self._record.viewings if each not in current]
        self._record.viewings = current
        return ended
