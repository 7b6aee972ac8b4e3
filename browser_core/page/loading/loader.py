"""Takes a window's document from its markup to its load event.

It is a state machine, not a coroutine, so that a checkpoint can be taken in the middle of a load.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from itertools import takewhile
from typing import Literal

from browser_core.dom.custom import microtask_checkpoint
from browser_core.dom.events import fire_event
from browser_core.dom.hooks import HookCaller, hook
from browser_core.dom.host import Event
from browser_core.dom.nodes import Element
from browser_core.dom.strings import split_tokens
from browser_core.events import LimitReached
from browser_core.html.documents import base_url
from browser_core.html.growing_parser import GrowingParser
from browser_core.html.parser import DocumentParser
from browser_core.html.policed_markup import is_policy_pragma
from browser_core.html.scripts import is_script
from browser_core.html.subresources import subresource_request
from browser_core.html.truncation import Truncation
from browser_core.limits import Limit
from browser_core.net.messages import Request, Response
from browser_core.net.security import csp
from browser_core.net.url import parse_url
from browser_core.page.loop.event_loop import Call
from browser_core.page.loop.requests import WholeBody
from browser_core.page.scripting.scope import GlobalScope
from browser_core.page.scripting.scripts import (
    Scripts,
    script_type,
    source_attribute,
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
        self._arrived: tuple[str, bool] | None = None
        self._delays = 0
        self._ahead: dict[tuple[object, ...], _Ahead] = {}
        self._script_nesting = 0
        self.blocking_sheets = 0

    @property
    def is_done(self) -> bool:
        return self._stage == "done"

    @property
    def has_insertion_point(self) -> bool:
        return self._parser is not None and self._script_nesting > 0

    def parse(self, text: str | None, *, is_complete: bool = True) -> None:
        """Starts the load. `text` is None for a document that already has its nodes."""
        window = self._window
        self._stage, window.document.ready_state = "parsing", "loading"
        if text is not None:
            limit = window.page.services.settings.max_nodes
            kind = DocumentParser if is_complete else GrowingParser
            self._parser = kind(window.document, text, limit)
            self._look_ahead(self._parser)
        self.resume()

    def extend(self, text: str, *, is_complete: bool) -> None:
        """Takes all the markup so far, of a document that began to load before it had ended."""
        if isinstance(self._parser, GrowingParser):
            self._arrived = text, is_complete
            self._window.queue_task(self.resume)

    def _look_ahead(self, parser: DocumentParser) -> None:
        if parser.truncated:
            limit = self._window.page.services.settings.max_nodes
            self._window.document.extra(Truncation).limit = limit
            self._window.emit(LimitReached(Limit.NODES, limit))
        self._fetch_ahead(parser.upcoming()[:_MAX_AHEAD], parser.base_href)

    def abandon(self) -> None:
        """https://html.spec.whatwg.org/multipage/parsing.html#abort-a-parser"""
        self._parser, self._stage = None, "done"
        self.scripts.blocking, self.scripts.deferred = None, []

    def write(self, text: str) -> None:
        parser = self._parser
        assert parser is not None
        if self._script_nesting > _MAX_WRITE_NESTING:
            return
        parser.write(text)
        while self.scripts.blocking is None and (element := parser.advance(written_only=True)):
            self._reach(element)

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

    def _fetch_ahead(self, elements: list[Element], base_href: str | None) -> None:
        """https://html.spec.whatwg.org/multipage/parsing.html#speculative-html-parsing"""
        window = self._window
        document = window.document
        base = parse_url(base_href or "", base_url(document), document.encoding)
        if base is None or csp.blocks(csp.check_url(window.policies.csp, "base-uri", base)):
            base = parse_url(base_url(document))
        for element in takewhile(lambda each: not is_policy_pragma(each), elements):
            kind = script_type(element) if is_script(element) and window.runs_scripts else None
            is_sheet = element.tag == "link" and _is_style_sheet(element)
            address = source_attribute(element) if kind else element.attributes.get("href")
            if not address or not (url := parse_url(address, str(base), document.encoding)):
                continue
            if kind == "classic" or is_sheet:
                request = subresource_request(element, url.href, "style" if is_sheet else "script")
                if _key(request) not in self._ahead:
                    ahead = self._ahead[_key(request)] = _Ahead(request)
                    request.is_speculative = True
                    window.fetch(request, WholeBody(_arrive, (ahead,)))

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
            if script := scripts.blocking:
                if not script.ready or self.blocking_sheets:
                    break
                scripts.blocking = None
                self._nested(scripts.execute, script)
            elif self._parser and (element := self._parser.advance()):
                self._reach(element)
            elif isinstance(self._parser, GrowingParser) and not self._parser.is_complete:
                if self._arrived is None:
                    break
                (text, is_complete), self._arrived = self._arrived, None
                self._parser.extend(text, is_complete=is_complete)
                self._look_ahead(self._parser)
            else:
                window.page.loop.run_after_op()
                return True
        return False

    def _reach(self, element: Element) -> None:
        window = self._window
        window.page.loop.run_after_op()
        if is_script(element):
            microtask_checkpoint(window)
            self._nested(self.scripts.prepare, element)
        elif self._parser and is_policy_pragma(element):
            self._fetch_ahead(self._parser.upcoming()[:_MAX_AHEAD], self._parser.base_href)

    def _nested(self, run: Callable[..., None], argument: object) -> None:
        self._script_nesting += 1
        try:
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
        self.end_delay()

    def _fire_load(self) -> None:
        if self._stage != "subresources" or self._delays:
            return
        window, self._stage = self._window, "done"
        self._set_ready_state("complete", "domComplete")
        mark_navigation(window, "loadEventStart")
        window.dispatch_event(None, Event("load"))
        mark_navigation(window, "loadEventEnd")
        self._on_loaded()


def _key(request: Request) -> tuple[object, ...]:
    return request.url, request.destination, request.mode, request.integrity, request.requester


def _arrive(ahead: _Ahead, response: Response | None) -> None:
    ahead.arrived, ahead.response = True, response
    if ahead.claimant is not None:
        callback, arguments = ahead.claimant
        callback(*arguments, response)


def _is_style_sheet(link: Element) -> bool:
    attributes = link.attributes
    relations = split_tokens(attributes.get("rel", "").lower())
    return (
        "stylesheet" in relations and "alternate" not in relations and "disabled" not in attributes
    )
