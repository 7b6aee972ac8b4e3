"""Tells HTML elements of the changes that they react to."""

from collections.abc import Sequence

from browser_core.dom.nodes import Document, Element, Node
from browser_core.dom.observer import DocumentObserver
from browser_core.html.scripts import ScriptState
from browser_core.html.urls import DocumentInfo


class ElementBehaviour(DocumentObserver):
    def __init__(self, document: Document) -> None:
        self.document = document

    def inserted(self, node: Node, elements: Sequence[Element]) -> None:
        if node.connected:
            self.document.extra(DocumentInfo).base_elements += [
                e for e in elements if e.tag == "base"
            ]

    def removed(self, node: Node, old_parent: Node, elements: Sequence[Element]) -> None:
        info = self.document.extra(DocumentInfo)
        info.base_elements = [base for base in info.base_elements if base.connected]

    def cloned(self, original: Element, copy: Element) -> None:
        if state := original.find_extra(ScriptState):
            copy.extra(ScriptState).already_started = state.already_started
