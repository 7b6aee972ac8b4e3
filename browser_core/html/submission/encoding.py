"""https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#url-encoded-form-data,
and the two other encodings of an entry list.
"""

import hashlib
from urllib.parse import quote_plus

from browser_core.html.microsyntaxes import normalize_newlines
from browser_core.html.submission.entries import Entry
from browser_core.net.encoding import encode

URL_ENCODED = "application/x-www-form-urlencoded"
MULTIPART = "multipart/form-data"
PLAIN_TEXT = "text/plain"


def encode_body(entries: list[Entry], enctype: str, encoding: str) -> tuple[bytes, str]:
    """The body and its content type."""
    if enctype == MULTIPART:
        return _multipart(entries, encoding)
    if enctype == PLAIN_TEXT:
        lines = [f"{name}={text}\r\n" for name, text in _pairs(entries)]
        return encode("".join(lines), encoding), PLAIN_TEXT
    return url_encode(entries, encoding).encode(), URL_ENCODED


def url_encode(entries: list[Entry], encoding: str) -> str:
    def escape(text: str) -> str:
        return quote_plus(encode(text, encoding), safe="*").replace("~", "%7E")

    return "&".join([f"{escape(name)}={escape(text)}" for name, text in _pairs(entries)])


def _pairs(entries: list[Entry]) -> list[tuple[str, str]]:
    return [
        (_crlf(name), _crlf(item if isinstance(item, str) else item.name)) for name, item in entries
    ]


def _crlf(text: str) -> str:
    return normalize_newlines(text, "\r\n")


def _multipart(entries: list[Entry], encoding: str) -> tuple[bytes, str]:
    def quoted(text: str) -> bytes:
        data = encode(text, encoding)
        return data.replace(b"\n", b"%0A").replace(b"\r", b"%0D").replace(b'"', b"%22")

    parts = []
    for name, item in entries:
        head = b'Content-Disposition: form-data; name="%s"' % quoted(_crlf(name))
        if isinstance(item, str):
            parts.append(head + b"\r\n\r\n" + encode(_crlf(item), encoding))
        else:
            printable = item.type.isascii() and item.type.isprintable()
            content_type = item.type if item.type and printable else "application/octet-stream"
            head += b'; filename="%s"\r\nContent-Type: %s' % (
                quoted(item.name),
                content_type.encode(),
            )
            parts.append(head + b"\r\n\r\n" + item.content)
    # No content can hold its own digest.
    boundary = "----WebKitFormBoundary" + hashlib.sha256(b"".join(parts)).hexdigest()[:16]
    delimiter = f"--{boundary}".encode()
    body = b"".join([b"%s\r\n%s\r\n" % (delimiter, part) for part in parts]) + delimiter + b"--\r\n"
    return body, f"{MULTIPART}; boundary={boundary}"
