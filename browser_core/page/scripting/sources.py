"""Turns a response into a script's source, without ever holding its text."""

import json
from itertools import chain

from browser_core.net import mime
from browser_core.net.buffers import Buffer
from browser_core.net.encoding import decode_pieces, is_utf8, lookup, sniff_bom
from browser_core.net.messages import Response, get_header

_JSON_MODULE = (b'export default JSON.parse("', b'");')
_CSS_MODULE = (b'const s = new CSSStyleSheet(); s.replaceSync("', b'"); export default s;')


def classic_source(response: Response, label: str = "UTF-8") -> Buffer:
    """The body itself, if it is UTF-8 already."""
    body = response.buffer
    encoding = sniff_bom(body.start(3)) or lookup(label) or "UTF-8"
    if encoding == "UTF-8":
        is_ready = is_utf8(body)
    else:
        is_ready = encoding == "windows-1252" and all(piece.isascii() for piece in body)
    return body if is_ready else type(body)(map(str.encode, decode_pieces(body, encoding)))


def module_source(response: Response) -> Buffer | None:
    """None if the response is no module."""
    content_type = get_header(response.headers, "content-type")
    if not response.ok:
        return None
    if mime.is_json(content_type):
        return _quoted(response, *_JSON_MODULE)
    if mime.essence(content_type) == "text/css":
        return _quoted(response, *_CSS_MODULE)
    return classic_source(response) if mime.is_javascript(content_type) else None


def _quoted(response: Response, before: bytes, after: bytes) -> Buffer:
    body = response.buffer
    texts = decode_pieces(body, sniff_bom(body.start(3)) or "UTF-8")
    escaped = (json.dumps(text, ensure_ascii=False)[1:-1].encode() for text in texts)
    return type(body)(chain([before], escaped, [after]))
