"""https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#url-encoded-form-data,
and the two other encodings of an entry list.
"""

import secrets
from collections.abc import Iterable
from itertools import chain
from urllib.parse import quote_plus

from browser_core.html.microsyntaxes import normalize_newlines
from browser_core.html.submission.entries import Entry
from browser_core.net.encoding import encode

Field = tuple[str, str, str | None]
"""A name and a text and None, or else a name and a file's name and type."""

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
    return encode_query(entries, encoding).encode(), URL_ENCODED


def encode_query(entries: list[Entry], encoding: str) -> str:
    return url_encode(_pairs(entries), encoding)


def url_encode(pairs: Iterable[tuple[str, str]], encoding: str) -> str:
    """https://url.spec.whatwg.org/#concept-urlencoded-serializer"""

    def escape(text: str) -> str:
        return quote_plus(encode(text, encoding), safe="*").replace("~", "%7E")

    return "&".join([f"{escape(name)}={escape(text)}" for name, text in pairs])


def _pairs(entries: list[Entry]) -> list[tuple[str, str]]:
    return [
        (_crlf(name), _crlf(item if isinstance(item, str) else item.name)) for name, item in entries
    ]


def _crlf(text: str) -> str:
    return normalize_newlines(text, "\r\n")


def _multipart(entries: list[Entry], encoding: str) -> tuple[bytes, str]:
    fields = [
        (name, item, None) if isinstance(item, str) else (name, item.name, item.type)
        for name, item in entries
    ]
    (first, *rest), content_type = multipart_around_files(fields, encoding)
    contents = (item.content for _, item in entries if not isinstance(item, str))
    return b"".join([first, *chain(*zip(contents, rest, strict=True))]), content_type


def multipart_around_files(fields: Iterable[Field], encoding: str) -> tuple[list[bytes], str]:
    """The pieces of a body between which the files' contents go, and its content type.

    https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#multipart-form-data
    """

    def quoted(text: str) -> bytes:
        data = encode(text, encoding)
        return data.replace(b"\n", b"%0A").replace(b"\r", b"%0D").replace(b'"', b"%22")

    boundary = f"----WebKitFormBoundary{secrets.token_hex(8)}".encode()
    pieces = [bytearray()]
    for name, text, file_type in fields:
        piece = pieces[-1]
        piece += b"--%s\r\n" % boundary
        piece += b'Content-Disposition: form-data; name="%s"' % quoted(_crlf(name))
        if file_type is None:
            piece += b"\r\n\r\n%s\r\n" % encode(_crlf(text), encoding)
            continue
        is_usable = file_type and file_type.isascii() and file_type.isprintable()
        content_type = file_type.encode() if is_usable else b"application/octet-stream"
        piece += b'; filename="%s"\r\nContent-Type: %s\r\n\r\n' % (quoted(text), content_type)
        pieces.append(bytearray(b"\r\n"))
    pieces[-1] += b"--%s--\r\n" % boundary
    return list(map(bytes, pieces)), f"{MULTIPART}; boundary={boundary.decode()}"
