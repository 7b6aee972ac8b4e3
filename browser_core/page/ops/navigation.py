"""`navigation`. https://html.spec.whatwg.org/multipage/nav-history-apis.html#navigation-api"""

from typing import Literal
from uuid import uuid4

from browser_core.bindings.ops import op
from browser_core.dom.exceptions import DOMException
from browser_core.dom.hooks import HookCaller, hook
from browser_core.dom.host import Navigation
from browser_core.html.focus import autofocus_delegate, blur, focus
from browser_core.page.loading.history import Entry
from browser_core.page.loading.navigation_api import NavigationType
from browser_core.page.ops.location import require_small_state, resolve_or_throw
from browser_core.page.traversal import moves_to_entry, traverse_for_script
from browser_core.page.window import Window

Description = tuple[str, str, str, bool]
"""An entry's id, key and URL, and whether it is of the window's own document."""


@hook
def _fail_traversal(window: HookCaller, key: str, error_name: str) -> None: ...


def _describe(window: Window, entry: Entry) -> Description:
    entry.id, entry.key = entry.id or str(uuid4()), entry.key or str(uuid4())
    return entry.id, entry.key, entry.url, entry.document == window.frame.history.current.document


def _visible_entries(window: Window) -> list[Entry]:
    """The run of entries of its own origin around the current one."""
    history, api = window.frame.history, window.navigation
    if not api.is_enabled:
        return []
    start, end = history.index, history.index + 1
    while start > 0 and api.may_see(history.entries[start - 1]):
        start -= 1
    while end < len(history.entries) and api.may_see(history.entries[end]):
        end += 1
    # A tab's history starts with an empty document that is no page's.
    return [entry for entry in history.entries[start:end] if entry.document != 0]


def _require_active(window: Window) -> None:
    if window.discarded or window.is_unloading:
        raise DOMException("InvalidStateError", "The document is unloading, or no longer shown.")


@op
def use_navigation(window: Window) -> None:
    window.navigation.is_used = True


@op
def is_navigation_enabled(window: Window) -> bool:
    return window.navigation.is_enabled


@op
def navigation_entries(window: Window) -> tuple[list[Description], str]:
    """With the id of the current one."""
    entries = [_describe(window, entry) for entry in _visible_entries(window)]
    return entries, window.frame.history.current.id if entries else ""


@op
def navigation_activation(
    window: Window,
) -> tuple[NavigationType, Description, Description | None] | None:
    api = window.navigation
    if not api.is_enabled or api.activation is None:
        return None
    navigation_type, entry, before = api.activation
    is_known = before is not None and api.may_see(before)
    previous = _describe(window, before) if before and is_known else None
    return navigation_type, _describe(window, entry), previous


@op
def navigation_state(window: Window, entry_id: str) -> str | None:
    entries = (entry for entry in _visible_entries(window) if entry.id == entry_id)
    return next((entry.navigation_state for entry in entries), None)


@op
def set_navigation_state(window: Window, state: str) -> None:
    require_small_state(state)
    if window.navigation.is_enabled:
        window.frame.history.current.navigation_state = state


@op
def navigate_with_state(
    window: Window, text: str, history: Literal["auto", "push", "replace"], state: str | None
) -> None:
    """https://html.spec.whatwg.org/multipage/nav-history-apis.html#dom-navigation-navigate"""
    url = resolve_or_throw(window, text)
    if url.startswith("javascript:") or (history == "push" and window.frame.is_initial):
        raise DOMException("NotSupportedError", "That navigation cannot be made here.")
    require_small_state(state or "")
    _require_active(window)
    replace, push = history == "replace", history == "push"
    window.navigate(Navigation(url, replace=replace, push=push, state=state))


@op
def reload_with_state(window: Window, state: str | None) -> None:
    require_small_state(state or "")
    _require_active(window)
    window.frame.reload_for_page(state)


@op
def traverse_to_entry(window: Window, key: str) -> None:
    _require_active(window)
    window.queue_task(_traverse_to_entry, window, key)


def _traverse_to_entry(window: Window, key: str) -> None:
    entry = next((each for each in _visible_entries(window) if each.key == key), None)
    moves = moves_to_entry(window.frame, entry) if entry else {}
    if not moves:
        _fail_traversal(window, key, "InvalidStateError")
    elif not traverse_for_script(window.frame, moves):
        _fail_traversal(window, key, "SecurityError")


@op
def scroll_after_navigation(window: Window, restores: bool) -> None:
    """https://html.spec.whatwg.org/multipage/nav-history-apis.html#process-scroll-behavior"""
    if not window.discarded:
        window.scroller.scroll_now(window.frame.history.current if restores else None)


@op
def reset_focus_after_navigation(window: Window) -> None:
    """https://html.spec.whatwg.org/multipage/nav-history-apis.html#potentially-reset-the-focus"""
    if element := autofocus_delegate(window.document):
        focus(element)
    else:
        blur(window.document)
