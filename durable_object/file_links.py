"""Serves a session's file to whoever has its link: `/files/<browser object>/<token>`."""

import asyncio
import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import quote

import js
from pyodide.ffi import JsException, to_js

from browser_core.session.conversation import Conversation

_sending: set[asyncio.Task[None]] = set()


async def response_for(token: str, conversation: Conversation, grants: Any) -> Any:
    """None unless the link is good."""
    if (found := conversation.linked_file(token)) is None:
        return None
    file, grant, parts = found
    if not await grants.is_live(grant):
        return None
    # Whatever the site called it, it is saved and never shown, so it cannot run as our origin.
    headers = {
        "content-type": "application/octet-stream",
        "content-disposition": f"attachment; filename*=UTF-8''{quote(file.name, safe='')}",
        "content-security-policy": "default-src 'none'; sandbox",
        "cross-origin-resource-policy": "same-origin",
        "cache-control": "no-store",
        "x-content-type-options": "nosniff",
        "referrer-policy": "no-referrer",
    }
    stream = js.FixedLengthStream.new(file.size)
    _sending.add(task := asyncio.ensure_future(_send(parts, stream.writable.getWriter())))
    task.add_done_callback(_sending.discard)
    return js.Response.new(stream.readable, js.JSON.parse(json.dumps({"headers": headers})))


async def _send(parts: Iterator[bytes], writer: Any) -> None:
    with suppress(JsException):  # The reader may leave.
        for part in parts:
            await writer.write(to_js(part))
        await writer.close()
