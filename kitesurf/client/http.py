"""Plain HTTP requests that follow no redirect and treat no status as an error."""

import json
import urllib.request
from dataclasses import dataclass
from email.message import Message
from http.client import HTTPException
from typing import Any
from urllib.parse import urlsplit

from kitesurf.errors import CommandError

_LOOPBACK = {"127.0.0.1", "::1", "localhost"}
_TIMEOUT_SECONDS = 600


class Unreachable(CommandError):
    """The server could not be reached, or hung up before it had answered."""


@dataclass(frozen=True)
class Reply:
    url: str
    status: int
    headers: Message
    body: bytes

    @property
    def text(self) -> str:
        return self.body.decode(errors="replace")

    def json(self) -> Any:
        try:
            return json.loads(self.body)
        except ValueError:
            raise self.unexpected() from None

    def unexpected(self) -> CommandError:
        address = self.url.partition("?")[0]
        return CommandError(f"{address} answered {self.status}: {self.text.strip()[:300]}")


def origin_of(url: str) -> str:
    """The origin of a server, from any of its addresses."""
    try:
        parts = urlsplit(url.strip())
        port = parts.port
    except ValueError as error:
        raise CommandError(f"{url!r} is not a URL: {error}.") from None
    if parts.scheme not in ("http", "https") or not parts.hostname:
        raise CommandError(f"{url!r} is not a server's URL. Start it with https:// or http://.")
    if parts.scheme == "http" and parts.hostname not in _LOOPBACK:
        raise CommandError(f"{url} would carry the owner key unencrypted. Use https://.")
    host = f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname
    is_default_port = port in (None, 443 if parts.scheme == "https" else 80)
    return f"{parts.scheme}://{host}" + ("" if is_default_port else f":{port}")


def _open(url: str, body: bytes | None, headers: dict[str, str]) -> Any:
    """Sends a GET, or a POST if there is a body, and returns the open response."""
    opener = urllib.request.OpenerDirector()
    if urlsplit(url).hostname not in _LOOPBACK:
        opener.add_handler(urllib.request.ProxyHandler())
    if url.startswith("https:"):
        opener.add_handler(urllib.request.HTTPSHandler())
    opener.add_handler(urllib.request.HTTPHandler())
    opener.add_handler(urllib.request.UnknownHandler())
    # Cloudflare's bot rules refuse urllib's own name.
    outgoing = urllib.request.Request(url, body, {"User-Agent": "kitesurf-cli", **headers})
    return opener.open(outgoing, timeout=_TIMEOUT_SECONDS)


def request(url: str, body: bytes | None = None, headers: dict[str, str] | None = None) -> Reply:
    try:
        with _open(url, body, headers or {}) as response:
            return Reply(url, response.status, response.headers, response.read())
    except (OSError, HTTPException) as error:
        reason = getattr(error, "reason", error)
        raise Unreachable(f"No answer from {url.partition('?')[0]}: {reason}.") from None
