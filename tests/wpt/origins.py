"""Serves a checkout under two hosts and two ports. It runs none of WPT's Python handlers.

https://web-platform-tests.org/writing-tests/server-features.html
"""

import mimetypes
import posixpath
import re
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import unquote, urlsplit

from tests.support.site import Response, Site
from tests.wpt import manifest

_HOST, _OTHER_HOST = "localhost", "127.0.0.1"
_REPORT = Path(__file__).with_name("report.js").read_bytes()
_ALIASES = {"resources/WebIDLParser.js": "resources/webidl2/lib/webidl2.js"}
_TYPES = {
    **mimetypes.MimeTypes().types_map[True],
    **dict.fromkeys((".js", ".mjs"), "text/javascript"),
    **dict.fromkeys((".xht", ".xhtml"), "application/xhtml+xml"),
    ".xml": "application/xml",
}


class Origins(ExitStack):
    def __init__(self, checkout):
        super().__init__()
        self._checkout = checkout
        self._ports = [self.enter_context(Site(fallback=self._answer)).port for _ in range(2)]
        self.all = [f"http://{h}:{port}" for h in (_HOST, _OTHER_HOST) for port in self._ports]

    def _answer(self, request):
        path = unquote(request.path).lstrip("/")
        if path.endswith(".py"):
            return Response("This server runs no handlers.", "text/plain", 501)
        if (body := self._content(path)) is None:
            return Response("Not found", "text/plain", 404)
        if ".sub." in path or "sub" in request.query.get("pipe", "").split("|"):
            body = self._substitute(body, request)
        headers = self._headers(path, request)
        if any(name.lower() == "content-type" for name, _ in headers):
            return Response(body, None, headers=headers)
        content_type = _TYPES.get(posixpath.splitext(path)[1], "application/octet-stream")
        return Response(body, content_type, headers=headers)

    def _content(self, path):
        if path == "resources/testharnessreport.js":
            return _REPORT
        if (content := self._checkout.read(_ALIASES.get(path, path))) is not None:
            return content
        wrapper = manifest.generated(self._checkout, path)
        return wrapper and wrapper.encode()

    def _headers(self, path, request):
        folder = posixpath.join(posixpath.dirname(path), "__dir__")
        files = (f"{folder}.headers", f"{path}.headers", f"{path}.sub.headers")
        text = self._substitute(b"\n".join(filter(None, map(self._checkout.read, files))), request)
        return re.findall(r"^([^:\s]+):[ \t]*(.*?)\s*$", text.decode("latin-1"), re.MULTILINE)

    def _substitute(self, content, request):
        def replace(match):
            name, keys = match[1].decode(), re.findall(r"\[(.*?)\]", match[2].decode())
            value = self._variable(name, keys, request)
            return match[0] if value is None else str(value).encode()

        return re.sub(rb"\{\{(\w+)((?:\[[^\]]*\])*)\}\}", replace, content)

    def _variable(self, name, keys, request):
        match name, keys:
            case (("host" | "domains" | "hosts"), _):
                return _OTHER_HOST if any(keys) else _HOST
            case "ports", [_, index]:
                return self._ports[int(index) % 2]
            case "GET", [key]:
                return request.query.get(key, "")
            case "headers", [key]:
                return request.headers[key]
            case "location", [key]:
                url = urlsplit(f"http://{request.headers['Host']}{request.target}")
                parts = {"host": url.netloc, "server": f"http://{url.netloc}", "pathname": url.path}
                return parts.get(key) or getattr(url, key, None)
        return None
