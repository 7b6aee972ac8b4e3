"""A small MCP client over Streamable HTTP.

https://modelcontextprotocol.io/specification/2025-11-25/basic/transports
"""

import itertools
import json
import threading
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from kitesurf.client.http import Reply, Unreachable, origin_of, request
from kitesurf.client.sign_in import access_token
from kitesurf.errors import CommandError

REVISION = "2025-11-25"

Json = dict[str, Any]


class Connection:
    """Posts to `/mcp` as the owner, signing in at first and again when the token expires."""

    def __init__(self, url: str, owner_key: str) -> None:
        self.endpoint = f"{origin_of(url)}/mcp"
        self.trace: Callable[[str], None] | None = None
        self._owner_key = owner_key
        self._token: str | None = None
        self._signing_in = threading.Lock()
        self._ids = itertools.count(1)

    def token(self) -> str:
        with self._signing_in:
            self._token = self._token or access_token(self.endpoint, self._owner_key)
            return self._token

    def post(self, body: bytes, headers: dict[str, str]) -> Reply:
        reply = self._post_once(body, headers)
        if reply.status == 401:
            self._token = None
            reply = self._post_once(body, headers)
        return reply

    def request(self, method: str, params: Json | None = None) -> Json:
        """Returns the result of a JSON-RPC request, and raises its error."""
        message = {"jsonrpc": "2.0", "id": next(self._ids), "method": method}
        body = json.dumps({**message, "params": params or {}}).encode()
        answers = messages_in(self.post(body, {"MCP-Protocol-Version": REVISION}))
        if not answers:
            raise Unreachable(f"{self.endpoint} hung up before it had answered.")
        if "error" in answers[-1]:
            raise CommandError(answers[-1]["error"]["message"])
        return dict(answers[-1]["result"])

    def initialize(self) -> Json:
        client = {"name": "kitesurf", "version": "1"}
        params = {"protocolVersion": REVISION, "capabilities": {}, "clientInfo": client}
        return self.request("initialize", params)

    def _post_once(self, body: bytes, headers: dict[str, str]) -> Reply:
        common = {
            "Accept": "application/json, text/event-stream",
            "Authorization": f"Bearer {self.token()}",
            "Content-Type": "application/json",
        }
        if self.trace:
            self.trace(f"> POST {self.endpoint} {body.decode(errors='replace')}")
        reply = request(self.endpoint, body, {**common, **headers})
        if self.trace:
            self.trace(f"< {reply.status} {reply.headers.get_content_type()}")
        return reply


def messages_in(reply: Reply) -> list[Any]:
    """The JSON-RPC messages of a reply, be it JSON, an event stream or empty."""
    if reply.headers.get_content_type() == "text/event-stream":
        data = (line[5:] for line in reply.body.splitlines() if line.startswith(b"data:"))
        return [json.loads(line) for line in data if line.strip()]
    if reply.status < 300 and not reply.body.strip():
        return []
    message = reply.json()
    if not isinstance(message, list) and "jsonrpc" not in message:
        raise reply.unexpected()
    return [message]


@dataclass(frozen=True)
class ToolResult:
    raw: Json

    @property
    def text(self) -> str:
        return str(self.raw["content"][0]["text"])

    @property
    def result(self) -> Any:
        return self.raw.get("structuredContent", {}).get("result")

    @property
    def is_error(self) -> bool:
        return bool(self.raw.get("isError"))


class ToolError(CommandError):
    """A tool reported a failure."""


class Conversation:
    """One conversation's browser. Tools are named with or without `browser_`."""

    def __init__(self, connection: Connection, name: str | None = None) -> None:
        self.connection = connection
        self.name = name or uuid.uuid4().hex

    def call(self, tool: str, /, **arguments: Any) -> ToolResult:
        params = {
            "name": f"browser_{tool.removeprefix('browser_')}",
            "arguments": arguments,
            "_meta": {"openai/session": self.name},
        }
        return ToolResult(self.connection.request("tools/call", params))

    def do(self, tool: str, /, **arguments: Any) -> ToolResult:
        """Like `call`, but raises if the tool fails."""
        outcome = self.call(tool, **arguments)
        if outcome.is_error:
            raise ToolError(f"{tool}: {outcome.text}")
        return outcome

    def eval(self, script: str, **arguments: Any) -> Any:
        return self.do("eval", script=script, **arguments).result
