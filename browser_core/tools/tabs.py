"""Tools for tabs and sessions."""

from typing import Any

from browser_core.agent.addresses import BLANK, parse_address
from browser_core.agent.explanations import console_text
from browser_core.agent.wording import clip, collapse, quote
from browser_core.errors import BrowserError
from browser_core.page.loop.runner import PATIENCE_MS
from browser_core.session.session import Session
from browser_core.session.tab import Tab
from browser_core.tools.call import Call
from browser_core.tools.declaration import Arguments, Name, NonEmpty, Reply, tool
from browser_core.tools.reports import Report

_RECENT = 10


class NewTabArguments(Arguments):
    url: NonEmpty | None = None
    label: Name | None = None


class SwitchArguments(Arguments):
    tab: Name


class CloseTabArguments(Arguments):
    tab: Name | None = None


class CloseArguments(Arguments):
    all: bool = False


def _tabs(session: Session) -> list[dict[str, Any]]:
    return [
        {"id": tab.id}
        | ({"label": tab.label} if tab.label else {})
        | {"selected": tab is session.selected, "url": tab.url, "title": tab.title}
        for tab in session.tabs
    ]


def _tab_line(tab: Tab, *, selected: bool) -> str:
    label = f" ({clip(collapse(tab.label), 60)})" if tab.label else ""
    line = f"- {tab.id}{label} {quote(tab.title, 100)} {clip(tab.url, 300)}"
    return f"{line} [selected]" if selected else line


def _listing(session: Session) -> Reply:
    lines = [_tab_line(tab, selected=tab is session.selected) for tab in session.tabs]
    return Reply("\n".join(lines) or "No tab is open.", {"tabs": _tabs(session)})


async def open_in_new_tab(call: Call, url: str, label: str | None = None) -> Reply:
    await call.session.logins.usable_by(call.client)
    tab = call.session.new_tab(label)
    call.note_choice_of_tab()
    page = await call.page()
    report = Report(call, page, compare=False)
    if url != BLANK:
        await page.navigate(url)
    name = f"{tab.id} ({label})" if label else tab.id
    return report.reply([f"New tab {name}, now selected."], tabs=_tabs(call.session))


@tool("Open a tab")
async def tab_new(call: Call, arguments: NewTabArguments) -> Reply:
    """Open a new tab and select it. A label can stand for its id."""
    current = call.session.selected
    url = parse_address(arguments.url or BLANK, current.url if current else None)
    return await open_in_new_tab(call, url, arguments.label)


@tool("List tabs", read_only=True)
async def tab_list(call: Call, arguments: Arguments) -> Reply:
    """List the open tabs, with their ids, titles and URLs."""
    return _listing(call.session)


@tool("Switch tab", destructive=False, open_world=False)
async def tab_switch(call: Call, arguments: SwitchArguments) -> Reply:
    """Select the tab that other tools act on, by id (t2) or label."""
    call.session.select(call.session.find_tab(arguments.tab))
    call.note_choice_of_tab()
    return _listing(call.session)


@tool("Close a tab")
async def tab_close(call: Call, arguments: CloseTabArguments) -> Reply:
    """Close a tab by id or label, or else the selected one."""
    session = call.session
    tab = session.find_tab(arguments.tab) if arguments.tab else session.selected
    if not arguments.tab and tab and call.expects_another_tab():
        raise BrowserError(
            "No tab was closed: another has been selected since your last call. Name the one to "
            f"close.\n{_listing(session).text}"
        )
    if tab is not None:
        session.viewings.require_free(tab.id)
        await _wait_for_downloads(tab)
        was_selected = tab is session.selected
        await session.close_tab(tab)
        if was_selected:
            call.note_choice_of_tab()
    return _listing(session)


async def _wait_for_downloads(tab: Tab) -> None:
    if (page := tab.page) is None:
        return
    if not await page.run_until(lambda: not page.requests.is_downloading(), PATIENCE_MS):
        raise BrowserError(
            f"{tab.id} was not closed: a download is still arriving in it. Close it once "
            "browser_files lists the file."
        )


@tool("Close the session")
async def close(call: Call, arguments: CloseArguments) -> Reply:
    """Delete this session's tabs, cookies and storage, which signs it out. With all, the whole
    namespace's.
    """
    await call.conversation.close(arguments.namespace, None if arguments.all else arguments.session)
    return Reply("Closed, and its cookies and storage deleted.", {"open": False})


@tool("Show status", read_only=True)
async def status(call: Call, arguments: Arguments) -> Reply:
    """Tabs, request counts, recent script errors and memory use."""
    session = call.session
    if session.selected is None:
        return Reply.of({"open": False})
    page = await call.page()
    log = page.journal.network
    events = [
        {"method": entry.method, "url": clip(entry.url, 200)}
        | ({"error": clip(entry.error, 200)} if entry.error else {"status": entry.status})
        for entry in log.entries[-_RECENT:]
    ]
    errors = [
        clip(console_text(each), 400) for each in page.journal.console if each.level == "exception"
    ]
    return Reply.of(
        {
            "open": True,
            "tab": session.selected.id,
            "tabs": [
                tab | {"url": clip(tab["url"], 200), "title": clip(tab["title"], 100)}
                for tab in _tabs(session)
            ],
            "network": {
                "requests": log.requests,
                "downloadedBytes": log.downloaded_bytes,
                "blockedRequests": log.blocked,
                "pending": len(page.requests.pending()),
                "events": events,
            },
            "scriptErrors": errors[-_RECENT:],
        }
        | call.conversation.status()
    )
