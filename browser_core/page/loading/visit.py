"""One frame's way to a new document. https://html.spec.whatwg.org/multipage/browsing-the-web.html#navigate"""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from browser_core.net import mime
from browser_core.net.messages import NetworkError, Request, Response, get_header
from browser_core.net.policy import quote_url
from browser_core.page.loading.content import describe_file, may_be_shown
from browser_core.page.loading.framing import allows_framing

if TYPE_CHECKING:
    from browser_core.page.frame import Frame
    from browser_core.page.loading.document_scope import Window

_PAUSE_MS = 1000
_BYTES_PER_MS = 200
"""A slow document is shown in parts. Each is parsed from the start, so large ones wait longer."""
_LONGEST_PAUSE_MS = 10_000
_NOT_ASCII = bytes(range(128, 256))


@dataclass(slots=True)
class Visit:
    """A navigation under way. It listens to its own fetch."""

    frame: Frame
    request: Request
    replace: bool = False
    entry_index: int | None = None
    """The history entry that it returns to, if it is a traversal or a reload."""
    markup: str | None = None
    creator: Window | None = None
    """The window whose origin a document without one of its own inherits."""
    kind: str = "navigate"
    """https://w3c.github.io/navigation-timing/#dom-navigationtimingtype"""
    fetch_id: int = 0
    response: Response | None = None
    chunks: list[bytes] = field(default_factory=list)
    has_ended: bool = False
    is_shown: bool = False
    timer_id: int = 0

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

    def on_response(self, response: Response) -> None:
        where = quote_url(response.url)
        if response.status in (204, 205):
            self._give_up(f"{where} answered {response.status}, so the page stays as it was.")
        elif not may_be_shown(response):
            self._give_up(
                f"{where} is a file ({describe_file(response)}), not a page, so the page stays "
                "as it was. browser_read can fetch one that is text."
            )
        elif not allows_framing(response, [each.window.origin for each in self.frame.ancestors()]):
            self._give_up(f"{where} refuses to be shown in a frame.")
        else:
            self.response = response

    def on_chunk(self, chunk: bytes) -> None:
        assert self.response is not None
        self.chunks.append(chunk)
        is_html = mime.essence(get_header(self.response.headers, "content-type")) == "text/html"
        if is_html and not self.timer_id:
            page = self.frame.page
            pause = min(_PAUSE_MS + sum(map(len, self.chunks)) / _BYTES_PER_MS, _LONGEST_PAUSE_MS)
            self.timer_id = page.loop.set_timer(None, (self._show_part, ()), page.now(), pause)

    def _show_part(self) -> None:
        self.timer_id = 0
        if not self.has_ended:
            self._show(b"".join(self.chunks).rstrip(_NOT_ASCII))  # It may end within a character.

    def on_end(self) -> None:
        self.cancel()
        content, self.chunks = b"".join(self.chunks), []
        self._show(content)

    def on_error(self, error: NetworkError) -> None:
        if self.is_shown:
            self.frame.page.notify(f"The document is shown only as far as it came. {error}")
            self.on_end()
        else:
            self._give_up(str(error))

    def _show(self, content: bytes) -> None:
        assert self.response is not None
        if self.is_shown:
            self.frame.window.show_more(content, is_complete=self.has_ended)
        else:
            self.is_shown = True
            self._commit(replace(self.response, content=content))

    def _commit(self, response: Response) -> None:
        if self.frame.visit is self:
            self.frame.commit(self, response)

    def _give_up(self, reason: str) -> None:
        self.cancel()
        if self.frame.visit is self:
            self.frame.fail_visit(reason)
