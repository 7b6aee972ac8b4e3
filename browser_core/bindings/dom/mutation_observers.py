"""https://dom.spec.whatwg.org/#mutation-observers

Records wait here until the guest's microtask takes them, so that a mutation costs no call into it.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from browser_core import work
from browser_core.bindings.host import PageHost
from browser_core.bindings.ops import op
from browser_core.dom.hooks import HookCaller, hook
from browser_core.dom.names import split_key
from browser_core.dom.nodes import CharacterData, Document, Element, Node
from browser_core.dom.observer import DocumentObserver

_MOST_WAITING = 1000

Details = tuple[list[int], list[int], int | None, int | None] | tuple[str, str | None] | None
"""The nodes added and removed and those around them, or an attribute's name and namespace."""

Record = tuple[int, int, str, int, str | None, Details]
"""The observer, the node that it was given, the type, the target, the old value, and the rest."""


@hook
def _mutations_pending(window: HookCaller, document_id: int, take_now: bool) -> None: ...


@dataclass(frozen=True, slots=True)
class Registration:
    observer: int
    source: Node
    """The node that was passed to `observe`. It differs from the holder if this is transient."""
    types: frozenset[str]
    old_value_types: frozenset[str]
    subtree: bool
    attribute_filter: frozenset[str] | None

    def wants(self, kind: str, attribute: str | None) -> bool:
        names = self.attribute_filter
        return kind in self.types and (attribute is None or names is None or attribute in names)


class MutationObservers(DocumentObserver):
    follows_nodes = True

    def __init__(self, document: Document) -> None:
        self.document = document
        self.registrations: dict[Node, list[Registration]] = {}
        self.transient_holders: list[Node] = []
        self.records: list[Record] = []

    def _watching(self, target: Node) -> list[Registration]:
        found = list(self.registrations.get(target, ()))
        depth = 0
        node = target.parent
        while node is not None:
            if node in self.registrations:
                found += [each for each in self.registrations[node] if each.subtree]
            node = node.parent
            depth += 1
        work.owe(len(found) + (depth >> 2))
        return found

    def _queue(
        self, kind: str, target: Node, old: str | None, details: Details, key: str | None = None
    ) -> None:
        """https://dom.spec.whatwg.org/#queue-a-mutation-record"""
        interested: dict[int, Record] = {}
        for each in self._watching(target):
            keeps_old = kind in each.old_value_types
            if each.wants(kind, key) and (keeps_old or each.observer not in interested):
                value = old if keeps_old else None
                interested[each.observer] = (
                    each.observer,
                    each.source.id,
                    kind,
                    target.id,
                    value,
                    details,
                )
        for record in interested.values():
            if len(self.records) % _MOST_WAITING == 0:
                self._wake_guest(take_now=bool(self.records))
            self.records.append(record)

    def _wake_guest(self, *, take_now: bool) -> None:
        host = self.document.host
        host.after_op(_mutations_pending, host, self.document.id, take_now)

    def children_changed(
        self,
        parent: Node,
        added: Sequence[Node],
        removed: Sequence[Node],
        previous: Node | None,
        following: Node | None,
    ) -> None:
        if self.registrations:
            details = (
                [node.id for node in added],
                [node.id for node in removed],
                None if previous is None else previous.id,
                None if following is None else following.id,
            )
            self._queue("childList", parent, None, details)

    def attribute_changed(
        self, element: Element, key: str, old: str | None, new: str | None
    ) -> None:
        if self.registrations:
            namespace, _, local_name = split_key(key)
            self._queue("attributes", element, old, (local_name, namespace), key)

    def data_changed(
        self, node: CharacterData, old: str, offset: int, count: int, new_count: int
    ) -> None:
        if self.registrations:
            self._queue("characterData", node, old, None)

    def removed(self, node: Node, old_parent: Node, elements: Sequence[Element]) -> None:
        inherited = (
            [each for each in self._watching(old_parent) if each.subtree]
            if self.registrations
            else []
        )
        if inherited:
            own = self.registrations.setdefault(node, [])
            own += [each for each in inherited if each not in own]
            if not self.transient_holders:
                self._wake_guest(take_now=False)
            self.transient_holders.append(node)

    def adopted(self, node: Node, old_document: Document, elements: Sequence[Element]) -> None:
        old = old_document.find_extra(MutationObservers)
        for holder in [] if old is None else list(old.registrations):
            if old is not None and holder.document is self.document:
                self.registrations[holder] = old.registrations.pop(holder)

    def freeing(self, nodes: set[Node]) -> None:
        for node in nodes.intersection(self.registrations):
            del self.registrations[node]

    def keep(self, node: Node, registrations: list[Registration]) -> None:
        if registrations:
            self.registrations[node] = registrations
        else:
            self.registrations.pop(node, None)

    def unregister(self, node: Node, observer: int) -> None:
        for holder in [node, *self.transient_holders]:
            present = self.registrations.get(holder, [])
            self.keep(holder, [r for r in present if (r.observer, r.source) != (observer, node)])


@op
def observe_mutations(
    window: PageHost,
    observer: int,
    node: Node,
    types: list[str],
    old_value_types: list[str],
    subtree: bool,
    attribute_filter: list[str] | None,
) -> None:
    names = None if attribute_filter is None else frozenset(attribute_filter)
    observers = node.document.extra(MutationObservers)
    observers.unregister(node, observer)
    observers.registrations.setdefault(node, []).append(
        Registration(observer, node, frozenset(types), frozenset(old_value_types), subtree, names)
    )


@op
def unobserve_mutations(window: PageHost, observer: int, node: Node) -> None:
    node.document.extra(MutationObservers).unregister(node, observer)


@op
def take_mutation_records(window: PageHost, document: Document) -> list[Record]:
    observers = document.extra(MutationObservers)
    records, observers.records = observers.records, []
    return records


@op
def end_transient_observation(window: PageHost, document: Document) -> None:
    observers = document.extra(MutationObservers)
    holders, observers.transient_holders = observers.transient_holders, []
    for node in holders:
        owner = node.document.extra(MutationObservers)
        owner.keep(node, [r for r in owner.registrations.get(node, []) if r.source is node])
