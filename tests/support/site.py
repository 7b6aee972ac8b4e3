"""A real HTTP server on the loopback interface, whose pages a test writes."""

import json
import ssl
import sys
import threading
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

HTML = "text/html; charset=utf-8"


@dataclass
class Request:
    method: str
    target: str
    """The path with its query."""
    headers: Message
    body: bytes

    @property
    def path(self):
        return urlsplit(self.target).path

    @property
    def query(self):
        return dict(parse_qsl(urlsplit(self.target).query, keep_blank_values=True))

    @property
    def form(self):
        return dict(parse_qsl(self.body.decode(), keep_blank_values=True))

    def json(self):
        return json.loads(self.body)


@dataclass
class Response:
    body: str | bytes | Iterable[str | bytes] = ""
    """An iterable is streamed, one chunk at a time."""
    content_type: str | None = HTML
    status: int = 200
    headers: Mapping[str, str] | Iterable[tuple[str, str]] = ()
    """Give pairs to repeat a name."""


class Site:
    def __init__(self, tls: ssl.SSLContext | None = None, fallback=None):
        self.fallback = fallback or (lambda _: Response("Not found", status=404))
        """Answers the paths that have no route."""
        self.routes: dict[str, Callable[[Request], Response | str]] = {}
        self.requests: list[Request] = []
        self.finished = threading.Event()
        """Set when the test ends: a handler that must never answer waits for it."""
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.site = self
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.port = self._server.server_port
        self.origin = f"{'https' if tls else 'http'}://127.0.0.1:{self.port}"
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()

    def url(self, path="/"):
        return self.origin + path

    def route(self, path, handler):
        """Answers any method on a path with `handler(request)`: a Response, or HTML.

        Or else a function, which takes over the connection's two files.
        """
        self.routes[path] = handler
        return self.url(path)

    def file(self, path, body, content_type, status=200, headers=()):
        return self.route(path, lambda _: Response(body, content_type, status, headers))

    def page(self, path, html, status=200, headers=()):
        return self.file(path, html, HTML, status, headers)

    def requests_to(self, path):
        return [request for request in self.requests if request.path == path]

    def reset(self):
        self.finished.set()
        self.routes, self.requests, self.finished = {}, [], threading.Event()

    def close(self):
        self.finished.set()
        self._server.shutdown()
        self._server.server_close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, request, client_address):
        # The browser may hang up whenever it likes.
        if not isinstance(sys.exception(), OSError):
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def __getattr__(self, name):
        if name.startswith("do_"):
            return self._answer
        raise AttributeError(name)

    def log_message(self, *_):
        pass

    def _answer(self):
        site = self.server.site
        request = Request(self.command, self.path, self.headers, self._read_body())
        site.requests.append(request)
        response = site.routes.get(request.path, site.fallback)(request)
        if callable(response):
            self.close_connection = True
            response(self.rfile, self.wfile)
        else:
            self._send(response if isinstance(response, Response) else Response(response))

    def _read_body(self):
        if self.headers["Transfer-Encoding"] != "chunked":
            return self.rfile.read(int(self.headers["Content-Length"] or 0))
        body = b""
        while size := int(self.rfile.readline(), 16):
            body += self.rfile.read(size + 2)[:size]
        self.rfile.readline()
        return body

    def _send(self, response):
        self.send_response(response.status)
        if response.content_type:
            self.send_header("Content-Type", response.content_type)
        headers = response.headers
        for name, value in headers.items() if isinstance(headers, Mapping) else headers:
            self.send_header(name, value)
        if self.command == "HEAD" or response.status in (204, 304):
            self.end_headers()
        elif isinstance(response.body, str | bytes):
            body = _as_bytes(response.body)
            self.send_header("Content-Length", len(body))
            self.end_headers()
            self.wfile.write(body)
        else:
            self.send_header("Transfer-Encoding", "chunked")
            self.end_headers()
            for chunk in filter(None, map(_as_bytes, response.body)):
                self.wfile.write(b"%x\r\n%b\r\n" % (len(chunk), chunk))
            self.wfile.write(b"0\r\n\r\n")


def _as_bytes(data):
    return data.encode() if isinstance(data, str) else data
