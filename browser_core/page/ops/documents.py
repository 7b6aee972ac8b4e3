"""What a document knows only when it is shown, and writing to one.

https://html.spec.whatwg.org/multipage/dynamic-markup-insertion.html
"""

from browser_core.bindings.ops import op
from browser_core.dom.custom import require_dynamic_markup_allowed
from browser_core.dom.exceptions import DOMException
from browser_core.dom.mutation import replace_all
from browser_core.dom.nodes import Document, Element
from browser_core.html.documents import DocumentInfo
from browser_core.html.parser import parse_document
from browser_core.page.scripting.scope import GlobalScope
from browser_core.page.window import Window


def _window_of(document: Document) -> Window | None:
    host = document.host
    return host if isinstance(host, Window) and host.shows(document) else None


@op
def document_ready_state(scope: GlobalScope, document: Document) -> str:
    return document.ready_state


@op
def document_referrer(scope: GlobalScope, document: Document) -> str:
    return document.extra(DocumentInfo).referrer


@op
def current_script(scope: GlobalScope, document: Document) -> Element | None:
    window = _window_of(document)
    return window.scripts.current if window else None


@op
def has_muted_errors(scope: GlobalScope, script_url: str) -> bool:
    return isinstance(scope, Window) and scope.scripts.has_muted_errors(script_url)


class _ScriptedInput:
    """What scripts write to a document that they have opened.

    The parser takes markup whole. So the document is built anew after each write, and scripts in
    the markup wait until it is closed, or until the task that wrote them is over.
    """

    def __init__(self, document: Document) -> None:
        self._document = document
        self._text: str | None = None
        self._is_shown = False

    def open(self) -> None:
        self._text, self._is_shown = "", False
        replace_all(None, self._document)
        self._document.ready_state = "loading"
        if window := _window_of(self._document):
            window.frame.stop_loading()
            window.loader.abandon()
            window.queue_task(self._close_if_scripted)

    def write(self, text: str) -> None:
        if self._text is None:
            self.open()
        self._text = (self._text or "") + text
        if not self._has_scripts():
            replace_all(None, self._document)
            parse_document(self._document, self._text, scripting=True)
            self._is_shown = True

    def close(self) -> None:
        if (text := self._text) is None:
            return
        is_built = self._is_shown and not self._has_scripts()
        self._text = None
        if not is_built:
            replace_all(None, self._document)
        if window := _window_of(self._document):
            window.loader.parse(None if is_built else text)
        else:
            if not is_built:
                parse_document(self._document, text)
            self._document.ready_state = "complete"

    def _has_scripts(self) -> bool:
        return _window_of(self._document) is not None and "<script" in (self._text or "").lower()

    def _close_if_scripted(self) -> None:
        if self._has_scripts():
            self.close()


def _input_of(document: Document) -> _ScriptedInput:
    if not document.is_html:
        raise DOMException("InvalidStateError", "Only an HTML document can be written to.")
    require_dynamic_markup_allowed(document)
    return document.extra(_ScriptedInput)


@op
def open_document(scope: GlobalScope, document: Document) -> bool:
    """False if it does nothing, because the parser is running a script."""
    scripted, window = _input_of(document), _window_of(document)
    if window and window.loader.has_insertion_point:
        return False
    scripted.open()
    return True


@op
def write_document(scope: GlobalScope, document: Document, text: str) -> None:
    scripted, window = _input_of(document), _window_of(document)
    if window and window.loader.has_insertion_point:
        window.loader.write(text)
    elif window and window.scripts.external_depth:
        window.log("warn", "document.write() was ignored, as an asynchronous script called it.")
    else:
        scripted.write(text)


@op
def close_document(scope: GlobalScope, document: Document) -> None:
    _input_of(document).close()
