"""What a script needs to hear of any document that it can reach."""

from collections.abc import Sequence

from browser_core.dom.hooks import HookCaller, hook
from browser_core.dom.nodes import Document, Element, Node
from browser_core.dom.observer import DocumentObserver
from browser_core.html.documents import body


@hook
def _activate_body(window: HookCaller) -> None: ...


@hook
def _handler_attribute_changed(
    window: HookCaller, element_id: int, name: str, source: str | None
) -> None: ...


@hook
def _signal_slot_change(window: HookCaller, slot_id: int) -> None: ...


def has_handler_attributes(element: Element) -> bool:
    for key in element.attributes:  # noqa: SIM110 (a generator would cost more than the test)
        if key[:2] == "on":
            return True
    return False


class ScriptObserver(DocumentObserver):
    """Passes on changes to handler attributes and slots, and dates what live collections need.

    Each date is the document's version at the last change of one kind, so that a loop which sets
    attributes or text on a collection's elements does not find them all again at each step.
    """

    follows_nodes = True

    def __init__(self, document: Document) -> None:
        self.document = document
        self.elements_version = self.classes_version = document.version

    def inserted(self, node: Node, elements: Sequence[Element]) -> None:
        document = self.document
        if isinstance(node, Element):
            self.elements_version = self.classes_version = document.version
            if node.connected and node.tag in ("body", "frameset", "html"):
                found = body(document)
                if found is not None and has_handler_attributes(found):
                    document.host.after_op(_activate_body, document.host)

    def removed(self, node: Node, old_parent: Node, elements: Sequence[Element]) -> None:
        if isinstance(node, Element):
            self.elements_version = self.classes_version = self.document.version

    def adopted(self, node: Node, old_document: Document, elements: Sequence[Element]) -> None:
        self.elements_version = self.classes_version = self.document.version

    def attribute_changed(
        self, element: Element, key: str, old: str | None, new: str | None
    ) -> None:
        if key == "class":
            self.classes_version = self.document.version
        elif key[:2] == "on":
            host = self.document.host
            host.after_op(_handler_attribute_changed, host, element.id, key, new)

    def slot_signalled(self, slot: Element) -> None:
        host = self.document.host
        host.after_op(_signal_slot_change, host, slot.id)
