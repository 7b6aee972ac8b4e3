"""Turns a response into a module's source, without ever holding its text."""

import json
from itertools import chain

from browser_core.net import mime
from browser_core.net.buffers import Buffer
from browser_core.net.encoding import buffer_as_utf8, decode_pieces, sniff_bom
from browser_core.net.messages import Response, get_header

_JSON_MODULE = (b'export default JSON.parse("', b'");')
_CSS_MODULE = (b'const s = new CSSStyleSheet(); s.replaceSync("', b'"); export default s;')


def module_source(response: Response) -> Buffer | None:
    """None if the response is no module."""
    content_type = get_header(response.headers, "content-type")
    if not response.ok:
        return None
    if mime.is_json(content_type):
        return _quoted(response, *_JSON_MODULE)
    if mime.essence(content_type) == "text/css":
        return _quoted(response, *_CSS_MODULE)
    return buffer_as_utf8(response.buffer) if mime.is_javascript(content_type) else None


def _quoted(response: Response, before: bytes, after: bytes) -> Buffer:
    body = response.buffer
    texts = decode_pieces(body, sniff_bom(body.start(3)) or "UTF-8")
    escaped = (json.dumps(text, ensure_ascii=False)[1:-1].encode() for text in texts)
    return type(body)(chain([before], escaped, [after]))
