"""Request and response bodies, on the Workers streams API."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

import js
from workers import import_from_javascript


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


def blob_of(parts: list[Any]) -> Any:
    return js.Blob.new(js.Array.of(*parts))


def watched_json(
    parts: Awaitable[list[Any]], on_disconnect: Callable[[], Awaitable[None]]
) -> tuple[Any, "asyncio.Future[Any]"]:
    """A stream that will carry `parts`, and the work of filling it, for `waitUntil`."""
    reply = import_from_javascript("worker/heartbeat.js").startReply()

    async def deliver() -> None:
        reply.end(*await parts)

    async def watch() -> None:
        if not await reply.wasDelivered:
            await on_disconnect()

    return reply.body, asyncio.gather(deliver(), watch())
