"""Layout's part of https://html.spec.whatwg.org/multipage/webappapis.html#update-the-rendering"""

from browser_core.bindings.host import PageHost
from browser_core.bindings.layout import intersection_observers, resize_observers
from browser_core.dom.events import fire_event
from browser_core.dom.hooks import HookCaller, hook
from browser_core.dom.host import Event
from browser_core.dom.nodes import Document
from browser_core.layout.scroll_offsets import ScrollOffsets
from browser_core.layout.scrolling import glide


@hook
def _listens_for_resize(window: HookCaller) -> bool | None: ...


class _AnnouncedViewport:
    def __init__(self, document: Document) -> None:
        self.size = document.host.viewport()


def update(window: PageHost) -> None:
    _run_resize_steps(window)
    _run_scroll_steps(window)
    resize_observers.update(window)
    intersection_observers.update(window)


def _run_resize_steps(window: PageHost) -> None:
    """https://drafts.csswg.org/cssom-view/#document-run-the-resize-steps

    Measuring a frame lays out the page around it.
    """
    if window.frame_element() is not None and not _listens_for_resize(window):
        return
    announced, size = window.extra(_AnnouncedViewport), window.viewport()
    if size != announced.size:
        announced.size = size
        window.dispatch_event(None, Event("resize"))


def _run_scroll_steps(window: PageHost) -> None:
    """https://drafts.csswg.org/cssom-view/#document-run-the-scroll-steps"""
    state = window.document.find_extra(ScrollOffsets)
    if state is None or not (state.unannounced or state.glides):
        return
    glide(window.document)
    if state.glides:
        window.request_rendering()
    targets, state.unannounced = state.unannounced, {}
    ended = [target for target in targets if target not in state.glides]
    for event_type, reached in (("scroll", list(targets)), ("scrollend", ended)):
        for target in reached:
            fire_event(target, event_type, bubbles=target is window.document)
