"""Pages that share VMs, as bytes and back. Only the build that wrote a checkpoint ever reads it.

Nodes go into flat columns, because pickling a tree recurses as deep as the page likes. All else is
pickled, with each node as its id. The VMs' own memory is stored beside this.
"""

from __future__ import annotations

import gzip
import io
import pickle
from collections.abc import Iterable
from typing import Any, cast

from browser_core.dom.namespaces import HTML
from browser_core.dom.nodes import Comment, Document, DocumentHost, Element, Node, NodeTable, Text
from browser_core.page.frame import Frame
from browser_core.page.page import Page, TabServices
from browser_core.page.scripting.garbage import drop_caches
from browser_core.page.scripting.vm import Vm

_RARE_ELEMENT_SLOTS = ("prefix", "shadow_root", "content", "extras")
_COLUMN_KINDS: tuple[type[Node], ...] = (Element, Text, Comment)


def _stored_node(table: int, node_id: int) -> Node:
    raise NotImplementedError("the unpickler stands in for this")


def _stored_table(table: int) -> NodeTable:
    raise NotImplementedError("the unpickler stands in for this")


def _stored_services() -> TabServices:
    raise NotImplementedError("the unpickler stands in for this")


def _closed_page(services: TabServices) -> Page:
    """Stands for the pages that have left a VM, in which their documents may live on."""
    page = Page(services, "")
    page.main_frame.remove()
    return page


def _freed_node() -> Element:
    """Stands for a node that was freed while some state still named it."""
    return Element(Document(NodeTable(), DocumentHost()), "removed")


class _Pickler(pickle.Pickler):
    def __init__(self, file: gzip.GzipFile, pages: list[Page]) -> None:
        super().__init__(file, pickle.HIGHEST_PROTOCOL)
        self._pages = pages
        self._services = pages[0].services
        self._indexes = {vm.table: index for index, vm in enumerate(vms_of(pages))}

    def reducer_override(self, value: object) -> Any:
        if isinstance(value, Node):
            table = value.document.table
            if table in self._indexes and value.id in table.nodes:
                return _stored_node, (self._indexes[table], value.id)
            return _freed_node, ()
        if isinstance(value, NodeTable):
            index = self._indexes.get(value)
            return (NodeTable, ()) if index is None else (_stored_table, (index,))
        if isinstance(value, (Page, Frame, Vm)):
            return self._reduce_if_foreign(value)
        return (_stored_services, ()) if value is self._services else NotImplemented

    def _reduce_if_foreign(self, value: Page | Frame | Vm) -> Any:
        match value:
            case Page() if value not in self._pages:
                return _closed_page, (self._services,)
            case Frame() if value.page not in self._pages:
                return getattr, (value.page, "main_frame")
            case Vm() if value.table not in self._indexes:
                return type(None), ()  # Only a discarded scope names it, and never looks.
        return NotImplemented


class _Unpickler(pickle.Unpickler):
    def __init__(self, file: gzip.GzipFile, tables: list[NodeTable], services: TabServices) -> None:
        super().__init__(file)
        self._stand_ins = {
            _stored_node.__name__: lambda table, node_id: tables[table].nodes[node_id],
            _stored_table.__name__: tables.__getitem__,
            _stored_services.__name__: lambda: services,
        }

    def find_class(self, module: str, name: str) -> Any:
        stand_in = self._stand_ins.get(name) if module == __name__ else None
        return stand_in or super().find_class(module, name)


def vms_of(pages: Iterable[Page]) -> list[Vm]:
    return list({vm: None for page in pages for vm in page.vms})


def dump(pages: list[Page]) -> bytes:
    tables = [vm.table for vm in vms_of(pages)]
    for table in tables:
        drop_caches(table)  # The checkpoint is built in the memory that they give up.
    others: list[type[Node]] = []
    slots: list[tuple[Node, dict[str, object]]] = []
    columns = [_columns(table, others, slots) for table in tables]
    # Streamed, since Python keeps whatever memory it has once needed.
    compressed = io.BytesIO()
    with gzip.GzipFile(fileobj=compressed, mode="wb", compresslevel=1, mtime=0) as file:
        pickle.dump((others, columns), file, pickle.HIGHEST_PROTOCOL)
        _Pickler(file, pages).dump((pages, slots))
    return compressed.getvalue()


def load(data: bytes, services: TabServices) -> list[Page]:
    """They have no machines yet."""
    with gzip.GzipFile(fileobj=io.BytesIO(data)) as file:
        others, columns = pickle.load(file)
        tables = [_table((*_COLUMN_KINDS, *others), *each) for each in columns]
        pages, slots = _Unpickler(file, tables, services).load()
        file.read()  # The checksum is at the end.
    for node, values in slots:
        for name, value in values.items():
            setattr(node, name, value)
    return cast(list[Page], pages)


def _columns(
    table: NodeTable, others: list[type[Node]], slots: list[tuple[Node, dict[str, object]]]
) -> tuple[Any, ...]:
    """Adds to `others` the rare classes of node, and to `slots` what has no column."""
    nodes = table.nodes.values()
    kinds: list[int] = []
    data: list[object] = []
    for node in nodes:
        kind = type(node)
        if isinstance(node, Element):
            kinds.append(0)
            data += (node.local_name, node.namespace, node.attributes)
            if node.extras or node.prefix or node.shadow_root or node.content:
                slots.append((node, {name: getattr(node, name) for name in _RARE_ELEMENT_SLOTS}))
        elif kind is Text or kind is Comment:
            kinds.append(_COLUMN_KINDS.index(kind))
            data.append(node.data)  # type: ignore[attr-defined]
        else:
            if kind not in others:
                others.append(kind)
            kinds.append(len(_COLUMN_KINDS) + others.index(kind))
            slots.append((node, _own_slots(node)))
    return (
        table.last_id,
        list(table.nodes),
        bytes(kinds),
        bytes(node.connected for node in nodes),
        [node.document.id for node in nodes],
        [node.parent.id if node.parent else 0 for node in nodes],
        [node.previous.id if node.previous else 0 for node in nodes],
        data,
    )


def _own_slots(node: Node) -> dict[str, object]:
    classes = (each for each in type(node).__mro__ if each not in (Node, object))
    names = [name for each in classes for name in getattr(each, "__slots__", ())]
    return {name: getattr(node, name) for name in names}


def _table(
    classes: tuple[type[Node], ...],
    last_id: int,
    ids: list[int],
    kinds: bytes,
    connected: bytes,
    documents: list[int],
    parents: list[int],
    previous: list[int],
    data: list[Any],
) -> NodeTable:
    table = NodeTable()
    table.last_id = last_id
    nodes = table.nodes
    values = iter(data)
    for node_id, kind, is_connected in zip(ids, kinds, connected, strict=True):
        node: Any = object.__new__(classes[kind])
        nodes[node_id] = node
        node.id, node.connected = node_id, bool(is_connected)
        node.next = node.first_child = node.last_child = node.box = None
        if kind == 0:
            node.local_name, node.namespace = next(values), next(values)
            node.attributes = next(values)
            node.tag = node.local_name if node.namespace == HTML else ""
            node.prefix = node.shadow_root = node.content = node.extras = node.style = None
        elif kind < len(_COLUMN_KINDS):
            node.data = next(values)
    links = zip(nodes.values(), documents, parents, previous, strict=True)
    for node, document_id, parent_id, previous_id in links:
        node.document = nodes[document_id]
        node.parent, node.previous = nodes.get(parent_id), nodes.get(previous_id)
        if node.previous is not None:
            node.previous.next = node
        elif node.parent is not None:
            node.parent.first_child = node
    for node in nodes.values():
        if node.next is None and node.parent is not None:
            node.parent.last_child = node
    return table
