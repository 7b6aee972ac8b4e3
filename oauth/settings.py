"""The settings of the server's front door. `.dev.vars.example` documents each."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cache
from typing import Self
from urllib.parse import urlsplit

from browser_core.settings import Settings, split_list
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
    def read(cls, variables: Mapping[str, str]) -> Self:
        """A misspelt name stops the server, since it may have been meant to protect something."""
        for name in variables:
            if (meant := meant_name(name)) not in (None, name):
                raise SettingsError(f"{name} is not a setting. Rename it to {meant}, or remove it.")

        def text(name: str) -> str:
            return variables.get(name, "").strip()

        return cls(
            _key_hash(text("OWNER_KEY_HASH")),
            _public_origin(text("PUBLIC_ORIGIN")),
            _redirect_uris(text("ALLOWED_REDIRECT_URIS")),
            _byte_limit(text("MAX_REQUEST_BYTES")),
        )

    def serves(self, origin: str) -> bool:
        """Plain HTTP is served under loopback names alone, which also stops DNS rebinding."""
        return origin == self.public_origin if self.public_origin else _is_secure(origin)


NAMES = tuple(field.name.upper() for kind in (WorkerSettings, Settings) for field in fields(kind))


@cache
def meant_name(name: str) -> str | None:
    """The setting that has this name, or nearly so."""
    spelt = name.upper().removeprefix("KITESURF_")
    if spelt in NAMES:
        return spelt
    if re.fullmatch(r"(BLOCK|DEN[YI]|BAN|BLACK)\w*(DOMAIN|HOST|SITE|URL|ORIGIN|LIST)S?", spelt):
        return "BLOCKED_DOMAINS"
    from difflib import get_close_matches  # Seldom needed, and the start-up time is limited.

    return next(iter(get_close_matches(spelt, NAMES, n=1, cutoff=0.8)), None)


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
    uris = split_list(text)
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
