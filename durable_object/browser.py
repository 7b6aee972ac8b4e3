"""The browser object: one for each conversation, with its queue, its store and its sleep."""

import asyncio
import json
import traceback
from collections.abc import Awaitable, Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, TypeVar
from urllib.parse import urlsplit

import js
from workers import DurableObject, Response

from browser_core.agent.meanwhile import Meanwhile
from browser_core.errors import BrowserError
from browser_core.session.bedtime import wait_for_bedtime
from browser_core.session.conversation import Conversation, Links
from browser_core.session.sightings import Caller
from browser_core.settings import Settings
from browser_core.tools.dispatch import call_tool
from durable_object import file_links, remote
from durable_object.buffers import json_with_base64
from durable_object.database import SchemaTooNew
from durable_object.logins import LoginsOfConversation
from durable_object.variables import read_variables
from durable_object.wiring import Isolate, this_isolate
from oauth import discovery, paths
from oauth.credentials import digest

if TYPE_CHECKING:
    from durable_object.devtools import Client

_LATEST_ALARM_MS = 2**42
"""In 2109. The runtime refuses a date as distant as RETENTION_DAYS=999999 gives."""

_NORMAL, _RESTARTED = 1000, 1012

T = TypeVar("T")


def _failure(message: str) -> dict[str, Any]:
    return {"isError": True, "content": [{"type": "text", "text": message}]}


class Resident:
    """The object's workings. They are apart from it because its public methods are all RPC."""

    def __init__(self, ctx: Any, env: Any, isolate: Isolate) -> None:
        self._ctx = ctx
        self._env = env
        self._isolate = isolate
        self.name = str(ctx.id.toString())
        self._queue = asyncio.Lock()
        self._calls: list[tuple[str, asyncio.Task[dict[str, Any]]]] = []
        self._bedtime: asyncio.Task[None] | None = None
        self._has_alarm = False
        self.is_running = False
        self.calls_received = 0
        self.devtools: Client | None = None
        self._serving: asyncio.Task[None] | None = None

    @cached_property
    def conversation(self) -> Conversation:
        ports = self._isolate.ports(self._ctx.storage, LoginsOfConversation(self._env, self.name))
        return Conversation(Settings.read(read_variables()), ports, Meanwhile())

    @property
    def is_busy(self) -> bool:
        """A write is worth the memory of its page, unless there is none left."""
        conversation = self.conversation
        return self._queue.locked() or (
            conversation.is_writing() and conversation.memory.untaken_bytes() >= 0
        )

    async def call(self, call: dict[str, Any]) -> dict[str, Any]:
        entry = (call["id"], asyncio.ensure_future(self.run_in_turn(partial(self._call, call))))
        self._calls.append(entry)
        try:
            return await entry[1]
        except asyncio.CancelledError:
            return _failure("The call was cancelled. Its tab is still open.")
        except (BrowserError, SchemaTooNew) as error:
            return _failure(str(error))
        finally:
            self._calls.remove(entry)

    async def _call(self, call: dict[str, Any]) -> dict[str, Any]:
        conversation, origin = self.conversation, call["origin"]
        conversation.links = Links(
            file=f"{origin}{paths.FILES}{self.name}/",
            live_view=f"{origin}{paths.LIVE_VIEW}?in={self.name}&token=",
        )
        caller = Caller(**call["caller"])
        return await call_tool(
            conversation, caller, call["client"], call["name"], call["arguments"]
        )

    async def answer_owner(self, question: str) -> str:
        from browser_core.live.view import LiveView  # Few conversations are ever looked at.

        ask = partial(remote.answer, LiveView(self.conversation), question)
        # Listing the tabs runs no page, and must not wait for a long call.
        return await (ask() if question.startswith('["tabs"') else self.run_in_turn(ask))

    def attach_devtools(self, socket: Any, token: str, origin: str) -> None:
        from durable_object.devtools import Client  # Few deployments are ever driven so.

        async def is_admitted() -> object:
            grants = self._env.GRANTS.getByName("grants")
            return await grants.admit(digest(token), discovery.resource(origin))

        async def serve(client: Client) -> None:
            try:
                await self.run_in_turn(client.serve)
            finally:
                await self.delete_expired()

        self.devtools = Client(socket, self.conversation, is_admitted, self._ask_for_renewal)
        self._serving = asyncio.ensure_future(serve(self.devtools))

    def cancel(self, call_id: str) -> None:
        for each, task in self._calls:
            if each == call_id:
                task.cancel()

    async def run_in_turn(self, work: Callable[[], Awaitable[T]]) -> T:
        self.calls_received += 1
        async with self._queue:
            conversation = self.conversation
            await self._put_off_bedtime()
            self._isolate.governor.admit(self)
            try:
                await self._keep_alarm()
                await self._isolate.governor.make_room_for(self)
                self.is_running = True
                result = await work()
                await conversation.ports.store.erase_deleted_sessions()
                if not self._idle_seconds():
                    await conversation.prepare_for_sleep()
                return result
            finally:
                self.is_running = False
                self._wind_down()

    def _idle_seconds(self) -> float:
        # Cloudflare replaces an isolate that stays over its memory, so such a one sleeps at once.
        conversation = self.conversation
        fits = conversation.memory.lets_pages_stay(are_listening=conversation.is_listening())
        may_stay = conversation.awake_tabs() and fits
        return conversation.settings.keep_awake_seconds if may_stay else 0

    def _wind_down(self) -> None:
        if not self._idle_seconds() and self.conversation.is_ready_to_sleep():
            self._sleep()
        else:
            self._bedtime = asyncio.ensure_future(self._sleep_at_bedtime())

    async def _sleep_at_bedtime(self) -> None:
        """Its pending timer is also what keeps the object in memory."""
        try:
            await wait_for_bedtime(self.conversation, self._idle_seconds(), self._ask_for_renewal)
        except Exception:
            traceback.print_exc()
        self._bedtime = None
        self._sleep()

    async def _put_off_bedtime(self) -> None:
        if (bedtime := self._bedtime) is not None:
            self._bedtime = None
            bedtime.cancel()
            await asyncio.wait([bedtime])

    async def sleep_if_idle(self) -> None:
        if self._queue.locked():
            return
        async with self._queue:
            await self._put_off_bedtime()
            self.conversation.renew_allowance()
            try:
                await self.conversation.prepare_for_sleep()
            finally:
                self._sleep()

    def _sleep(self) -> None:
        if self._bedtime is not None:
            self._bedtime.cancel()
        try:
            self.conversation.sleep()
        except Exception:
            traceback.print_exc()
            self.conversation.drop()
        self._isolate.governor.release(self)

    async def ask_to_sleep(self, name: str) -> None:
        try:
            await self._stub(name).sleep()
        except Exception:
            traceback.print_exc()

    async def _ask_for_renewal(self) -> None:
        await self._stub(self.name).renew()

    def _stub(self, name: str) -> Any:
        return self._env.BROWSER.get(self._env.BROWSER.idFromString(name))

    async def _keep_alarm(self) -> None:
        """An alarm set for an earlier use only finds nothing to delete, and is set again."""
        if not self._has_alarm:
            expiry = self.conversation.expiry_of(self.conversation.ports.now())
            alarm = await self._ctx.storage.getAlarm()
            if alarm is None or alarm > expiry:  # RETENTION_DAYS may have been shortened.
                await self._set_alarm(expiry)
        self._has_alarm = True

    async def _set_alarm(self, time: float) -> None:
        await self._ctx.storage.setAlarm(min(time, _LATEST_ALARM_MS))

    async def delete_expired(self) -> None:
        async with self._queue:
            self._has_alarm = False
            if (next_expiry := self.conversation.delete_expired()) is not None:
                await self._set_alarm(next_expiry)
                await self.conversation.ports.store.erase_deleted_sessions()
            else:
                self._sleep()
                del self.conversation
                await self._ctx.storage.deleteAll()


class Browser(DurableObject):  # type: ignore[no-untyped-call]
    def __init__(self, ctx: Any, env: Any) -> None:
        super().__init__(ctx, env)
        self._resident = Resident(self.ctx, self.env, this_isolate())

    async def call(self, payload: str) -> Any:
        """Runs a tool call, as `worker.mcp.framing` writes it, after those before it.

        The result is JSON, in bytes so that the entry Worker can pass it on unread.
        """
        result = await self._resident.call(json.loads(payload))
        return json_with_base64(result)

    async def ask(self, question: str) -> str:
        """Answers the owner's pages."""
        return await self._resident.answer_owner(question)

    async def fetch(self, request: Any) -> Any:
        """Answers a DevTools client's upgrade, or a link to a file."""
        if (url := urlsplit(request.url)).path == paths.CDP:
            theirs, ours = js.WebSocketPair.new().object_values()
            self.ctx.acceptWebSocket(ours)
            token = request.headers["authorization"].split()[-1]
            self._resident.attach_devtools(ours, token, f"{url.scheme}://{url.netloc}")
            return Response(status=101, web_socket=theirs)
        token, grants = request.url.rpartition("/")[2], self.env.GRANTS.getByName("grants")
        response = await file_links.response_for(token, self._resident.conversation, grants)
        return response or Response(status=404)

    async def webSocketMessage(self, socket: Any, message: object) -> None:  # noqa: N802
        if (client := self._resident.devtools) is None:
            socket.close(_RESTARTED, "The browser was restarted, and its contexts are gone.")
        else:
            await client.receive(message if isinstance(message, str) else "")

    async def webSocketClose(self, *_: object) -> None:  # noqa: N802
        if client := self._resident.devtools:
            client.connection.close(_NORMAL, "")

    webSocketError = webSocketClose  # noqa: N815

    async def cancel(self, call_id: str) -> None:
        self._resident.cancel(call_id)

    async def sleep(self) -> None:
        """Checkpoints the tabs and frees their memory, unless a call is under way."""
        await self._resident.sleep_if_idle()

    async def renew(self) -> None:
        """It calls this itself, since each request to an object may make new subrequests."""
        self._resident.conversation.renew_allowance()

    async def alarm(self, *_: object) -> None:
        await self._resident.delete_expired()
