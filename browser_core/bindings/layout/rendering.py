"""Layout's part of https://html.spec.whatwg.org/multipage/webappapis.html#update-the-rendering"""

from browser_core.bindings.host import PageHost
from browser_core.bindings.layout import intersection_observers, resize_observers
from browser_core.dom.events import fire_event
from browser_core.layout.scroll_offsets import ScrollOffsets
from browser_core.layout.scrolling import glide


def update(window: PageHost) -> None:
    _run_scroll_steps(window)
    resize_observers.update(window)
    intersection_observers.update(window)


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
