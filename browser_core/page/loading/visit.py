"""One frame's way to a new document. https://html.spec.whatwg.org/multipage/browsing-the-web.html#navigate"""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Protocol

from browser_core.events import (
    CredentialsWanted,
    DocumentBrokeOff,
    FramingRefused,
    NavigationFailed,
    NoContent,
    NotAPage,
    Unanswered,
    Unreachable,
)
from browser_core.net import mime
from browser_core.net.authentication import challenge_in
from browser_core.net.enforcement.framing import allows_framing
from browser_core.net.file_names import is_attachment
from browser_core.net.messages import Abandoned, NetworkError, Request, Response, get_header
from browser_core.net.security.container import NO_POLICIES, PolicyContainer
from browser_core.net.security.csp import Violation
from browser_core.net.url import parse_url
from browser_core.page.loading.content import is_embedded_media, may_be_shown
from browser_core.page.loading.download import Download
from browser_core.page.loading.navigation_api import NavigationType
from browser_core.page.loading.pdf_documents import is_pdf
from browser_core.page.scripting.context import PageContext
from browser_core.page.scripting.scope import GlobalScope

_PAUSE_MS = 1000
_BYTES_PER_MS = 200
"""A slow document is shown in parts. Each is decoded from the start, so large ones wait longer."""
_LONGEST_PAUSE_MS = 10_000
_NOT_ASCII = bytes(range(128, 256))


class Destination(Protocol):
    """The frame that is being navigated."""

    visit: Visit | None

    @property
    def page(self) -> PageContext: ...
    def ancestor_origins(self) -> list[str]: ...
    def report_violation(self, violation: Violation, source: GlobalScope | None) -> None: ...
    def commit(self, visit: Visit, response: Response) -> None: ...
    def show_more(self, content: bytes, *, is_complete: bool) -> None: ...
    def abandon_visit(self) -> None: ...
    def fail_visit(self, failure: NavigationFailed) -> None: ...


@dataclass(slots=True)
class Visit:
    """A navigation under way. It listens to its own fetch."""

    frame: Destination
    request: Request
    replace: bool = False
    entry_index: int | None = None
    """The history entry that it returns to, if it is a traversal or a reload."""
    markup: str | None = None
    creator: GlobalScope | None = None
    """The window whose origin a document without one of its own inherits."""
    kind: str = "navigate"
    """https://w3c.github.io/navigation-timing/#dom-navigationtimingtype"""
    navigation_state: str | None = None
    imposed_policies: PolicyContainer = NO_POLICIES
    """By the frame, as it was when the navigation began."""
    fetch_id: int = 0
    response: Response | None = None
    chunks: list[bytes] = field(default_factory=list)
    has_ended: bool = False
    is_shown: bool = False
    timer_id: int = 0

    @property
    def type(self) -> NavigationType:
        if self.entry_index is None:
            return "replace" if self.replace else "push"
        return "reload" if self.kind == "reload" else "traverse"

    def start(self) -> None:
        url, page = self.request.url, self.frame.page
        if self.markup is not None or url.startswith("about:"):
            page.loop.queue(None, (self._commit, (Response(url, 0),)))
        else:
            self.fetch_id = page.requests.start(None, self.request, self)

    def cancel(self) -> None:
        self.frame.page.requests.abort(self.fetch_id, None)
        self.frame.page.loop.clear_timer(None, self.timer_id)
        self.has_ended = True

    def policies_for(self, response: Response) -> PolicyContainer:
        initiator = self.request.client or self.creator
        inherited = initiator.policies if initiator else NO_POLICIES
        url = parse_url(response.url) if self.markup is None else None
        return self.imposed_policies.for_response(url, response.headers, inherited)

    def _report_violations(self) -> None:
        while self.request.violations:
            self.frame.report_violation(self.request.violations.pop(0), self.creator)

    def on_response(self, response: Response) -> None:
        self._report_violations()
        if response.status in (204, 205):
            self._give_up(NoContent(response.url, response.status))
        elif is_pdf(response) and not (is_attachment(response) or self._is_for_a_file()):
            self.response = replace(response, buffer=self.frame.page.services.fetcher.new_buffer())
        elif not may_be_shown(response, is_opened_by_agent=self.request.client is None):
            self._download(response)
        elif not allows_framing(response, self.frame.ancestor_origins()):
            self._give_up(FramingRefused(response.url))
        else:
            self.response = response
            if challenge_in(response) and (url := parse_url(response.url)):
                page = self.frame.page
                were_given = page.services.fetcher.origins.has_credentials(url.origin)
                page.journal.emit(CredentialsWanted(url.origin, were_given))

    def _is_for_a_file(self) -> bool:
        """A PDF is not shown in a frame, nor in answer to a form that a reload would lose."""
        return bool(self.frame.ancestor_origins()) or self.request.method == "POST"

    def _download(self, response: Response) -> None:
        frame, client = self.frame, self.request.client
        sandboxes = (self.imposed_policies, client.policies if client else NO_POLICIES)
        is_shown_in_place = bool(frame.ancestor_origins()) and is_embedded_media(response)
        if is_shown_in_place or not all(each.allows("downloads") for each in sandboxes):
            self._give_up(NotAPage(response.url))
            return
        download = Download(frame.page, response.url, fetch_id=self.fetch_id)
        frame.page.requests.hand_over(self.fetch_id, download)
        self.fetch_id = 0
        if frame.visit is self:
            frame.abandon_visit()
        download.on_response(response)

    def on_chunk(self, chunk: bytes) -> None:
        assert self.response is not None
        if is_pdf(self.response):
            self.response.buffer.append(chunk)
            return
        self.chunks.append(chunk)
        is_html = mime.essence(get_header(self.response.headers, "content-type")) == "text/html"
        if is_html and not self.timer_id:
            page = self.frame.page
            pause = min(_PAUSE_MS + sum(map(len, self.chunks)) / _BYTES_PER_MS, _LONGEST_PAUSE_MS)
            self.timer_id = page.loop.set_timer(None, (self._show_part, ()), pause)

    def _show_part(self) -> None:
        self.timer_id = 0
        if not self.has_ended:
            self._show(b"".join(self.chunks).rstrip(_NOT_ASCII))  # It may end within a character.

    def on_end(self) -> None:
        self.cancel()
        content, self.chunks = b"".join(self.chunks), []
        self._show(content)

    def on_error(self, error: NetworkError) -> None:
        self._report_violations()
        if self.is_shown:
            self.frame.page.journal.emit(DocumentBrokeOff(str(error)))
            self.on_end()
        elif isinstance(error, Abandoned) and self.request.method == "POST":
            self._give_up(Unanswered(self.request.url))
        else:
            self._give_up(Unreachable(self.request.url, str(error)))

    def _show(self, content: bytes) -> None:
        assert self.response is not None
        if self.is_shown:
            self.frame.show_more(content, is_complete=self.has_ended)
        else:
            self.is_shown = True
            self._commit(replace(self.response, content=content))

    def _commit(self, response: Response) -> None:
        if self.frame.visit is self:
            self.frame.commit(self, response)

    def _give_up(self, failure: NavigationFailed) -> None:
        self.cancel()
        if self.frame.visit is self:
            self.frame.fail_visit(failure)
