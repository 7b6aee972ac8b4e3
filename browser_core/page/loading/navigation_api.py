"""A window's side of the Navigation API. The guest has its events and promises.

https://html.spec.whatwg.org/multipage/nav-history-apis.html#navigation-api
"""

from dataclasses import dataclass
from typing import Literal

from browser_core.dom.hooks import HookCaller, hook
from browser_core.dom.nodes import Element
from browser_core.net.url import parse_url
from browser_core.page.loading.history import Entry
from browser_core.page.scripting.scope import GlobalScope

NavigationType = Literal["push", "replace", "reload", "traverse"]
Verdict = Literal["proceed", "cancel", "intercept"]


@dataclass(slots=True)
class Departure:
    """What a `navigate` event tells of."""

    type: NavigationType
    url: str
    is_same_document: bool
    state: str | None = None
    key: str = ""
    """That of the entry to which a traversal goes."""
    is_hash_change: bool = False
    is_cancelable: bool = True
    may_intercept: bool = True
    is_by_user: bool = False
    is_post: bool = False
    download: str | None = None
    element: Element | None = None


@hook
def _fire_navigate(
    window: HookCaller,
    navigation_type: NavigationType,
    destination: tuple[str, bool, str | None, str],
    init: dict[str, bool | str | None],
    element: Element | None,
    is_post: bool,
) -> Verdict | None: ...


@hook
def _update_navigation_entries(window: HookCaller, change: NavigationType | None) -> None: ...


@hook
def _abort_navigation(window: HookCaller) -> None: ...


def can_rewrite_url(old_text: str, new_text: str) -> bool:
    """https://html.spec.whatwg.org/multipage/nav-history-apis.html#can-have-its-url-rewritten"""
    old, new = parse_url(old_text), parse_url(new_text)
    if old is None or new is None:
        return False
    if not old.is_http:
        return old.without_fragment == new.without_fragment
    return new.is_http and (old.origin, old.username) == (new.origin, new.username)


class NavigationApi:
    def __init__(self, window: GlobalScope) -> None:
        self._window = window
        self.is_used = False
        """Until a script has read `navigation`, there is nobody to tell."""
        self.activation: tuple[NavigationType, Entry, Entry | None] | None = None
        """How the document was arrived at, its entry then, and the one before."""

    @property
    def is_enabled(self) -> bool:
        """Not in a frame's first, empty document, nor under an opaque origin."""
        window = self._window
        return self.activation is not None and window.origin != "null" and not window.discarded

    def may_see(self, entry: Entry) -> bool:
        url = parse_url(entry.url)
        return url is not None and (url.origin == self._window.origin or url.scheme == "about")

    def ask(self, departure: Departure) -> Verdict:
        """https://html.spec.whatwg.org/multipage/nav-history-apis.html#inner-navigate-event-firing-algorithm"""
        if not (self.is_used and self.is_enabled):
            return "proceed"
        window, element = self._window, departure.element
        can_rewrite = can_rewrite_url(window.document.url, departure.url)
        verdict = _fire_navigate(
            window,
            departure.type,
            (departure.url, departure.is_same_document, departure.state, departure.key),
            {
                "cancelable": departure.is_cancelable,
                "canIntercept": departure.may_intercept and can_rewrite,
                "downloadRequest": departure.download,
                "hashChange": departure.is_hash_change,
                "userInitiated": departure.is_by_user,
            },
            element if element and element.document.table is window.vm.table else None,
            departure.is_post,
        )
        return "cancel" if window.discarded else verdict or "proceed"

    def update_entries(self, change: NavigationType | None) -> None:
        """None if the current entry is the same."""
        if self.is_used and self.is_enabled:
            _update_navigation_entries(self._window, change)

    def abort(self) -> None:
        if self.is_used:
            _abort_navigation(self._window)
