"""Whether a response lets itself be shown in a frame."""

import re

from browser_core.net.messages import Response, get_header
from browser_core.net.url import parse_url

_HOST_SOURCE = re.compile(r"(?:([a-z][a-z\d+.-]*)://)?(\*|(?:\*\.)?[a-z\d.-]+)(?::(\d+|\*))?/?")
_DEFAULT_PORTS = {"http": "80", "https": "443"}


def allows_framing(response: Response, ancestors: list[str]) -> bool:
    """`ancestors` are the origins of the documents around the frame.

    https://w3c.github.io/webappsec-csp/#directive-frame-ancestors
    https://html.spec.whatwg.org/multipage/speculative-loading.html#the-x-frame-options-header
    """
    url = parse_url(response.url)
    own = url.origin if url else "null"
    policies = (get_header(response.headers, "content-security-policy") or "").lower()
    directives = (directive.split() for directive in re.split("[;,]", policies))
    source_lists = [words[1:] for words in directives if words[:1] == ["frame-ancestors"]]
    if not source_lists:
        option = (get_header(response.headers, "x-frame-options") or "").lower()
        source_lists = [[]] if "deny" in option else [["'self'"]] * ("sameorigin" in option)
    return all(
        any(_matches(source, origin, own) for source in sources)
        for sources in source_lists
        for origin in ancestors
    )


def _matches(source: str, origin: str, own: str) -> bool:
    """https://w3c.github.io/webappsec-csp/#match-url-to-source-expression"""
    if (url := parse_url(origin)) is None:
        return False
    if source == "'self'":
        return origin == own
    if source in ("*", "http:", f"{url.scheme}:"):
        return True
    if (match := _HOST_SOURCE.fullmatch(source)) is None:
        return False
    scheme, host, port = match.groups()
    default_port = _DEFAULT_PORTS.get(url.scheme)
    return (
        (scheme or own.partition(":")[0]) in ("http", url.scheme)
        and (url.host.endswith(host[1:]) if host.startswith("*") else url.host == host)
        and (port or default_port) in ("*", str(url.port or default_port))
    )
