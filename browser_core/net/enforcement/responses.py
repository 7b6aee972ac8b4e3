"""The responses that a page asked for and may not have."""

from typing import NoReturn

from browser_core.net import mime
from browser_core.net.buffers import Buffer
from browser_core.net.headers import header_values
from browser_core.net.hops import Hop
from browser_core.net.messages import Refused, Request, Response, get_header
from browser_core.net.policy import quote_url
from browser_core.net.security import integrity
from browser_core.net.sites import registrable_domain
from browser_core.net.url import URL, parse_url

_NEVER_SCRIPTS = ("audio/", "image/", "video/", "text/csv")


def _refuse(url: URL | str, reason: str) -> NoReturn:
    raise Refused(f"{quote_url(url)} was refused: {reason}.")


def check_resource_policy(hop: Hop, response: Response) -> None:
    """https://fetch.spec.whatwg.org/#cross-origin-resource-policy-internal-check"""
    client, url = hop.request.client, hop.url
    if client is None or hop.tainting != "opaque" or client.origin == url.origin:
        return
    policy = get_header(response.headers, "cross-origin-resource-policy")
    own = parse_url(client.origin)
    is_same_site = (
        own is not None
        and registrable_domain(own.host) == registrable_domain(url.host)
        and (own.scheme == "https" or url.scheme != "https")
    )
    if policy == "same-origin" or (policy == "same-site" and not is_same_site):
        _refuse(url, f"its Cross-Origin-Resource-Policy is {policy}")


def check_type(request: Request, response: Response) -> None:
    """https://fetch.spec.whatwg.org/#should-response-to-request-be-blocked-due-to-nosniff?
    https://fetch.spec.whatwg.org/#should-response-to-request-be-blocked-due-to-mime-type?
    """
    if request.destination not in ("script", "style", "worker") or not response.ok:
        return
    essence = mime.essence(get_header(response.headers, "content-type"))
    options = header_values(response.headers, "x-content-type-options")
    is_strict = bool(options) and options[0].lower() == "nosniff"
    if request.destination == "style":
        fits = essence == "text/css" or not is_strict
    elif is_strict and not request.is_module:
        fits = mime.is_javascript(essence)
    else:
        fits = not essence.startswith(_NEVER_SCRIPTS)
    if not fits:
        _refuse(response.url, f"its type ({essence or 'none'}) is not a {request.destination}'s")


def check_integrity(request: Request, response: Response, content: Buffer) -> None:
    """https://w3c.github.io/webappsec-subresource-integrity/#does-response-match-metadatalist"""
    if response.type not in ("basic", "cors"):
        _refuse(request.url, "the integrity of another origin's response needs CORS to be checked")
    if not integrity.matches(content, request.integrity):
        _refuse(request.url, "it does not match its integrity metadata")
