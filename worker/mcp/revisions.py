"""The revisions of MCP that share the endpoint, and what the stateless one asks of a request.

https://modelcontextprotocol.io/specification/2026-07-28/basic/versioning
"""

import base64

from worker.mcp.jsonrpc import ErrorCode, Message, RpcError, quoted

STATELESS = "2026-07-28"
WITH_HANDSHAKE = ("2025-11-25", "2025-06-18", "2025-03-26")
WITH_BATCHES = "2025-03-26"
SUPPORTED = (STATELESS, *WITH_HANDSHAKE)

VERSION_HEADER = "mcp-protocol-version"
_VERSION_KEY = "io.modelcontextprotocol/protocolVersion"
_CAPABILITIES_KEY = "io.modelcontextprotocol/clientCapabilities"


def is_stateless(message: Message, headers: dict[str, str]) -> bool:
    """Whether to judge a request by the stateless rules, as we do for any unknown revision."""
    version = headers.get(VERSION_HEADER)
    if version == STATELESS:
        return True
    if _VERSION_KEY in message.meta:
        return message.meta[_VERSION_KEY] not in WITH_HANDSHAKE or version not in WITH_HANDSHAKE
    return version is not None and version not in WITH_HANDSHAKE and message.method != "initialize"


def negotiate(requested: object) -> str:
    if not isinstance(requested, str):
        raise RpcError(ErrorCode.INVALID_PARAMS, '"protocolVersion" must be a string.')
    return requested if requested in WITH_HANDSHAKE else WITH_HANDSHAKE[0]


def check_stateless(message: Message, headers: dict[str, str]) -> None:
    """https://modelcontextprotocol.io/specification/2026-07-28/basic/transports/streamable-http"""
    version = message.meta.get(_VERSION_KEY)
    if version is None and headers.get(VERSION_HEADER) != STATELESS:
        raise _unsupported(headers.get(VERSION_HEADER))
    if not isinstance(version, str) or not isinstance(message.meta.get(_CAPABILITIES_KEY), dict):
        problem = f'"_meta" must hold "{_VERSION_KEY}" and "{_CAPABILITIES_KEY}".'
        raise RpcError(ErrorCode.INVALID_PARAMS, problem)
    _require_header("MCP-Protocol-Version", headers.get(VERSION_HEADER), version)
    if version != STATELESS:
        raise _unsupported(version)
    _require_header("Mcp-Method", headers.get("mcp-method", "").strip(), message.method)
    if message.method == "tools/call" and "name" in message.params:
        _require_header(
            "Mcp-Name", _decoded(headers.get("mcp-name", "").strip()), message.params["name"]
        )


def _unsupported(version: str | None) -> RpcError:
    return RpcError(
        ErrorCode.UNSUPPORTED_PROTOCOL_VERSION,
        f"Protocol version {quoted(version)} is not supported.",
        {"supported": SUPPORTED, "requested": version},
    )


def _require_header(name: str, sent: str | None, expected: object) -> None:
    if sent != expected:
        problem = f"The {name} header must be {quoted(expected)}, as in the body."
        raise RpcError(ErrorCode.HEADER_MISMATCH, problem)


def _decoded(value: str) -> str | None:
    if not (value.startswith("=?base64?") and value.endswith("?=")):
        return value
    try:
        return base64.b64decode(value.removeprefix("=?base64?")[:-2], validate=True).decode()
    except ValueError:
        return None
