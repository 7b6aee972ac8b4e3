"""The results that never change. They are serialised at import, which a deployment pays once."""

from browser_core.tools.catalogue import INSTRUCTIONS, describe_tools
from oauth.discovery import SCOPE
from oauth.http import compact_json
from worker.mcp import revisions

_SERVER_INFO = {"name": "Kitesurf", "version": "0.1.0"}
_ABOUT = {"capabilities": {"tools": {}}, "instructions": INSTRUCTIONS}
_CACHING = {"ttlMs": 3_600_000, "cacheScope": "private"}
_SECURITY = {"securitySchemes": [{"type": "oauth2", "scopes": [SCOPE]}]}
_TOOLS = {"tools": [{**tool, **_SECURITY, "_meta": _SECURITY} for tool in describe_tools()]}
_STATELESS_MEMBERS = compact_json(
    {"resultType": "complete", "_meta": {"io.modelcontextprotocol/serverInfo": _SERVER_INFO}}
)


STATELESS_OPENING = f"{_STATELESS_MEMBERS[:-1]},"
"""What the stateless revision asks of every result, in place of its opening brace."""


def _as_stateless(result: str) -> str:
    return STATELESS_OPENING + result[1:]


def tool_failure(text: str) -> str:
    return compact_json({"content": [{"type": "text", "text": text}], "isError": True})


INITIALIZE = {
    version: compact_json({"protocolVersion": version, "serverInfo": _SERVER_INFO, **_ABOUT})
    for version in revisions.WITH_HANDSHAKE
}
AFTER_HANDSHAKE = {"ping": "{}", "tools/list": compact_json(_TOOLS)}
STATELESS = {
    "server/discover": _as_stateless(
        compact_json({"supportedVersions": revisions.SUPPORTED, **_ABOUT, **_CACHING})
    ),
    "tools/list": _as_stateless(compact_json(_TOOLS | _CACHING)),
}
