"""Mends asyncio's timers under Cloudflare's Python loader.

Pyodide leaves a cancelled timer pending in the host until it is due, where it would keep the object
awake, and billed, for the whole of every call's timeout. And the loader turns a wait of up to 2 ms
into a microtask, which lets no request, response or timeout in.

Pyodide also spends a task of the host's on counting each future as done, which is two in five of
all those in a call. One that has no exception to log is counted at once.
"""

import asyncio
import math
from collections.abc import Callable
from contextvars import Context, copy_context
from typing import Any

import js
from pyodide.ffi import create_once_callable

_SHORTEST_SECONDS = 1e-6
_LONGEST_MS = 2**31 - 1


class _Timer(asyncio.Handle):
    def __init__(
        self,
        loop: asyncio.AbstractEventLoop,
        delay: float,
        callback: Callable[..., object],
        arguments: tuple[object, ...],
        context: Context,
    ) -> None:
        super().__init__(callback, arguments, loop, context)
        self._running: asyncio.Handle | None = None

        def fire() -> None:
            self._running = loop.call_soon(callback, *arguments, context=context)

        self._proxy = create_once_callable(fire)
        self._id = js.setTimeout(self._proxy, min(delay * 1000, _LONGEST_MS))

    def cancel(self) -> None:
        if self._running is not None:
            self._running.cancel()
        elif not self.cancelled():
            js.clearTimeout(self._id)
            self._proxy.destroy()
        super().cancel()


def install() -> None:
    loop = asyncio.get_event_loop()
    original, original_sleep = loop.call_later, asyncio.sleep

    count_as_done = getattr(loop, "_decrement_in_progress", None)
    finished = asyncio.Handle(bool, (), loop)

    async def sleep(delay: float, result: Any = None) -> Any:
        return await original_sleep(max(delay, _SHORTEST_SECONDS), result)

    def call_later(
        delay: float,
        callback: Callable[..., object],
        *arguments: Any,
        context: Context | None = None,
    ) -> asyncio.Handle:
        if callback == count_as_done and arguments[0]._exception is None:
            callback(*arguments)
            return finished
        if delay <= 0 or delay == math.inf:
            return original(delay, callback, *arguments, context=context)
        return _Timer(loop, delay, callback, arguments, context or copy_context())

    loop.call_later = call_later  # type: ignore[method-assign, assignment]
    asyncio.sleep = sleep
