"""`kitesurf stdio`: relays MCP between standard streams and a local server.

https://modelcontextprotocol.io/specification/2025-11-25/basic/transports#stdio
"""

import base64
import json
from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from kitesurf.client import local
from kitesurf.client.mcp import Json, messages_in
from kitesurf.client.shared_server import SharedServer
from kitesurf.errors import CommandError

_PARSE_ERROR = -32700
_INTERNAL_ERROR = -32603
_REVISION_KEY = "io.modelcontextprotocol/protocolVersion"


def run(arguments: Namespace) -> int:
    with suppress(KeyboardInterrupt), local.join(arguments) as server:
        relay = _Relay(server)
        try:
            for _, line in local.input_lines():
                relay.receive(line)
            relay.finish()
        finally:
            relay.abandon()
    return 0


class _Relay:
    """Sends each conversation's calls in order, and other messages without waiting for them."""

    def __init__(self, server: SharedServer) -> None:
        self._server = server
        self._revision: str | None = None
        self._lanes: dict[str, ThreadPoolExecutor] = {}
        self._unanswered: set[str] = set()
        """The ids of the calls whose answers the client still wants, as JSON."""

    def receive(self, line: bytes) -> None:
        try:
            parsed = local.parse_line(line)
        except ValueError as error:
            local.write_line(_error(None, _PARSE_ERROR, f"The line is not JSON: {error}."))
            return
        message = _object(parsed)
        if message.get("method") == "tools/call":
            self._queue(line, message)
            return
        if message.get("method") == "notifications/cancelled":
            self._unanswered.discard(json.dumps(_params(message).get("requestId")))
        for answer in self._forward(line, message):
            local.write_line(answer)

    def finish(self) -> None:
        for lane in self._lanes.values():
            lane.shutdown()

    def abandon(self) -> None:
        for lane in self._lanes.values():
            lane.shutdown(wait=False, cancel_futures=True)

    def _queue(self, line: bytes, message: Json) -> None:
        conversation = json.dumps(_meta(message).get("openai/session"))
        lane = self._lanes.setdefault(conversation, ThreadPoolExecutor(max_workers=1))
        key = json.dumps(message.get("id"))
        self._unanswered.add(key)
        lane.submit(self._call, key, line, message)

    def _call(self, key: str, line: bytes, message: Json) -> None:
        answers = self._forward(line, message) if key in self._unanswered else []
        if key in self._unanswered:
            self._unanswered.discard(key)
            for answer in answers:
                local.write_line(answer)

    def _forward(self, line: bytes, message: Json) -> list[Any]:
        try:
            answers = messages_in(self._server.post(line, self._headers(message)))
        except CommandError as error:
            answers = (
                [_error(message["id"], _INTERNAL_ERROR, str(error))] if "id" in message else []
            )
        for answer in answers:
            if message.get("method") == "initialize":
                self._revision = _object(answer.get("result")).get("protocolVersion")
            if isinstance(answer, dict) and "error" in answer:
                # A refusal made before the body was read cannot name the request.
                answer["id"] = message.get("id")
        return answers

    def _headers(self, message: Json) -> dict[str, str]:
        """What HTTP repeats of the message. From 2026-07-28 each one names its own revision."""
        if _REVISION_KEY not in _meta(message):
            return {"MCP-Protocol-Version": self._revision} if self._revision else {}
        repeated = {
            "MCP-Protocol-Version": _meta(message)[_REVISION_KEY],
            "Mcp-Method": message.get("method"),
            "Mcp-Name": _params(message).get("name"),
        }
        return {name: _header(value) for name, value in repeated.items() if isinstance(value, str)}


def _header(value: str) -> str:
    if value.isascii() and value.isprintable() and value == value.strip():
        return value
    return f"=?base64?{base64.b64encode(value.encode(errors='replace')).decode()}?="


def _object(value: Any) -> Json:
    return value if isinstance(value, dict) else {}


def _params(message: Json) -> Json:
    return _object(message.get("params"))


def _meta(message: Json) -> Json:
    return _object(_params(message).get("_meta"))


def _error(request_id: object, code: int, text: str) -> Json:
    return {"jsonrpc": "2.0", "id": request_id, "error": {"code": code, "message": text}}
