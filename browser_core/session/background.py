"""Runs the awake pages that no call is running, as a browser runs its background tabs."""

import asyncio
import math
import traceback
from collections.abc import Callable, Iterable

from browser_core import work
from browser_core.page.budget import Budget
from browser_core.page.loop.idling import Idler
from browser_core.session.session import Session
from browser_core.session.tab import Tab

_SHARE_BETWEEN_CALLS = 1 / 10
"""Of MAX_WORK_MS. The host counts this work with that of the last call."""
_SHARE_OF_A_TURN = 1 / 400


class Background:
    def __init__(self, budget: Budget, sessions: Callable[[], Iterable[Session]]) -> None:
        self._budget = budget
        self._sessions = sessions
        self._idler = Idler()
        self._task: asyncio.Task[None] | None = None
        self._share_left = 0.0

    def renew(self) -> None:
        """Gives it a new budget, and starts it if need be."""
        self._share_left = _SHARE_BETWEEN_CALLS
        if self._task is None:
            self._task = asyncio.ensure_future(self._run())
        self.rouse()

    def rouse(self) -> None:
        self._idler.wake()

    def stop(self) -> None:
        if self._task is not None:
            self._task.cancel()
            self._task = None

    async def _run(self) -> None:
        work.select(self._budget)
        while True:
            delay = math.inf
            for session in list(self._sessions()):
                for tab in session.background_tabs():
                    is_free = self._share_left > 0 and tab in session.background_tabs()
                    if is_free and session.background_delay(tab) <= 0:
                        self._turn(session, tab)
                        await _write_back(session)
                delays = map(session.background_delay, session.background_tabs())
                delay = min(delay, *delays, math.inf)
            await self._idler.idle(max(delay, 1) if self._share_left > 0 else math.inf)

    def _turn(self, session: Session, tab: Tab) -> None:
        with self._budget.aside(_SHARE_OF_A_TURN):
            try:
                session.run_in_background(tab)
            except Exception:
                # A fault of ours, with no call to fail. It would only come again.
                traceback.print_exc()
                self._share_left = 0
            self._share_left -= self._budget.share_spent


async def _write_back(session: Session) -> None:
    """A token that a page rotates is of no use to the login's other users until they have it."""
    try:
        if not session.in_use:
            await session.logins.write_back()
    except Exception:
        traceback.print_exc()  # It is still in the session, and goes with the next call.
