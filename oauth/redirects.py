"""Where an authorization code may be sent."""

import re
from collections.abc import Collection
from urllib.parse import urlsplit

_KNOWN_CALLBACKS = frozenset(
    {
        "https://chatgpt.com/connector_platform_oauth_redirect",
        "https://claude.ai/api/mcp/auth_callback",
        "https://claude.com/api/mcp/auth_callback",
        "https://www.cursor.com/agents/mcp/oauth/callback",
        "cursor://anysphere.cursor-mcp/oauth/callback",
        "https://vscode.dev/redirect",
        "https://insiders.vscode.dev/redirect",
    }
)
_CHATGPT_CALLBACK = re.compile(r"https://chatgpt\.com/connector/oauth/[A-Za-z0-9_-]+")
_LOOPBACK = re.compile(r"(http://(?:localhost|127\.0\.0\.1|\[::1\]))(?::[0-9]{1,5})?(?=[/?]|\Z)")
# Only RFC 3986's characters, on which browsers and `urlsplit` agree, and no fragment.
_URI = re.compile(r"[a-z][a-z0-9+.-]*:/[A-Za-z0-9._~:/?\[\]@!$&'()*+,;=%-]{1,512}")
_UNSAFE_SCHEMES = frozenset({"http", "javascript", "vbscript", "data", "blob", "file", "ftp"})


def is_loopback(uri: str) -> bool:
    return _LOOPBACK.match(uri) is not None


def is_well_formed(uri: str) -> bool:
    """HTTPS, loopback HTTP or an application's own scheme, with no credentials or fragment."""
    if not _URI.fullmatch(uri):
        return False
    try:
        parts = urlsplit(uri)
        if parts.port == 0 or "@" in parts.netloc:
            return False
    except ValueError:
        return False
    if parts.scheme == "https":
        return bool(parts.hostname)
    return parts.scheme not in _UNSAFE_SCHEMES or is_loopback(uri)


def is_allowed(uri: str, allowed_by_owner: Collection[str]) -> bool:
    return is_well_formed(uri) and (
        uri in _KNOWN_CALLBACKS
        or uri in allowed_by_owner
        or is_loopback(uri)
        or _CHATGPT_CALLBACK.fullmatch(uri) is not None
    )


def is_same(requested: str, registered: str) -> bool:
    """Exact, but for a loopback port: https://www.rfc-editor.org/rfc/rfc8252#section-7.3"""
    return _without_loopback_port(requested) == _without_loopback_port(registered)


def destination(uri: str) -> str:
    """Who receives the code, as the owner is shown it."""
    parts = urlsplit(uri)
    return parts.netloc if parts.scheme in ("http", "https") else f"{parts.scheme}://{parts.netloc}"


def _without_loopback_port(uri: str) -> str:
    loopback = _LOOPBACK.match(uri)
    return loopback[1] + uri[loopback.end() :] if loopback else uri
