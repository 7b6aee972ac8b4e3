"""A browser object's DevTools client, on a WebSocket that the runtime holds."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from pyodide.ffi import JsException

from browser_core.cdp.connection import GOING_AWAY, POLICY_VIOLATION, Connection
from browser_core.session.conversation import Conversation

_CHECK_WHILE_USED_S = 2
_CHECK_WHILE_IDLE_S = 30
_LONGEST_SILENCE_S = 15 * 60


class Client:
    def __init__(
        self,
        socket: Any,
        conversation: Conversation,
        is_admitted: Callable[[], Awaitable[object]],
        renew_allowance: Callable[[], Awaitable[None]],
    ) -> None:
        self._socket = socket
        self._is_admitted = is_admitted
        self._renew_allowance = renew_allowance
        self._checked_at = self._spoke_at = time.time()
        self._arrivals = asyncio.Lock()
        self.connection = Connection(conversation, self)

    def send(self, text: str) -> None:
        with suppress(JsException):  # It has closed, and its event says so.
            self._socket.send(text)

    def close(self, code: int, reason: str) -> None:
        with suppress(JsException):
            self._socket.close(code, reason)

    async def renew_allowance(self) -> None:
        await self._renew_allowance()

    async def receive(self, text: str) -> None:
        async with self._arrivals:  # Messages keep their order while the token is checked.
            self._spoke_at = time.time()
            if self._spoke_at - self._checked_at < _CHECK_WHILE_USED_S or await self._check_token():
                self.connection.receive(text)

    async def _check_token(self) -> bool:
        if not await self._is_admitted():
            self.connection.close(POLICY_VIOLATION, "The token has been revoked, or has expired.")
            return False
        self._checked_at = time.time()
        return True

    async def serve(self) -> None:
        watch = asyncio.ensure_future(self._watch())
        try:
            await self.connection.serve()
        finally:
            watch.cancel()

    async def _watch(self) -> None:
        """Its pending timer is also what keeps the pages in memory."""
        try:
            while time.time() - self._spoke_at < _LONGEST_SILENCE_S:
                await asyncio.sleep(_CHECK_WHILE_IDLE_S)
                await self._check_token()
        finally:
            self.connection.close(GOING_AWAY, "The client has been silent for 15 minutes.")
