"""`Location` and `History`. https://html.spec.whatwg.org/multipage/nav-history-apis.html"""

from browser_core.bindings.ops import op
from browser_core.dom.exceptions import DOMException
from browser_core.dom.host import Navigation
from browser_core.html.documents import resolve_url
from browser_core.net.addresses import is_trustworthy
from browser_core.net.policy import quote_url
from browser_core.net.url import parse_url
from browser_core.page.frame import Frame
from browser_core.page.loading.navigation_api import can_rewrite_url
from browser_core.page.scripting.scope import GlobalScope
from browser_core.page.targets import navigate
from browser_core.page.traversal import count_entries, frames_to_move, traverse_for_script
from browser_core.page.window import Window

_MAX_STATE_LENGTH = 640 * 1024


def resolve_or_throw(scope: GlobalScope, text: str) -> str:
    if (url := resolve_url(scope.document, text)) is None:
        raise DOMException("SyntaxError", f"{quote_url(text)} is not a valid URL.")
    return url


@op
def location_href(scope: GlobalScope) -> str:
    return scope.document.url


@op
def is_secure_context(scope: GlobalScope) -> bool:
    url = parse_url(scope.page.url)
    return url is not None and is_trustworthy(url)


@op
def show_javascript_result(window: Window, markup: str) -> None:
    """https://html.spec.whatwg.org/multipage/browsing-the-web.html#evaluate-a-javascript:-url"""
    frame, parent = window.frame, window.frame.parent
    creator = parent.window if parent and parent.window.vm is window.vm else window
    if not window.discarded and frame.visit is None:
        frame.show(window.document.url, markup, creator, replace=True)


@op
def navigate_location(window: Window, caller: int, text: str, replace: bool) -> None:
    """https://html.spec.whatwg.org/multipage/nav-history-apis.html#location-object-navigate"""
    url, source = resolve_or_throw(window, text), calling_window(window, caller)
    if not window.discarded:
        navigation = Navigation(url, replace=replace or not window.loader.is_done)
        navigate_or_throw(window if source.discarded else source, window.frame, navigation)


def calling_window(window: Window, realm: int) -> Window:
    """A realm of the window's own VM, and so of its origin, whichever the guest names."""
    realms = window.vm.realms
    caller = realms[realm] if 0 <= realm < len(realms) else window
    return caller if isinstance(caller, Window) else window


def navigate_or_throw(source: Window, frame: Frame, navigation: Navigation) -> None:
    if source.discarded or not navigate(source.frame, frame, navigation):
        raise DOMException("SecurityError", "This window may not navigate that one.")


@op
def stop_loading(window: Window) -> None:
    if not window.discarded:
        window.frame.stop_loading()


@op
def history_length(window: Window) -> int:
    return count_entries(window.page)


@op
def history_state(window: Window) -> str | None:
    return None if window.discarded else window.frame.history.current.state


@op
def traverse_history(window: Window, delta: int) -> None:
    if delta != 0:
        window.queue_task(_traverse, window, delta)
    elif not window.discarded:
        window.frame.reload_for_page()


def _traverse(window: Window, delta: int) -> None:
    traverse_for_script(window.frame, frames_to_move(window.page, delta))


@op
def add_history_entry(window: Window, state: str, text: str | None, replace: bool) -> None:
    """https://html.spec.whatwg.org/multipage/nav-history-apis.html#shared-history-push/replace-state-steps"""
    document = window.document
    url = resolve_url(document, text) if text else document.url
    if window.discarded or url is None or not can_rewrite_url(document.url, url):
        raise DOMException(
            "SecurityError", f"A history entry for {quote_url(text or '')} cannot be made here."
        )
    require_small_state(state)
    window.frame.push_state(url, state, replace=replace)


def require_small_state(state: str) -> None:
    if len(state) > _MAX_STATE_LENGTH:
        raise DOMException("QuotaExceededError", "The state is over the limit of 640 KiB.")
