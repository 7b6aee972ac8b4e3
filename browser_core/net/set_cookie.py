"""From a Set-Cookie header to a cookie.

https://httpwg.org/http-extensions/draft-ietf-httpbis-rfc6265bis.html#name-storage-model
"""

import re
from dataclasses import dataclass

from browser_core.net.addresses import is_trustworthy
from browser_core.net.dates import parse_date
from browser_core.net.encoding import encode
from browser_core.net.sites import domain_and_parents, public_suffix
from browser_core.net.url import URL

_MAX_PAIR_BYTES = 4096
_MAX_ATTRIBUTE_LENGTH = 1024
_MAX_AGE_SECONDS = 400 * 24 * 3600
_CONTROLS = re.compile(r"[\0-\x08\n-\x1f\x7f]")
_SECONDS = re.compile(r"-?[0-9]+")
_BLANK = " \t"


@dataclass(slots=True)
class Cookie:
    """The names of these fields are part of the stored format."""

    name: str
    value: str
    domain: str
    host_only: bool
    path: str
    created: float
    expires: float | None = None
    secure: bool = False
    http_only: bool = False
    same_site: str = ""
    """"strict", "lax", "none", or empty if the site did not say."""

    def __str__(self) -> str:
        return f"{self.name}={self.value}" if self.name else self.value

    def has_expired(self, now: float) -> bool:
        return self.expires is not None and self.expires <= now


def parse_set_cookie(header: str, url: URL, now: float) -> Cookie | None:
    """None for a cookie that is malformed, or that `url` has no right to set."""
    if _CONTROLS.search(header):
        return None
    pair, *attributes = header.split(";")
    name, value = pair.split("=", 1) if "=" in pair else ("", pair)
    name, value = name.strip(_BLANK), value.strip(_BLANK)
    if not 0 < len(encode(name + value)) <= _MAX_PAIR_BYTES:
        return None
    if not name and "=" in value:  # Sent back, it would pass for a cookie with a name.
        return None
    given, expires = _parse_attributes(attributes, now)
    domain = given.get("domain", "").removeprefix(".").lower()
    if domain and domain not in domain_and_parents(url.host):
        return None
    if domain and len(domain) <= len(public_suffix(url.host)):
        if domain != url.host:
            return None
        domain = ""
    path = given.get("path", "")
    same_site = given.get("samesite", "").lower()
    cookie = Cookie(
        name,
        value,
        domain=domain or url.host,
        host_only=not domain,
        path=path if path.startswith("/") else url.path.rpartition("/")[0] or "/",
        created=now,
        expires=expires,
        secure="secure" in given,
        http_only="httponly" in given,
        same_site=same_site if same_site in ("strict", "lax", "none") else "",
    )
    return cookie if _meets_requirements(cookie, url, path) else None


def _parse_attributes(attributes: list[str], now: float) -> tuple[dict[str, str], float | None]:
    given = {}
    by_date = by_age = None
    for attribute in attributes:
        name, _, value = attribute.partition("=")
        name, value = name.strip(_BLANK).lower(), value.strip(_BLANK)
        if len(value) > _MAX_ATTRIBUTE_LENGTH:
            continue
        if name == "expires" and (date := parse_date(value)) is not None:
            by_date = min(date, now + _MAX_AGE_SECONDS)
        elif name == "max-age" and _SECONDS.fullmatch(value):
            by_age = now + max(0, min(int(value), _MAX_AGE_SECONDS))
        given[name] = value
    return given, by_date if by_age is None else by_age


def _meets_requirements(cookie: Cookie, url: URL, given_path: str) -> bool:
    if cookie.secure and not is_trustworthy(url):
        return False
    if cookie.same_site == "none" and not cookie.secure:
        return False
    start = str(cookie).lower()
    if start.startswith("__host-"):
        return bool(cookie.name) and cookie.secure and cookie.host_only and given_path == "/"
    return not start.startswith("__secure-") or (bool(cookie.name) and cookie.secure)
