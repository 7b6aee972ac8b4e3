"""https://w3c.github.io/webappsec-referrer-policy/"""

from browser_core.net.addresses import is_trustworthy
from browser_core.net.headers import header_values
from browser_core.net.messages import HeaderList
from browser_core.net.url import URL, parse_url

POLICIES = frozenset(
    {"no-referrer", "no-referrer-when-downgrade", "origin", "origin-when-cross-origin"}
    | {"same-origin", "strict-origin", "strict-origin-when-cross-origin", "unsafe-url"}
)
DEFAULT_POLICY = "strict-origin-when-cross-origin"
_LONGEST_REFERRER = 4096


def policy_of(headers: HeaderList) -> str:
    """The policy that a response's Referrer-Policy header sets; empty if none."""
    known = [each for each in header_values(headers, "referrer-policy") if each in POLICIES]
    return known[-1] if known else ""


def determine_referrer(source: str, target: URL, policy: str) -> str:
    """Empty for none. https://w3c.github.io/webappsec-referrer-policy/#determine-requests-referrer"""
    url = parse_url(source)
    if url is None or not url.is_http:
        return ""
    policy = policy if policy in POLICIES else DEFAULT_POLICY
    same_origin = url.origin == target.origin
    downgrade = url.scheme == "https" and not is_trustworthy(target)
    if (
        policy == "no-referrer"
        or (policy == "same-origin" and not same_origin)
        or (downgrade and policy.startswith(("strict-", "no-referrer-when-")))
    ):
        return ""
    origin_only = policy in ("origin", "strict-origin") or (
        policy.endswith("-when-cross-origin") and not same_origin
    )
    return url.origin + "/" if origin_only or len(url.bare) > _LONGEST_REFERRER else url.bare
