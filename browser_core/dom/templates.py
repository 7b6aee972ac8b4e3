"""https://html.spec.whatwg.org/multipage/scripting.html#appropriate-template-contents-owner-document

Cloning and adoption need the document that owns template contents, which `html` makes.
"""

from collections.abc import Callable

from browser_core.dom.nodes import Document


def _same_document(document: Document) -> Document:
    return document


_inert_document: Callable[[Document], Document] = _same_document


def use(inert_document: Callable[[Document], Document]) -> None:
    global _inert_document
    _inert_document = inert_document


def contents_owner(document: Document) -> Document:
    return _inert_document(document)
