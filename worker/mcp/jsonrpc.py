"""JSON-RPC 2.0 as MCP narrows it: https://www.jsonrpc.org/specification"""

from dataclasses import dataclass
from enum import IntEnum
from typing import Any

from oauth.http import compact_json

RequestId = str | int


class ErrorCode(IntEnum):
    PARSE_ERROR = -32700
    INVALID_REQUEST = -32600
    METHOD_NOT_FOUND = -32601
    INVALID_PARAMS = -32602
    HEADER_MISMATCH = -32020
    UNSUPPORTED_PROTOCOL_VERSION = -32022


class RpcError(Exception):
    def __init__(self, code: ErrorCode, message: str, data: object = None) -> None:
        super().__init__(message)
        self.code = code
        self.data = data

    def response(self, request_id: RequestId | None) -> str:
        error: dict[str, object] = {"code": self.code, "message": str(self)}
        if self.data is not None:
            error["data"] = self.data
        return compact_json({"jsonrpc": "2.0", "id": request_id, "error": error})


@dataclass(frozen=True, slots=True)
class Message:
    """A request, or, without an id, a notification."""

    id: RequestId | None
    method: str
    params: dict[str, Any]
    meta: dict[str, Any]


def as_request_id(value: object) -> RequestId | None:
    return value if isinstance(value, str | int) and not isinstance(value, bool) else None


def read_message(value: object) -> Message | None:
    """None stands for a response, which we accept and ignore: we send no requests."""
    if not isinstance(value, dict) or value.get("jsonrpc") != "2.0":
        raise RpcError(ErrorCode.INVALID_REQUEST, 'A message is an object with "jsonrpc": "2.0".')
    if "method" not in value and ("result" in value or "error" in value):
        return None
    if not isinstance(value.get("method"), str):
        raise RpcError(ErrorCode.INVALID_REQUEST, '"method" must be a string.')
    if "id" in value and as_request_id(value["id"]) is None:
        raise RpcError(ErrorCode.INVALID_REQUEST, '"id" must be a string or an integer.')
    params = object_member(value, "params")
    return Message(value.get("id"), value["method"], params, object_member(params, "_meta"))


def object_member(container: dict[str, Any], name: str) -> dict[str, Any]:
    value = container.get(name)
    if value is None:
        return {}
    if not isinstance(value, dict):
        raise RpcError(ErrorCode.INVALID_PARAMS, f'"{name}" must be an object.')
    return value


def response(request_id: RequestId, result: str) -> str:
    """Wraps a result that is already serialised."""
    return f'{{"jsonrpc":"2.0","id":{compact_json(request_id)},"result":{result}}}'


def quoted(value: object) -> str:
    """A client's value, short enough to repeat in an error."""
    text = compact_json(value)
    return text if len(text) <= 80 else f"{text[:80]}..."
