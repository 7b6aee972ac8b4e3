"""Lends the browser's own events a `DataTransfer`, and takes back what listeners did to it."""

from browser_core.bindings.host import PageHost
from browser_core.bindings.ops import op
from browser_core.dom.nodes import Element
from browser_core.html.data_store import Lent
from browser_core.html.draggable import is_draggable


@op
def is_element_draggable(window: PageHost, element: Element) -> bool:
    return is_draggable(element)


@op
def lent_data_store(window: PageHost) -> tuple[list[tuple[str, str]], str, str] | None:
    """A protected store shows only its types."""
    lent = window.extra(Lent)
    if (store := lent.store) is None:
        return None
    items = [(kind, "" if lent.mode == "protected" else data) for kind, data in store.items.items()]
    return items, store.effect_allowed, store.drop_effect


@op
def lent_files(window: PageHost) -> list[tuple[str, str]]:
    """Their names and types. A protected store shows only the types."""
    lent = window.extra(Lent)
    files = lent.store.files if lent.store else []
    return [("" if lent.mode == "protected" else name, kind) for name, kind, _ in files]


@op
def lent_file_content(window: PageHost, index: int) -> bytes:
    lent = window.extra(Lent)
    files = lent.store.files if lent.store and lent.mode != "protected" else []
    return files[index][2] if 0 <= index < len(files) else b""


@op
def return_data_store(
    window: PageHost, items: list[tuple[str, str]], effect_allowed: str, drop_effect: str
) -> None:
    lent = window.extra(Lent)
    if (store := lent.store) is not None:
        store.drop_effect = drop_effect
        if lent.mode == "read/write":
            store.items, store.effect_allowed = dict(items), effect_allowed
