"""One call's place in the browser."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable

from browser_core.agent.digest import start_of_page
from browser_core.agent.explanations import notices
from browser_core.agent.meanwhile import forget_changes
from browser_core.agent.wording import clip, collapse, quote
from browser_core.dom.nodes import Document
from browser_core.errors import BrowserError
from browser_core.events import NavigatedUnattended, PageEvent, PageReloaded, PageUnseen
from browser_core.page.page import Page
from browser_core.session.conversation import Conversation
from browser_core.session.login_entries import site_of_url
from browser_core.session.session import Session
from browser_core.session.sightings import Caller
from browser_core.tools.masking import Mask

_PAGE_CHARS = 1000


class Call:
    def __init__(
        self, conversation: Conversation, session: Session, caller: Caller, client: str, mask: Mask
    ) -> None:
        self.mask = mask
        self.client = client
        self.conversation = conversation
        self.session = session
        self.caller = caller
        self.used_page: Page | None = None
        self.is_unseen = False
        """Whether the page, as the call found it, is another than the caller was last shown."""
        self.gather: Callable[[Page], None] | None = None
        """Set while one report is to stand for several actions. Each calls it before it acts."""
        self._expected = session.sightings.last_of(caller)
        self._has_chosen_tab = False
        self._replaced: Document | None = None

    def note_choice_of_tab(self) -> None:
        self._expected, self._has_chosen_tab = self.session.view, True

    def expects_another_tab(self) -> bool:
        view = self.session.view
        return self._expected is not None and view is not None and self._expected.tab != view.tab

    async def page(self, *, replacing: bool = False) -> Page:
        """The selected tab's page. What it has to tell the agent goes into the result.

        If the caller is `replacing` the document, one that was lost is not loaded again first.
        """
        last, page = self.used_page, await self.session.page(replacing=replacing)
        if page is not last:
            self.used_page, self._replaced = page, None
            self.is_unseen = self.session.view != self._expected
        if replacing:
            self._replaced = page.document
        elif self._replaced not in (None, page.document):
            self.is_unseen = False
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
            return self._take_news_of_the_owner()
        events: Counter[PageEvent] = page.take_events()
        is_told = any(isinstance(each, NavigatedUnattended | PageReloaded) for each in events)
        self.is_unseen &= self._replaced in (None, page.document)
        if self.is_unseen and not is_told and self.gather is None:
            events[PageUnseen(page.id, page.url)] = 1
        self.is_unseen &= self.gather is not None
        unused = self.session.logins.take_unused_for(self.client, site_of_url(page.url))
        hints = [
            f"The saved login {quote(name)} is for this site (browser_logins)." for name in unused
        ]
        return self._take_news_of_the_owner() + notices(events) + hints

    def _take_news_of_the_owner(self) -> list[str]:
        ended, self.session.logins.ended = self.session.logins.ended, []
        news = [f"The login {quote(name)} is gone, so the session is signed out." for name in ended]
        for viewing in self.session.viewings.take_ended():
            if viewing.state == "done":
                news.append(f"The owner is done with the tab {viewing.tabs[0]}.")
            elif viewing.reason:
                news.append(f"The handoff of {viewing.tabs[0]} expired before the owner was done.")
        return news

    def note_what_was_shown(self) -> None:
        session = self.session
        session.settle_views()
        if self.used_page is not None and self.used_page.vms.node_count():
            forget_changes(self.used_page)
        if session.view is not None and (self.used_page is not None or self._has_chosen_tab):
            session.sightings.note(self.caller, session.view)
