"""Whether a response lets itself be shown in a frame."""

from browser_core.net.headers import header_values
from browser_core.net.messages import Response, get_header
from browser_core.net.security import csp
from browser_core.net.url import parse_url

_FRAME_OPTIONS = {"allowall", "deny", "sameorigin"}


def allows_framing(response: Response, ancestors: list[str]) -> bool:
    """`ancestors` are the origins of the documents around the frame.

    https://w3c.github.io/webappsec-csp/#directive-frame-ancestors
    https://html.spec.whatwg.org/multipage/speculative-loading.html#the-x-frame-options-header
    """
    if not ancestors or (url := parse_url(response.url)) is None:
        return True
    header = get_header(response.headers, "content-security-policy")
    policies = csp.parse_policies(header, url.origin)
    if any(policy.governing("frame-ancestors") for policy in policies):
        return all(
            ancestor is not None and not csp.check_url(policies, "frame-ancestors", ancestor)
            for ancestor in map(parse_url, ancestors)
        )
    options = {each.lower() for each in header_values(response.headers, "x-frame-options")}
    if options == {"sameorigin"}:
        return all(ancestor == url.origin for ancestor in ancestors)
    return options == {"allowall"} or options.isdisjoint(_FRAME_OPTIONS)
