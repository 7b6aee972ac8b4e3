"""Request and response bodies, on the Workers streams API."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import js
from pyodide.ffi import JsException

HEARTBEAT_SECONDS = 1


class BodyTooLarge(Exception):
    pass


async def read_body(request: Any, stated_length: str, limit: int) -> bytes:
    """The body of a JavaScript request, of which at most `limit` bytes are held."""
    if stated_length.isdecimal() and int(stated_length) <= limit:
        whole: bytes = (await request.arrayBuffer()).to_bytes()
        return whole
    if not request.body:
        return b""
    reader = request.body.getReader()
    body = bytearray()
    while not (chunk := await reader.read()).done:
        if len(body) + chunk.value.byteLength > limit:
            await reader.cancel()
            raise BodyTooLarge
        body += chunk.value.to_bytes()
    return bytes(body)


def watched_json(
    text: Awaitable[str], on_disconnect: Callable[[], Awaitable[None]]
) -> tuple[Any, "asyncio.Future[Any]"]:
    """A stream that will carry `text`, and the work of filling it, for `waitUntil`.

    A Worker learns that its client has gone only when a write fails. So until the text is ready,
    the stream carries a space each second, which JSON allows.
    """
    stream = js.IdentityTransformStream.new()
    writer = stream.writable.getWriter()
    encoder = js.TextEncoder.new()

    async def deliver() -> None:
        data = encoder.encode(await text)
        with suppress(JsException):
            await asyncio.gather(writer.write(data), writer.close())

    async def watch() -> None:
        await asyncio.sleep(HEARTBEAT_SECONDS)
        while not delivery.done():
            try:
                await writer.write(encoder.encode(" "))
            except JsException:
                await on_disconnect()
                return
            await asyncio.sleep(HEARTBEAT_SECONDS)

    delivery = asyncio.ensure_future(deliver())
    return stream.readable, asyncio.gather(delivery, watch())
