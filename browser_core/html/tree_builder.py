"""Takes the steps of Lexbor's tree construction, on nodes of our own.

https://html.spec.whatwg.org/multipage/parsing.html#tree-construction

New nodes are linked to each other with no observer told. Only where one goes into an older node
is it inserted in the usual way, whole, and as late as possible.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import lexbor
from browser_core import work
from browser_core.dom import mutation
from browser_core.dom.custom import construct_for_parser, has_definition
from browser_core.dom.exceptions import DOMException
from browser_core.dom.namespaces import HTML
from browser_core.dom.nodes import (
    NO_ATTRIBUTES,
    Comment,
    Document,
    DocumentFragment,
    DocumentType,
    Element,
    Node,
    ProcessingInstruction,
    ShadowRoot,
    Text,
)
from browser_core.dom.slots import attach_shadow
from browser_core.dom.strings import utf16_length
from browser_core.dom.templates import inert_document
from browser_core.dom.traversal import children, descendants
from browser_core.html.forms.owner import associate
from browser_core.html.forms.select import fill_selected_content
from browser_core.html.policed_markup import is_policy_pragma
from browser_core.html.resumable_parser import Step
from browser_core.html.scripts import ScriptState, is_script

_SPECIAL = frozenset({"meta", "script", "selectedcontent", "template"})


@dataclass(eq=False, slots=True)
class TreeBuilder:
    root: Document | DocumentFragment
    room: int
    """How many more nodes it may make."""
    is_live: bool = False
    """Whether scripts run, and custom elements are constructed, as it goes."""
    shadow_roots: bool = True
    is_truncated: bool = False
    _steps: Iterator[Step] = field(default_factory=lambda: iter(()))
    _elements: list[Any] = field(default_factory=list)
    """By Lexbor's numbers."""
    _last_old_id: int = 0
    _waiting: list[tuple[Node, Node, Node | None]] = field(default_factory=list)
    """New nodes, each with the old parent that it goes into and the child that it goes before."""
    _selected_contents: list[Element] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._elements.append(self.root)
        self._last_old_id = self.root.id - isinstance(self.root, DocumentFragment)

    def receive(self, steps: list[Step]) -> None:
        self._steps = iter(steps)
        work.owe(2 * len(steps))

    def build(self) -> Element | None:
        """Stops at the end of the steps, or at an element that must take effect before the next.

        Opening a page waits on this loop, so it makes and links the common nodes inline, each class
        apart: the interpreter specialises a store for one class only.
        """
        elements, table = self._elements, self.root.document.table
        nodes, new, text_step, element_step = (
            table.nodes,
            object.__new__,
            lexbor.TEXT,
            lexbor.ELEMENT,
        )
        node_id, last_old_id = table.last_id, self._last_old_id
        last_id = node_id + self.room
        for kind, place, value, detail in self._steps:
            if place >= 0 and node_id < last_id and (parent := elements[place]).id > last_old_id:
                previous = parent.last_child
                if kind == text_step and type(previous) is not Text:
                    text = parent.last_child = new(Text)
                    text.id = node_id = node_id + 1
                    nodes[node_id] = text
                    text.document, text.connected = parent.document, False
                    text.parent, text.previous = parent, previous
                    text.next = text.first_child = text.last_child = text.box = None
                    text.data = value
                    if previous is None:
                        parent.first_child = text
                    else:
                        previous.next = text
                    continue
                if kind == element_step and not (
                    value in _SPECIAL or "-" in value or "is" in detail
                ):
                    element = parent.last_child = new(Element)
                    element.id = node_id = node_id + 1
                    nodes[node_id] = element
                    element.document, element.connected = parent.document, False
                    element.parent, element.previous = parent, previous
                    element.next = element.first_child = element.last_child = element.box = None
                    element.local_name = element.tag = value
                    element.namespace, element.attributes = HTML, detail or NO_ATTRIBUTES
                    element.prefix = element.shadow_root = element.content = None
                    element.extras = element.style = None
                    elements.append(element)
                    if previous is None:
                        parent.first_child = element
                    else:
                        previous.next = element
                    continue
            table.last_id, self.room = node_id, last_id - node_id
            if pause := self._take(kind, place, value, detail):
                return pause
            node_id, last_old_id = table.last_id, self._last_old_id
            last_id = node_id + self.room
        table.last_id, self.room = node_id, last_id - node_id
        return None

    def attach(self) -> None:
        """Inserts what is waiting. It must be called before anyone else looks at the tree."""
        waiting, self._waiting = self._waiting, []
        self._last_old_id = self.root.document.table.last_id
        for node, parent, before in waiting:
            if isinstance(parent, Document):
                _insert_if_valid(node, parent, before)
            else:
                mutation.insert(node, parent, before)

    def finish(self) -> None:
        for element in self._selected_contents:
            fill_selected_content(element)

    def _take(self, kind: int, place: int, value: Any, detail: Any) -> Element | None:
        elements = self._elements
        if self.is_truncated:
            return None
        match kind:
            case lexbor.SCRIPT_END:
                script: Element = elements[place]
                return script if script.extra(ScriptState).parser_inserted else None
            case lexbor.ASSOCIATE:
                if "form" not in elements[value].attributes:
                    associate(elements[value], elements[place])
            case lexbor.ADD_ATTRIBUTES:
                for key in (key for key in value if key not in elements[place].attributes):
                    self.attach()
                    mutation.set_attribute(elements[place], key, value[key])
            case lexbor.MOVE | lexbor.WRAP_CHILDREN | lexbor.REMOVE:
                self._rearrange(kind, place, value)
            case _ if self.room <= 0:
                self.is_truncated = True
            case lexbor.CLONE:
                self.room -= 1
                elements.append(Element(self.root.document, value, HTML, detail))
            case _:
                self.room -= 1
                return self._create(kind, place, value, detail)
        return None

    def _locate(self, place: int) -> tuple[Node, Node | None]:
        """The parent, and the child to go before."""
        if place >= 0:
            return self._elements[place], None
        self.attach()
        table = self._elements[~place]
        return (table.parent, table) if table.parent else (table, None)

    def _create(self, kind: int, place: int, value: Any, detail: Any) -> Element | None:
        parent, before = self._locate(place)
        document = parent.document
        match kind:
            case lexbor.TEXT:
                self._insert_text(value, parent, before)
            case lexbor.COMMENT:
                self._put(Comment(document, value), parent, before)
            case lexbor.INSTRUCTION:
                self._put(ProcessingInstruction(document, value, detail), parent, before)
            case lexbor.DOCTYPE:
                self._put(DocumentType(document, *value), parent, before)
            case lexbor.ELEMENT if value == "template":
                self._elements.append(self._insert_template(detail, parent, before))
            case _:
                name, namespace = (value, HTML) if kind == lexbor.ELEMENT else value
                element = Element(document, name, namespace, detail)
                return self._insert_element(element, parent, before)
        return None

    def _put(self, node: Node, parent: Node, before: Node | None) -> None:
        if parent.id > self._last_old_id:
            mutation.link(node, parent)
        else:
            self._waiting.append((node, parent, before))

    def _insert_text(self, data: str, parent: Node, before: Node | None) -> None:
        """https://html.spec.whatwg.org/multipage/parsing.html#insert-a-character"""
        waiting = self._waiting if parent.id <= self._last_old_id else []
        previous: Node | None
        if waiting and waiting[-1][1:] == (parent, before):
            previous = waiting[-1][0]
        else:
            if waiting:
                self.attach()
            previous = parent.last_child if before is None else before.previous
        if type(previous) is not Text:
            self._put(Text(parent.document, data), parent, before)
            return
        self.room += 1
        work.owe(len(previous.data) >> 8)
        if previous.id > self._last_old_id:
            previous.data += data
        else:
            mutation.replace_data(previous, utf16_length(previous.data), 0, data)

    def _insert_element(
        self, element: Element, parent: Node, before: Node | None
    ) -> Element | None:
        """https://html.spec.whatwg.org/multipage/parsing.html#create-an-element-for-the-token"""
        is_live = self.is_live and element.document is self.root
        is_defined = is_live and has_definition(element)
        if is_defined:
            self.attach()
            element = construct_for_parser(element)
            if before is not None and before.parent is not parent:
                before = None
        elif is_script(element):
            state = element.extra(ScriptState)
            state.force_async, state.already_started = False, not self.is_live
            state.parser_inserted = is_live
        elif element.tag == "selectedcontent":
            self._selected_contents.append(element)
        self._elements.append(element)
        self._put(element, parent, before)
        return element if is_defined or (is_live and is_policy_pragma(element)) else None

    def _insert_template(
        self, attributes: dict[str, str], parent: Node, before: Node | None
    ) -> DocumentFragment:
        """Gives the node that its children go into."""
        if self.shadow_roots and (root := _declare_shadow_root(parent, attributes)):
            if parent.id <= self._last_old_id:
                self.attach()
            return root
        template = Element(parent.document, "template", HTML, attributes)
        template.content = DocumentFragment(inert_document(parent.document), template)
        self._put(template, parent, before)
        return template.content

    def _rearrange(self, kind: int, place: int, number: int) -> None:
        """https://html.spec.whatwg.org/multipage/parsing.html#adoption-agency-algorithm"""
        self.attach()
        parent, before = self._locate(place)
        if kind == lexbor.REMOVE:
            mutation.remove(parent)
            return
        element = self._elements[number]
        for child in list(children(parent)) if kind == lexbor.WRAP_CHILDREN else ():
            mutation.insert(child, element)
        _insert_if_valid(element, parent, before)
        work.charge(5 * sum(1 for _ in descendants(element)))


def _insert_if_valid(node: Node, parent: Node, before: Node | None) -> None:
    """A script may have changed the tree so that it is not."""
    with suppress(DOMException):
        mutation.pre_insert(node, parent, before)


def _declare_shadow_root(host: Node, attributes: dict[str, str]) -> ShadowRoot | None:
    mode = attributes.get("shadowrootmode", "").lower()
    if mode not in ("open", "closed") or not isinstance(host, Element):
        return None
    try:
        return attach_shadow(
            host,
            mode,
            declarative=True,
            clonable="shadowrootclonable" in attributes,
            delegates_focus="shadowrootdelegatesfocus" in attributes,
            serializable="shadowrootserializable" in attributes,
        )
    except DOMException:
        return None
