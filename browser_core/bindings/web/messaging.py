"""Messages between realms. A channel comes here only once one of its ports is transferred.

https://html.spec.whatwg.org/multipage/web-messaging.html
"""

from collections import deque
from dataclasses import dataclass, field
from secrets import token_hex

from browser_core.bindings.host import PageHost
from browser_core.bindings.ops import op
from browser_core.bindings.web.costs import charge_for_keeping
from browser_core.dom.exceptions import DOMException
from browser_core.dom.hooks import HookCaller, hook

MAX_PORTS = 4096
MAX_WAITING_CHARACTERS = 8 * 1024 * 1024


@hook
def _port_message(window: HookCaller, token: str, message: str) -> None: ...


@hook
def _broadcast_message(window: HookCaller, channel: str, message: str, origin: str) -> None: ...


@dataclass(slots=True)
class Port:
    """A port is named by a token that cannot be guessed: whoever was sent it may claim it."""

    peer: str
    holder: PageHost | None
    """None while it is in transit."""
    waiting: deque[str] = field(default_factory=deque)


class Ports(dict[str, Port]):
    waiting_characters = 0

    def held_by(self, window: PageHost, token: str) -> Port | None:
        port = self.get(token)
        return port if port is not None and port.holder is window else None

    def reserve(self, characters: int) -> None:
        if self.waiting_characters + characters > MAX_WAITING_CHARACTERS:
            raise DOMException("DataCloneError", "Too many messages are waiting at ports.")
        self.waiting_characters += characters

    def discard(self, token: str) -> None:
        self.waiting_characters -= sum(map(len, self.pop(token).waiting))


def _deliver(window: PageHost, token: str) -> None:
    ports = window.tab_extra(Ports)
    if (port := ports.held_by(window, token)) and port.waiting:
        message = port.waiting.popleft()
        ports.waiting_characters -= len(message)
        _port_message(window, token, message)


@op
def export_channel(window: PageHost) -> tuple[str, str]:
    ports = window.tab_extra(Ports)
    # Nothing tells when a port has been collected, so the oldest make way.
    while len(ports) >= MAX_PORTS:
        ports.discard(next(iter(ports)))
    first, second = token_hex(16), token_hex(16)
    ports[first], ports[second] = Port(second, window), Port(first, window)
    return first, second


@op
def release_port(window: PageHost, token: str, undelivered: list[str]) -> None:
    ports = window.tab_extra(Ports)
    if port := ports.held_by(window, token):
        ports.reserve(sum(map(len, undelivered)))
        port.holder = None
        port.waiting.extendleft(reversed(undelivered))


@op
def claim_port(window: PageHost, token: str) -> None:
    port = window.tab_extra(Ports).get(token)
    if port is not None and port.holder is None:
        port.holder = window
        for _ in port.waiting:
            window.queue_task(_deliver, window, token)


@op
def post_to_port(window: PageHost, token: str, message: str) -> None:
    charge_for_keeping(len(message))
    ports = window.tab_extra(Ports)
    if (port := ports.held_by(window, token)) and (peer := ports.get(port.peer)):
        ports.reserve(len(message))
        peer.waiting.append(message)
        if peer.holder is not None:
            peer.holder.queue_task(_deliver, peer.holder, port.peer)


@op
def close_port(window: PageHost, token: str) -> None:
    ports = window.tab_extra(Ports)
    if ports.held_by(window, token):
        ports.discard(token)


@op
def broadcast_message(window: PageHost, channel: str, message: str) -> str:
    """Tells the origin's other globals, and gives the origin."""
    charge_for_keeping(len(channel) + len(message))
    window.broadcast(_broadcast_message, channel, message, window.origin, other_tabs=True)
    return window.origin
