"""Which frame a link, a form or a script navigates, and whether it may."""

from __future__ import annotations

from browser_core.dom.host import Navigation
from browser_core.errors import LimitExceeded
from browser_core.events import DataUrlRefused, ExternalUrl, LimitReached
from browser_core.net.messages import Request
from browser_core.net.policy import quote_url
from browser_core.net.security.sandbox import Permission
from browser_core.net.sites import is_same_site
from browser_core.net.url import parse_url
from browser_core.page.frame import Frame
from browser_core.page.loading.content import is_data_for_a_file
from browser_core.page.loading.download import Download
from browser_core.page.loading.navigation_api import Departure

_SCHEMES = ("http:", "https:", "about:", "blob:", "data:", "javascript:")


def follow(source: Frame, navigation: Navigation) -> Frame | None:
    """Gives the frame that was chosen. An empty URL chooses one and leaves it as it is."""
    if navigation.download is not None and _is_own(source, navigation.url):
        departure = Departure("push", navigation.url, False, download=navigation.download)
        is_allowed = is_permitted(source, "downloads", "A download")
        if is_allowed and source.may_depart(departure, navigation):
            _download(source, navigation)
    elif navigation.url and not navigation.url.startswith(_SCHEMES):
        _hand_off(source, navigation.url)
    elif frame := _choose(source, navigation):
        is_there = navigation.url == "about:blank" and _is_new_tab(frame)
        return frame if is_there or navigate(source, frame, navigation) else None
    return None


def _is_new_tab(frame: Frame) -> bool:
    return frame.parent is None and frame.is_initial and frame.visit is None


def navigate(source: Frame, frame: Frame, navigation: Navigation) -> bool:
    """False if the source may not navigate that frame."""
    url, window = navigation.url, source.window
    if not may_navigate(source, frame, url):
        reason = "without a click" if window.policies.allows("navigation") else "from its sandbox"
        window.log("error", f"A frame may not navigate another to {quote_url(url)} {reason}.")
        return False
    if url.startswith("data:") and frame.parent is None and not is_data_for_a_file(url):
        window.emit(DataUrlRefused())
    elif url.startswith(_SCHEMES):
        frame.navigate(navigation, window)
    elif url:
        _hand_off(source, url)
    return True


def _is_own(source: Frame, url: str) -> bool:
    """Only another origin's own headers can make a download of what it serves."""
    origin = source.window.origin
    return url.startswith(("data:", f"blob:{origin}/", f"{origin}/"))


def _download(source: Frame, navigation: Navigation) -> None:
    """https://html.spec.whatwg.org/multipage/links.html#download-the-hyperlink"""
    request = Request(navigation.url, destination="document", mode="navigate", is_download=True)
    request.client, request.referrer_policy = source.window.client(), navigation.referrer_policy
    download = Download(source.page, navigation.url, navigation.download or "")
    download.fetch_id = source.page.requests.start(None, request, download)


def _hand_off(source: Frame, url: str) -> None:
    """https://html.spec.whatwg.org/multipage/browsing-the-web.html#hand-off-to-external-software"""
    if is_permitted(source, "top-navigation-to-custom-protocols", "Opening another application"):
        source.window.emit(ExternalUrl(url))


def is_permitted(source: Frame, permission: Permission, subject: str) -> bool:
    """Tells the console if the document's sandbox withholds it."""
    if not (allowed := source.window.policies.allows(permission)):
        reason = f"its document's sandbox lacks allow-{permission}"
        source.window.log("error", f"{subject} was refused: {reason}.")
    return allowed


def may_navigate(source: Frame, frame: Frame, url: str = "") -> bool:
    """https://html.spec.whatwg.org/multipage/browsing-the-web.html#allowed-to-navigate

    As in Chromium, the source must also be familiar with the frame.
    """
    window, lineage = source.window, (frame, *frame.ancestors())
    # 1, 2. A frame may navigate itself and those inside it.
    if source in lineage:
        return True
    # 3. Of those around it, a sandbox can grant only the tab.
    if frame is source.page.main_frame:
        return _may_navigate_tab(source, url)
    # 4. It can also grant the popups that the frame has opened.
    is_sandboxed = not window.policies.allows("navigation")
    if frame.parent is None:
        is_own = frame.is_initial or frame.opener == source.handle
        return is_own or not is_sandboxed
    # 5. It grants nothing else.
    return not is_sandboxed and any(each.window.vm is window.vm for each in lineage)


def _may_navigate_tab(source: Frame, url: str) -> bool:
    """Chromium keeps a foreign frame from taking the tab to another site until it is clicked.

    https://github.com/WICG/interventions/issues/16
    """
    window, activation = source.window, source.window.activation
    if not window.policies.allows("top-navigation"):
        by_activation = window.policies.allows("top-navigation-by-user-activation")
        return by_activation and activation.is_transient(window.now())
    target = parse_url(url)
    stays = target is not None and is_same_site(target.origin, source.page.origin)
    return activation.is_sticky or stays or _is_trusted_with_tab(source)


def _is_trusted_with_tab(frame: Frame) -> bool:
    """It has the tab's origin, or `allow-top-navigation` from a frame that is trusted."""
    if frame.parent is None or frame.window.vm is frame.page.main_frame.window.vm:
        return True
    return frame.sandbox_attribute is not None and _is_trusted_with_tab(frame.parent)


def _choose(source: Frame, navigation: Navigation) -> Frame | None:
    """https://html.spec.whatwg.org/multipage/document-sequences.html#the-rules-for-choosing-a-navigable"""
    page, name = source.page, navigation.target
    # 4 to 6. A keyword.
    keywords = {
        "": source,
        "_self": source,
        "_parent": source.parent or source,
        "_top": page.main_frame,
    }
    # 7. A frame or a tab of that name.
    pages = (page, *page.companions())
    named = (frame for each in pages for frame in each.main_frame.tree() if frame.name == name)
    if found := keywords.get(name.lower()) or next(named, None):
        return found
    if (tab := page.find_tab(page.named_tabs.get(name, ""))) and tab.group == page.group:
        page.opened_tabs.add(tab.id)
        return tab.main_frame
    # 8. A new tab.
    if is_permitted(source, "popups", "A popup"):
        return _open_tab(source, name, noopener=navigation.noopener)
    return None


def _open_tab(source: Frame, name: str, *, noopener: bool) -> Frame | None:
    page, window = source.page, source.window
    try:
        tab = page.open_tab()
    except LimitExceeded as error:
        window.emit(LimitReached(error.limit, error.value))
        return None
    page.opened_tabs.add(tab.id)
    tab.is_script_closable, tab.group = True, page.group
    tab.popup_policies = window.policies.for_popup()
    if not noopener:
        tab.main_frame.become_popup_of(source)
        if window.origin == page.origin:
            tab.opener_policy = page.opener_policy
        if area := window.storage("session"):
            copy = page.services.storage("session", tab.id, window.storage_key)
            for key, value in area.items.items():
                copy.set(key, value)
        if name.lower() != "_blank":
            page.named_tabs[name], tab.main_frame.name = tab.id, name
    return tab.main_frame
