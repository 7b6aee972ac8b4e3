"""https://w3c.github.io/webappsec-subresource-integrity/"""

import hashlib
import re
from base64 import b64encode
from collections.abc import Iterable
from typing import NamedTuple

_DIGEST = re.compile(r"sha-?(256|384|512)-([a-z\d+/_-]+)={0,2}", re.IGNORECASE | re.ASCII)


class Digest(NamedTuple):
    bits: int
    """Which member of SHA-2 made it."""
    value: str
    """In base64, without padding."""

    @classmethod
    def of(cls, pieces: Iterable[bytes], bits: int) -> "Digest":
        digest = hashlib.new(f"sha{bits}")
        for piece in pieces:
            digest.update(piece)
        return cls(bits, b64encode(digest.digest()).decode().strip("="))

    @classmethod
    def parse(cls, text: str) -> "Digest | None":
        match = _DIGEST.fullmatch(text)
        return cls(int(match[1]), match[2].replace("-", "+").replace("_", "/")) if match else None


def parse_metadata(metadata: str) -> frozenset[Digest]:
    """What cannot be understood is left out, so that a page may name newer algorithms."""
    digests = (Digest.parse(token.partition("?")[0]) for token in metadata.split())
    return frozenset(filter(None, digests))


def matches(content: Iterable[bytes], digests: frozenset[Digest]) -> bool:
    """Only the strongest algorithm among them counts."""
    return Digest.of(content, max(digests).bits) in digests
