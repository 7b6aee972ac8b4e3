"""What a document knows only when it is shown, and writing to one.

https://html.spec.whatwg.org/multipage/dynamic-markup-insertion.html
"""

from browser_core.bindings.ops import op
from browser_core.dom.custom import require_dynamic_markup_allowed
from browser_core.dom.exceptions import DOMException
from browser_core.dom.mutation import replace_all
from browser_core.dom.nodes import Document, Element
from browser_core.html.documents import DocumentInfo
from browser_core.html.parser import DocumentParser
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


class _UnshownInput:
    """The parser that a script has opened for a document with no window, and so no loader."""

    def __init__(self, document: Document) -> None:
        self.parser: DocumentParser | None = None


def _require_writable(document: Document) -> None:
    if not document.is_html:
        raise DOMException("InvalidStateError", "Only an HTML document can be written to.")
    require_dynamic_markup_allowed(document)


@op
def open_document(scope: GlobalScope, document: Document) -> bool:
    """False if it does nothing, because the parser is running a script."""
    _require_writable(document)
    window = _window_of(document)
    if window and window.loader.is_running_script:
        return False
    replace_all(None, document)
    document.mode, document.ready_state = "no-quirks", "loading"
    if window:
        window.frame.stop_loading()
        window.loader.open()
    else:
        document.extra(_UnshownInput).parser = DocumentParser(document)
    return True


@op
def write_document(scope: GlobalScope, document: Document, text: str) -> None:
    _require_writable(document)
    window = _window_of(document)
    if window is None:
        unshown = document.extra(_UnshownInput)
        if unshown.parser is None:
            open_document(scope, document)
        assert unshown.parser is not None
        unshown.parser.write(text)
        unshown.parser.advance()
    elif not window.loader.has_insertion_point and window.scripts.external_depth:
        window.log("warn", "document.write() was ignored, as an asynchronous script called it.")
    else:
        if not window.loader.has_insertion_point:
            open_document(scope, document)
        window.loader.write(text)


@op
def close_document(scope: GlobalScope, document: Document) -> None:
    _require_writable(document)
    if window := _window_of(document):
        window.loader.close()
    elif parser := document.extra(_UnshownInput).parser:
        document.extra(_UnshownInput).parser = None
        parser.parse_whole("")
        document.ready_state = "complete"
