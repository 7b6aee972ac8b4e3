"""A request on its way through redirects, and what it sends at each hop. There is no I/O here."""

from dataclasses import dataclass, replace
from typing import Literal

from browser_core.net import profile
from browser_core.net.addresses import is_trustworthy
from browser_core.net.authentication import basic_authorization
from browser_core.net.cookies import Context, subresource_context
from browser_core.net.messages import HeaderList, NetworkError, Refused, Request, Response
from browser_core.net.policy import Blocked, quote_url
from browser_core.net.referrers import determine_referrer, policy_of
from browser_core.net.sites import is_same_site
from browser_core.net.url import URL, parse_url, percent_decode

REDIRECT_STATUSES = (301, 302, 303, 307, 308)
SAFE_METHODS = ("GET", "HEAD")
_BODY_HEADERS = ("content-encoding", "content-language", "content-location", "content-type")
_ACCEPT = {
    "document": profile.ACCEPT_DOCUMENT,
    "iframe": profile.ACCEPT_DOCUMENT,
    "image": profile.ACCEPT_IMAGE,
    "style": profile.ACCEPT_STYLE,
}
_SITE_RELATIONS = ("none", "same-origin", "same-site", "cross-site")


class MixedContent(Blocked, Refused):
    """https://w3c.github.io/webappsec-mixed-content/#should-block-fetch"""


@dataclass(slots=True)
class Hop:
    request: Request
    """With this hop's method, headers, body and referrer policy."""
    url: URL
    referrer: str = ""
    redirects: int = 0
    tainting: Literal["basic", "cors", "opaque"] = "basic"
    tainted_origin: bool = False
    site_relation: str = "none"
    """The most distant of the hops so far, for Sec-Fetch-Site."""

    @property
    def origin(self) -> str:
        """https://fetch.spec.whatwg.org/#serializing-a-request-origin"""
        client = self.request.client
        return "null" if client is None or self.tainted_origin else client.origin

    @property
    def sends_credentials(self) -> bool:
        credentials = self.request.credentials
        return credentials == "include" or (credentials != "omit" and self.tainting == "basic")

    @property
    def cookie_context(self) -> Context:
        request, client = self.request, self.request.client
        if request.destination != "document" or client is None:
            return subresource_context(self.url, client)
        if is_same_site(self.url.origin, client.origin):
            return Context.SAME_SITE
        is_safe = request.method in SAFE_METHODS
        return Context.SAFE_NAVIGATION if is_safe else Context.UNSAFE_NAVIGATION


def first_hop(request: Request, url: URL) -> Hop:
    client = request.client
    if client is None:
        return Hop(request, url)
    request = replace(request, referrer_policy=request.referrer_policy or client.referrer_policy)
    return _arrive(Hop(request, url, referrer=client.url))


def next_hop(hop: Hop, response: Response) -> Hop | None:
    """None unless the response redirects. https://fetch.spec.whatwg.org/#http-redirect-fetch"""
    location = next((value for name, value in response.headers if name == "location"), None)
    if response.status not in REDIRECT_STATUSES or location is None:
        return None
    if (url := parse_url(location, hop.url.href)) is None:
        raise NetworkError(
            f"{quote_url(hop.url)} redirected to an invalid URL. The site is at fault."
        )
    if url.fragment is None and hop.url.fragment is not None:
        url = parse_url(f"{url.href}#{hop.url.fragment}") or url
    request = replace(hop.request)
    request.referrer_policy = policy_of(response.headers) or request.referrer_policy
    if (response.status in (301, 302) and request.method == "POST") or (
        response.status == 303 and request.method not in SAFE_METHODS
    ):
        request.method, request.body = "GET", None
        request.headers = [each for each in request.headers if each[0] not in _BODY_HEADERS]
    tainted = hop.tainted_origin
    if url.origin != hop.url.origin:
        request.headers = [each for each in request.headers if each[0] != "authorization"]
        tainted = tainted or hop.origin != hop.url.origin
    return _arrive(
        replace(hop, request=request, url=url, redirects=hop.redirects + 1, tainted_origin=tainted)
    )


def _arrive(hop: Hop) -> Hop:
    """Settles how the hop stands to its client. https://fetch.spec.whatwg.org/#main-fetch"""
    request, client = hop.request, hop.request.client
    if client is None:
        return hop
    url = hop.url = _upgraded(request, hop.url)
    hop.referrer = determine_referrer(hop.referrer, url, request.referrer_policy)
    if url.origin == client.origin != "null":
        relation = "same-origin"
    else:
        relation = "same-site" if is_same_site(url.origin, client.origin) else "cross-site"
    hop.site_relation = max(hop.site_relation, relation, key=_SITE_RELATIONS.index)
    if request.mode not in ("navigate", "websocket") and relation != "same-origin":
        hop.tainting = "cors" if request.mode == "cors" else "opaque"
    return hop


def _upgraded(request: Request, url: URL) -> URL:
    """https://w3c.github.io/webappsec-upgrade-insecure-requests/#upgrade-request"""
    client = request.client
    if client is None:
        return url
    # https://w3c.github.io/webappsec-mixed-content/#upgrade-algorithm
    is_upgradable = request.destination in ("audio", "image", "video") and request.mode != "cors"
    is_mixed = is_upgradable and client.origin.startswith("https:")
    if not (is_mixed or client.policies.upgrades_insecure_requests):
        return url
    if url.scheme != "http" or is_trustworthy(url):
        return url
    is_link = request.destination == "document" and "form-action" not in request.navigation_policies
    if is_link and url.host != ((own := parse_url(client.url)) and own.host):
        return url
    return parse_url("https" + url.href.removeprefix("http")) or url


def check_client_rules(hop: Hop) -> None:
    """Raises `Blocked` for a hop that the page's own origin rules out."""
    request, client = hop.request, hop.request.client
    if client is None or request.destination == "document":
        return
    if hop.tainting == "opaque" and (request.mode != "no-cors" or request.redirect != "follow"):
        raise Blocked(f"{quote_url(hop.url)} is blocked: the request must stay on its origin.")
    # A sandboxed document has no origin, but came by HTTPS all the same.
    origins = (client.origin, client.policies.self_origin, client.top_origin)
    if any(origin.startswith("https:") for origin in origins) and not is_trustworthy(hop.url):
        raise MixedContent(
            f"{quote_url(hop.url)} is blocked: an HTTPS page may not load plain HTTP."
        )


def outgoing_headers(hop: Hop, browser: profile.Profile, cookies: str) -> HeaderList:
    """https://fetch.spec.whatwg.org/#http-network-or-cache-fetch"""
    request, url = hop.request, hop.url
    headers = browser.headers()
    headers["accept"] = _ACCEPT.get(request.destination, "*/*")
    if request.mode == "navigate":
        headers["upgrade-insecure-requests"] = "1"
    if is_trustworthy(url) and request.mode != "websocket":
        headers.update(browser.client_hints())
        headers["sec-fetch-site"] = hop.site_relation
        headers["sec-fetch-mode"] = request.mode
        headers["sec-fetch-dest"] = request.destination or "empty"
        if request.destination == "document":
            headers["sec-fetch-user"] = "?1"
    if hop.tainting == "cors" or request.mode == "websocket":
        headers["origin"] = hop.origin
    elif request.method not in SAFE_METHODS:
        hidden = request.mode != "cors" and _hides_origin(hop)
        headers["origin"] = "null" if hidden else hop.origin
    if hop.referrer:
        headers["referer"] = hop.referrer
    if request.cache in ("no-store", "reload"):
        headers["cache-control"] = headers["pragma"] = "no-cache"
    elif request.cache == "no-cache":
        headers["cache-control"] = "max-age=0"
    if cookies:
        headers["cookie"] = cookies
    if (url.username or url.password) and hop.sends_credentials and hop.tainting != "cors":
        pair = percent_decode(f"{url.username}:{url.password}")
        headers["authorization"] = basic_authorization(pair)
    headers.update(request.headers)
    return list(headers.items())


def _hides_origin(hop: Hop) -> bool:
    """https://fetch.spec.whatwg.org/#append-a-request-origin-header"""
    return not determine_referrer(hop.origin, hop.url, hop.request.referrer_policy)
