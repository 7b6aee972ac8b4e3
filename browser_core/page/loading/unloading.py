"""What a document is told when it is hidden or left.

https://html.spec.whatwg.org/multipage/document-lifecycle.html#unloading-documents
"""

from collections.abc import Sequence

from browser_core.dom.events import fire_event
from browser_core.dom.host import Event
from browser_core.page.loading.document_scope import DocumentScope


def may_unload(windows: Sequence[DocumentScope]) -> bool:
    return (
        not must_ask_to_unload(windows)
        or windows[0].page.show_dialog("beforeunload", "") is not None
    )


def must_ask_to_unload(windows: Sequence[DocumentScope]) -> bool:
    """https://html.spec.whatwg.org/multipage/browsing-the-web.html#steps-to-fire-beforeunload"""
    must_ask = False
    for window in windows:
        # 2 to 5. It may not navigate from its listeners.
        leaving = Event("beforeunload", "BeforeUnloadEvent", {"cancelable": True})
        window.is_unloading = True
        try:
            objects = not window.dispatch_event(None, leaving)
        finally:
            window.is_unloading = False
        # 6. One dialog at most, and none from a page that its user has not touched.
        may_ask = window.policies.allows("modals") and window.activation.is_sticky
        must_ask |= objects and may_ask
    return must_ask


def unload(windows: Sequence[DocumentScope]) -> None:
    """https://html.spec.whatwg.org/multipage/document-lifecycle.html#unload-a-document"""
    for window in windows:
        window.is_unloading = True
        # 9. The page is hidden, and 12. unloaded.
        window.dispatch_event(None, Event("pagehide", "PageTransitionEvent"))
        update_visibility([window], is_hidden=True)
        window.dispatch_event(None, Event("unload"))


def update_visibility(windows: Sequence[DocumentScope], *, is_hidden: bool) -> None:
    """https://html.spec.whatwg.org/multipage/interaction.html#update-the-visibility-state"""
    for window in windows:
        if window.is_hidden != is_hidden:
            window.is_hidden = is_hidden
            fire_event(window.document, "visibilitychange", bubbles=True)
