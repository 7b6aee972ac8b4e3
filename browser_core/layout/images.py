"""The natural sizes that are known without fetching: those in a `data:` URL's header."""

import binascii
import re
import struct
from urllib.parse import unquote_to_bytes

_HEADER_CHARACTERS = 16_384
_SVG_TAG = re.compile(r"<svg\b([^>]*)>")
_ATTRIBUTE = re.compile(r"""\s([\w:-]+)\s*=\s*(?:"([^"]*)"|'([^']*)')""")
_JPEG_FRAMES = (0xC0, 0xC1, 0xC2)


def data_url_header(url: str) -> bytes:
    """Empty for any other URL."""
    if url[:5].lower() != "data:":
        return b""
    media_type, _, text = url[:_HEADER_CHARACTERS].partition(",")
    data = unquote_to_bytes(text.encode(errors="replace"))
    if not media_type.lower().endswith(";base64"):
        return data
    data = re.sub(rb"[^\w+/]", b"", data)
    try:
        return binascii.a2b_base64(data[: len(data) - (len(data) % 4 == 1)] + b"==")
    except binascii.Error:
        return b""


def bitmap_size(header: bytes) -> tuple[int, int] | None:
    try:
        if header.startswith(b"\x89PNG"):
            return struct.unpack_from(">II", header, 16)
        if header.startswith(b"GIF8"):
            return struct.unpack_from("<HH", header, 6)
        if header.startswith(b"\xff\xd8"):
            return _jpeg_size(header)
    except struct.error:
        pass
    return None


def _jpeg_size(header: bytes) -> tuple[int, int]:
    offset = 2
    while True:
        marker, length, height, width = struct.unpack_from(">xBHxHH", header, offset)
        if marker in _JPEG_FRAMES:
            return width, height
        offset += length + 2


def svg_attributes(header: bytes) -> dict[str, str] | None:
    """Those of the root element, if the image is SVG."""
    tag = _SVG_TAG.search(header.decode("latin-1"))
    if tag is None:
        return None
    return {name: double or single for name, double, single in _ATTRIBUTE.findall(tag[1])}
