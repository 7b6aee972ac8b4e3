"""The nodes of https://dom.spec.whatwg.org/#nodes, as data. `mutation` changes them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, ClassVar, Literal, NoReturn, TypeVar

from browser_core.dom import namespaces
from browser_core.dom.audience import Audience, Observer
from browser_core.dom.host import Host

T = TypeVar("T")


class NodeTable:
    """The nodes that one script engine may name, by id. Ids are never reused.

    The table keeps every node alive, because freeing a long chain of nodes by reference counts
    would overflow the native stack. `free` unlinks them first.
    """

    __slots__ = ("last_id", "nodes")

    def __init__(self) -> None:
        self.nodes: dict[int, Node] = {}
        self.last_id = 0

    def free(self, nodes: list[Node]) -> None:
        for node in nodes:
            node.unlink()
        for node in nodes:
            del self.nodes[node.id]

    def __del__(self) -> None:
        for node in self.nodes.values():
            node.unlink()


class Node:
    __slots__ = (
        "box",
        "connected",
        "document",
        "first_child",
        "id",
        "last_child",
        "next",
        "parent",
        "previous",
    )
    type: ClassVar[int]

    def __init__(self, document: Document) -> None:
        table = document.table
        self.id: int = table.last_id + 1
        table.last_id = self.id
        table.nodes[self.id] = self
        self.document: Document = document
        self.connected = False
        self.parent: Node | None = None
        self.previous: Node | None = None
        self.next: Node | None = None
        self.first_child: Node | None = None
        self.last_child: Node | None = None
        self.box: Any = None  # A cache that belongs to `layout`.

    def unlink(self) -> None:
        self.parent = self.previous = self.next = self.first_child = self.last_child = None
        self.box = None
        self.connected = False


class _NoAttributes(dict[str, str]):
    __slots__ = ()

    def __setitem__(self, key: str, value: str) -> NoReturn:
        raise TypeError("attributes are set through `mutation`")


NO_ATTRIBUTES: dict[str, str] = _NoAttributes()
"""Shared by the elements that have none, as a dictionary each would be a quarter of their size."""


class Element(Node):
    """`attributes` maps keys to values. The key of an attribute in no namespace is its name; that
    of any other is its qualified name, a space and its namespace.
    """

    __slots__ = (
        "attributes",
        "content",
        "extras",
        "local_name",
        "namespace",
        "prefix",
        "shadow_root",
        "style",
        "tag",
    )
    type = 1

    def __init__(
        self,
        document: Document,
        local_name: str,
        namespace: str | None = namespaces.HTML,
        attributes: dict[str, str] | None = None,
        prefix: str | None = None,
    ) -> None:
        Node.__init__(self, document)
        self.local_name = local_name
        self.namespace = namespace
        self.prefix = prefix
        self.tag = local_name if namespace == namespaces.HTML else ""  # Of HTML elements only.
        self.attributes = attributes or NO_ATTRIBUTES
        self.shadow_root: ShadowRoot | None = None
        self.content: DocumentFragment | None = None  # A template's.
        self.extras: dict[Any, Any] | None = None
        self.style: Any = None  # A cache that belongs to `css`.

    def extra(self, kind: Callable[[], T]) -> T:
        """The element's state of this kind, made on first use. See `Document.extra`."""
        if self.extras is None:
            self.extras = {}
        if kind not in self.extras:
            self.extras[kind] = kind()
        found: T = self.extras[kind]
        return found

    def find_extra(self, kind: Callable[[], T]) -> T | None:
        return None if self.extras is None else self.extras.get(kind)

    def unlink(self) -> None:
        Node.unlink(self)
        self.shadow_root = self.content = self.extras = self.style = None

    def __repr__(self) -> str:
        return f"<{self.local_name} #{self.id}>"


class Attr(Node):
    """Made only when a script asks. `value` counts only while there is no `owner`."""

    __slots__ = ("key", "owner", "value")
    type = 2

    def __init__(self, document: Document, key: str, value: str = "") -> None:
        super().__init__(document)
        self.key = key
        self.value = value
        self.owner: Element | None = None

    def unlink(self) -> None:
        super().unlink()
        self.owner = None


class AttrNodes(dict[str, Attr]):
    """An element extra: its `Attr` nodes by key."""


class CharacterData(Node):
    __slots__ = ("data",)

    def __init__(self, document: Document, data: str) -> None:
        Node.__init__(self, document)
        self.data = data


class Text(CharacterData):
    __slots__ = ()
    type = 3


class CDATASection(Text):
    __slots__ = ()
    type = 4


class ProcessingInstruction(CharacterData):
    __slots__ = ("target",)
    type = 7

    def __init__(self, document: Document, target: str, data: str) -> None:
        super().__init__(document, data)
        self.target = target


class Comment(CharacterData):
    __slots__ = ()
    type = 8


class DocumentType(Node):
    __slots__ = ("name", "public_id", "system_id")
    type = 10

    def __init__(
        self, document: Document, name: str, public_id: str = "", system_id: str = ""
    ) -> None:
        super().__init__(document)
        self.name = name
        self.public_id = public_id
        self.system_id = system_id


class DocumentFragment(Node):
    __slots__ = ("host",)
    type = 11

    def __init__(self, document: Document, host: Element | None = None) -> None:
        super().__init__(document)
        self.host = host

    def unlink(self) -> None:
        super().unlink()
        self.host = None


class ShadowRoot(DocumentFragment):
    __slots__ = (
        "assignments",
        "clonable",
        "declarative",
        "delegates_focus",
        "manual_slots",
        "mode",
        "serializable",
    )

    def __init__(self, host: Element, mode: str) -> None:
        super().__init__(host.document, host)
        self.mode = mode
        self.clonable = self.declarative = self.delegates_focus = False
        self.manual_slots = self.serializable = False
        self.assignments: Any = None  # A cache that belongs to `slots`.

    def unlink(self) -> None:
        super().unlink()
        self.assignments = None


class Document(Node):
    __slots__ = (
        "_observers",
        "audiences",
        "content_type",
        "encoding",
        "extras",
        "host",
        "is_html",
        "mode",
        "ready_state",
        "table",
        "url",
        "version",
    )
    type = 9

    def __init__(self, table: NodeTable, host: DocumentHost, url: str = "about:blank") -> None:
        self.table = table
        super().__init__(self)
        self.connected = True
        self.host = host
        self.url = url
        self.is_html = True
        self.content_type = "text/html"
        self.encoding = "UTF-8"
        self.mode: Literal["no-quirks", "limited-quirks", "quirks"] = "no-quirks"
        self.ready_state: Literal["loading", "interactive", "complete"] = "complete"
        self.version = 0  # Goes up with every change to a node of this document.
        self.observers = []
        self.extras: dict[Any, Any] = {}

    @property
    def observers(self) -> list[Observer]:
        """Replaced and never changed, since an observer may add another amid a loop over them."""
        return self._observers

    @observers.setter
    def observers(self, observers: list[Observer]) -> None:
        self._observers = observers
        detached = Audience([each for each in observers if not each.connected_only])
        self.audiences = (detached, Audience(observers))  # By whether the change is connected.

    def extra(self, kind: Callable[[Document], T]) -> T:
        """What a higher layer keeps for this document, made on first use.

        One that is a `DocumentObserver` observes the document from then on. A checkpoint pickles
        each, with nodes as ids, unless its class sets `transient = True`.
        """
        found: T | None = self.extras.get(kind)
        if found is None:
            found = self.extras[kind] = kind(self)
            if isinstance(found, Observer):
                others = self.observers
                self.observers = [found, *others] if found.observes_first else [*others, found]
        return found

    def find_extra(self, kind: Callable[[Document], T]) -> T | None:
        return self.extras.get(kind)

    def unlink(self) -> None:
        super().unlink()
        self.extras = {}
        self.observers = []


DocumentHost = Host[Node, Element, Document]
