"""The images that a document has fetched, and the sizes that their headers give."""

from __future__ import annotations

import binascii
import re
import struct
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import unquote_to_bytes

from browser_core.dom.nodes import Document
from browser_core.net.buffers import Buffer

HEADER_BYTES = 256 * 1024
"""A camera's notes and a colour profile may come before a JPEG's size."""

_HEADER_CHARACTERS = 16_384
_SVG_TAG = re.compile(r"<svg\b([^>]*)>")
_ATTRIBUTE = re.compile(r"""\s(width|height|viewBox)\s*=\s*(?:"([^"]*)"|'([^']*)')""")
_JPEG_FRAMES = (0xC0, 0xC1, 0xC2)
_EXIF = 0xE1
_TURNED = re.compile(rb"\x01\x12\0\x03\0\0\0\x01\0[\x05-\x08]|\x12\x01\x03\0\x01\0\0\0[\x05-\x08]")
"""An orientation, in either byte order, that swaps width and height."""


@dataclass(eq=False)
class Image:
    url: str
    size: tuple[int, int] | None
    """None for SVG."""
    svg_attributes: dict[str, str] | None
    is_same_origin: bool = False
    data: Buffer | None = None
    """Dropped when there is too much of it, and by sleep."""


class Images:
    """By URL, without the fragment. None stands for one that failed."""

    def __init__(self, document: Document) -> None:
        self.by_url: dict[str, Image | None] = {}

    def __getstate__(self) -> dict[str, Any]:
        sizes = {url: image and replace(image, data=None) for url, image in self.by_url.items()}
        return {"by_url": sizes}

    def keep_at_most(self, size: int) -> None:
        """Of the latest images' data."""
        for image in reversed(self.by_url.values()):
            if (
                image is not None
                and image.data is not None
                and (size := size - len(image.data)) < 0
            ):
                image.data = None


def image_from(url: str, header: bytes) -> Image | None:
    size = bitmap_size(header)
    attributes = None if size else _svg_attributes(header)
    return (
        Image(url, size, attributes) if (size and min(size) > 0) or attributes is not None else None
    )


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
        if header.startswith(b"WEBP", 8):
            return _webp_size(header)
        if header.startswith(b"BM"):
            width, height = struct.unpack_from("<ii", header, 18)
            return width, abs(height)
        if header.startswith(b"\0\0\1\0"):
            return _icon_size(header)
    except struct.error:
        pass
    return None


def _jpeg_size(header: bytes) -> tuple[int, int]:
    offset, is_turned = 2, False
    while True:
        marker, length, height, width = struct.unpack_from(">xBHxHH", header, offset)
        if marker in _JPEG_FRAMES:
            return (height, width) if is_turned else (width, height)
        is_turned |= marker == _EXIF and bool(_TURNED.search(header, offset, offset + length))
        offset += length + 2


def _webp_size(header: bytes) -> tuple[int, int]:
    """https://www.rfc-editor.org/rfc/rfc9649"""
    if header.startswith(b"VP8X", 12):
        width, height = (int.from_bytes(header[at : at + 3], "little") for at in (24, 27))
        return width + 1, height + 1
    if header.startswith(b"VP8L", 12):
        (bits,) = struct.unpack_from("<I", header, 21)
        return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
    width, height = struct.unpack_from("<HH", header, 26)
    return width & 0x3FFF, height & 0x3FFF


def _icon_size(header: bytes) -> tuple[int, int] | None:
    (count,) = struct.unpack_from("<B", header, 4)
    sizes = (struct.unpack_from("BB", header, 6 + 16 * index) for index in range(count))
    return max(((width or 256, height or 256) for width, height in sizes), default=None)


def _svg_attributes(header: bytes) -> dict[str, str] | None:
    """Those of the root element that size it, if the image is SVG."""
    tag = _SVG_TAG.search(header.decode("latin-1"))
    if tag is None:
        return None
    return {name: double or single for name, double, single in _ATTRIBUTE.findall(tag[1])}
