"""A session's cookies, Web Storage and buckets, read when first needed and written when changed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from browser_core.net.cookies import CookieJar
from browser_core.net.storage import StorageArea, StorageKey
from browser_core.session.ports import Key, Ports, Store
from browser_core.session.storage_records import decode_area, encode_area
from browser_core.settings import Settings
from browser_core.storage.bucket import Bucket

_KEPT_IN_MEMORY = 1024 * 1024
"""Characters of Web Storage that stay loaded between calls."""
_LOADED_BUCKETS = 4
_BUCKET = "bucket "


@dataclass(frozen=True, slots=True)
class _BucketRows:
    store: Store
    session: str
    kind: str
    before_saving: Callable[[], None]
    on_write: Callable[[], None]

    def transaction(self, work: Callable[[], None]) -> None:
        self.before_saving()
        self.store.transaction(work)

    def sizes(self) -> dict[str, int]:
        return self.store.sizes(self.session, "", self.kind)

    def get(self, name: str) -> bytes | None:
        return self.store.get(Key(self.session, "", self.kind, name))

    def put(self, name: str, value: bytes | None) -> None:
        key = Key(self.session, "", self.kind, name)
        self.on_write()
        if value is None:
            self.store.delete(*key)
        else:
            self.store.put(key, value)


class SiteData:
    def __init__(
        self, ports: Ports, session: str, settings: Settings, enrol: Callable[[], None]
    ) -> None:
        """`enrol` stores the session itself, so that no row is left without one to expire with."""
        self._enrol = enrol
        self._store = ports.store
        self._session = session
        self._settings = settings
        self._areas: dict[Key, StorageArea] = {}
        self._buckets: dict[StorageKey, Bucket] = {}
        self._cookies_key = Key(session, "", "cookies")
        self.cookies = CookieJar(lambda: ports.now() / 1000)
        if stored := self._store.get(self._cookies_key):
            self.cookies.load(stored.decode(errors="surrogatepass"))
        self.cookies.changed = False
        self.writes = self.database_writes = 0
        """How often any of it has been stored, and how often a bucket has."""

    def _count_database_write(self) -> None:
        self.writes, self.database_writes = self.writes + 1, self.database_writes + 1

    def origins_with_storage(self, tabs: Sequence[str] = ()) -> set[str]:
        stored = (self._store.sizes(self._session, tab, "storage") for tab in ("", *tabs))
        return {name for sizes in stored for name in sizes}

    def origins_with_databases(self) -> set[str]:
        kinds = self._store.kinds(self._session)
        return {kind.removeprefix(_BUCKET) for kind in kinds if kind.startswith(_BUCKET)}

    def area(self, tab: str, owner: StorageKey) -> StorageArea:
        """Session storage belongs to a tab, and local storage to none."""
        key = Key(self._session, tab, "storage", str(owner))
        if key not in self._areas:
            quota = self._settings.max_storage_bytes
            self._areas[key] = StorageArea(quota, decode_area(self._store.get_lines(key)))
        return self._areas[key]

    def bucket(self, owner: StorageKey) -> Bucket:
        if owner not in self._buckets:
            rows = _BucketRows(
                self._store,
                self._session,
                f"{_BUCKET}{owner}",
                self._enrol,
                self._count_database_write,
            )
            self._buckets[owner] = Bucket(rows, self._settings.max_database_bytes)
        return self._buckets[owner]

    def clear(self, owner: StorageKey, tabs: list[str]) -> None:
        for tab in ("", *tabs):
            self.area(tab, owner).clear()
        self.bucket(owner).clear()

    def forget_tab(self, tab: str) -> None:
        self._areas = {key: area for key, area in self._areas.items() if key.tab != tab}

    def write(self) -> None:
        self.writes += self.cookies.changed or any(each.changed for each in self._areas.values())
        if self.cookies.changed:
            self._store.put(self._cookies_key, self.cookies.dump().encode(errors="surrogatepass"))
        for key, area in self._areas.items():
            if area.changed and area.items:
                self._store.put_lines(key, encode_area(area.items))
            elif area.changed:
                self._store.delete(*key)
        for bucket in self._buckets.values():
            bucket.write()

    def mark_written(self) -> None:
        self.cookies.changed = False
        for area in self._areas.values():
            area.changed = False
        while len(self._areas) > 1 and sum(a.size for a in self._areas.values()) > _KEPT_IN_MEMORY:
            del self._areas[next(iter(self._areas))]
        for bucket in self._buckets.values():
            bucket.mark_written()
        self._buckets = dict(list(self._buckets.items())[-_LOADED_BUCKETS:])
