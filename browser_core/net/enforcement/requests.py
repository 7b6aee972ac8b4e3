"""What a page's policies make of each hop of a request. https://fetch.spec.whatwg.org/#main-fetch"""

from collections.abc import Iterator

from browser_core.net.messages import Request
from browser_core.net.policy import Blocked, quote_url
from browser_core.net.security import csp
from browser_core.net.url import URL, parse_url

# https://w3c.github.io/webappsec-csp/#effective-directive-for-a-request
_DIRECTIVES = {
    "": "connect-src",
    "audio": "media-src",
    "font": "font-src",
    "image": "img-src",
    "script": "script-src-elem",
    "style": "style-src-elem",
    "video": "media-src",
    "worker": "worker-src",
}


def check_content_policies(request: Request, url: URL, *, redirected: bool = False) -> None:
    """Adds to the request's violations, and raises `Blocked` if one of them is enforced."""
    first_url = parse_url(request.url) if redirected else None
    for directive, policies in _governing(request):
        violations = csp.check_url(
            policies, directive, url, request.requester, request.integrity, first_url
        )
        request.violations += [each for each in violations if each not in request.violations]
        if csp.blocks(violations):
            raise Blocked(
                f"{quote_url(url)} is blocked by the page's Content Security Policy ({directive})."
            )


def _governing(request: Request) -> Iterator[tuple[str, tuple[csp.Policy, ...]]]:
    yield from request.navigation_policies.items()
    if request.client is not None and request.destination in _DIRECTIVES:
        yield _DIRECTIVES[request.destination], request.client.policies.csp
