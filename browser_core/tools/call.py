"""One call's place in the browser."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

from browser_core.agent.digest import start_of_page
from browser_core.agent.explanations import notices
from browser_core.agent.meanwhile import forget_changes
from browser_core.agent.wording import clip, collapse
from browser_core.dom.nodes import Document
from browser_core.errors import BrowserError
from browser_core.events import NavigatedUnattended, PageEvent, PageReloaded, PageUnseen
from browser_core.page.page import Page
from browser_core.session.conversation import Conversation
from browser_core.session.session import Session
from browser_core.session.sightings import Caller

_PAGE_CHARS = 1000


@dataclass(slots=True)
class Call:
    conversation: Conversation
    session: Session
    caller: Caller
    used_page: Page | None = None
    is_unseen: bool = False
    """Whether the page, as the call found it, is another than the caller was last shown."""
    has_chosen_tab: bool = False
    _replaced: Document | None = None

    async def page(self, *, replacing: bool = False) -> Page:
        """The selected tab's page. What it has to tell the agent goes into the result.

        If the caller is `replacing` the document, one that was lost is not loaded again first.
        """
        is_first = self.used_page is None and not self.has_chosen_tab
        page = self.used_page = await self.session.page(replacing=replacing)
        if is_first:
            self.is_unseen = self.session.view != self.session.sightings.last_of(self.caller)
            self._replaced = page.document if replacing else None
        return page

    async def page_to_act_on(self) -> Page:
        """For an action on an element, a point or the focus, which must land where it is meant."""
        page = await self.page()
        if self.is_unseen:
            head = [
                "Nothing was done: the page has changed since your last call. Check it, and "
                "repeat the action if it still applies.",
                f"url: {clip(page.url, 300)}",
                f"title: {clip(collapse(page.title), 200)}",
            ]
            raise BrowserError("\n".join(head + start_of_page(page, _PAGE_CHARS)))
        return page

    def take_notices(self) -> list[str]:
        """What the page has to tell, beside the call's own result."""
        if (page := self.used_page) is None:
            return []
        events: Counter[PageEvent] = page.take_events()
        is_told = any(isinstance(each, NavigatedUnattended | PageReloaded) for each in events)
        if self.is_unseen and not is_told and self._replaced in (None, page.document):
            events[PageUnseen(page.id, page.url)] = 1
        self.is_unseen = False
        return notices(events)

    def note_what_was_shown(self) -> None:
        session = self.session
        session.settle_views()
        if self.used_page is not None and self.used_page.vms.node_count():
            forget_changes(self.used_page)
        if session.view is not None and (self.used_page is not None or self.has_chosen_tab):
            session.sightings.note(self.caller, session.view)
