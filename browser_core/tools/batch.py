"""The tool that runs several others."""

import asyncio
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from browser_core.agent.explanations import explain
from browser_core.agent.wording import clip, count, quote
from browser_core.errors import BrowserError
from browser_core.page.page import Page
from browser_core.tools.call import Call
from browser_core.tools.declaration import (
    PREFIX,
    Arguments,
    Name,
    PagedArguments,
    Record,
    Reply,
    Tool,
    tool,
)
from browser_core.tools.reports import Report
from browser_core.tools.validation import validate

_MOST_STEPS = 20
_BETWEEN_STEPS_MS = 500
"""No caller is quicker, and pages take in what was typed only after a pause."""
_OF_THE_BATCH = frozenset(("allowed_domains", "cursor", "namespace", "session"))
_READ_THE_PAGE = ("extract", "find", "read", "snapshot")
_LONGEST_FAILURE = 1000
_TIMED_OUT = "It timed out (timeoutMs), though what it had sent goes on."
_SHARE_OF_TIME = 0.95
"""A batch gives up before its call does, so as to say which steps were done."""
_LEAVING_THE_TAB = {PREFIX + name for name in ("close", "tab_close", "tab_new", "tab_switch")}


class Step(Record):
    tool: Name
    arguments: dict[str, Any] | None = None


class BatchArguments(PagedArguments):
    steps: Annotated[list[Step], Field(min_length=1, max_length=_MOST_STEPS)]

    @property
    def stated_wait_ms(self) -> int:
        given = (each.arguments or {} for each in self.steps)
        waits = (str(each.get("ms") or each.get("waitTimeoutMs")) for each in given)
        return sum(int(each) for each in waits if each.isdecimal() and len(each) < 7)


def batch_tool(tools: Mapping[str, Tool]) -> Tool:
    @tool("Run several steps")
    async def batch(call: Call, arguments: BatchArguments) -> Reply:
        """Run up to 20 calls of other tools in order, stopping at the first failure. Gives one
        report, with the results of the steps that read. After a step that loads a page, use CSS
        selectors.
        """
        steps = [_checked(tools, arguments, at) for at in range(len(arguments.steps))]
        return await _Run(call).run(steps, arguments.time_allowed_ms * _SHARE_OF_TIME)

    return batch


def _checked(tools: Mapping[str, Tool], batch: BatchArguments, at: int) -> tuple[Tool, Arguments]:
    step = batch.steps[at]
    name = step.tool.removeprefix(PREFIX)
    try:
        if name == "batch" or (found := tools.get(PREFIX + name)) is None:
            raise BrowserError(f"There is no tool {quote(step.tool, 60)} for a step.")
        if name == "close" and at + 1 < len(batch.steps):
            raise BrowserError("Only the last step may close the session.")
        arguments = validate(found, step.arguments)
        for field in _OF_THE_BATCH & arguments.model_fields_set:
            if getattr(arguments, field) != getattr(batch, field):
                alias = type(batch).model_fields[field].alias
                raise BrowserError(f"Give {alias} to the batch, not to a step.")
    except BrowserError as error:
        raise BrowserError(f"No step was run, because of step {at + 1}. {error}") from None
    return found, arguments


class _Run:
    def __init__(self, call: Call) -> None:
        self._call = call
        self._report: Report | None = None
        self._lines: list[str] = []
        self._replies: list[Reply] = []

    async def run(self, steps: list[tuple[Tool, Arguments]], time_allowed_ms: float) -> Reply:
        self._call.gather = self._begin_report
        try:
            async with asyncio.timeout(time_allowed_ms / 1000):
                for number, (step, arguments) in enumerate(steps, 1):
                    if number > 1 and not steps[number - 2][0].read_only and (page := self._page()):
                        await page.pause(_BETWEEN_STEPS_MS)
                    if step.name in _LEAVING_THE_TAB or getattr(arguments, "new_tab", False):
                        self._report_on_the_tab()
                    await self._run_step(number, step, arguments)
        except (BrowserError, TimeoutError) as error:
            if isinstance(error, TimeoutError) and (page := self._page()):
                page.interrupt()
            cause = explain(error) if isinstance(error, BrowserError) else _TIMED_OUT
            done = count(len(self._replies), "step")
            failure = f"Step {number} ({step.name}) failed, after {done} done. {cause}"
            lines = [clip(failure, _LONGEST_FAILURE), *self._lines, self._finish().text]
            raise BrowserError("\n".join(filter(None, lines))) from None
        finally:
            self._call.gather = None
        if self._report and steps[-1][0].name.removeprefix(PREFIX) in _READ_THE_PAGE:
            self._report.has_been_read = True
        report = self._finish()
        text = "\n".join([f"Did {count(len(steps), 'step')}.", *self._lines, report.text]).strip()
        results = [each.text if each.result is None else each.result for each in self._replies]
        images = tuple(image for each in self._replies for image in each.images)
        return Reply(text, (report.result or {}) | {"steps": results}, images=images)

    async def _run_step(self, number: int, step: Tool, arguments: Arguments) -> None:
        has_limit = "timeout_ms" in arguments.model_fields_set
        async with asyncio.timeout(arguments.timeout_ms / 1000 if has_limit else None):
            reply = await step.handler(self._call, arguments)
        if isinstance(arguments, PagedArguments) and len(reply.text) > arguments.max_chars:
            reply = Reply(clip(reply.text, arguments.max_chars))
        self._replies.append(reply)
        if reply.text:
            self._lines.append(f"{number}. {step.name.removeprefix(PREFIX)}: {reply.text}")

    def _page(self) -> Page | None:
        tab, page = self._call.session.selected, self._call.used_page
        return page if tab is not None and tab.page is page else None

    def _begin_report(self, page: Page) -> None:
        if self._report is None or self._report.page is not page:
            self._call.gather = None
            self._report = Report(self._call, page)
            self._call.gather = self._begin_report

    def _report_on_the_tab(self) -> None:
        """What the steps did there would otherwise never be told."""
        if text := self._finish().text:
            self._lines.append(text)
        self._report, self._call.gather = None, self._begin_report

    def _finish(self) -> Reply:
        self._call.gather = None
        is_current = self._report is not None and self._report.page is self._page()
        return self._report.reply() if self._report and is_current else Reply("")
