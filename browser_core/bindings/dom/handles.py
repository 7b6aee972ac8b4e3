"""Ranges, animations and the like, which the guest names by a window's document and a number."""

from typing import Protocol, TypeVar

from browser_core.bindings.host import PageHost
from browser_core.bindings.ops import op
from browser_core.dom.exceptions import DOMException
from browser_core.dom.nodes import Document, Node


class Held(Protocol):
    def hold(self) -> None:
        return

    def release(self) -> None:
        return

    def nodes(self) -> list[Node]:
        """Those that must not be freed while it is held."""
        return []


T = TypeVar("T", bound=Held)


class Handles:
    def __init__(self, document: Document) -> None:
        self.objects: dict[int, Held] = {}
        self._last = 0

    def add(self, held: Held) -> int:
        held.hold()
        self._last += 1
        self.objects[self._last] = held
        return self._last


def held_object(home: Document, handle: int, kind: type[T]) -> T:
    found = home.extra(Handles).objects.get(handle)
    if not isinstance(found, kind):
        raise DOMException("TypeError", f"The value is not of type '{kind.__name__}'.")
    return found


@op
def release_handle(window: PageHost, handle: int) -> None:
    if (found := window.extra(Handles).objects.pop(handle, None)) is not None:
        found.release()
