"""Whether a page shows a text."""

from browser_core.agent.reading.folding import has_marks, past_marks
from browser_core.css.inner_text import shown_lines
from browser_core.css.shown_text import collapse
from browser_core.css.styles import is_visible
from browser_core.dom.nodes import Document
from browser_core.dom.traversal import document_element
from browser_core.page.page import Page


def shows(page: Page, wanted: str) -> bool:
    """In any frame. Letter case counts as it is written, or as `text-transform` shows it."""
    for document in page.documents():
        if (root := document_element(document)) and is_visible(root) and _is_seen(page, document):
            written = collapse(shown_lines(root, transforms=False))
            if _holds(written, wanted):
                return True
            may_be_cased = _holds(written.casefold(), wanted.casefold())
            if may_be_cased and _holds(collapse(shown_lines(root)), wanted):
                return True
    return False


def _is_seen(page: Page, document: Document) -> bool:
    while (frame := page.frame_element(document)) is not None:
        if not is_visible(frame):
            return False
        document = frame.document
    return True


def _holds(text: str, wanted: str) -> bool:
    return wanted in text or (has_marks(text) and past_marks(wanted).search(text) is not None)
