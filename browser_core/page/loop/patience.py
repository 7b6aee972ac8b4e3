"""How long an action waits for an answer.

Nothing marks a request as a long poll, so it is judged by what caused it, and by how the last one
to the same endpoint went.
"""

import math
import re

from browser_core.net.messages import Request
from browser_core.page.loop.event_loop import INPUT

ECHO_MS = 250
"""How long a poll or a stream gets to answer at once."""
_POLL_FROM_INPUT_MS = 1000
_REPEAT_MS = 2000
_FOLLOW_UP_MS = 5000
_BODY_START = 120
_REMEMBERED = 64
_CURSORS = re.compile(r"=[^&]*|[0-9]+")


def patience_for_reply(cause: str) -> float:
    """The milliseconds for the answer to a message on a socket, which may well have none."""
    return _POLL_FROM_INPUT_MS if cause == INPUT else ECHO_MS


def endpoint_of(request: Request) -> str:
    """What stays the same from one poll to the next."""
    body = (request.body or b"")[:_BODY_START].decode("latin-1")
    return _CURSORS.sub("", f"{request.method} {request.url[:500]}&{body}")


class Patience:
    def __init__(self) -> None:
        self._is_poll: dict[str, bool] = {}
        """Of each endpoint that has kept an action waiting in vain."""

    def note_overdue(self, endpoint: str) -> None:
        if len(self._is_poll) < _REMEMBERED:
            self._is_poll.setdefault(endpoint, False)

    def is_poll(self, endpoint: str) -> bool:
        return self._is_poll.get(endpoint, False)

    def allow(self, endpoint: str, cause: str) -> float:
        """The milliseconds for a request that a script is making now."""
        was_overdue = endpoint in self._is_poll
        if was_overdue and cause == endpoint:
            self._is_poll[endpoint] = True
        if self.is_poll(endpoint):
            return patience_for_reply(cause)
        if cause == INPUT:
            return _FOLLOW_UP_MS if was_overdue else math.inf
        return _REPEAT_MS if was_overdue or cause == endpoint else _FOLLOW_UP_MS
