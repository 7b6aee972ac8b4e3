"""What a document knows of its observers. `DocumentObserver` says what they are told."""

from collections.abc import Callable, Sequence


class Observer:
    observes_first = False
    """Whether other observers may read what this one keeps current."""

    connected_only = False
    """Whether it may be spared the `Audience` calls for changes outside the document's tree."""

    def method_for(self, name: str) -> Callable[..., None] | None:
        """Its method of that name, unless that would do nothing."""
        return None


class Audience:
    """The observers' methods for the commonest changes."""

    __slots__ = ("attribute_changed", "children_changed", "inserted", "removed", "removing")

    def __init__(self, observers: Sequence[Observer]) -> None:
        def listeners(name: str) -> list[Callable[..., None]]:
            return [found for each in observers if (found := each.method_for(name))]

        self.attribute_changed = listeners("attribute_changed")
        self.children_changed = listeners("children_changed")
        self.inserted = listeners("inserted")
        self.removed = listeners("removed")
        self.removing = listeners("removing")
