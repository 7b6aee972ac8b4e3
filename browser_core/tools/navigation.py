"""Tools that change which document a tab shows."""

from browser_core.agent.addresses import BLANK, parse_address
from browser_core.page.page import Page
from browser_core.tools.call import Call
from browser_core.tools.declaration import Arguments, NonEmpty, Reply, tool
from browser_core.tools.reports import Report


class OpenArguments(Arguments):
    url: NonEmpty | None = None


class ContentArguments(Arguments):
    html: str


async def _page_of_any_tab(call: Call, *, replacing: bool) -> Page:
    if call.session.selected is None:
        call.session.new_tab()
        call.note_choice_of_tab()
    return await call.page(replacing=replacing)


@tool("Open a page", name="open")
async def open_page(call: Call, arguments: OpenArguments) -> Reply:
    """Load a URL in the current tab, or a first one. Returns the page's start, with refs."""
    tab = call.session.selected
    url = arguments.url and parse_address(arguments.url, tab.url if tab else None)
    await call.session.logins.usable_by(call.client)
    page = await _page_of_any_tab(call, replacing=bool(url))
    report = Report(call, page, compare=False)
    if url and not (url == BLANK and tab is None):
        await page.finish_what_input_began()
        await page.navigate(url)
    return report.reply()


@tool("Reload the page")
async def reload(call: Call, arguments: Arguments) -> Reply:
    """Load the current page again."""
    page = await call.page(replacing=True)
    report = Report(call, page, compare=False)
    await page.finish_what_input_began()
    await page.reload()
    return report.reply()


@tool("Go back")
async def back(call: Call, arguments: Arguments) -> Reply:
    """Go back one page."""
    return await _traverse(call, -1)


@tool("Go forward")
async def forward(call: Call, arguments: Arguments) -> Reply:
    """Go forward one page."""
    return await _traverse(call, 1)


async def _traverse(call: Call, delta: int) -> Reply:
    page = await call.page()
    report = Report(call, page, compare=False)
    await page.finish_what_input_began()
    await page.traverse(delta)
    return report.reply()


@tool("Show HTML")
async def set_content(call: Call, arguments: ContentArguments) -> Reply:
    """Load your own HTML. Its scripts run, with no origin, cookies or storage."""
    page = await _page_of_any_tab(call, replacing=True)
    report = Report(call, page, compare=False)
    await page.finish_what_input_began()
    await page.set_content(arguments.html)
    return report.reply()
