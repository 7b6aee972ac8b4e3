"""Takes a window's document from its markup to its load event.

It is a state machine, not a coroutine, so that a checkpoint can be taken in the middle of a load.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from browser_core.dom.custom import microtask_checkpoint
from browser_core.dom.events import fire_event
from browser_core.dom.hooks import HookCaller, hook
from browser_core.dom.host import Event
from browser_core.dom.nodes import Element
from browser_core.events import LimitReached
from browser_core.html.parser import DocumentParser
from browser_core.html.policed_markup import is_policy_pragma
from browser_core.html.scripts import is_script, scripts_in
from browser_core.html.truncation import Truncation
from browser_core.limits import Limit
from browser_core.net.messages import Request, Response
from browser_core.page.loading.speculation import upcoming_requests
from browser_core.page.loop.event_loop import Call
from browser_core.page.loop.requests import WholeBody
from browser_core.page.scripting.scope import GlobalScope
from browser_core.page.scripting.scripts import (
    Scripts,
)

_MAX_AHEAD = 24
_MAX_WRITE_NESTING = 20


@hook
def mark_navigation(window: HookCaller, step: str, kind: str | None = None) -> None: ...


@dataclass(slots=True)
class _Ahead:
    """A resource fetched ahead of the parser."""

    request: Request
    arrived: bool = False
    response: Response | None = None
    claimant: Call | None = None


class Loader:
    def __init__(
        self, window: GlobalScope, on_parsed: Callable[[], None], on_loaded: Callable[[], None]
    ) -> None:
        self._window = window
        self._on_parsed = on_parsed
        self._on_loaded = on_loaded
        self.scripts = Scripts(window, self)
        self._parser: DocumentParser | None = None
        self._stage: Literal["parsing", "deferred", "subresources", "done"] = "done"
        self._xml_scripts: list[Element] = []  # XML is parsed whole. The next to run is last.
        self._received = 0
        self._is_script_created = False
        self._has_looked_ahead = False
        self._delays = 0
        self._ahead: dict[tuple[object, ...], _Ahead] = {}
        self._script_nesting = 0
        self.blocking_sheets = 0
        self.fired: list[str] = []
        """Which of `DOMContentLoaded` and `load`, since the document was last opened."""

    @property
    def is_done(self) -> bool:
        return self._stage == "done" or self._takes_writes

    @property
    def is_running_script(self) -> bool:
        return self._parser is not None and self._script_nesting > 0

    @property
    def has_insertion_point(self) -> bool:
        return self.is_running_script or self._takes_writes

    @property
    def _takes_writes(self) -> bool:
        return self._is_script_created and self._parser is not None and self._parser.expects_more

    def parse(self, markup: bytes | None, *, is_complete: bool = True) -> None:
        """Starts the load. `markup` is UTF-8, or None for a document that already has its nodes."""
        self._begin(has_markup=markup is not None)
        self._receive(markup or b"", is_complete=is_complete)
        self.resume()

    def extend(self, markup: bytes, *, is_complete: bool) -> None:
        """Takes all the markup so far, of a document that began to load before it had ended."""
        if not self._is_script_created:
            self._receive(markup, is_complete=is_complete)
            self._window.queue_task(self.resume)

    def _begin(self, *, has_markup: bool) -> None:
        document = self._window.document
        self._stage, document.ready_state, self.fired = "parsing", "loading", []
        self._parser = DocumentParser(document, is_live=True) if has_markup else None
        self._xml_scripts = [] if has_markup else scripts_in(document)[::-1]

    def _receive(self, markup: bytes, *, is_complete: bool) -> None:
        if parser := self._parser:
            parser.receive(markup[self._received :])
            self._received, self._has_looked_ahead = len(markup), False
            if is_complete:
                parser.close()

    def abandon(self) -> None:
        """https://html.spec.whatwg.org/multipage/parsing.html#abort-a-parser"""
        self._parser, self._stage = None, "done"
        self.scripts.blocking, self.scripts.deferred = None, []

    # https://html.spec.whatwg.org/multipage/dynamic-markup-insertion.html

    def open(self) -> None:
        self.abandon()
        self._begin(has_markup=True)
        self._is_script_created = True

    def write(self, text: str) -> None:
        parser = self._parser
        assert parser is not None
        if self._script_nesting > _MAX_WRITE_NESTING:
            return
        parser.write(text)
        while self._parser is parser and self.scripts.blocking is None and self._advance(parser):
            pass
        if not self._script_nesting and (self.scripts.blocking or not self._takes_writes):
            self._window.queue_task(self.resume)

    def close(self) -> None:
        if self._parser and self._takes_writes:
            self._parser.close()
            self.resume()

    # Subresources

    def load(self, request: Request, call: Call, *, blocks_scripts: bool) -> None:
        blocks_scripts &= self._stage in ("parsing", "deferred")
        self.delay_load()
        self.blocking_sheets += blocks_scripts
        arguments = (call, blocks_scripts)
        ahead = self._ahead.pop(_key(request), None)
        if ahead is None:
            self._window.fetch(request, WholeBody(self._loaded, arguments))
        elif ahead.arrived:
            for violation in ahead.request.violations:
                self._window.report_violation(violation)
            self._window.queue_task(self._loaded, *arguments, ahead.response)
        else:
            ahead.claimant, ahead.request.is_speculative = (self._loaded, arguments), False

    def _loaded(self, call: Call, blocks_scripts: bool, response: Response | None) -> None:
        callback, arguments = call
        try:
            callback(*arguments, response)
        finally:
            self.blocking_sheets -= blocks_scripts
            self.end_delay()

    def delay_load(self) -> None:
        self._delays += 1

    def end_delay(self) -> None:
        self._delays -= 1
        self.resume()

    def _fetch_ahead(self, parser: DocumentParser) -> None:
        self._has_looked_ahead = True
        for request in islice(upcoming_requests(self._window, parser), _MAX_AHEAD):
            if _key(request) not in self._ahead:
                ahead = self._ahead[_key(request)] = _Ahead(request)
                request.is_speculative = True
                self._window.fetch(request, WholeBody(_arrive, (ahead,)))

    # The parser, and https://html.spec.whatwg.org/multipage/parsing.html#the-end

    def resume(self) -> None:
        if self._script_nesting or self._window.discarded:
            return
        if self._stage == "parsing" and self._run_parser():
            self._parser, self._stage = None, "deferred"
            self._ahead.clear()
            self._set_ready_state("interactive", "domInteractive")
            self._on_parsed()
        if self._stage == "deferred" and self._run_deferred():
            self._stage = "subresources"
            self.delay_load()
            self._window.queue_task(self._fire_content_loaded)
        if self._stage == "subresources" and self._delays == 0:
            self._window.queue_task(self._fire_load)

    def _run_parser(self) -> bool:
        """Whether it has reached the end."""
        window, scripts = self._window, self.scripts
        while self._stage == "parsing" and not window.discarded:
            if window.page.services.budget.exhausted and window.runs_scripts:
                window.queue_task(self.resume)
                break
            parser = self._parser
            if script := scripts.blocking:
                if not script.ready or self.blocking_sheets:
                    if parser and not self._has_looked_ahead:
                        self._fetch_ahead(parser)
                    break
                scripts.blocking = None
                self._nested(scripts.execute, script)
            elif self._xml_scripts:
                self._end_script(self._xml_scripts.pop())
            elif parser is None or not self._advance(parser):
                window.page.loop.run_after_op()
                return parser is self._parser and (parser is None or parser.is_finished)
        return False

    def _advance(self, parser: DocumentParser) -> bool:
        """Whether there may be more to parse at once."""
        window, was_truncated = self._window, parser.is_truncated
        element = parser.advance()
        if parser.is_truncated and not was_truncated:
            limit = window.document.extra(Truncation).limit = window.max_nodes()
            window.emit(LimitReached(Limit.NODES, limit))
        if element is None:
            return False
        window.page.loop.run_after_op()
        if is_script(element):
            self._end_script(element)
        elif is_policy_pragma(element):
            self._has_looked_ahead = False
        return True

    def _end_script(self, script: Element) -> None:
        """https://html.spec.whatwg.org/multipage/parsing.html#scriptEndTag"""
        microtask_checkpoint(self._window)
        self._nested(self.scripts.prepare, script)

    def _nested(self, run: Callable[..., None], argument: object) -> None:
        self._script_nesting += 1
        try:
            with self._parser.insertion_point() if self._parser else nullcontext():
                run(argument)
        finally:
            self._script_nesting -= 1

    def _run_deferred(self) -> bool:
        scripts = self.scripts
        while scripts.deferred and scripts.deferred[0].ready and not self.blocking_sheets:
            self._nested(scripts.execute, scripts.deferred.pop(0))
        return not scripts.deferred and self._stage == "deferred"

    def _set_ready_state(self, state: Literal["interactive", "complete"], mark: str) -> None:
        self._window.document.ready_state = state
        mark_navigation(self._window, mark)
        fire_event(self._window.document, "readystatechange")

    def _fire_content_loaded(self) -> None:
        window = self._window
        mark_navigation(window, "domContentLoadedEventStart")
        fire_event(window.document, "DOMContentLoaded", bubbles=True)
        mark_navigation(window, "domContentLoadedEventEnd")
        self.fired.append("DOMContentLoaded")
        self.end_delay()

    def _fire_load(self) -> None:
        if self._stage != "subresources" or self._delays:
            return
        window, self._stage = self._window, "done"
        self._set_ready_state("complete", "domComplete")
        mark_navigation(window, "loadEventStart")
        window.dispatch_event(None, Event("load"))
        mark_navigation(window, "loadEventEnd")
        self.fired.append("load")
        self._on_loaded()


def _key(request: Request) -> tuple[object, ...]:
    return request.url, request.destination, request.mode, request.integrity, request.requester


def _arrive(ahead: _Ahead, response: Response | None) -> None:
    ahead.arrived, ahead.response = True, response
    if ahead.claimant is not None:
        callback, arguments = ahead.claimant
        callback(*arguments, response)
