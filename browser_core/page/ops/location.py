"""`Location` and `History`. https://html.spec.whatwg.org/multipage/nav-history-apis.html"""

from browser_core.bindings.ops import op
from browser_core.dom.exceptions import DOMException
from browser_core.dom.host import Navigation
from browser_core.html.documents import resolve_url
from browser_core.net.addresses import is_trustworthy
from browser_core.net.policy import quote_url
from browser_core.net.url import parse_url
from browser_core.page.frame import Frame
from browser_core.page.scripting.scope import GlobalScope
from browser_core.page.targets import may_navigate, navigate
from browser_core.page.traversal import count_entries, frames_to_move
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
    window.queue_task(_traverse, window, delta)


def _traverse(window: Window, delta: int) -> None:
    if delta == 0:
        window.frame.reload()
    moves = frames_to_move(window.page, delta)
    if window.policies.allows("top-navigation") or all(
        may_navigate(window.frame, each) for each in moves
    ):
        for frame, index in moves.items():
            frame.go_to(index)


@op
def add_history_entry(window: Window, state: str, text: str | None, replace: bool) -> None:
    """https://html.spec.whatwg.org/multipage/nav-history-apis.html#shared-history-push/replace-state-steps"""
    document = window.document
    url = resolve_url(document, text) if text else document.url
    if window.discarded or url is None or not _can_rewrite(document.url, url):
        raise DOMException(
            "SecurityError", f"A history entry for {quote_url(text or '')} cannot be made here."
        )
    if len(state) > _MAX_STATE_LENGTH:
        raise DOMException("QuotaExceededError", "The state is over the limit of 640 KiB.")
    window.frame.add_entry(url, state, replace=replace)
    document.url = url


def _can_rewrite(old_text: str, new_text: str) -> bool:
    old, new = parse_url(old_text), parse_url(new_text)
    if old is None or new is None:
        return False
    if not old.is_http:
        return old.without_fragment == new.without_fragment
    return new.is_http and (old.origin, old.username) == (new.origin, new.username)
