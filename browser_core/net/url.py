"""URLs. The host's parser (ada) does the parsing; this module takes its serialisation apart.

https://url.spec.whatwg.org/
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from browser_core.net.encoding import encode, output_encoding, to_scalar_values

Parser = Callable[[str, str | None], object]
"""Takes a text and a base. Gives the serialised URL, or anything but a string for failure."""

DEFAULT_PORTS = {"ftp": 21, "http": 80, "https": 443, "ws": 80, "wss": 443}
_LONGEST_CACHED = 512
_PARTS = re.compile(
    r"([^:]*):(?://(?:([^:@/?#]*)(?::([^@/?#]*))?@)?(\[[^\]]*\]|[^:/?#]*)(?::(\d+))?)?"
    r"([^?#]*)(?:\?([^#]*))?(?:#(.*))?",
    re.DOTALL,
)
_ESCAPES = re.compile(rb"%([0-9A-Fa-f]{2})")


@dataclass(frozen=True, slots=True)
class URL:
    href: str
    scheme: str
    """Without the colon."""
    username: str
    password: str
    host: str
    """Without the port; empty if there is none. An IPv6 address keeps its brackets."""
    port: int | None
    """None for the scheme's default."""
    path: str
    query: str | None
    fragment: str | None

    def __str__(self) -> str:
        return self.href

    @property
    def is_http(self) -> bool:
        return self.scheme in ("http", "https")

    @property
    def host_and_port(self) -> str:
        return self.host if self.port is None else f"{self.host}:{self.port}"

    @property
    def origin(self) -> str:
        """Serialised; "null" if opaque."""
        if self.scheme in DEFAULT_PORTS:
            return f"{self.scheme}://{self.host_and_port}"
        if self.scheme == "blob" and (inner := parse_url(self.path)) and inner.is_http:
            return inner.origin
        return "null"

    @property
    def without_fragment(self) -> str:
        return self.href.partition("#")[0]

    @property
    def bare(self) -> str:
        """An HTTP(S) URL without credentials and fragment, as it is sent."""
        return self.origin + self.path + ("" if self.query is None else f"?{self.query}")


def _no_parser(text: str, base: str | None) -> object:
    raise RuntimeError("The host has not given a URL parser: call use_parser first.")


_parser: Parser = _no_parser


def use_parser(parser: Parser) -> None:
    global _parser
    _parser = parser


def parse_url(text: str, base: str | None = None, encoding: str = "UTF-8") -> URL | None:
    """https://url.spec.whatwg.org/#concept-url-parser"""
    if not text.isascii():
        text = to_scalar_values(text)
        if "?" in text and output_encoding(encoding) != "UTF-8":
            url = _parse(text, base)
            if url is None or url.scheme not in ("file", "ftp", "http", "https"):
                return url
            text = _encode_query(text, encoding)
    short = len(text) + len(base or "") <= _LONGEST_CACHED
    return _parse_cached(text, base) if short else _parse(text, base)


def _parse(text: str, base: str | None) -> URL | None:
    href = _parser(text, base)
    if not isinstance(href, str) or (parts := _PARTS.match(href)) is None:
        return None
    scheme, username, password, host, port, path, query, fragment = parts.groups()
    number = int(port) if port else None
    return URL(
        href, scheme, username or "", password or "", host or "", number, path, query, fragment
    )


_parse_cached = lru_cache(maxsize=512)(_parse)


def _encode_query(text: str, encoding: str) -> str:
    """Escapes the query in a legacy encoding, which the host's parser knows nothing of."""

    def escape(run: re.Match[str]) -> str:
        return "".join(
            chr(byte) if byte < 0x80 and chr(byte).isalnum() else f"%{byte:02X}"
            for byte in encode(run[0], encoding)
        )

    rest, hash_sign, fragment = text.partition("#")
    start, question_mark, query = rest.partition("?")
    return start + question_mark + re.sub(r"[^\0-\x7f]+", escape, query) + hash_sign + fragment


def percent_decode(text: str) -> bytes:
    """https://url.spec.whatwg.org/#string-percent-decode"""
    return _ESCAPES.sub(lambda escape: bytes((int(escape[1], 16),)), encode(text))
