"""The paths that the Worker serves, and what each accepts."""

import re

from oauth import paths
from oauth.http import HttpRequest, refusal
from oauth.settings import WorkerSettings

HEALTH = "/health"
FILE_LINK = re.compile(paths.FILES + r"(?P<browser>[0-9a-f]{64})/[\w-]{22}", re.ASCII)

_DOCUMENT = ("GET", "HEAD", "OPTIONS")
_FORM = ("GET", "HEAD", "POST")
_API = ("POST", "OPTIONS")

_METHODS = {
    HEALTH: ("GET", "HEAD"),
    paths.OWNER_PAGE: _FORM,
    paths.AUTHORIZE: _FORM,
    paths.TOKEN: _API,
    paths.REGISTER: _API,
    paths.REVOKE: _API,
    paths.SERVER_METADATA: _DOCUMENT,
    paths.RESOURCE_METADATA: _DOCUMENT,
    paths.RESOURCE_METADATA + paths.MCP: _DOCUMENT,
}


def check(request: HttpRequest, settings: WorkerSettings) -> None:
    """Refuses a request for an origin, a path or a method that is not served."""
    if not settings.serves(request.origin):
        served = settings.public_origin or "an HTTPS or loopback address"
        raise refusal(421, "wrong_origin", f"Use {served} (see PUBLIC_ORIGIN).")
    if request.path == paths.MCP:
        return  # Whatever the method, a client without a token must get the challenge.
    methods = (
        ("GET", "HEAD") if request.path.startswith(paths.FILES) else _METHODS.get(request.path)
    )
    if methods is None:
        raise refusal(404, "not_found", f"Nothing is here. The MCP endpoint is {paths.MCP}.")
    if request.method not in methods:
        allow = ", ".join(methods)
        raise refusal(405, "method_not_allowed", f"This path takes {allow}.", {"allow": allow})


def cors_headers(path: str) -> dict[str, str]:
    """Lets clients that run in a web page sign in. No route here trusts a cookie."""
    if "OPTIONS" not in _METHODS.get(path, ()):
        return {}
    return {
        "access-control-allow-origin": "*",
        "access-control-allow-headers": "authorization, content-type, mcp-protocol-version",
    }
