"""Which frame a link, a form or `window.open` navigates.

https://html.spec.whatwg.org/multipage/document-sequences.html#the-rules-for-choosing-a-navigable
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from browser_core.dom.host import Navigation
from browser_core.errors import LimitExceeded
from browser_core.net.policy import quote_url

if TYPE_CHECKING:
    from browser_core.page.frame import Frame
    from browser_core.page.loading.document_scope import Window

_SCHEMES = ("http:", "https:", "about:", "blob:", "data:", "javascript:")


def follow(source: Window, navigation: Navigation) -> Frame | None:
    """Gives the frame that was chosen. An empty URL chooses one and leaves it as it is."""
    url = navigation.url
    if navigation.download:
        source.notify(
            f"The link downloads {quote_url(url)}. browser_read can fetch one that is text."
        )
    elif url and not url.startswith(_SCHEMES):
        source.notify(f"{quote_url(url)} is for another application, so it was not opened.")
    elif navigation.method != "GET" and not source.frame.allows("forms"):
        source.log("error", "A form was not sent: its frame's sandbox lacks allow-forms.")
    elif frame := _choose(source, navigation.target, noopener=navigation.noopener):
        if url.startswith("data:") and frame.parent is None:
            source.notify("A page may not open a data: URL in a tab.")
        elif url:
            frame.navigate(navigation, source)
        return frame
    return None


def may_navigate(source: Window, frame: Frame) -> bool:
    """https://html.spec.whatwg.org/multipage/browsing-the-web.html#allowed-to-navigate"""
    if frame.parent is None and frame is not source.frame:
        own = source.frame
        return own.allows("top-navigation") or own.allows("top-navigation-by-user-activation")
    return any(each.window.vm is source.vm for each in (frame, *frame.ancestors()))


def _choose(source: Window, name: str, *, noopener: bool) -> Frame | None:
    frame, page = source.frame, source.page
    keywords = {
        "": frame,
        "_self": frame,
        "_parent": frame.parent or frame,
        "_top": page.main_frame,
    }
    named = (each for each in page.main_frame.tree() if each.name == name)
    if found := keywords.get(name.lower()) or next(named, None):
        return found if may_navigate(source, found) else None
    if not frame.allows("popups"):
        return None
    if name in page.named_tabs and (tab := page.services.find_page(page.named_tabs[name])):
        page.opened_tabs.add(tab.id)
        return tab.main_frame
    try:
        tab = page.services.open_page()
    except LimitExceeded as limit:
        page.notify(f"A new tab was not opened. {limit}")
        return None
    page.opened_tabs.add(tab.id)
    tab.is_script_closable = True
    if not noopener:
        tab.opener = (page.id, frame.id)
        if area := source.storage("session"):
            copy = page.services.storage("session", tab, source.origin)
            for key, value in area.items.items():
                copy.set(key, value)
        if name.lower() != "_blank":
            page.named_tabs[name], tab.main_frame.name = tab.id, name
    return tab.main_frame
