"""The port to the owner's saved logins. All that crosses it is JSON.

A login is a map of *entries*: one for each cookie, each item of local storage, and each origin's
databases. An entry's key is a JSON array that starts with its kind and its site.
"""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Literal, Protocol, TypedDict

from browser_core.errors import BrowserError
from browser_core.net.set_cookie import Cookie
from browser_core.net.sites import registrable_domain

MAX_LOGIN_CHARACTERS = 4 * 1024 * 1024
MAX_ENTRY_CHARACTERS = 1024 * 1024

Entries = dict[str, str]
Changes = dict[str, str | None]
"""None removes the entry."""
Refusal = Literal["exists", "not yours", "too large", "too many", "bad name"]


@dataclass(eq=False)
class LoginRefused(BrowserError):
    reason: Refusal


class Login(TypedDict):
    id: str
    name: str
    sites: list[str]
    is_for_all: bool


class Update(TypedDict):
    revision: int
    changes: Changes


class LoginStore(Protocol):
    async def usable_by(self, client: str) -> list[Login]: ...

    async def save(
        self, client: str, name: str, sites: list[str], entries: Entries, replace: bool
    ) -> Login:
        """Its revision is 1. Raises `LoginRefused`."""

    async def exchange(
        self, login_id: str, client: str, since: int, changes: Changes
    ) -> Update | None:
        """Gives what others have changed since. None if it is gone, or not for that client."""


def cookie_entry(cookie: Cookie) -> tuple[str, str]:
    identity = (cookie.domain, cookie.host_only, cookie.path, cookie.name)
    key = json.dumps(["cookie", registrable_domain(cookie.domain), *identity])
    return key, json.dumps(asdict(cookie))


def storage_key(host: str, origin: str, name: str) -> str:
    return json.dumps(["storage", registrable_domain(host), origin, name])


def databases_key(host: str, origin: str) -> str:
    return json.dumps(["databases", registrable_domain(host), origin])


def site_of_entry(key: str) -> str:
    return str(json.loads(key)[1])


def sites_of(keys: Iterable[str]) -> list[str]:
    return sorted(set(map(site_of_entry, keys)))
