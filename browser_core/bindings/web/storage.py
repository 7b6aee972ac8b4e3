"""https://html.spec.whatwg.org/multipage/webstorage.html"""

from typing import Literal

from browser_core.bindings.host import PageHost
from browser_core.bindings.ops import op
from browser_core.bindings.web.costs import charge_for_keeping
from browser_core.dom.exceptions import DOMException
from browser_core.dom.hooks import HookCaller, hook
from browser_core.net.storage import QuotaExceeded, StorageArea

Kind = Literal["local", "session"]


@hook
def _storage_changed(window: HookCaller, kind: Kind, change: dict[str, str | None]) -> None: ...


def _area(window: PageHost, kind: Kind) -> StorageArea:
    if (area := window.storage(kind)) is None:
        raise DOMException("SecurityError", "A document with an opaque origin has no storage.")
    return area


def _broadcast(
    window: PageHost, kind: Kind, key: str | None, old: str | None, new: str | None
) -> None:
    change = {"key": key, "oldValue": old, "newValue": new, "url": window.document.url}
    window.broadcast(_storage_changed, kind, change, other_tabs=kind == "local")


@op
def storage_length(window: PageHost, kind: Kind) -> int:
    return len(_area(window, kind).items)


@op
def storage_key(window: PageHost, kind: Kind, index: int) -> str | None:
    return _area(window, kind).key(index)


@op
def storage_keys(window: PageHost, kind: Kind) -> list[str]:
    return list(_area(window, kind).items)


@op
def storage_get(window: PageHost, kind: Kind, key: str) -> str | None:
    return _area(window, kind).items.get(key)


@op
def storage_set(window: PageHost, kind: Kind, key: str, value: str | None) -> None:
    area = _area(window, kind)
    charge_for_keeping(len(key) + len(value or ""))
    try:
        old = area.set(key, value)
    except QuotaExceeded:
        raise DOMException(
            "QuotaExceededError",
            f"Setting the value of '{key[:100]}' exceeded the quota of {area.quota:,} "
            "(MAX_STORAGE_BYTES).",
        ) from None
    if old != value:
        _broadcast(window, kind, key, old, value)


@op
def storage_clear(window: PageHost, kind: Kind) -> None:
    if (area := _area(window, kind)).items:
        area.clear()
        _broadcast(window, kind, None, None, None)
