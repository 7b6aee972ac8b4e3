"""How the layers above learn of changes to a document."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import cast

from browser_core.dom.audience import Observer
from browser_core.dom.nodes import CharacterData, Document, Element, Node, ShadowRoot, Text


class DocumentObserver(Observer):
    """Told of every change to a document's nodes, connected or not.

    Observers only mark and queue: they run no script and change no tree. `elements` are always
    the shadow-including inclusive descendant elements of `node`, in order, so that no observer
    has to walk the subtree. Outside a document they are found only if they are read, so check
    `node.connected` first where that is enough.
    """

    is_in_every_document = False
    follows_nodes = False
    """Whether a document that adopts nodes from this one gets an observer of this kind too."""

    def method_for(self, name: str) -> Callable[..., None] | None:
        overrides = getattr(type(self), name) is not getattr(DocumentObserver, name)
        return getattr(self, name) if overrides else None

    def inserted(self, node: Node, elements: Sequence[Element]) -> None:
        pass

    def removing(self, node: Node) -> None:
        """`node` is still in its place."""

    def removed(self, node: Node, old_parent: Node, elements: Sequence[Element]) -> None:
        pass

    def children_changed(
        self,
        parent: Node,
        added: Sequence[Node],
        removed: Sequence[Node],
        previous: Node | None,
        following: Node | None,
    ) -> None:
        """Once for each tree mutation record, after `inserted` and `removed`."""

    def attribute_changed(
        self, element: Element, key: str, old: str | None, new: str | None
    ) -> None:
        pass

    def data_changed(
        self, node: CharacterData, old: str, offset: int, count: int, new_count: int
    ) -> None:
        """`count` code units at `offset` were replaced by `new_count` others."""

    def text_split(self, node: Text, offset: int, rest: Text) -> None:
        """`rest` now follows `node`, which is about to lose its data from `offset` on."""

    def text_merged(self, node: Text, offset: int, other: Text) -> None:
        """The data of `other`, which is about to be removed, now stands in `node` at `offset`."""

    def state_changed(self, element: Element, state: str) -> None:
        """Something other than an attribute changed whether the pseudo-class `state` matches."""

    def shadow_attached(self, root: ShadowRoot) -> None:
        pass

    def slots_changed(self, root: ShadowRoot) -> None:
        """The nodes assigned to the slots of `root` may be different."""

    def slot_signalled(self, slot: Element) -> None:
        """https://dom.spec.whatwg.org/#signal-a-slot-change"""

    def leaving(self, node: Node) -> None:
        """Another document is about to adopt `node`."""

    def adopted(self, node: Node, old_document: Document, elements: Sequence[Element]) -> None:
        """Told to the observers of the new document."""

    def cloned(self, original: Element, copy: Element) -> None:
        """https://dom.spec.whatwg.org/#concept-node-clone-ext"""

    def freeing(self, nodes: set[Node]) -> None:
        """Nothing can reach these detached nodes any more: forget them."""


def observers_of(document: Document) -> list[DocumentObserver]:
    return cast("list[DocumentObserver]", document.observers)
