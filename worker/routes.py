"""The paths that the Worker serves, and what each accepts."""

import json
import re

from oauth import paths
from oauth.http import HttpRequest, Reply, refusal
from oauth.pages import views
from oauth.settings import WorkerSettings

HEALTH = "/health"
PROTECTED = (paths.MCP, paths.CDP, paths.CDP_VERSION, f"{paths.CDP_VERSION}/")
FILE_LINK = re.compile(paths.FILES + r"(?P<browser>[0-9a-f]{64})/[\w-]{22}", re.ASCII)

_DOCUMENT = ("GET", "HEAD", "OPTIONS")
_FORM = ("GET", "HEAD", "POST")
_API = ("POST", "OPTIONS")

_METHODS = {
    HEALTH: ("GET", "HEAD"),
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
    if request.path in PROTECTED:
        return  # Whatever the method, a client without a token must get the challenge.
    if (methods := _methods_of(request.path)) is None:
        raise refusal(404, "not_found", f"Nothing is here. The MCP endpoint is {paths.MCP}.")
    if request.method not in methods:
        allow = ", ".join(methods)
        raise refusal(405, "method_not_allowed", f"This path takes {allow}.", {"allow": allow})


def _methods_of(path: str) -> tuple[str, ...] | None:
    if path.startswith(paths.FILES):
        return ("GET", "HEAD")
    return _FORM if paths.is_the_owners(path) else _METHODS.get(path)


def as_a_person_reads_it(request: HttpRequest, refused: Reply) -> Reply:
    if request.path in PROTECTED or "text/html" not in request.headers.get("accept", ""):
        return refused
    headers = {name: value for name, value in refused.headers.items() if name != "content-type"}
    message = json.loads(refused.body)["error_description"]
    return views.failure(views.Problem(refused.status, message, headers))


def cors_headers(path: str) -> dict[str, str]:
    """Lets clients that run in a web page sign in. None of their routes trusts a cookie."""
    if "OPTIONS" not in _METHODS.get(path, ()):
        return {}
    return {
        "access-control-allow-origin": "*",
        "access-control-allow-headers": "authorization, content-type, mcp-protocol-version",
    }
