"""A page's fetches. The network runs in asyncio tasks, and reaches the page only through tasks."""

from __future__ import annotations

import asyncio
import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from browser_core import work
from browser_core.bindings.host import FetchListener
from browser_core.dom.exceptions import DOMException
from browser_core.events import LimitReached
from browser_core.limits import Limit
from browser_core.net import mime
from browser_core.net.allowance import AllowanceSpent
from browser_core.net.hops import SAFE_METHODS
from browser_core.net.messages import (
    Abandoned,
    Body,
    NetworkError,
    Refused,
    Request,
    Response,
    get_header,
)
from browser_core.net.sockets import MAX_MESSAGE_BYTES, Socket
from browser_core.page.inspector import Inspected
from browser_core.page.journal import Journal
from browser_core.page.loop.event_loop import NEAR, REQUEST_HOP, EventLoop, Scope, Task
from browser_core.page.loop.patience import ECHO_MS, Patience, endpoint_of, patience_for_reply
from browser_core.page.services import Services

_MAX_OPEN = 24
_MAX_WAITING = 2000
_MAX_WAITING_BYTES = 16 * 1024 * 1024
_BYTES_PER_FETCH = 2048
_KEPT_FOR_RESOURCES = 10
"""Subrequests that a loading page keeps for its documents, scripts and sheets."""
SPARE_PATIENCE_MS = 2000
_UNSPARED_SHARE = 0.3
_UNSPARED_SHARE_LATER = 0.7
"""What spare requests leave of the allowance, in the call that makes them and in later ones."""
_GRACE_MS = 3000
_STREAM_PAUSE_MS = 500
_STREAM_MS = 3000
"""A body of unknown length that pauses, or lasts, this long counts as an open stream."""
_MAX_UNREAD_MESSAGES = 10_000
_SENT_BYTES_PER_MS = 4096
"""The host does not say what a socket has yet to send, so it is taken to drain at this rate."""


@dataclass(slots=True)
class WholeBody:
    """Calls back with the response and all its content, or with None after an error."""

    callback: Callable[..., object]
    arguments: tuple[object, ...]
    response: Response | None = None
    chunks: list[bytes] = field(default_factory=list)

    def on_response(self, response: Response) -> None:
        self.response = response

    def on_chunk(self, chunk: bytes) -> None:
        self.chunks.append(chunk)

    def on_end(self) -> None:
        assert self.response is not None
        content, self.chunks = b"".join(self.chunks), []
        self.callback(*self.arguments, replace(self.response, content=content))

    def on_error(self, error: NetworkError) -> None:
        self.callback(*self.arguments, None)


@dataclass(slots=True)
class SpareBody(WholeBody):
    """Calls `release` once: when the fetch ends, is postponed, or has taken too long."""

    release: Callable[[], None] | None = None

    def stop_holding(self) -> None:
        release, self.release = self.release, None
        if release is not None:
            release()

    def on_end(self) -> None:
        self._finish(self.response)

    def on_error(self, error: NetworkError) -> None:
        self._finish(None)

    def _finish(self, response: Response | None) -> None:
        try:
            self.callback(*self.arguments, response)
        finally:
            self.stop_holding()


@dataclass(slots=True)
class Fetch:
    id: int
    scope: Scope | None
    request: Request
    listener: FetchListener
    distance: float
    blob: tuple[str, bytes] | None
    cause: str
    """That of the tasks which its answer causes."""
    patience: float = math.inf
    is_poll: bool = False
    holds_until: float = math.inf
    """The time up to which the current action waits for it."""
    is_given_up: bool = False
    """Whether the current action has waited for it in vain."""
    may_echo: bool = False
    """Whether an action has waited for it only in case it tells of a write."""
    postponed: bool = False
    """Whether it waits for more of the allowance."""
    was_postponed: bool = False
    sent: bool = False
    sent_at: float = 0
    resumed: bool = False
    """Whether sleep broke it off before its answer, so that it is made again."""
    answered: bool = False
    is_event_stream: bool = False
    follows_write: bool = False
    """Whether the answer to a write led to it. Such a stream may bring the write's result."""
    drained_at: float = 0
    """When its socket will have sent all that it was given."""
    buffered_bytes: int = 0
    finished: bool = False

    @property
    def is_write(self) -> bool:
        """A download writes a file."""
        is_unsafe = self.request.method not in SAFE_METHODS
        return self.request.is_download or (is_unsafe and not self.is_poll)

    @property
    def is_open_ended(self) -> bool:
        return self.is_poll or self.is_event_stream


class Requests:
    def __init__(
        self, services: Services, loop: EventLoop, journal: Journal, page: Inspected
    ) -> None:
        self._services = services
        self._page = page
        self._loop = loop
        self._clock = loop.clock
        self._journal = journal
        self.blob_urls: dict[str, tuple[str, bytes]] = {}
        self._fetches: dict[int, Fetch] = {}
        self._unsent: list[Fetch] = []
        self._transfers: dict[int, asyncio.Task[None]] = {}
        self._sockets: dict[int, Socket] = {}
        self._patience = Patience()
        self._last_id = 0
        self._poll_ended_at = -math.inf
        self._latest_write: str | None = None
        self.last_activity = 0.0
        self.spared = 0
        """How much of the allowance reads are to leave unspent."""

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_transfers": {}, "_sockets": {}}

    def start(self, scope: Scope | None, request: Request, listener: FetchListener) -> int:
        if scope is not None and not request.destination:
            self._require_room(request)
        self._last_id += 1
        distance = self._loop.distance + (0 if request.destination else REQUEST_HOP)
        blob = self.blob_urls.get(request.url.partition("#")[0])
        if blob and scope and not request.url.startswith(f"blob:{scope.origin}/"):
            blob = None
        cause = "" if request.mode == "navigate" else self._loop.cause
        fetch = Fetch(self._last_id, scope, request, listener, distance, blob, cause)
        if not request.destination:
            fetch.cause = endpoint_of(request)
            fetch.patience = self._patience.allow(fetch.cause, cause)
            fetch.is_poll = self._patience.is_poll(fetch.cause)
            fetch.follows_write = cause == self._latest_write and request.mode != "websocket"
            self._latest_write = fetch.cause if fetch.is_write else self._latest_write
        elif request.is_spare:
            fetch.patience = SPARE_PATIENCE_MS
        self._fetches[fetch.id] = fetch
        self._unsent.append(fetch)
        self.last_activity = self._clock.now()
        return fetch.id

    def _require_room(self, request: Request) -> None:
        """Requests wait in Python's memory, so a script may not pile them up."""
        requests = [request, *(fetch.request for fetch in self._fetches.values())]
        work.charge(len(requests) // 2)
        size = sum(len(each.url) + len(each.body or b"") for each in requests)
        if len(requests) > _MAX_WAITING or size > _MAX_WAITING_BYTES:
            raise DOMException(
                "QuotaExceededError",
                f"A page may have {_MAX_WAITING:,} requests under way, "
                f"of {_MAX_WAITING_BYTES:,} bytes in all.",
            )

    def hand_over(self, fetch_id: int, listener: FetchListener) -> None:
        """The rest of a navigation's response is a download."""
        fetch = self._fetches[fetch_id]
        fetch.listener, fetch.request.is_download = listener, True

    def abort(self, fetch_id: int, scope: Scope | None) -> None:
        if (fetch := self._fetches.get(fetch_id)) and fetch.scope is scope:
            del self._fetches[fetch_id]
            self._break_off(fetch)

    def send_frame(self, fetch_id: int, scope: Scope, frame: bytes) -> None:
        fetch, socket = self._fetches.get(fetch_id), self._sockets.get(fetch_id)
        if fetch is None or socket is None or fetch.scope is not scope or fetch.finished:
            return
        loop, now = self._loop, self._clock.now()
        fetch.drained_at = max(fetch.drained_at, now) + len(frame) / _SENT_BYTES_PER_MS
        if (fetch.drained_at - now) * _SENT_BYTES_PER_MS > 2 * MAX_MESSAGE_BYTES:
            self._break_off(fetch)
            self._finish(fetch, "on_error", NetworkError("The WebSocket's buffer is full."))
            return
        socket.send(frame)
        if loop.distance <= NEAR:
            fetch.distance = loop.distance + REQUEST_HOP
            fetch.holds_until = max(fetch.holds_until, now + patience_for_reply(loop.cause))

    def abort_all(self, scope: Scope) -> None:
        """But for its beacons. It tells no listener."""
        for fetch in [each for each in self._fetches.values() if each.scope is scope]:
            if fetch.request.keepalive and not fetch.finished:
                fetch.scope, fetch.listener = None, WholeBody(_ignore, ())
            else:
                self.abort(fetch.id, scope)

    def dispose(self) -> None:
        for fetch in self.pending():
            self._let_go(fetch)
        self._fetches.clear()

    def interrupt_reads(self, reason: str) -> None:
        for fetch in self.pending():
            if fetch.holds_until and not fetch.is_write and not fetch.is_open_ended:
                self._break_off(fetch)
                self._finish(fetch, "on_error", NetworkError(reason))

    def suspend(self) -> None:
        """Before sleep. An unanswered GET starts over on waking, and the others under way fail."""
        for fetch in [each for each in self.pending() if each.sent]:
            self._let_go(fetch)
            if fetch.request.method in SAFE_METHODS and not fetch.answered:
                fetch.sent, fetch.resumed = False, True
                self._unsent.append(fetch)
            else:
                reason = "The tab was put to sleep before the whole answer had come."
                self._finish(fetch, "on_error", Abandoned(reason))

    def _let_go(self, fetch: Fetch) -> None:
        """A write that is on its way still gets there, and its answer's cookies are kept."""
        if fetch.is_write and not fetch.answered and fetch.id in self._transfers:
            self._services.adopt(self._transfers.pop(fetch.id))
        else:
            self._break_off(fetch)

    def _break_off(self, fetch: Fetch) -> None:
        if transfer := self._transfers.pop(fetch.id, None):
            transfer.cancel()

    def is_writing(self) -> bool:
        return any(f.is_write and f.sent and not f.is_event_stream for f in self.pending())

    def is_downloading(self) -> bool:
        return any(fetch.request.is_download for fetch in self._fetches.values())

    def has_postponed_writes(self) -> bool:
        return any(fetch.is_write and fetch.postponed for fetch in self.pending())

    def is_listening(self) -> bool:
        """Whether any answer is awaited, or a poll is about to be made again."""
        return any(fetch.sent for fetch in self.pending()) or (
            self._clock.now() < self._poll_ended_at + _GRACE_MS
        )

    def may_end_soon(self) -> bool:
        """Whether any is under way that is worth putting off sleep for."""
        recent = (f for f in self.pending() if f.sent and f.sent_at > self._clock.now() - _GRACE_MS)
        return any(not f.resumed and (f.follows_write or not f.is_open_ended) for f in recent)

    def give_up_waiting(self) -> None:
        """Ends an action's wait, and marks the requests for which it was in vain."""
        now = self._clock.now()
        for fetch in self.pending():
            if not fetch.sent or not fetch.holds_until or fetch.distance > NEAR:
                continue
            if fetch.holds_until > now or not (fetch.answered or fetch.may_echo):
                fetch.is_given_up = True
                if not fetch.answered and not fetch.request.destination:
                    self._patience.note_overdue(fetch.cause)
            fetch.holds_until = 0

    def release(self) -> None:
        """An action waits only for the requests that it sends."""
        for fetch in self.pending():
            fetch.holds_until = 0 if fetch.sent or fetch.resumed else math.inf
            fetch.is_given_up = False

    def retry_postponed(self) -> bool:
        """Whether there were any that the page cannot do without."""
        postponed = [fetch for fetch in self._unsent if fetch.postponed]
        for fetch in postponed:
            fetch.postponed, fetch.was_postponed = False, True
        return any(not fetch.request.is_spare for fetch in postponed)

    def pending(self) -> list[Fetch]:
        return [fetch for fetch in self._fetches.values() if not fetch.finished]

    def backlog_bytes(self) -> int:
        return sum(_BYTES_PER_FETCH + len(fetch.request.body or b"") for fetch in self._unsent)

    def held_until(self) -> float:
        """The time until which some request holds the action."""
        near = (f for f in self.pending() if f.distance <= NEAR and not f.postponed)
        return max((fetch.holds_until for fetch in near), default=0)

    def send(self) -> bool:
        """Starts what may start, documents, scripts and sheets first. Whether anything did."""
        if not self._unsent:
            return False
        before = len(self._transfers)
        waiting = [f for f in self._unsent if f.id in self._fetches and not f.finished]
        self._unsent = []
        room = self._services.allowance.remaining - self.spared if self.spared else math.inf
        awaits_resources = self._awaits_resources()
        for fetch in sorted(waiting, key=_urgency):
            fetch.postponed |= len(self._transfers) - before >= room and not fetch.is_write
            if fetch.request.is_spare:
                self._postpone_unless_spare(fetch, len(self._transfers) - before)
            if fetch.postponed or not self._may_send(fetch, awaits_resources):
                self._unsent.append(fetch)
            else:
                self._send(fetch)
        return len(self._transfers) > before

    def has_spare_allowance(self, promised: int = 0, unspared: float = _UNSPARED_SHARE) -> bool:
        allowance = self._services.allowance
        return allowance.remaining - promised > int(allowance.limit * unspared)

    def _postpone_unless_spare(self, fetch: Fetch, promised: int) -> None:
        unspared = _UNSPARED_SHARE_LATER if fetch.was_postponed else _UNSPARED_SHARE
        is_local = fetch.request.url.startswith(("blob:", "data:"))
        fetch.postponed = not is_local and (
            fetch.postponed or not self.has_spare_allowance(promised, unspared)
        )
        listener = fetch.listener
        if fetch.postponed and isinstance(listener, SpareBody) and listener.release:
            self._loop.tasks.append(Task(fetch.scope, (listener.stop_holding, ()), 0, fetch.cause))
            self._loop.wake()

    def _send(self, fetch: Fetch) -> asyncio.Task[None]:
        fetch.sent, fetch.sent_at = True, self._clock.now()
        fetch.holds_until = min(fetch.holds_until, fetch.sent_at + fetch.patience)
        transfer = self._transfers[fetch.id] = asyncio.ensure_future(self._transfer(fetch))
        return transfer

    def is_unsent(self, fetch_id: int, scope: Scope) -> bool:
        return any(fetch.id == fetch_id and fetch.scope is scope for fetch in self._unsent)

    def send_at_once(self, fetch_id: int, seconds: float) -> asyncio.Future[Any]:
        """For a script that waits. What it gives is done when the fetch is, or the time is up."""
        self._unsent.remove(fetch := self._fetches[fetch_id])
        return asyncio.ensure_future(asyncio.wait([self._send(fetch)], timeout=seconds))

    def deliver_at_once(self, fetch_id: int, scope: Scope) -> None:
        """Tells its listener what has come, ahead of all other tasks."""
        if (fetch := self._fetches.get(fetch_id)) is None:
            return
        for task in [task for task in self._loop.tasks if task.scope is scope]:
            callback, arguments = task.call
            if arguments and arguments[0] is fetch:
                self._loop.tasks.remove(task)
                callback(*arguments)

    def _may_send(self, fetch: Fetch, awaits_resources: bool) -> bool:
        if fetch.request.is_spare:
            return len(self._transfers) < _MAX_OPEN and not awaits_resources
        if fetch.request.destination:
            return len(self._transfers) < 2 * _MAX_OPEN
        remaining = self._services.allowance.remaining - len(self._transfers)
        if remaining <= _KEPT_FOR_RESOURCES and awaits_resources:
            return False
        return len(self._transfers) < _MAX_OPEN

    def _awaits_resources(self) -> bool:
        """Documents, scripts or sheets, which may well ask for more."""
        under_way = (each.request for each in self.pending() if not each.postponed)
        return any(request.destination and not request.is_spare for request in under_way)

    async def _transfer(self, fetch: Fetch) -> None:
        try:
            with self._page.inspector.watching(fetch.scope, fetch.request):
                await self._receive(fetch)
            self._finish(fetch, "on_end")
        except AllowanceSpent:
            fetch.sent, fetch.postponed = False, True
            self._unsent.append(fetch)
        except NetworkError as error:
            self._finish(fetch, "on_error", type(error)(str(error)))
        finally:
            self._transfers.pop(fetch.id, None)
            self._sockets.pop(fetch.id, None)
            self._loop.wake()

    async def _receive(self, fetch: Fetch) -> None:
        fetcher = self._services.fetcher
        response, body = await fetcher.fetch(fetch.request, self._journal.network, fetch.blob)
        try:
            stream_end = self._stream_end(fetch, response)
            fetch.answered, fetch.is_event_stream = True, stream_end == 0
            self._note_answer(fetch)
            if isinstance(body, Socket):
                self._sockets[fetch.id] = body
            if fetch.request.is_buffered:
                response = replace(response, buffer=fetcher.new_buffer())
            self._tell(fetch, "on_response", response)
            while chunk := await self._read(fetch, body, stream_end):
                self._buffer(fetch, len(chunk))
                if fetch.request.is_buffered:
                    response.buffer.append(chunk)
                else:
                    self._tell(fetch, "on_chunk", fetcher.new_buffer([chunk]))
                if len(response.buffer) >= fetch.request.wanted_bytes:
                    break
        finally:
            body.close()

    def _note_answer(self, fetch: Fetch) -> None:
        now = self._clock.now()
        if fetch.request.destination:
            return
        if fetch.is_poll:
            self._poll_ended_at = now
        elif not fetch.holds_until or fetch.holds_until < now:
            if fetch.resumed or now - fetch.sent_at > fetch.patience:
                self._patience.note_overdue(fetch.cause)
        else:
            fetch.holds_until = math.inf
            # What a write did is often told through the poll or the stream that is open.
            for other in self.pending() if fetch.is_write else ():
                if other.sent and other.holds_until < now and not other.request.destination:
                    other.holds_until, other.distance = now + ECHO_MS, fetch.distance
                    other.may_echo = True

    def _stream_end(self, fetch: Fetch, response: Response) -> float | None:
        """When a body that may never end stops holding the action."""
        if fetch.request.mode == "websocket":
            return 0
        if fetch.request.destination or get_header(response.headers, "content-length"):
            return None
        if mime.essence(get_header(response.headers, "content-type")) == "text/event-stream":
            return 0
        return self._clock.now() + _STREAM_MS

    async def _read(self, fetch: Fetch, body: Body, stream_end: float | None) -> bytes:
        if fetch.id in self._sockets:
            if len(self._loop.tasks) > _MAX_UNREAD_MESSAGES:
                raise NetworkError("A WebSocket's messages came faster than the page took them.")
            fetch.holds_until = min(fetch.holds_until, self._clock.now() + ECHO_MS)
        elif stream_end is not None and fetch.holds_until:
            fetch.holds_until = min(stream_end, self._clock.now() + _STREAM_PAUSE_MS)
        return await body.read()

    def _buffer(self, fetch: Fetch, size: int) -> None:
        fetch.buffered_bytes += size
        limit = self._services.budget.memory.max_download_bytes
        if sum(each.buffered_bytes for each in self._fetches.values()) > limit:
            reason = f"The page's downloads held over {limit:,} bytes at once (MAX_RESPONSE_BYTES)."
            self._journal.emit(LimitReached(Limit.DOWNLOADS, limit))
            raise NetworkError(reason)

    def _finish(self, fetch: Fetch, method: str, *arguments: object) -> None:
        fetch.finished = True
        self._tell(fetch, method, *arguments)

    def _tell(self, fetch: Fetch, method: str, *arguments: object) -> None:
        self.last_activity = self._clock.now()
        distance = fetch.distance if fetch.holds_until else math.inf
        call = (self._deliver, (fetch, method, *arguments))
        self._loop.tasks.append(
            Task(fetch.scope, call, fetch.distance if fetch.finished else distance, fetch.cause)
        )
        self._loop.wake()

    def _deliver(self, fetch: Fetch, method: str, *arguments: Any) -> None:
        if fetch.id in self._fetches:
            _report_refusals(fetch, *arguments)
            if method in ("on_end", "on_error"):
                del self._fetches[fetch.id]
            elif method == "on_chunk":
                arguments = (bytes(arguments[0]),)
                # The others are kept until they end.
                if fetch.request.is_download or not fetch.request.destination:
                    fetch.buffered_bytes -= len(arguments[0])
            getattr(fetch.listener, method)(*arguments)


def _report_refusals(fetch: Fetch, outcome: object = None) -> None:
    """A navigation reports its own, and a script's request logs every error."""
    if (scope := fetch.scope) is not None:
        while fetch.request.violations and not fetch.request.is_speculative:
            scope.report_violation(fetch.request.violations.pop(0))
        if isinstance(outcome, Refused) and fetch.request.destination:
            scope.log("error", str(outcome))


def _ignore(response: Response | None) -> None:
    pass


def _urgency(fetch: Fetch) -> tuple[bool, bool, bool]:
    request = fetch.request
    return request.is_spare, request.destination != "document", not request.destination
