"""What a client has set for a page's requests, and what is kept of them for it."""

import asyncio
import re
from dataclasses import dataclass, field
from fnmatch import translate
from typing import Any

from browser_core.cdp.attachments import Json, Target
from browser_core.cdp.errors import ProtocolError
from browser_core.net.buffers import Buffer
from browser_core.net.messages import HeaderList, NetworkError
from browser_core.page.page import Page

MAX_KEPT_BYTES = 8 * 1024 * 1024
PATIENCE_S = 60
"""For the client's answer to an interception or a dialog."""

_MAX_KEPT_BODIES = 200
_TOKEN = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
_NOT_IN_A_VALUE = re.compile(r"[\0\r\n]")


class Failure(NetworkError):
    """Its message is Chromium's code for it."""


def checked_headers(pairs: list[tuple[str, str]]) -> HeaderList:
    for name, value in pairs:
        if not _TOKEN.fullmatch(name) or _NOT_IN_A_VALUE.search(value):
            raise ProtocolError(f"Unsafe header: {name[:100]!r} is not a valid name and value.")
    return [(name.lower(), value) for name, value in pairs]


def matches(pattern: str, url: str) -> bool:
    """Only `*` and `?` are special."""
    return re.match(translate(pattern.replace("[", "[[]")), url) is not None


@dataclass(slots=True)
class Traffic:
    target: Target
    extra_headers: HeaderList = field(default_factory=list)
    is_offline: bool = False
    bypasses_cache: bool = False
    blocked: list[str] = field(default_factory=list)
    patterns: list[tuple[str, str | None]] = field(default_factory=list)
    """Of the requests to intercept: their URL, and their resource type."""
    asks_for_credentials: bool = False
    in_flight: int = 0
    last_id: int = 0
    bodies: dict[str, Buffer] = field(default_factory=dict)
    _paused: dict[str, asyncio.Future[Any]] = field(default_factory=dict)

    def new_id(self) -> str:
        self.last_id += 1
        return f"{self.target.id}-R{self.last_id}"

    def emit(self, page: Page, request_id: str, event: str, **params: object) -> None:
        now = page.services.now() / 1000
        self.target.emit(f"Network.{event}", requestId=request_id, timestamp=now, **params)

    def intercepts(self, url: str, resource_type: str) -> bool:
        return any(
            kind in (None, resource_type) and matches(each, url) for each, kind in self.patterns
        )

    def keep(self, request_id: str, body: Buffer) -> None:
        bodies = self.bodies
        bodies[request_id] = body
        while len(bodies) > _MAX_KEPT_BODIES or sum(map(len, bodies.values())) > MAX_KEPT_BYTES:
            del bodies[next(iter(bodies))]

    async def pause(self, event: str, params: Json) -> Any:
        """Gives what `resume` was given, which is None to go on unchanged."""
        pause_id = self.new_id()
        answer = self._paused[pause_id] = asyncio.get_running_loop().create_future()
        self.target.emit(event, requestId=pause_id, **params)
        try:
            return await asyncio.wait_for(answer, PATIENCE_S)
        except TimeoutError:
            raise Failure("net::ERR_TIMED_OUT") from None
        finally:
            del self._paused[pause_id]

    def resume(self, pause_id: str, decision: object) -> None:
        if (answer := self._paused.get(pause_id)) is None or answer.done():
            raise ProtocolError("Invalid InterceptionId.")
        answer.set_result(decision)

    def stop_intercepting(self) -> None:
        self.patterns, self.asks_for_credentials = [], False
        for answer in self._paused.values():
            if not answer.done():
                answer.set_result(None)
