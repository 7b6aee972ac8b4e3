"""What an image file's header says of its size. Nothing is decoded."""

import binascii
import re
import struct
from dataclasses import dataclass
from urllib.parse import unquote_to_bytes

from browser_core import work
from browser_core.net import mime
from browser_core.net.buffers import Buffer
from browser_core.net.messages import Response, get_header

_HEADER_BYTES = 16_384
_JPEG_HEADER_BYTES = 1024 * 1024
"""A camera's metadata and thumbnails come before the size."""
_JPEG_FRAMES = (0xC0, 0xC1, 0xC2)
_EXIF_QUARTER_TURN = re.compile(
    rb"\x01\x12\0\x03\0\0\0\x01\0[\x05-\x08]|\x12\x01\x03\0\x01\0\0\0[\x05-\x08]"
)
_SVG_TAG = re.compile(r"<svg\b([^>]*)>")
_ATTRIBUTE = re.compile(r"""\s([\w:-]+)\s*=\s*(?:"([^"]*)"|'([^']*)')""")
_PIXELS = re.compile(r"\s*(\d{1,9}(?:\.\d*)?)(px|in|cm|mm|pt|pc|em|)\s*")
_UNITS = {"": 1, "px": 1, "pt": 4 / 3, "pc": 16, "em": 16}
_UNITS |= {"in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4}
_VIEW_BOX = re.compile(r"\s*(?:[-+\d.eE]+[\s,]+){2}(\d{1,9}\.?\d*)[\s,]+(\d{1,9}\.?\d*)\s*")
_DEFAULT_WIDTH, _DEFAULT_HEIGHT = 300, 150

Size = tuple[int, int]


@dataclass(eq=False)
class ImageFile:
    url: str
    data: Buffer | None
    """None once it has had to make room for others."""
    width: int
    height: int
    svg_attributes: dict[str, str] | None
    tainting: str
    """The type of the response that it came in."""
    is_for_scripts: bool = False
    """If not, only pictures have shown it, and they can fetch it again."""

    def __getstate__(self) -> dict[str, object]:
        return vars(self) if self.is_for_scripts else vars(self) | {"data": None}

    @property
    def size(self) -> Size | None:
        """None for SVG, which has no pixels of its own."""
        return (self.width, self.height) if self.svg_attributes is None else None

    @property
    def is_same_origin(self) -> bool:
        return self.tainting == "basic"


def read_image_file(response: Response, data: Buffer) -> ImageFile | None:
    """Whatever its status: an error page may be a picture."""
    header = data.start(_JPEG_HEADER_BYTES if data.start(2) == b"\xff\xd8" else _HEADER_BYTES)
    is_svg = mime.essence(get_header(response.headers, "content-type")) == "image/svg+xml"
    root = svg_attributes(header) if is_svg else None
    size = bitmap_size(header) if root is None else _svg_size(root)
    if size is None or (root is None and min(size) <= 0):
        return None
    return ImageFile(response.url, data, *size, root, response.type)


def data_url_header(url: str) -> bytes:
    """Empty for any other URL."""
    if url[:5].lower() != "data:":
        return b""
    media_type, _, text = url[:_HEADER_BYTES].partition(",")
    data = unquote_to_bytes(text.encode(errors="replace"))
    if not media_type.lower().endswith(";base64"):
        return data
    data = re.sub(rb"[^\w+/]", b"", data)
    try:
        return binascii.a2b_base64(data[: len(data) - (len(data) % 4 == 1)] + b"==")
    except binascii.Error:
        return b""


def bitmap_size(header: bytes) -> Size | None:
    """https://mimesniff.spec.whatwg.org/#matching-an-image-type-pattern"""
    try:
        if header.startswith(b"\x89PNG"):
            return struct.unpack_from(">II", header, 16)
        if header.startswith(b"GIF8"):
            return struct.unpack_from("<HH", header, 6)
        if header.startswith(b"\xff\xd8"):
            return _jpeg_size(header)
        if header.startswith(b"WEBPVP8", 8):
            return _webp_size(header)
        if header.startswith(b"ftypavi", 4):
            extents = re.findall(rb"ispe\0{4}(.{8})", header, re.DOTALL)
            return max((struct.unpack(">II", each) for each in extents), default=None)
        if header.startswith(b"BM"):
            width, height = struct.unpack_from("<ii", header, 18)
            return width, abs(height)
        if header.startswith((b"\0\0\1\0", b"\0\0\2\0")):
            (count,) = struct.unpack_from("<B", header, 4)
            icons = (struct.unpack_from("BB", header, 6 + 16 * at) for at in range(count))
            return max(((width or 256, height or 256) for width, height in icons), default=None)
    except struct.error:
        pass
    return None


def _jpeg_size(header: bytes) -> Size:
    offset, is_turned = 2, False
    while True:
        work.charge(2)
        marker, length, height, width = struct.unpack_from(">xBHxHH", header, offset)
        if marker in _JPEG_FRAMES:
            return (height, width) if is_turned else (width, height)
        if header.startswith(b"Exif", offset + 4):
            tags = header[offset : offset + 2 + min(length, 512)]
            is_turned = bool(_EXIF_QUARTER_TURN.search(tags))
        offset += 1 if marker == 0xFF else length + 2


def _webp_size(header: bytes) -> Size:
    """https://www.rfc-editor.org/rfc/rfc9649#section-2"""
    if header.startswith(b"X", 15):
        width, height = (int.from_bytes(header[at : at + 3], "little") for at in (24, 27))
        return width + 1, height + 1
    if header.startswith(b"L", 15):
        (bits,) = struct.unpack_from("<I", header, 21)
        return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
    width, height = struct.unpack_from("<HH", header, 26)
    return width & 0x3FFF, height & 0x3FFF


def svg_attributes(header: bytes) -> dict[str, str] | None:
    """Those of the root element, if the image is SVG."""
    tag = _SVG_TAG.search(header.decode("latin-1"))
    if tag is None:
        return None
    return {name: double or single for name, double, single in _ATTRIBUTE.findall(tag[1])}


def pixel_length(attributes: dict[str, str], name: str) -> float | None:
    found = _PIXELS.fullmatch(attributes.get(name, ""))
    return float(found[1]) * _UNITS[found[2]] if found else None


def _svg_size(attributes: dict[str, str]) -> Size:
    """https://drafts.csswg.org/css-images/#default-sizing"""
    width, height = pixel_length(attributes, "width"), pixel_length(attributes, "height")
    view = _VIEW_BOX.fullmatch(attributes.get("viewBox", ""))
    if view and float(view[2]) and (ratio := float(view[1]) / float(view[2])):
        if width is None and height is None:
            height = min(_DEFAULT_HEIGHT, _DEFAULT_WIDTH / ratio)
        width = (height or 0) * ratio if width is None else width
        height = width / ratio if height is None else height
    return (
        round(_DEFAULT_WIDTH if width is None else width),
        round(_DEFAULT_HEIGHT if height is None else height),
    )
