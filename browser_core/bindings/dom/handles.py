"""Ranges and node iterators, which the guest names by a window's document and a number."""

from typing import TypeVar

from browser_core.bindings.host import PageHost
from browser_core.bindings.ops import op
from browser_core.dom.exceptions import DOMException
from browser_core.dom.node_iterators import NodeIterator
from browser_core.dom.nodes import Document
from browser_core.dom.ranges import Range

T = TypeVar("T", Range, NodeIterator)


class Handles:
    def __init__(self, document: Document) -> None:
        self.objects: dict[int, Range | NodeIterator] = {}
        self._last = 0

    def add(self, held: Range | NodeIterator) -> int:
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
