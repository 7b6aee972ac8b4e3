"""A WebSocket is a fetch whose body runs both ways. https://websockets.spec.whatwg.org/

Each chunk of it is one frame: a byte for its kind, and then its payload. That of a closing frame is
as in RFC 6455: empty, or a code in two bytes and a reason.
"""

from typing import Protocol, runtime_checkable

from browser_core.net.log import Entry, NetworkLog
from browser_core.net.messages import Body, NetworkError, Request, Response, get_header
from browser_core.net.policy import quote_url
from browser_core.net.url import URL, parse_url

TEXT, BINARY, CLOSE = b"\x01", b"\x02", b"\x08"
MAX_MESSAGE_BYTES = 8 * 1024 * 1024

_PROTOCOL = "sec-websocket-protocol"
_LOGGED_BYTES = 2000


@runtime_checkable
class Socket(Body, Protocol):
    """What a transport gives as the body of a 101 response."""

    def send(self, frame: bytes) -> None:
        """It does nothing once the socket is closing."""


def socket_request(url: URL, protocols: list[str]) -> Request:
    """https://websockets.spec.whatwg.org/#concept-websocket-establish"""
    headers = [("upgrade", "websocket")]
    if protocols:
        headers.append((_PROTOCOL, ", ".join(protocols)))
    return Request(
        "http" + url.href.removeprefix("ws"),
        headers=headers,
        mode="websocket",
        redirect="error",
        cache="no-store",
        referrer_policy="no-referrer",
    )


def as_the_page_knows(request: Request, url: URL) -> URL:
    """A socket is fetched from an HTTP URL, but is named and judged by its own."""
    own = request.mode == "websocket" and parse_url("ws" + url.href.removeprefix("http"))
    return own or url


def agreed_protocol(response: Response) -> str:
    return get_header(response.headers, _PROTOCOL) or ""


def accept(request: Request, response: Response, body: Body) -> Socket:
    """Raises unless the server has opened the socket that was asked for."""
    wanted = (get_header(request.headers, _PROTOCOL) or "").split(", ")
    if not isinstance(body, Socket):
        problem = f"the server answered with HTTP {response.status}"
    elif agreed_protocol(response) not in wanted:
        problem = "the server agreed to none of its subprotocols"
    else:
        return body
    raise NetworkError(f"The WebSocket to {quote_url(response.url)} did not open: {problem}.")


class LoggedSocket:
    """The log shows its messages as a body, one on each line."""

    def __init__(self, socket: Socket, log: NetworkLog, entry: Entry) -> None:
        self._socket = socket
        self._log = log
        self._entry = entry

    async def read(self) -> bytes:
        try:
            frame = await self._socket.read()
        except NetworkError as error:
            self._log.failed(self._entry, str(error))
            raise
        self._note("received", frame)
        return frame

    def send(self, frame: bytes) -> None:
        self._note("sent", frame)
        self._socket.send(frame)

    def close(self) -> None:
        self._socket.close()

    def _note(self, direction: str, frame: bytes) -> None:
        if frame.startswith(TEXT):
            text = frame[1:_LOGGED_BYTES].decode(errors="ignore").replace("\0", "\\0")
            text += "…" if len(frame) > _LOGGED_BYTES else ""
        elif frame.startswith(BINARY):
            text = f"({len(frame) - 1} bytes of binary data)"
        elif frame.startswith(CLOSE):
            text = f"(close {int.from_bytes(frame[1:3]) or 'with no code'})"
        else:
            return
        self._log.received(self._entry, f"{direction}: {text}\n".encode())
