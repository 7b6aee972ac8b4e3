"""Lets an observer's step do nothing while no box has changed or scrolled."""

from collections.abc import Iterable

from browser_core.dom.nodes import Document, Element
from browser_core.layout.scroll_offsets import ScrollOffsets
from browser_core.layout.tree import current_tree


class Watch:
    """Each kind of observer has a subclass, and so an instance, of its own."""

    transient = True

    def __init__(self, document: Document) -> None:
        self._seen: dict[Document, tuple[int, int]] | None = None

    def reset(self) -> None:
        self._seen = None

    def may_have_moved(self, targets: Iterable[Element]) -> bool:
        """Since this was last asked."""
        before, self._seen = (
            self._seen,
            {
                document: (current_tree(document).generation, document.extra(ScrollOffsets).version)
                for document in {target.document for target in targets if target.connected}
            },
        )
        return self._seen != before
