"""What a fetched body is, and its text. Servers get types and charsets wrong, so bytes decide."""

import codecs
import re
from dataclasses import dataclass
from enum import Enum, auto

from browser_core.agent.reading.long_texts import stretches_of
from browser_core.html.sniffing import sniff_encoding
from browser_core.net import encoding, mime
from browser_core.net.detection import guess_encoding

_SAMPLE_BYTES = 4096
_SIGNATURES = {
    b"%PDF-": "application/pdf",
    b"\x89PNG": "image/png",
    b"\xff\xd8\xff": "image/jpeg",
    b"GIF87a": "image/gif",
    b"GIF89a": "image/gif",
    b"PK\x03\x04": "application/zip",
    b"\x1f\x8b\x08": "application/gzip",
}
_UNKNOWN_TYPES = ("", "application/octet-stream", "application/unknown", "unknown/unknown")
_BINARY_TYPES = re.compile(r"(?:image/(?!svg)|audio/|video/|font/|application/(?:pdf|g?zip)$)")
# https://mimesniff.spec.whatwg.org/#binary-data-byte
_BINARY_BYTE = re.compile(rb"[\x00-\x08\x0b\x0e-\x19\x1c-\x1f]")
_HTML_START = re.compile(
    r"\s*+(?:<\?xml[^>]*+>\s*+)?(?:<!--.*?-->\s*+)*+"
    r"<(?:!doctype html|html|head|body|title|meta|script|div|main|table|h1|p)[\s>]",
    re.IGNORECASE | re.DOTALL,
)
_JSON_START = re.compile(r'\s*+[\[{][\[{\s\d.,-]*+"(?:[^"\\]|\\.)*+"\s*+[:,\]]')
_TAG_OR_ENTITY = re.compile(r"<[a-zA-Z!]|&#?\w{1,30};")
_XML_ENCODING = re.compile(rb"""\s*+<\?xml[^>]{0,200}?encoding\s*+=\s*+["']([\w.:-]++)""")


class Format(Enum):
    HTML = auto()
    MARKDOWN = auto()
    TEXT = auto()  # Any other text: JSON, CSV and XML are read as they are.
    BINARY = auto()


@dataclass(frozen=True, slots=True)
class Content:
    format: Format
    source: str | bytes
    """UTF-8 is left as bytes, which are smaller. For a binary body, a sentence about it."""
    note: str = ""

    @property
    def text(self) -> str:
        return "".join(stretches_of(self.source))


def is_binary_type(content_type: str | None) -> bool:
    return _BINARY_TYPES.match(mime.essence(content_type)) is not None


def describe_binary(media_type: str, size: int) -> Content:
    name = media_type or "application/octet-stream"
    return Content(Format.BINARY, f"This is {name}, {size} bytes, which cannot be read as text.")


def interpret(body: bytes, content_type: str | None) -> Content:
    declared = mime.essence(content_type)
    for signature, actual in _SIGNATURES.items():
        if body.startswith(signature):
            is_vague = declared in _UNKNOWN_TYPES or declared.startswith("text/")
            return describe_binary(actual if is_vague else declared, len(body))
    if (wide := _decode_wide(body, content_type)) is not None:
        return Content(_format(wide, declared), wide)
    sample = body[:_SAMPLE_BYTES]
    # Text may hold a stray control character; a tenth of random bytes are.
    tolerated = 0 if is_binary_type(content_type) else len(sample) // 50
    if len(_BINARY_BYTE.findall(sample)) > tolerated:
        return describe_binary(declared, len(body))
    source, note = (body, "") if _is_utf_8(body) else _decode_legacy(body, content_type)
    return Content(_format(source, declared), source, note)


def _format(source: str | bytes, declared: str) -> Format:
    start = next(stretches_of(source), "")[:_SAMPLE_BYTES]
    if declared in ("text/markdown", "text/x-markdown"):
        return Format.MARKDOWN
    if declared in _UNKNOWN_TYPES:
        return Format.HTML if _HTML_START.match(start) else Format.TEXT
    if declared not in ("text/html", "application/xhtml+xml"):
        return Format.TEXT
    # Many servers call whatever they send HTML.
    is_json = _JSON_START.match(start)
    is_xml = start.lstrip().startswith("<?xml") and "<html" not in start.lower()
    is_plain = "<" not in start and not any(map(_TAG_OR_ENTITY.search, stretches_of(source)))
    return Format.TEXT if is_json or is_xml or is_plain else Format.HTML


def _decode_wide(body: bytes, content_type: str | None) -> str | None:
    """UTF-16 or UTF-32: by a byte order mark, by where the zero bytes fall, or by the label."""
    if body.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return body.decode("utf-32", "replace")
    if body.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return body.decode("utf-16", "replace")
    sample = body[:_SAMPLE_BYTES]
    is_labelled = (encoding.lookup(mime.charset(content_type)) or "").startswith("UTF-16")
    if is_labelled or sample.count(0) > len(sample) // 10:
        even, odd = sample[::2].count(0), sample[1::2].count(0)
        label = "UTF-16BE" if even > odd else "UTF-16LE" if odd else mime.charset(content_type)
        for codec in ("utf-32-be", "utf-32-le") if min(even, odd) > len(sample) // 5 else ():
            if _is_readable(sample.decode(codec, "replace")):
                return body.decode(codec, "replace")
        if _is_readable(encoding.decode(sample, label)):
            return encoding.decode(body, label)
    return None


def _is_readable(sample: str) -> bool:
    shown = "".join(sample[:-1].split())
    return bool(shown) and "\ufffd" not in shown and shown.isprintable()


def _is_utf_8(body: bytes) -> bool:
    """Other encodings make valid sequences only now and then. ASCII could be ISO-2022-JP."""
    if body.isascii():
        return b"\x1b$" not in body
    damaged = non_ascii = 0
    for text in stretches_of(body):
        damaged += text.count("\ufffd")
        non_ascii += len(text) - len(text.encode("ascii", "ignore"))
    return damaged * 4 <= non_ascii or body.startswith(codecs.BOM_UTF8)


def _decode_legacy(body: bytes, content_type: str | None) -> tuple[str, str]:
    """The text, and a note if its encoding is a guess."""
    declaration = _XML_ENCODING.match(body)
    labels = [mime.charset(content_type), declaration and declaration[1].decode()]
    if mime.essence(content_type) in ("text/html", *_UNKNOWN_TYPES) and b"charset" in body.lower():
        labels.append(sniff_encoding(body, None))
    for label in labels:
        if not (encoding.lookup(label or None) or "UTF").startswith("UTF"):
            return encoding.decode(body, label or None), ""
    name = "ISO-2022-JP" if body.isascii() else guess_encoding(body)
    note = f"Note: the server did not give the right charset, so {name} was guessed."
    return encoding.decode(body, name), note
