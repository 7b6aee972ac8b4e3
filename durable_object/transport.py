"""The browser's way to the network: Workers `fetch`, one hop at a time."""

import json
from typing import Any

import js
from pyodide.ffi import JsException, to_js

from browser_core.net import mime
from browser_core.net.bodies import PiecesBody
from browser_core.net.content_codings import decoded
from browser_core.net.messages import Body, HeaderList, NetworkError, Response, get_header
from browser_core.net.policy import quote_url
from durable_object.sockets import WorkersSocket

_CHUNK_BYTES = 128 * 1024

# Cloudflare's cache is shared, and would keep one login's csv, pdf, js or css for the next.
_OPTIONS = {"redirect": "manual", "cache": "no-store"}

_SWITCHED = 101
_UNRESOLVED = 530
"""On Cloudflare a failed look-up is not an exception, but a page of its own with this status."""


class WorkersTransport:
    async def send(
        self, url: str, method: str, headers: HeaderList, body: bytes | None
    ) -> tuple[Response, Body]:
        controller = js.AbortController.new()
        options = js.JSON.parse(json.dumps({"method": method, "headers": headers, **_OPTIONS}))
        options.signal = controller.signal
        if body is not None:
            options.body = to_js(body)
        try:
            reply = await js.fetch(url, options)
        except JsException as error:
            raise _not_connected(url, _reason(error)) from None
        except BaseException:
            controller.abort()
            raise
        if reply.status == _UNRESOLVED:
            controller.abort()
            raise _not_connected(url, "host not found")
        # Iterating gives each Set-Cookie on its own, where `get` would join them.
        pairs = json.loads(js.JSON.stringify(js.Array.from_(reply.headers)))
        response = Response(url, reply.status, reply.statusText, [(n, v) for n, v in pairs])
        if reply.status == _SWITCHED and reply.webSocket:
            return response, WorkersSocket(url, reply.webSocket)
        if not reply.body:
            return response, PiecesBody()
        return response, decoded(response, _StreamBody(response, reply.body, controller))


class _StreamBody:
    def __init__(self, response: Response, stream: Any, controller: Any) -> None:
        self._url = response.url
        self._controller = controller
        self._reader = stream.getReader(js.JSON.parse('{"mode": "byob"}'))
        self._buffer = None
        # Each read is a turn of the event loop, so a file is read in large pieces. Anything else
        # may be a live stream or a slow page, whose bytes must be passed on as they come.
        content_type = get_header(response.headers, "content-type")
        essence = mime.essence(content_type)
        is_file = essence == "text/css" or mime.is_javascript(content_type)
        is_sized = essence != "text/html" and bool(get_header(response.headers, "content-length"))
        self._least_bytes = _CHUNK_BYTES if is_file or is_sized else 1

    async def read(self) -> bytes:
        if self._reader is None:
            return b""
        try:
            view = js.Uint8Array.new(self._buffer or _CHUNK_BYTES)
            result = await self._reader.readAtLeast(self._least_bytes, view)
        except JsException as error:
            self.close()
            raise NetworkError(
                f"The response from {quote_url(self._url)} broke off: {_reason(error)}. Try again."
            ) from None
        except BaseException:
            self.close()
            raise
        chunk: bytes = b"" if result.value is None else result.value.to_bytes()
        if result.done or not chunk:
            self._reader = self._buffer = None
        else:
            self._buffer = result.value.buffer
        return chunk

    def close(self) -> None:
        if self._reader is not None:
            self._reader = self._buffer = None
            self._controller.abort()


def _not_connected(url: str, reason: str) -> NetworkError:
    return NetworkError(
        f"Could not connect to {quote_url(url)}: {reason}. Check the address, or try again later."
    )


def _reason(error: Any) -> str:
    message = str(error.message).rstrip(".")
    # This is all that Workers say of a failed look-up or handshake.
    if message.startswith("internal error"):
        return "host not found, or the connection failed"
    return message
