"""A session's cookies and Web Storage, read when first needed and written when changed."""

from browser_core.net.cookies import CookieJar
from browser_core.net.storage import StorageArea, StorageKey
from browser_core.session.ports import Key, Ports
from browser_core.session.records import encode_json, read_json

_KEPT_IN_MEMORY = 1024 * 1024
"""Characters of Web Storage that stay loaded between calls."""


class SiteData:
    def __init__(self, ports: Ports, session: str, quota: int) -> None:
        self._store = ports.store
        self._session = session
        self._quota = quota
        self._areas: dict[Key, StorageArea] = {}
        self._cookies_key = Key(session, "", "cookies")
        self.cookies = CookieJar(lambda: ports.now() / 1000)
        if stored := self._store.get(self._cookies_key):
            self.cookies.load(stored.decode(errors="surrogatepass"))
        self.cookies.changed = False

    def area(self, tab: str, owner: StorageKey) -> StorageArea:
        """Session storage belongs to a tab, and local storage to none."""
        key = Key(self._session, tab, "storage", str(owner))
        if key not in self._areas:
            self._areas[key] = StorageArea(self._quota, read_json(self._store, key))
        return self._areas[key]

    def clear(self, owner: StorageKey, tabs: list[str]) -> None:
        for tab in ("", *tabs):
            self.area(tab, owner).clear()

    def forget_tab(self, tab: str) -> None:
        self._areas = {key: area for key, area in self._areas.items() if key.tab != tab}

    def write(self) -> None:
        if self.cookies.changed:
            self._store.put(self._cookies_key, self.cookies.dump().encode(errors="surrogatepass"))
        for key, area in self._areas.items():
            if area.changed and area.items:
                self._store.put(key, encode_json(area.items))
            elif area.changed:
                self._store.delete(*key)

    def mark_written(self) -> None:
        self.cookies.changed = False
        for area in self._areas.values():
            area.changed = False
        while len(self._areas) > 1 and sum(a.size for a in self._areas.values()) > _KEPT_IN_MEMORY:
            del self._areas[next(iter(self._areas))]
