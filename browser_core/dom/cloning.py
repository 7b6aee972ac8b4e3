"""https://dom.spec.whatwg.org/#concept-node-clone"""

from browser_core import work
from browser_core.dom import templates
from browser_core.dom.attributes import attr_value
from browser_core.dom.exceptions import DOMException
from browser_core.dom.mutation import link
from browser_core.dom.nodes import (
    Attr,
    CharacterData,
    Document,
    DocumentFragment,
    DocumentType,
    Element,
    Node,
    ProcessingInstruction,
    ShadowRoot,
)
from browser_core.dom.observer import DocumentObserver, observers_of
from browser_core.dom.slots import attach_shadow


def clone(node: Node, deep: bool, document: Document | None = None) -> Node:
    """A copy of any node but a document or a shadow root."""
    pending: list[tuple[Node, Node]] = []
    copied: list[tuple[Element, Element]] = []
    result = _copy(node, document or node.document, deep, pending, copied)
    while pending:
        original, parent = pending.pop()
        if original.next is not None:
            pending.append((original.next, parent))
        link(_copy(original, parent.document, True, pending, copied), parent)
        work.charge(3)
    _tell_observers(copied)
    return result


def _copy(
    node: Node,
    document: Document,
    deep: bool,
    pending: list[tuple[Node, Node]],
    copied: list[tuple[Element, Element]],
) -> Node:
    """Copies one node. Each list of children to copy goes on `pending`, as its first and parent."""
    if not isinstance(node, Element):
        other = _copy_other(node, document)
        if deep and node.first_child is not None:
            pending.append((node.first_child, other))
        return other
    copy = Element(document, node.local_name, node.namespace, node.attributes.copy(), node.prefix)
    copied.append((node, copy))
    if deep and node.first_child is not None:
        pending.append((node.first_child, copy))
    if node.content is not None:
        copy.content = DocumentFragment(templates.inert_document(document), copy)
        if deep and node.content.first_child is not None:
            pending.append((node.content.first_child, copy.content))
    shadow = node.shadow_root
    if shadow is not None and shadow.clonable:
        shadow_copy = attach_shadow(
            copy,
            shadow.mode,
            clonable=True,
            declarative=shadow.declarative,
            delegates_focus=shadow.delegates_focus,
            manual_slots=shadow.manual_slots,
            serializable=shadow.serializable,
        )
        if shadow.first_child is not None:
            pending.append((shadow.first_child, shadow_copy))
    return copy


def _copy_other(node: Node, document: Document) -> Node:
    if isinstance(node, ProcessingInstruction):
        return ProcessingInstruction(document, node.target, node.data)
    if isinstance(node, CharacterData):
        return type(node)(document, node.data)
    if isinstance(node, DocumentType):
        return DocumentType(document, node.name, node.public_id, node.system_id)
    if isinstance(node, Attr):
        return Attr(document, node.key, attr_value(node))
    if isinstance(node, (ShadowRoot, Document)):
        raise DOMException("NotSupportedError", "A node of this type cannot be copied.")
    return DocumentFragment(document)


def _tell_observers(copied: list[tuple[Element, Element]]) -> None:
    document = None
    interested: list[DocumentObserver] = []
    for original, copy in copied:
        if copy.document is not document:
            document = copy.document
            interested = [
                observer
                for observer in observers_of(document)
                if type(observer).cloned is not DocumentObserver.cloned
            ]
        for observer in interested:
            observer.cloned(original, copy)
