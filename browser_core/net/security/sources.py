"""https://w3c.github.io/webappsec-csp/#framework-directive-source-list"""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from browser_core import work
from browser_core.net.encoding import encode
from browser_core.net.security.integrity import Digest
from browser_core.net.url import DEFAULT_PORTS, URL, parse_url, percent_decode

_SCHEME = r"[a-z][a-z\d+.-]*"
_SCHEME_SOURCE = re.compile(rf"({_SCHEME}):", re.IGNORECASE)
_HOST_SOURCE = re.compile(
    rf"(?:({_SCHEME})://)?(\*|(?:\*\.)?[a-z\d-]+(?:\.[a-z\d-]+)*\.?)(?::(\d{{1,5}}|\*))?"
    r"(?:(/[^?#]*).*)?",
    re.IGNORECASE,
)
_NONCE_SOURCE = re.compile(r"'nonce-([\w+/-]+={0,2})'", re.IGNORECASE)
_NETWORK_SCHEMES = ("http", "https", "ws", "wss")
_SECURE_SCHEMES = {"http": "https", "ws": "wss"}
_SCHEMES_OF_SELF = {"http": _NETWORK_SCHEMES, "https": ("https", "wss")}


@dataclass(frozen=True, slots=True)
class Place:
    """A scheme source or a host source. A part that it does not give is empty."""

    scheme: str
    host: str = ""
    port: str = ""
    path: str = ""

    def matches(self, url: URL, own_scheme: str, *, redirected: bool) -> bool:
        """https://w3c.github.io/webappsec-csp/#match-url-to-source-expression"""
        scheme = self.scheme or own_scheme
        if url.scheme not in (scheme, _SECURE_SCHEMES.get(scheme)):
            return False
        # After a redirect the path is ignored, or a policy could find out where that went.
        return not self.host or (
            self._matches_host(url.host)
            and self._matches_port(url)
            and (redirected or self._matches_path(url.path))
        )

    def _matches_host(self, host: str) -> bool:
        if self.host.startswith("*"):
            return bool(host) and host.endswith(self.host[1:])
        return host == self.host

    def _matches_port(self, url: URL) -> bool:
        if not self.port.isdigit():
            return self.port == "*" or url.port is None
        wanted, port = int(self.port), url.port or DEFAULT_PORTS.get(url.scheme)
        return wanted == port or (wanted == 80 and port == 443)

    def _matches_path(self, path: str) -> bool:
        wanted, given = percent_decode(self.path or "/"), percent_decode(path)
        return given.startswith(wanted) if wanted.endswith(b"/") else given == wanted


@dataclass(frozen=True, slots=True)
class SourceList:
    keywords: frozenset[str]
    """Without their quotes. `*` is one of them."""
    places: tuple[Place, ...]
    nonces: frozenset[str]
    digests: frozenset[Digest]

    @classmethod
    def parse(cls, tokens: Iterable[str]) -> "SourceList":
        keywords, places, nonces, digests = set(), [], set(), set()
        for token in tokens:
            if token == "*":
                keywords.add(token)
            elif match := _NONCE_SOURCE.fullmatch(token):
                nonces.add(match[1])
            elif token[0] == token[-1] == "'":
                if digest := Digest.parse(token[1:-1]):
                    digests.add(digest)
                else:
                    keywords.add(token[1:-1].lower())
            elif match := _SCHEME_SOURCE.fullmatch(token):
                places.append(Place(match[1].lower()))
            elif match := _HOST_SOURCE.fullmatch(token):
                scheme, host, port, path = match.groups("")
                places.append(Place(scheme.lower(), host.lower(), port, path))
        return cls(frozenset(keywords), tuple(places), frozenset(nonces), frozenset(digests))

    def matches_url(self, url: URL, self_origin: str, *, redirected: bool = False) -> bool:
        """https://w3c.github.io/webappsec-csp/#match-url-to-source-list"""
        work.owe(len(self.places))
        own = parse_url(self_origin)
        if "*" in self.keywords and url.scheme in _NETWORK_SCHEMES:
            return True
        if "self" in self.keywords and own is not None and _is_self(url, own):
            return True
        own_scheme = own.scheme if own else "http"
        return any(each.matches(url, own_scheme, redirected=redirected) for each in self.places)

    def has_digest_of(self, text: str) -> bool:
        sizes = {digest.bits for digest in self.digests}
        work.owe(len(self.digests) + len(sizes) * (len(text) >> 6))
        return any(Digest.of([encode(text)], bits) in self.digests for bits in sizes)


def _is_self(url: URL, own: URL) -> bool:
    schemes = _SCHEMES_OF_SELF.get(own.scheme, ())
    return url.scheme in schemes and (url.host, url.port) == (own.host, own.port)
