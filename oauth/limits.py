"""Limits on what strangers may try. Each counts by sender, so none of them can shut out another."""

import ipaddress
from dataclasses import dataclass

from oauth.http import HttpRequest
from oauth.store import Store

WINDOW_SECONDS = 60
RETRY_AFTER = {"retry-after": str(WINDOW_SECONDS)}
UNKNOWN_SENDER = "unknown"


@dataclass(frozen=True, slots=True)
class Limit:
    kind: str
    per_window: int

    def is_reached(self, store: Store, sender: str) -> bool:
        return store.attempts(self.kind, sender) >= self.per_window

    def count(self, store: Store, sender: str, change: int = 1) -> None:
        store.count_attempts(self.kind, sender, change, WINDOW_SECONDS)


WRONG_KEYS = Limit("key", 10)
NEW_CLIENTS = Limit("client", 20)


def sender_of(request: HttpRequest) -> str:
    """The address that Cloudflare saw; for IPv6 its /64, all of which one subscriber holds."""
    try:
        address = ipaddress.ip_address(request.headers.get("cf-connecting-ip", ""))
    except ValueError:
        return UNKNOWN_SENDER
    if isinstance(address, ipaddress.IPv6Address):
        return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
    return str(address)
