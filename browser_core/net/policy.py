"""Where the browser may go. It is asked before every hop of every request."""

from collections.abc import Sequence

from browser_core.errors import BrowserError
from browser_core.net.addresses import is_public
from browser_core.net.messages import NetworkError
from browser_core.net.url import URL, parse_url
from browser_core.settings import SettingError, Settings

# https://fetch.spec.whatwg.org/#bad-port
_BAD_PORTS = frozenset(
    {0, 1, 7, 9, 11, 13, 15, 17, 19, 20, 21, 22, 23, 25, 37, 42, 43, 53, 69, 77, 79, 87, 95, 101}
    | {102, 103, 104, 109, 110, 111, 113, 115, 117, 119, 123, 135, 137, 139, 143, 161, 179, 389}
    | {427, 465, 512, 513, 514, 515, 526, 530, 531, 532, 540, 548, 554, 556, 563, 587, 601, 636}
    | {989, 990, 993, 995, 1719, 1720, 1723, 2049, 3659, 4045, 4190, 5060, 5061, 6000, 6566}
    | {6665, 6666, 6667, 6668, 6669, 6679, 6697, 10080}
)
_LONGEST_QUOTED = 200


class Blocked(NetworkError):
    """A request that our own rules kept from being sent."""


def quote_url(url: URL | str) -> str:
    """A URL as a message shows it: short, and without credentials."""
    text = url.bare if isinstance(url, URL) and url.is_http else str(url)
    return text if len(text) <= _LONGEST_QUOTED else text[:_LONGEST_QUOTED] + "…"


def require_url(text: str) -> URL:
    if (url := parse_url(text)) is None:
        raise NetworkError(
            f"{quote_url(text)!r} is not a valid URL. Give a whole one, like https://example.com/."
        )
    return url


class NetworkPolicy:
    def __init__(self, settings: Settings) -> None:
        self._local_origins = {_local_origin(text) for text in settings.allowed_local_origins}
        self._blocked = [_blocked_domain(text) for text in settings.blocked_domains]
        self._allowed: tuple[str, ...] = ()

    @property
    def allowed_domains(self) -> Sequence[str] | None:
        """Hosts, and `*.host` for the subdomains of one. With none, any host is allowed."""
        return self._allowed or None

    @allowed_domains.setter
    def allowed_domains(self, domains: Sequence[str] | None) -> None:
        self._allowed = tuple(_allowed_domain(text) for text in domains or ())

    def check(self, url: URL | str) -> None:
        """Raises `Blocked` unless a request may be sent to `url`."""
        if isinstance(url, str):
            url = require_url(url)
        if not url.is_http:
            raise Blocked(
                f"{quote_url(url)} is blocked: only HTTP and HTTPS URLs can be fetched. "
                "Use an http: or https: URL."
            )
        host = url.host.rstrip(".")
        if any(host == domain or _is_under(host, domain) for domain in self._blocked):
            raise Blocked(f"{host} is blocked by the owner's BLOCKED_DOMAINS. Use another site.")
        if self._allowed and not any(_matches(host, pattern) for pattern in self._allowed):
            raise Blocked(
                f"{host} is blocked: it is not in this session's allowedDomains. "
                "Add it there to allow it."
            )
        if url.origin in self._local_origins:
            return
        if not is_public(url.host):
            raise Blocked(
                f"{url.origin} is blocked: it is a private or local address. "
                "The owner can allow it in ALLOWED_LOCAL_ORIGINS."
            )
        if url.port in _BAD_PORTS:
            raise Blocked(
                f"{url.origin} is blocked: port {url.port} belongs to another protocol. "
                "Use the site's web port."
            )


def _is_under(host: str, domain: str) -> bool:
    return host.endswith("." + domain.removeprefix("*."))


def _matches(host: str, pattern: str) -> bool:
    return _is_under(host, pattern) if pattern.startswith("*.") else host == pattern


def _domain_pattern(text: str) -> str | None:
    """Spells a domain as the URL parser spells hosts. A whole URL stands for its host."""
    name = text.strip().rpartition("://")[2]
    wildcard = "*." if name.startswith("*.") else ""
    url = parse_url("http://" + name.removeprefix(wildcard))
    if url is None or url.path != "/" or "*" in url.host or "%2A" in url.host:
        return None
    return wildcard + host if (host := url.host.strip(".")) else None


def _allowed_domain(text: str) -> str:
    if (pattern := _domain_pattern(text)) is None:
        raise BrowserError(
            f"{quote_url(text)!r} in allowedDomains is not a domain. "
            "Give names like example.com or *.example.com."
        )
    return pattern


def _blocked_domain(text: str) -> str:
    if (pattern := _domain_pattern(text)) is None:
        raise SettingError("BLOCKED_DOMAINS", f"domains like example.com, not {text!r}")
    return pattern


def _local_origin(text: str) -> str:
    if (url := parse_url(text)) is None or not url.is_http:
        expected = f"origins like http://127.0.0.1:8000, not {text!r}"
        raise SettingError("ALLOWED_LOCAL_ORIGINS", expected)
    return url.origin
