"""https://html.spec.whatwg.org/multipage/webstorage.html"""

from typing import Literal

from browser_core.bindings.host import PageHost
from browser_core.bindings.ops import op
from browser_core.bindings.web.costs import charge_for_keeping
from browser_core.dom.exceptions import DOMException
from browser_core.dom.hooks import HookCaller, hook
from browser_core.net.storage import Pieces, QuotaExceeded, StorageArea, are_same

Kind = Literal["local", "session"]


@hook
def _storage_changed(
    window: HookCaller, kind: Kind, change: dict[str, str | Pieces | None]
) -> None: ...


class _BegunValue:
    transient = True

    def __init__(self, document: object) -> None:
        self.pieces: Pieces = []
        self.length = 0


def _area(window: PageHost, kind: Kind) -> StorageArea:
    if (area := window.storage(kind)) is None:
        raise DOMException("SecurityError", "A document with an opaque origin has no storage.")
    return area


def _broadcast(
    window: PageHost, kind: Kind, key: str | None, old: Pieces | None, new: Pieces | None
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
def storage_get(window: PageHost, kind: Kind, key: str, piece: int) -> str | None:
    pieces = _area(window, kind).items.get(key)
    return None if pieces is None else "".join(pieces[piece : piece + 1])


@op
def storage_begin_value(window: PageHost, kind: Kind, piece: str) -> None:
    """Any but the last piece of what `storage_set` will store."""
    charge_for_keeping(len(piece))
    if (begun := window.extra(_BegunValue)).length <= _area(window, kind).quota:
        begun.pieces.append(piece)
        begun.length += max(len(piece), 1)


@op
def storage_set(window: PageHost, kind: Kind, key: str, last_piece: str | None) -> None:
    area, begun = _area(window, kind), window.extra(_BegunValue)
    value = None if last_piece is None else [*begun.pieces, last_piece]
    begun.pieces, begun.length = [], 0
    charge_for_keeping(len(key) + len(last_piece or ""))
    try:
        old = area.set(key, value)
    except QuotaExceeded:
        raise DOMException(
            "QuotaExceededError",
            f"Setting the value of '{key[:100]}' exceeded the quota of {area.quota:,} "
            "(MAX_STORAGE_BYTES).",
        ) from None
    if not are_same(old, value):
        _broadcast(window, kind, key, old, value)


@op
def storage_clear(window: PageHost, kind: Kind) -> None:
    if (area := _area(window, kind)).items:
        area.clear()
        _broadcast(window, kind, None, None, None)
