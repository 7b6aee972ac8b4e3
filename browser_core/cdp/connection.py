"""One client. A single task runs its commands and its pages in turn, so none meets another."""

import asyncio
import json
import math
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple, Protocol

from browser_core.cdp.answers import Verbatim
from browser_core.cdp.attachments import Json
from browser_core.cdp.browser import Browser
from browser_core.cdp.catalogue import as_protocol_error, method_named
from browser_core.cdp.errors import INVALID_REQUEST, SESSION_NOT_FOUND, ProtocolError
from browser_core.cdp.methods import Command, Method, Outcome
from browser_core.json_depth import is_too_deep
from browser_core.page.loop.idling import Idler
from browser_core.session.conversation import Conversation

MAX_MESSAGE_CHARACTERS = 8 * 1024 * 1024
_MAX_BACKLOG_CHARACTERS = 16 * 1024 * 1024
"""Of commands that wait, and of what has been sent since the client last spoke."""
_LEAST_CHARACTERS = 1024
_RENEWALS = 20
"""Of the allowance of requests, for each message."""
_SHARE_OF_ONE_SCRIPT = 1 / 2
"""Of MAX_WORK_MS. A client's script may walk the whole page, which for a tool Python would do."""
_LEAVES_THE_PAGE = {
    "Browser.close",
    "Page.close",
    "Target.closeTarget",
    "Target.disposeBrowserContext",
}

NORMAL, GOING_AWAY, POLICY_VIOLATION, TOO_BIG = 1000, 1001, 1008, 1009


class Socket(Protocol):
    def send(self, text: str) -> None: ...
    def close(self, code: int, reason: str) -> None: ...

    async def renew_allowance(self) -> None:
        """Has the host make a new request to itself."""


class _Message(NamedTuple):
    envelope: Json
    """Its id, and its session's."""
    method: Method
    params: Json
    size: int


class Connection:
    def __init__(self, conversation: Conversation, socket: Socket) -> None:
        self._conversation = conversation
        self._socket = socket
        self._idler = Idler()
        conversation.on_rouse = self._idler.wake
        conversation.budget.share_of_one_script = _SHARE_OF_ONE_SCRIPT
        self._browser = Browser(conversation, self._send, self._await_allowance)
        self._waiting: deque[_Message] = deque()
        self._waiting_size = self._unacknowledged = self._renewals = 0
        self._renewing = asyncio.Lock()
        self._client_spoke = asyncio.Event()

    def receive(self, text: str) -> None:
        if len(text) > MAX_MESSAGE_CHARACTERS:
            self.close(TOO_BIG, f"A message may have {MAX_MESSAGE_CHARACTERS:,} characters.")
            return
        if self._waiting_size > _MAX_BACKLOG_CHARACTERS:
            self.close(POLICY_VIOLATION, "Too many commands were waiting.")
            return
        self._unacknowledged, self._renewals = 0, _RENEWALS
        self._conversation.allowance.refill()
        self._client_spoke.set()
        envelope: Json = {}
        try:
            self._accept(_parse(text), envelope, max(len(text), _LEAST_CHARACTERS))
        except Exception as error:
            self._refuse(envelope, error)

    def _accept(self, fields: Json, envelope: Json, size: int) -> None:
        envelope |= {name: fields[name] for name in ("id", "sessionId") if name in fields}
        name, params = fields.get("method"), fields.get("params") or {}
        is_named = isinstance(name, str) and isinstance(fields.get("sessionId", ""), str)
        if not (is_named and isinstance(fields.get("id"), int) and isinstance(params, dict)):
            shape = "an integer 'id', a string 'method', and an object or nothing for 'params'"
            raise ProtocolError(f"A message must have {shape}.", INVALID_REQUEST)
        message = _Message(envelope, method_named(str(name)), params, size)
        if message.method.access == "urgent":
            self._reply(envelope, self._start(message))
            return
        for page in self._browser.pages() if name in _LEAVES_THE_PAGE else ():
            page.dialogs.dismiss()
        self._waiting.append(message)
        self._waiting_size += size
        self._idler.wake()

    def close(self, code: int, reason: str) -> None:
        self._socket.close(code, reason)
        self._browser.is_closing = True
        for page in self._browser.pages():
            page.dialogs.dismiss()
        self._idler.wake()

    async def serve(self) -> None:
        """Until it is closed. Its contexts go with it."""
        browser = self._browser
        try:
            while not browser.is_closing:
                for _ in range(len(self._waiting)):
                    await self._run_command(self._waiting.popleft())
                delay = self._run_pages()
                if self._waiting or delay <= 0:
                    await asyncio.sleep(0)
                elif not browser.is_closing:
                    await self._idler.idle(delay)
        finally:
            self._socket.close(NORMAL, "The browser has closed.")
            for context in list(browser.contexts.values()):
                browser.dispose_context(context)

    def _start(self, message: _Message) -> Outcome:
        attachment = self._browser.attachments.get(message.envelope.get("sessionId", ""))
        if attachment is None:
            raise ProtocolError("Session with given id not found.", SESSION_NOT_FOUND)
        return message.method.run(Command(attachment, self._browser), message.params)

    async def _run_command(self, message: _Message) -> None:
        self._waiting_size -= message.size
        self._conversation.budget.begin_call()
        for target in self._browser.pages():
            target.page.begin_call()
        try:
            try:
                outcome = self._start(message)
                if isinstance(outcome, Awaitable) and not isinstance(outcome, asyncio.Future):
                    outcome = await outcome
            finally:
                self._browser.look()
            self._reply(message.envelope, outcome)
        except Exception as error:
            self._refuse(message.envelope, error)

    def _run_pages(self) -> float:
        """Gives the milliseconds until one has more to do. Work is budgeted for each command."""
        budget, browser = self._conversation.budget, self._browser
        for target in browser.pages():
            if not target.is_paused and not budget.exhausted:
                self._guarded(target.page.runner.run_freely)
        self._guarded(browser.look)
        delays = [math.inf]
        for target in browser.pages():
            if budget.ran_out_of_memory:
                target.page.vms.shed_memory()
            if not target.is_paused and not budget.exhausted:
                target.page.requests.send()
                delays += [target.page.runner.free_delay(), target.note_idleness()]
        return min(delays)

    def _guarded(self, step: Callable[[], None]) -> None:
        """A fault in one page must not end the others."""
        try:
            step()
        except Exception as error:
            as_protocol_error(error)

    def _reply(self, envelope: Json, outcome: object) -> None:
        if isinstance(outcome, Verbatim):
            self._send_text(f'{json.dumps(envelope)[:-1]},"result":{outcome.json}}}')
        elif not isinstance(outcome, asyncio.Future):
            self._send(envelope | {"result": outcome or {}})
        elif not outcome.done():
            outcome.add_done_callback(partial(self._reply, envelope))
        elif error := outcome.exception():
            self._refuse(envelope, error)
        else:
            self._reply(envelope, outcome.result())

    def _refuse(self, envelope: Json, cause: BaseException) -> None:
        error = as_protocol_error(cause)
        self._send(envelope | {"error": {"code": error.code, "message": str(error)}})

    def _send(self, message: Json) -> None:
        self._send_text(json.dumps(message, separators=(",", ":")))

    def _send_text(self, text: str) -> None:
        # The runtime does not say what a socket has yet to deliver.
        if self._unacknowledged > _MAX_BACKLOG_CHARACTERS:
            self.close(POLICY_VIOLATION, "Too many events were sent with no word from the client.")
            return
        self._unacknowledged += len(text)
        self._socket.send(text)

    async def _await_allowance(self) -> None:
        allowance = self._conversation.allowance
        async with self._renewing:
            if allowance.remaining <= 0 and self._renewals > 0:
                self._renewals -= 1
                await self._socket.renew_allowance()
            if allowance.remaining <= 0:
                self._client_spoke.clear()
                await self._client_spoke.wait()


def _parse(text: str) -> Json:
    with suppress(ValueError):
        if not is_too_deep(text) and isinstance(fields := json.loads(text), dict):
            return fields
    raise ProtocolError("A message must be a JSON object, at most 200 deep.", INVALID_REQUEST)
