"""https://html.spec.whatwg.org/multipage/scripting.html#appropriate-template-contents-owner-document"""

from browser_core.dom.nodes import Document
from browser_core.dom.observer import observers_of


class _Owner:
    def __init__(self, document: Document) -> None:
        self.document: Document | None = None


def inert_document(document: Document) -> Document:
    """The one that owns the contents of the document's templates."""
    owner = document.extra(_Owner)
    if owner.document is None:
        inert = owner.document = Document(document.table, document.host)
        inert.is_html = document.is_html
        inert.content_type = "text/html" if document.is_html else "application/xml"
        inert.extra(_Owner).document = inert
        for observer in observers_of(document):
            if observer.is_in_every_document:
                inert.extra(type(observer))
    return owner.document
