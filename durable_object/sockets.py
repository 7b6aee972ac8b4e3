"""The socket port, on the WebSocket of a Workers response."""

import asyncio
from contextlib import suppress
from typing import Any

from pyodide.ffi import JsException, create_proxy, to_js

from browser_core.net.messages import NetworkError
from browser_core.net.policy import quote_url
from browser_core.net.sockets import BINARY, CLOSE, MAX_MESSAGE_BYTES, TEXT
from durable_object.bridge_module import bridge_module

_EVENTS = ("message", "close", "error")
_GOING_AWAY = 1001
_NO_CODE = 1005
_ABNORMAL = 1006
_CLOSING_SECONDS = 5
"""How long the server has to answer a closing frame."""


class WorkersSocket:
    def __init__(self, url: str, socket: Any) -> None:
        self._url = url
        self._socket = socket
        self._arrivals: asyncio.Queue[bytes | str] = asyncio.Queue()
        """Frames, and then b"" or what went wrong."""
        self._deadline: asyncio.TimerHandle | None = None
        self._listener = create_proxy(self._hear)
        for name in _EVENTS:
            socket.addEventListener(name, self._listener)
        socket.binaryType = "arraybuffer"
        socket.accept()

    def _hear(self, event: Any) -> None:
        put = self._arrivals.put_nowait
        if event.type == "message":
            data = event.data
            if (len(data) if isinstance(data, str) else data.byteLength) > MAX_MESSAGE_BYTES:
                put(f"a message was over {MAX_MESSAGE_BYTES:,} bytes")
            else:
                put(TEXT + data.encode() if isinstance(data, str) else BINARY + data.to_bytes())
        elif event.type == "close" and event.code != _ABNORMAL:
            status = b"" if event.code == _NO_CODE else event.code.to_bytes(2)
            put(CLOSE + status + event.reason.encode())
            put(b"")
        else:
            put("the connection was lost")

    async def read(self) -> bytes:
        if isinstance(arrival := await self._arrivals.get(), str):
            raise NetworkError(f"The WebSocket to {quote_url(self._url)} broke off: {arrival}.")
        return arrival

    def send(self, frame: bytes) -> None:
        if self._socket is None or self._deadline is not None:
            return
        with suppress(JsException):  # It has closed, and its event says so.
            if frame.startswith(TEXT):
                bridge_module().sendText(self._socket, to_js(frame[1:]))
            elif frame.startswith(BINARY):
                self._socket.send(to_js(frame[1:]))
            else:
                self._deadline = asyncio.get_running_loop().call_later(
                    _CLOSING_SECONDS, self._arrivals.put_nowait, "the server did not close it"
                )
                status = (int.from_bytes(frame[1:3]), frame[3:].decode(errors="replace"))
                self._socket.close(*status if frame[1:] else ())

    def close(self) -> None:
        if self._socket is None:
            return
        self.send(CLOSE + _GOING_AWAY.to_bytes(2))
        if self._deadline is not None:
            self._deadline.cancel()
        for name in _EVENTS:
            self._socket.removeEventListener(name, self._listener)
        self._listener.destroy()
        self._socket = None
