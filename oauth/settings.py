"""The settings of the server's front door. `.dev.vars.example` documents each."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self
from urllib.parse import urlsplit

from oauth.redirects import is_loopback, is_well_formed

DEFAULT_MAX_REQUEST_BYTES = 1024 * 1024


class SettingsError(Exception):
    """A setting is missing or malformed. The message names it."""


@dataclass(frozen=True, slots=True)
class WorkerSettings:
    owner_key_hash: str
    public_origin: str | None = None
    allowed_redirect_uris: frozenset[str] = frozenset()
    max_request_bytes: int = DEFAULT_MAX_REQUEST_BYTES

    @classmethod
    def read(cls, get: Callable[[str], object]) -> Self:
        def text(name: str) -> str:
            value = get(name)
            return "" if value is None else str(value).strip()

        return cls(
            _key_hash(text("OWNER_KEY_HASH")),
            _public_origin(text("PUBLIC_ORIGIN")),
            _redirect_uris(text("ALLOWED_REDIRECT_URIS")),
            _byte_limit(text("MAX_REQUEST_BYTES")),
        )

    def serves(self, origin: str) -> bool:
        """Plain HTTP is served under loopback names alone, which also stops DNS rebinding."""
        return origin == self.public_origin if self.public_origin else _is_secure(origin)


def _is_secure(origin: str) -> bool:
    return origin.startswith("https://") or is_loopback(origin)


def _key_hash(text: str) -> str:
    if not re.fullmatch(r"[0-9a-fA-F]{64}", text):
        problem = "is not 64 hexadecimal digits" if text else "is not set"
        raise SettingsError(f"OWNER_KEY_HASH {problem}. `kitesurf key` makes a key and its hash.")
    return text.lower()


def _public_origin(text: str) -> str | None:
    if not text:
        return None
    origin = text.lower().removesuffix("/")
    if is_well_formed(origin) and _is_secure(origin):
        parts = urlsplit(origin)
        if origin == f"{parts.scheme}://{parts.netloc}":
            return origin.removesuffix(":443" if parts.scheme == "https" else ":80")
    raise SettingsError(
        "PUBLIC_ORIGIN must be an HTTPS or loopback origin with no path, such as "
        f"https://kitesurf.example.com, not {text!r}."
    )


def _redirect_uris(text: str) -> frozenset[str]:
    uris = text.replace(",", " ").split()
    for uri in uris:
        if not is_well_formed(uri):
            raise SettingsError(
                "ALLOWED_REDIRECT_URIS takes whole HTTPS, loopback or application URIs with no "
                f"fragment, separated by commas, not {uri!r}."
            )
    return frozenset(uris)


def _byte_limit(text: str) -> int:
    if not text:
        return DEFAULT_MAX_REQUEST_BYTES
    if not re.fullmatch(r"[1-9][0-9]{0,9}", text):
        raise SettingsError(f"MAX_REQUEST_BYTES must be a positive whole number, not {text!r}.")
    return int(text)
