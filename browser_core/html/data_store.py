"""https://html.spec.whatwg.org/multipage/dnd.html#the-drag-data-store"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal

from browser_core.dom.nodes import Document

Mode = Literal["read/write", "read-only", "protected"]


@dataclass(slots=True)
class DataStore:
    items: dict[str, str] = field(default_factory=dict)
    """By type."""
    effect_allowed: str = "none"
    drop_effect: str = "none"
    files: list[tuple[str, str, bytes]] = field(default_factory=list)
    """Each with its name and type."""


class Lent:
    """The store that the `DataTransfer` of the event being dispatched stands for."""

    transient = True

    def __init__(self, document: Document) -> None:
        self.store: DataStore | None = None
        self.mode: Mode = "protected"


@contextmanager
def dispatching_with(document: Document, store: DataStore, mode: Mode) -> Iterator[None]:
    lent = document.extra(Lent)
    outer = lent.store, lent.mode
    lent.store, lent.mode = store, mode
    try:
        yield
    finally:
        lent.store, lent.mode = outer
