"""Tools that let the page run until something is so."""

from collections.abc import Callable
from typing import Literal

from browser_core.agent.outline import stamp_of
from browser_core.agent.reading.presence import shows
from browser_core.agent.targets import resolve_all
from browser_core.agent.wording import collapse, quote
from browser_core.css.styles import is_visible
from browser_core.errors import BrowserError
from browser_core.page import evaluation
from browser_core.page.page import Page
from browser_core.tools.call import Call
from browser_core.tools.declaration import Arguments, Milliseconds, NonEmpty, Reply, tool
from browser_core.tools.reports import Report

_NETWORK_IDLE_MS = 500


class PauseArguments(Arguments):
    ms: Milliseconds

    @property
    def stated_wait_ms(self) -> int:
        return self.ms


class WaitArguments(Arguments):
    wait_timeout_ms: Milliseconds = 25_000

    @property
    def stated_wait_ms(self) -> int:
        return self.wait_timeout_ms


class SelectorArguments(WaitArguments):
    selector: NonEmpty


class TextArguments(WaitArguments):
    text: NonEmpty


class FunctionArguments(WaitArguments):
    expression: NonEmpty


class LoadArguments(WaitArguments):
    state: Literal["load", "domcontentloaded", "networkidle"]


async def _begin(call: Call) -> tuple[Page, Report]:
    page = await call.page()
    return page, Report(call, page, is_wait=True)


async def _wait(
    call: Call, arguments: WaitArguments, holds: Callable[[Page], bool], what: str
) -> Reply:
    page, report = await _begin(call)

    def is_over() -> bool:
        if (is_so := holds(page)) or not page.is_stuck():
            return is_so
        raise BrowserError(f"Waiting for {what} is in vain: nothing can change the page any more.")

    if not await page.run_until(is_over, arguments.wait_timeout_ms):
        raise BrowserError(
            f"Timed out after {arguments.wait_timeout_ms} ms (waitTimeoutMs) waiting for {what}. "
            "The tab is still open: see what it shows with browser_read or browser_snapshot."
        )
    return report.reply(["The wait is over."])


@tool("Wait a while", read_only=True)
async def wait_ms(call: Call, arguments: PauseArguments) -> Reply:
    """Let the page run, and report what changed. Actions already wait for their requests."""
    page, report = await _begin(call)
    await page.run_until(lambda: False, arguments.ms)
    return report.reply()


@tool("Wait for an element", read_only=True)
async def wait_for_selector(call: Call, arguments: SelectorArguments) -> Reply:
    """Wait until any match of the selector is visible."""

    def holds(page: Page) -> bool:
        return any(map(is_visible, resolve_all(page, arguments.selector)))

    return await _wait(call, arguments, holds, f"a visible {quote(arguments.selector, 100)}")


@tool("Wait for text", read_only=True)
async def wait_for_text(call: Call, arguments: TextArguments) -> Reply:
    """Wait until the page shows this text (case matters), and report what appeared."""
    wanted = collapse(arguments.text)
    looked_at: list[object] = []

    def holds(page: Page) -> bool:
        if looked_at == (stamp := stamp_of(page)):
            return False
        looked_at[:] = stamp
        return shows(page, wanted)

    return await _wait(call, arguments, holds, f"the text {quote(wanted, 100)}")


@tool("Wait for a condition", read_only=True)
async def wait_for_function(call: Call, arguments: FunctionArguments) -> Reply:
    """Wait until a JavaScript expression is truthy in the page."""
    expression = arguments.expression
    return await _wait(
        call, arguments, lambda page: evaluation.test(page, expression), quote(expression, 100)
    )


@tool("Wait for loading", read_only=True)
async def wait_for_load(call: Call, arguments: LoadArguments) -> Reply:
    """Wait for a loading state; networkidle is 500 ms without a request."""

    def holds(page: Page) -> bool:
        ready = page.document.ready_state
        if arguments.state == "domcontentloaded":
            return ready != "loading"
        quiet = arguments.state == "load" or page.idle_ms() >= _NETWORK_IDLE_MS
        return ready == "complete" and quiet

    return await _wait(call, arguments, holds, arguments.state)
