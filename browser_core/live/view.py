"""A conversation, as the owner's pages reach it. All that crosses is JSON, and no markup does."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import Any, TypedDict

from pydantic import ValidationError

from browser_core.errors import BrowserError
from browser_core.events import DialogShown
from browser_core.layout.scrolling import scroll_position
from browser_core.live import hands
from browser_core.live.commands import COMMANDS
from browser_core.live.picture import picture_of
from browser_core.net.sites import registrable_domain
from browser_core.page.page import Page
from browser_core.session.conversation import Conversation
from browser_core.session.login_entries import site_of_url
from browser_core.session.login_port import Entries
from browser_core.session.records import Viewing
from browser_core.session.session import Session
from browser_core.session.tab import Tab

_REPAINT_MS = 5000
"""Not all that changes a picture changes the document."""
_LONGEST_COMMAND_SECONDS = 25
_SIGN_IN = "sign-in"
_LEAST_PX, _MOST_PX = 320, 1280


class TabSummary(TypedDict):
    session: str
    id: str
    url: str
    title: str


class Frame(TypedDict):
    url: str
    title: str
    is_held: bool
    reason: str
    saves_as: str
    sites: dict[str, bool]
    """Those that a login could be saved for, each with whether it is the tab's."""
    dialogs: list[tuple[str, str]]
    problem: str
    stamp: str
    picture: str
    """A JPEG in base64, unless the stamp is the one that the viewer has."""


class LiveView:
    def __init__(self, conversation: Conversation) -> None:
        self._conversation = conversation

    async def tabs(self) -> list[TabSummary]:
        return [
            TabSummary(session=session.key, id=tab.id, url=tab.url[:300], title=tab.title[:200])
            for session in self._conversation.all_sessions()
            for tab in session.tabs
        ]

    async def watch(self, session_key: str, tab_id: str) -> str | None:
        """Gives the token of a viewing."""
        async with self._using(session_key) as session:
            is_open = any(tab.id == tab_id for tab in session.tabs)
            return session.viewings.offer(tab_id).token if is_open else None

    async def close(self, tabs: list[tuple[str, str]]) -> list[str]:
        """Takes each by its session and id. Gives the titles of those that were still open."""
        closed = []
        for session_key, tab_id in tabs:
            async with self._using(session_key) as session:
                for tab in [each for each in session.tabs if each.id == tab_id]:
                    closed.append(tab.title or tab.url)
                    await session.close_tab(tab)
        return closed

    async def begin_sign_in(self, name: str, url: str) -> str:
        """In a session of its own, which replaces any that was left. Gives a viewing's token."""
        self._end_sign_in()
        async with self._conversation.use(_SIGN_IN, _SIGN_IN, None) as session:
            tab = session.new_tab()
            async with asyncio.timeout(_LONGEST_COMMAND_SECONDS):
                await (await session.page()).navigate(url)
            viewing = session.viewings.offer(tab.id, saves_as=name)
            viewing.state = "held"
            return viewing.token

    def _end_sign_in(self) -> None:
        self._conversation.delete(json.dumps([_SIGN_IN, _SIGN_IN]))

    async def signed_in(self, token: str, sites: list[str]) -> tuple[str, Entries] | None:
        """The name and the entries of the login that the owner has made."""
        async with self._viewing(token) as found:
            if found is None or not found[1].saves_as:
                return None
            return found[1].saves_as, found[0].logins.entries_for(sites)

    async def finish(self, token: str) -> None:
        async with self._viewing(token) as found:
            if found is None:
                return
            session, viewing, _ = found
            for tab in session.tabs:
                if tab.id in viewing.tabs and viewing.state == "held":
                    hands.leave_no_trace(await session.page_of(tab))
            viewing.state, viewing.expires_at = "done" if viewing.state == "held" else "offered", 0
        if viewing.saves_as:
            self._end_sign_in()

    async def look(
        self, token: str, commands: list[Any], stamp: str, size: tuple[int, int]
    ) -> Frame | None:
        """Carries out the commands, which takes the tab over. None once the viewing has ended."""
        async with self._viewing(token) as found:
            if found is None:
                return None
            session, viewing, tab = found
            if viewing.saves_as:
                width, height = (max(_LEAST_PX, min(each, _MOST_PX)) for each in size)
                session.use_profile(replace(session.profile, width=width, height=height))
            if commands or viewing.reason:
                viewing.state = "held"
                session.viewings.extend(viewing)
            page, problem = await session.page_of(tab), ""
            try:
                async with asyncio.timeout(_LONGEST_COMMAND_SECONDS):
                    for command in COMMANDS.validate_python(commands):
                        await hands.carry_out(page, command, session.typed_by_owner)
                    await page.settle()
            except ValidationError:
                problem = "That is too much to send at once. Paste it in smaller parts."
            except (BrowserError, TimeoutError):
                problem = "That did not work, or the site is slow to answer."
            if viewing.state == "held":
                viewing.tabs += [each.id for each in session.take_opened()]
            session.settle_views()
            if (shown := _last_open(session, viewing)) is None:
                return None
            page = await session.page_of(shown)
            return await _frame(session, viewing, page, "" if commands else stamp, problem)

    @asynccontextmanager
    async def _using(self, session_key: str) -> AsyncIterator[Session]:
        namespace, name = json.loads(session_key)
        async with self._conversation.use(namespace, name, None) as session:
            yield session

    @asynccontextmanager
    async def _viewing(self, token: str) -> AsyncIterator[tuple[Session, Viewing, Tab] | None]:
        sessions = self._conversation.all_sessions()
        if (
            key := next((each.key for each in sessions if each.viewings.find(token)), None)
        ) is None:
            yield None
            return
        async with self._using(key) as session:
            viewing = session.viewings.find(token)
            tab = _last_open(session, viewing) if viewing else None
            yield (session, viewing, tab) if viewing and tab else None


def _last_open(session: Session, viewing: Viewing) -> Tab | None:
    return next((tab for tab in reversed(session.tabs) if tab.id in viewing.tabs), None)


async def _frame(session: Session, viewing: Viewing, page: Page, known: str, problem: str) -> Frame:
    is_held = viewing.state == "held"
    versions = [(each.version, scroll_position(each)) for each in page.documents()]
    moment = session.now() // _REPAINT_MS
    stamp = str(hash((page.id, page.main_frame.commits, session.profile, moment, *versions)))
    events = page.take_events() if is_held else ()
    shown = {site_of_url(each.url) for each in page.main_frame.history.entries}
    with_cookies = {registrable_domain(cookie.domain) for cookie in session.cookies}
    sites = sorted(filter(None, with_cookies | shown)) if viewing.saves_as else []
    return Frame(
        url=page.url[:2000],
        title=page.title[:200],
        is_held=is_held,
        reason=viewing.reason,
        saves_as=viewing.saves_as,
        sites={site: site == site_of_url(page.url) for site in sites},
        dialogs=[
            (each.kind, each.message)
            for each in events
            if isinstance(each, DialogShown) and each.accepted is None
        ],
        problem=problem,
        stamp=stamp,
        picture="" if stamp == known else await picture_of(page),
    )
