"""https://websockets.spec.whatwg.org/#the-websocket-interface"""

from dataclasses import dataclass

from browser_core.bindings.host import PageHost
from browser_core.bindings.ops import op
from browser_core.bindings.web.costs import charge_for_keeping
from browser_core.dom.exceptions import DOMException
from browser_core.dom.hooks import HookCaller, hook
from browser_core.net import mime, sockets
from browser_core.net.addresses import is_trustworthy
from browser_core.net.messages import NetworkError, Response
from browser_core.net.url import parse_url


@hook
def _socket_opened(window: HookCaller, socket: int, protocol: str) -> None: ...


@hook
def _socket_frame(window: HookCaller, socket: int, frame: bytes) -> None: ...


@hook
def _socket_failed(window: HookCaller, socket: int) -> None: ...


@dataclass(slots=True)
class _Listener:
    window: PageHost
    id: int = 0

    def on_response(self, response: Response) -> None:
        _socket_opened(self.window, self.id, sockets.agreed_protocol(response))

    def on_chunk(self, chunk: bytes) -> None:
        _socket_frame(self.window, self.id, chunk)

    def on_end(self) -> None:
        """The closing frame has told the page."""

    def on_error(self, error: NetworkError) -> None:
        self.window.log("error", str(error))
        _socket_failed(self.window, self.id)


@op
def open_socket(window: PageHost, address: str, protocols: list[str]) -> int:
    url = parse_url(address)
    if url is None or url.scheme not in ("ws", "wss") or url.fragment is not None:
        raise DOMException("SyntaxError", "A WebSocket needs a ws: or wss: URL with no fragment.")
    if len(set(protocols)) < len(protocols) or not all(map(mime.TOKEN.fullmatch, protocols)):
        raise DOMException("SyntaxError", "The subprotocols must be tokens, each given once.")
    request = sockets.socket_request(url, protocols)
    is_secure = (target := parse_url(request.url)) is not None and is_trustworthy(target)
    may_be_insecure = not window.origin.startswith("https:")
    if not (is_secure or may_be_insecure or window.policies.upgrades_insecure_requests):
        raise DOMException("SecurityError", "An HTTPS page may not open an insecure WebSocket.")
    listener = _Listener(window)
    listener.id = window.fetch(request, listener)
    return listener.id


@op
def send_frame(window: PageHost, socket: int, frame: bytes) -> None:
    charge_for_keeping(len(frame))
    window.send_frame(socket, frame)
