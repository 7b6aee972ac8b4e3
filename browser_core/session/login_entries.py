"""A session's cookies and site storage, as the entries of a login."""

import json
from collections.abc import Collection, Iterator
from contextlib import suppress

from browser_core.dom.exceptions import DOMException
from browser_core.net.set_cookie import Cookie
from browser_core.net.sites import registrable_domain
from browser_core.net.storage import QuotaExceeded, StorageKey, in_pieces
from browser_core.net.url import parse_url
from browser_core.session import login_port
from browser_core.session.login_port import MAX_ENTRY_CHARACTERS, Changes, Entries
from browser_core.session.storage import SiteData
from browser_core.storage import changes as bucket_changes
from browser_core.storage.bucket import Bucket


def site_of_url(url: str) -> str | None:
    parsed = parse_url(url)
    return registrable_domain(parsed.host) if parsed and parsed.is_http else None


def read_entries(data: SiteData, sites: Collection[str], *, databases: bool = True) -> Entries:
    """What has been stored. An origin's databases are left out if they are too large."""
    cookies = (each for each in data.cookies if registrable_domain(each.domain) in sites)
    entries = dict(map(login_port.cookie_entry, cookies))
    for host, origin in _among(data.origins_with_storage(), sites):
        for name, value in data.area("", StorageKey(origin)).items.items():
            entries[login_port.storage_key(host, origin, name)] = json.dumps("".join(value))
    for host, origin in _among(data.origins_with_databases(), sites) if databases else ():
        if (dumped := _dump(data.bucket(StorageKey(origin)))) is not None:
            entries[login_port.databases_key(host, origin)] = dumped
    return {key: value for key, value in entries.items() if len(value) <= MAX_ENTRY_CHARACTERS}


def origins_too_large(data: SiteData, sites: Collection[str], entries: Entries) -> list[str]:
    found = _among(data.origins_with_databases(), sites)
    return [
        origin for host, origin in found if login_port.databases_key(host, origin) not in entries
    ]


def write_entries(data: SiteData, changes: Changes) -> None:
    for key, value in changes.items():
        kind, _, *identity = json.loads(key)
        # The owner may have lowered a quota since. The rest of the login is still of use.
        with suppress(QuotaExceeded, DOMException):
            if kind == "cookie":
                domain, host_only, path, name = identity
                gone = Cookie(name, "", domain, host_only, path, created=0, expires=0)
                data.cookies.put(gone if value is None else Cookie(**json.loads(value)))
            elif kind == "storage":
                origin, name = identity
                pieces = None if value is None else in_pieces(json.loads(value))
                data.area("", StorageKey(origin)).set(name, pieces)
            else:
                _load(data.bucket(StorageKey(identity[0])), json.loads(value or "{}"))


def clear_sites(data: SiteData, sites: Collection[str], tabs: list[str]) -> None:
    for site in sites:
        data.cookies.clear_site(site)
    stored = {*data.origins_with_databases(), *data.origins_with_storage(tabs)}
    for _, origin in _among(stored, sites):
        data.clear(StorageKey(origin), tabs)


def _among(names: Collection[str], sites: Collection[str]) -> Iterator[tuple[str, str]]:
    """The hosts and origins. What a frame has stored under another site is no part of a login."""
    for name in names:
        url = parse_url(name) if " " not in name else None
        if url is not None and registrable_domain(url.host) in sites:
            yield url.host, name


def _dump(bucket: Bucket) -> str | None:
    if bucket.usage > MAX_ENTRY_CHARACTERS:
        return None
    return json.dumps({key: bucket.get(key) for key in bucket.scan()})


def _load(bucket: Bucket, values: dict[str, str]) -> None:
    bucket.clear()
    changes = bucket_changes.Changes()
    for key, value in values.items():
        changes.set(key, value)
    bucket.commit(changes)
