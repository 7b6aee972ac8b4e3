"""Which frame a link, a form or `window.open` navigates.

https://html.spec.whatwg.org/multipage/document-sequences.html#the-rules-for-choosing-a-navigable
"""

from __future__ import annotations

from browser_core.dom.host import Navigation
from browser_core.errors import LimitExceeded
from browser_core.events import DataUrlRefused, DownloadRequested, ExternalUrl, LimitReached
from browser_core.page.frame import Frame

_SCHEMES = ("http:", "https:", "about:", "blob:", "data:", "javascript:")


def follow(source: Frame, navigation: Navigation) -> Frame | None:
    """Gives the frame that was chosen. An empty URL chooses one and leaves it as it is."""
    url, window = navigation.url, source.window
    if navigation.download:
        window.emit(DownloadRequested(url))
    elif url and not url.startswith(_SCHEMES):
        window.emit(ExternalUrl(url))
    elif navigation.method != "GET" and not source.allows("forms"):
        window.log("error", "A form was not sent: its frame's sandbox lacks allow-forms.")
    elif frame := _choose(source, navigation.target, noopener=navigation.noopener):
        if url.startswith("data:") and frame.parent is None:
            window.emit(DataUrlRefused())
        elif url:
            frame.navigate(navigation, window)
        return frame
    return None


def may_navigate(source: Frame, frame: Frame) -> bool:
    """https://html.spec.whatwg.org/multipage/browsing-the-web.html#allowed-to-navigate"""
    if frame.parent is None and frame is not source:
        return source.allows("top-navigation") or source.allows("top-navigation-by-user-activation")
    return any(each.window.vm is source.window.vm for each in (frame, *frame.ancestors()))


def _choose(frame: Frame, name: str, *, noopener: bool) -> Frame | None:
    page, source = frame.page, frame.window
    keywords = {
        "": frame,
        "_self": frame,
        "_parent": frame.parent or frame,
        "_top": page.main_frame,
    }
    named = (each for each in page.main_frame.tree() if each.name == name)
    if found := keywords.get(name.lower()) or next(named, None):
        return found if may_navigate(frame, found) else None
    if not frame.allows("popups"):
        return None
    if name in page.named_tabs and (tab := page.find_tab(page.named_tabs[name])):
        page.opened_tabs.add(tab.id)
        return tab.main_frame
    try:
        tab = page.open_tab()
    except LimitExceeded as error:
        source.emit(LimitReached(error.limit, error.value))
        return None
    page.opened_tabs.add(tab.id)
    tab.is_script_closable = True
    if not noopener:
        tab.opener = (page.id, frame.id)
        if area := source.storage("session"):
            copy = page.services.storage("session", tab.id, source.origin)
            for key, value in area.items.items():
                copy.set(key, value)
        if name.lower() != "_blank":
            page.named_tabs[name], tab.main_frame.name = tab.id, name
    return tab.main_frame
