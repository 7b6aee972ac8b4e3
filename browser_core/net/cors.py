"""https://fetch.spec.whatwg.org/#http-cors-protocol"""

from dataclasses import replace
from typing import NoReturn

from browser_core.net.headers import SAFELISTED_METHODS, header_values, is_safelisted
from browser_core.net.hops import Hop
from browser_core.net.messages import Refused, Response, get_header
from browser_core.net.policy import quote_url


def _refuse(hop: Hop, reason: str) -> NoReturn:
    raise Refused(f"CORS keeps {hop.origin} from reading {quote_url(hop.url)}: {reason}.")


def _unsafe_names(hop: Hop) -> list[str]:
    return sorted({name for name, value in hop.request.headers if not is_safelisted(name, value)})


def check_response(hop: Hop, response: Response) -> None:
    """https://fetch.spec.whatwg.org/#cors-check"""
    allowed = get_header(response.headers, "access-control-allow-origin")
    credentialed = hop.request.credentials == "include"
    if allowed != hop.origin and (allowed != "*" or credentialed):
        _refuse(hop, "Access-Control-Allow-Origin does not name that origin")
    if credentialed and get_header(response.headers, "access-control-allow-credentials") != "true":
        _refuse(hop, "Access-Control-Allow-Credentials is not true")


def preflight_for(hop: Hop) -> Hop | None:
    """The request that must go first, if any. https://fetch.spec.whatwg.org/#cors-preflight-fetch"""
    if hop.tainting != "cors":
        return None
    method, names = hop.request.method, _unsafe_names(hop)
    if method in SAFELISTED_METHODS and not names:
        return None
    headers = [("access-control-request-method", method)]
    if names:
        headers.append(("access-control-request-headers", ",".join(names)))
    request = replace(
        hop.request,
        method="OPTIONS",
        headers=headers,
        body=None,
        credentials="omit",
        cache="default",
    )
    return replace(hop, request=request)


def check_preflight(hop: Hop, response: Response) -> None:
    check_response(hop, response)
    if not response.ok:
        _refuse(hop, f"its preflight was answered with status {response.status}")
    wildcards_count = hop.request.credentials != "include"
    method = hop.request.method
    methods = header_values(response.headers, "access-control-allow-methods")
    if method not in (*methods, *SAFELISTED_METHODS) and not (wildcards_count and "*" in methods):
        _refuse(hop, f"Access-Control-Allow-Methods lacks {method}")
    names = [n.lower() for n in header_values(response.headers, "access-control-allow-headers")]
    # As in Chrome, the wildcard covers Authorization too.
    if not (wildcards_count and "*" in names):
        for name in _unsafe_names(hop):
            if name not in names:
                _refuse(hop, f"Access-Control-Allow-Headers lacks {name}")


def preflight_lifetime(response: Response) -> int:
    """In seconds, with Chrome's default and its upper limit."""
    text = get_header(response.headers, "access-control-max-age") or "5"
    return min(int(text[:12]), 7200) if text.isascii() and text.isdigit() else 0
