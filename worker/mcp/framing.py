"""Turns a POST to `/mcp` into the steps that answer it, without taking them."""

import re
import secrets
from dataclasses import dataclass, field

from browser_core.tools.catalogue import TOOL_NAMES
from oauth.credentials import digest
from oauth.http import HttpRequest, compact_json
from oauth.untrusted_json import parse_json
from worker.mcp import jsonrpc, results, revisions
from worker.mcp.jsonrpc import ErrorCode, Message, RequestId, RpcError, quoted

MAX_BATCH = 16

_SESSION_HEADER = "mcp-session-id"
_SESSION_ID = re.compile(r"[!-~]{1,128}")
_CONVERSATION_KEY = "openai/session"


@dataclass(frozen=True, slots=True)
class Cancellation:
    browser: str
    call_id: str


@dataclass(frozen=True, slots=True)
class ToolCall:
    request_id: RequestId
    stateless: bool
    browser: str  # The name of the conversation's object.
    call_id: str
    payload: str

    @property
    def cancellation(self) -> Cancellation:
        return Cancellation(self.browser, self.call_id)

    def opening(self) -> str:
        """Its response, as far as the first member of the tool's result."""
        start = results.STATELESS_OPENING if self.stateless else "{"
        return jsonrpc.response(self.request_id, start)[:-1]


@dataclass(slots=True)
class Exchange:
    """A step that is a string is a finished response."""

    steps: list[str | ToolCall | Cancellation] = field(default_factory=list)
    is_batch: bool = False
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)

    @property
    def call_tied_to_connection(self) -> ToolCall | None:
        """Under the stateless revision, a client cancels a call by dropping its connection."""
        step = self.steps[0] if self.steps else None
        return step if isinstance(step, ToolCall) and step.stateless else None


def parse_exchange(request: HttpRequest, grant: str, client: str) -> Exchange:
    try:
        body = parse_json(request.body)
    except ValueError as error:
        return _refused(ErrorCode.PARSE_ERROR, f"The body cannot be read as JSON: {error}.")
    is_batch = isinstance(body, list)
    if is_batch:
        version = request.headers.get(revisions.VERSION_HEADER, revisions.WITH_BATCHES)
        if version != revisions.WITH_BATCHES or not 1 <= len(body) <= MAX_BATCH:
            problem = f"A batch needs revision {revisions.WITH_BATCHES} and 1 to {MAX_BATCH} items."
            return _refused(ErrorCode.INVALID_REQUEST, problem)
    planner = _Planner(request.headers, request.origin, grant, client, Exchange(is_batch=is_batch))
    for value in body if is_batch else [body]:
        planner.add(value)
    return planner.exchange


def _refused(code: ErrorCode, problem: str) -> Exchange:
    return Exchange([RpcError(code, problem).response(None)], status=400)


@dataclass(slots=True)
class _Planner:
    headers: dict[str, str]
    origin: str
    grant: str
    client: str
    exchange: Exchange

    def add(self, value: object) -> None:
        errors_are_http_errors = True
        try:
            message = jsonrpc.read_message(value)
            if message is None:
                return
            if message.id is None:
                self._add_notification(message)
            elif revisions.is_stateless(message, self.headers):
                self.exchange.steps.append(self._stateless_step(message, message.id))
            else:
                errors_are_http_errors = False
                self.exchange.steps.append(self._handshake_step(message, message.id))
        except RpcError as error:
            request_id = jsonrpc.as_request_id(value.get("id")) if isinstance(value, dict) else None
            self.exchange.steps.append(error.response(request_id))
            if errors_are_http_errors and not self.exchange.is_batch:
                self.exchange.status = 404 if error.code is ErrorCode.METHOD_NOT_FOUND else 400

    def _add_notification(self, message: Message) -> None:
        request_id = jsonrpc.as_request_id(message.params.get("requestId"))
        if message.method == "notifications/cancelled" and request_id is not None:
            self.exchange.steps.append(Cancellation(_browser(message), self._call_id(request_id)))

    def _stateless_step(self, message: Message, request_id: RequestId) -> str | ToolCall:
        revisions.check_stateless(message, self.headers)
        if message.method == "tools/call":
            return self._tool_call(message, request_id, secrets.token_hex(16), stateless=True)
        return _fixed_response(results.STATELESS, message, request_id)

    def _handshake_step(self, message: Message, request_id: RequestId) -> str | ToolCall:
        if message.method == "tools/call":
            return self._tool_call(message, request_id, self._call_id(request_id), stateless=False)
        if message.method == "initialize":
            version = revisions.negotiate(message.params.get("protocolVersion"))
            # It names no state and never expires: it only tells two connections apart.
            self.exchange.headers[_SESSION_HEADER] = secrets.token_hex(16)
            return jsonrpc.response(request_id, results.INITIALIZE[version])
        return _fixed_response(results.AFTER_HANDSHAKE, message, request_id)

    def _call_id(self, request_id: RequestId) -> str:
        """Derived, not stored, because the cancellation may reach another isolate."""
        return digest(compact_json([self.grant, self._connection, request_id]))

    @property
    def _connection(self) -> str | None:
        """Any well-formed id is taken, so that a client outlives restarts and deployments."""
        sent = self.headers.get(_SESSION_HEADER, "")
        return sent if _SESSION_ID.fullmatch(sent) else None

    def _tool_call(
        self, message: Message, request_id: RequestId, call_id: str, *, stateless: bool
    ) -> ToolCall:
        name = message.params.get("name")
        if not isinstance(name, str) or name not in TOOL_NAMES:
            problem = f"There is no tool {quoted(name)}; tools/list gives the names."
            raise RpcError(ErrorCode.INVALID_PARAMS, problem)
        # A client that names its conversation may spread it over any of its connections.
        is_anyone = stateless or _CONVERSATION_KEY in message.meta
        call = {
            "id": call_id,
            "name": name,
            "arguments": jsonrpc.object_member(message.params, "arguments"),
            "origin": self.origin,
            "client": self.client,
            "caller": {"grant": self.grant, "connection": None if is_anyone else self._connection},
        }
        return ToolCall(request_id, stateless, _browser(message), call_id, compact_json(call))


def _fixed_response(by_method: dict[str, str], message: Message, request_id: RequestId) -> str:
    if message.method not in by_method:
        raise RpcError(ErrorCode.METHOD_NOT_FOUND, f"There is no method {quoted(message.method)}.")
    return jsonrpc.response(request_id, by_method[message.method])


def _browser(message: Message) -> str:
    """The object's name. Stored tabs and cookies are found by it, so it must never change."""
    if _CONVERSATION_KEY not in message.meta:
        return "owner"
    conversation = message.meta[_CONVERSATION_KEY]
    if not isinstance(conversation, str) or not conversation:
        problem = f'"{_CONVERSATION_KEY}" in "_meta" must be a non-empty string.'
        raise RpcError(ErrorCode.INVALID_PARAMS, problem)
    return f"owner/{digest(conversation)}"
