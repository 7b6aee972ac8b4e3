"""A page's WebSocket, as the Network domain sees it."""

from base64 import b64encode
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from browser_core.cdp.exchange import headers_as_object
from browser_core.cdp.traffic import Failure, Traffic
from browser_core.net.messages import Body, NetworkError, Outgoing, Request, Response, Send
from browser_core.net.sockets import BINARY, TEXT, Socket
from browser_core.page.page import Page


class SocketWatch:
    bypasses_cache = True

    def __init__(self, page: Page, traffic: Traffic, request: Request) -> None:
        self._page = page
        self._traffic = traffic
        self._request = request
        self._id = traffic.new_id()
        self._emit = partial(traffic.emit, page, self._id)

    @contextmanager
    def watching(self) -> Iterator[None]:
        self._request.interceptor = self
        url = "ws" + self._request.url.removeprefix("http")
        self._traffic.target.emit("Network.webSocketCreated", requestId=self._id, url=url)
        try:
            yield
        except NetworkError as error:
            self._emit("webSocketFrameError", errorMessage=str(error))
            raise
        finally:
            self._emit("webSocketClosed")

    async def intercept(self, outgoing: Outgoing, send: Send) -> tuple[Response, Body]:
        if self._traffic.is_offline:
            raise Failure("net::ERR_INTERNET_DISCONNECTED")
        self._emit(
            "webSocketWillSendHandshakeRequest",
            wallTime=self._page.services.now() / 1000,
            request={"headers": headers_as_object(outgoing.headers)},
        )
        response, body = await send(outgoing)
        status = {"status": response.status, "statusText": response.status_text}
        described = status | {"headers": headers_as_object(response.headers)}
        self._emit("webSocketHandshakeResponseReceived", response=described)
        return response, _Watched(body, self._tell_of) if isinstance(body, Socket) else body

    def _tell_of(self, event: str, frame: bytes) -> None:
        kind, payload = frame[:1], frame[1:]
        if kind in (TEXT, BINARY) and self._traffic.target.listeners("Network"):
            text = (payload if kind == TEXT else b64encode(payload)).decode(errors="replace")
            self._emit(event, response={"opcode": kind[0], "mask": False, "payloadData": text})


class _Watched:
    def __init__(self, socket: Socket, tell: Callable[[str, bytes], None]) -> None:
        self._socket = socket
        self._tell = tell

    async def read(self) -> bytes:
        self._tell("webSocketFrameReceived", frame := await self._socket.read())
        return frame

    def send(self, frame: bytes) -> None:
        self._tell("webSocketFrameSent", frame)
        self._socket.send(frame)

    def close(self) -> None:
        self._socket.close()
