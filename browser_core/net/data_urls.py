"""https://fetch.spec.whatwg.org/#data-url-processor"""

import binascii
import re

from browser_core.net import mime
from browser_core.net.messages import NetworkError, Response
from browser_core.net.url import URL, percent_decode

_WHITESPACE = "\t\n\f\r "
_BASE64_MARK = re.compile(r"; *base64\Z", re.IGNORECASE)
_BASE64 = re.compile(rb"[A-Za-z0-9+/]*")


def process_data_url(url: URL) -> Response:
    """The response, with its content."""
    media_type, comma, data = url.without_fragment.removeprefix("data:").partition(",")
    media_type, is_base64 = _BASE64_MARK.subn("", media_type.strip(_WHITESPACE))
    content = _forgiving_base64(percent_decode(data)) if is_base64 else percent_decode(data)
    if not comma or content is None:
        raise NetworkError("The data: URL is malformed. Check its comma and its base64.")
    parsed = mime.parse("text/plain" + media_type if media_type.startswith(";") else media_type)
    headers = [("content-type", str(parsed or "text/plain;charset=US-ASCII"))]
    return Response(url.href, 200, "OK", headers, content=content)


def _forgiving_base64(data: bytes) -> bytes | None:
    """https://infra.spec.whatwg.org/#forgiving-base64-decode"""
    data = data.translate(None, _WHITESPACE.encode())
    if len(data) % 4 == 0:
        data = data.removesuffix(b"=").removesuffix(b"=")
    if len(data) % 4 == 1 or not _BASE64.fullmatch(data):
        return None
    return binascii.a2b_base64(data + b"==")
