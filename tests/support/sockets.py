"""WebSocket routes for a `Site`."""

from websockets.frames import Opcode
from websockets.server import ServerProtocol


def serve_socket(site, path, on_message=None, greeting=None, subprotocols=None, headers=()):
    """Gives its URL, and the list that gathers the frames from the browser.

    `on_message(protocol, frame)` answers each; by default with an echo.
    """
    frames = []

    def route(request):
        protocol = ServerProtocol(subprotocols=subprotocols, max_size=None)
        protocol.receive_data(f"GET {request.target} HTTP/1.1\r\n".encode())
        protocol.receive_data("".join(f"{n}: {v}\r\n" for n, v in request.headers.items()).encode())
        protocol.receive_data(b"\r\n")
        response = protocol.accept(*protocol.events_received())
        response.headers.update(headers)
        protocol.send_response(response)
        if greeting:
            protocol.send_text(greeting.encode())
        return lambda reader, writer: _converse(
            protocol, reader, writer, on_message or _echo, frames
        )

    return "ws" + site.route(path, route).removeprefix("http"), frames


def _echo(protocol, frame):
    (protocol.send_text if frame.opcode is Opcode.TEXT else protocol.send_binary)(frame.data)


def _converse(protocol, reader, writer, on_message, frames):
    while True:
        for data in protocol.data_to_send():
            if not data:
                return
            writer.write(data)
        if not (data := reader.read1()):
            return
        protocol.receive_data(data)
        for frame in protocol.events_received():
            frames.append(frame)
            if frame.opcode in (Opcode.TEXT, Opcode.BINARY):
                on_message(protocol, frame)
