"""What lay under a dialog or a menu when it opened, and is no news when it closes."""

import json
import zlib
from collections.abc import Callable, Iterable
from itertools import islice

from browser_core.agent.differences import Fact
from browser_core.dom.nodes import Document

_FACTS_AT_ONCE = 2000


class Backdrop:
    """A document extra. Checkpoints store it, so it is kept small."""

    def __init__(self, document: Document) -> None:
        self._layers: dict[int, list[bytes]] = {}  # By the id of the element that covers them.

    def cover(self, overlay: int, facts: Iterable[Fact]) -> None:
        rest = iter(facts)
        while some := list(islice(rest, _FACTS_AT_ONCE)):
            self._layers.setdefault(overlay, []).append(zlib.compress(json.dumps(some).encode(), 1))

    def uncover(self, is_closed: Callable[[int], bool]) -> list[Fact]:
        return [
            Fact(*fields)
            for overlay in list(filter(is_closed, self._layers))
            for packed in self._layers.pop(overlay)
            for fields in json.loads(zlib.decompress(packed))
        ]

    def topmost(self) -> int | None:
        return next(reversed(self._layers), None)
