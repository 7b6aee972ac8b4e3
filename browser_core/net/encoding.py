"""Character encodings by their web labels. https://encoding.spec.whatwg.org/"""

import codecs
import re
from collections import deque
from collections.abc import Iterable, Iterator
from functools import cache

from webencodings.labels import LABELS

from browser_core.net.buffers import Buffer

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF8, "UTF-8"),
    (codecs.BOM_UTF16_BE, "UTF-16BE"),
    (codecs.BOM_UTF16_LE, "UTF-16LE"),
)
# On the web, each legacy name stands for the widest of its family.
_MULTI_BYTE_CODECS = {
    "UTF-8": "utf-8",
    "UTF-16BE": "utf-16-be",
    "UTF-16LE": "utf-16-le",
    "Big5": "big5hkscs",
    "EUC-JP": "euc_jis_2004",
    "EUC-KR": "cp949",
    "GBK": "gb18030",
    "gb18030": "gb18030",
    "ISO-2022-JP": "iso2022_jp_ext",
    "Shift_JIS": "cp932",
}
_NARROWER_ENCODERS = {"EUC-JP": "euc_jp", "GBK": "gbk", "ISO-2022-JP": "iso2022_jp"}
_SINGLE_BYTE_CODECS = {
    "ISO-8859-8-I": "iso-8859-8",
    "macintosh": "mac-roman",
    "windows-874": "cp874",
    "x-mac-cyrillic": "mac-cyrillic",
}
_MIXED_CASE_NAMES = {"big5": "Big5", "shift_jis": "Shift_JIS"}
_PIECE_BYTES = 128 * 1024
_SLICE_BYTES = 32 * 1024
_UNDEFINED = "\ufffe"
_SURROGATE = re.compile("[\ud800-\udfff]")


def lookup(label: str | None) -> str | None:
    """The name of the encoding with this label, as `document.characterSet` spells it."""
    if label is None or not label.isascii():
        return None
    name: str | None = LABELS.get(label.strip("\t\n\f\r ").lower())
    if name is not None and name.startswith(("utf", "iso", "ibm", "koi", "euc", "gbk")):
        return name.upper()
    return name and _MIXED_CASE_NAMES.get(name, name)


def sniff_bom(data: bytes) -> str | None:
    return next((name for mark, name in _BYTE_ORDER_MARKS if data.startswith(mark)), None)


def output_encoding(label: str | None) -> str:
    """https://encoding.spec.whatwg.org/#get-an-output-encoding"""
    name = lookup(label)
    return "UTF-8" if name in (None, "replacement", "UTF-16BE", "UTF-16LE") else str(name)


def decode(data: bytes, label: str | None = None, fallback: str = "UTF-8") -> str:
    """A byte order mark overrides the label. https://encoding.spec.whatwg.org/#decode"""
    if name := sniff_bom(data):
        return data.decode(_MULTI_BYTE_CODECS[name], "replace")[1:]
    name = lookup(label) or lookup(fallback) or "UTF-8"
    if name == "replacement":
        return "\ufffd" if data else ""
    if codec := _MULTI_BYTE_CODECS.get(name):
        return data.decode(codec, "replace")
    return codecs.charmap_decode(data, "replace", _single_byte_table(name))[0]


def decode_pieces(pieces: Iterable[bytes], name: str) -> Iterator[str]:
    """As `decode`, for an encoding that is settled."""
    if codec := _MULTI_BYTE_CODECS.get(name):
        texts = codecs.iterdecode(_slices_of(pieces), codec, "replace")
        yield next(texts, "").removeprefix("\ufeff")
        yield from texts
    elif name == "replacement":
        yield "\ufffd" if any(pieces) else ""
    else:
        table = _single_byte_table(name)
        yield from (codecs.charmap_decode(piece, "replace", table)[0] for piece in pieces)


def pieces_of(data: bytes, size: int = _PIECE_BYTES) -> Iterator[bytes]:
    return (data[start : start + size] for start in range(0, len(data), size))


def _slices_of(pieces: Iterable[bytes]) -> Iterator[bytes]:
    """Text takes up to four times their room, and a used heap has few holes that large."""
    for piece in pieces:
        yield from pieces_of(piece, _SLICE_BYTES)


def is_utf8(pieces: Iterable[bytes]) -> bool:
    try:
        deque(codecs.iterdecode(_slices_of(pieces), "utf-8"), maxlen=0)
    except UnicodeDecodeError:
        return False
    return True


def to_utf8(data: bytes, name: str) -> bytes:
    """It never holds the whole text, which one emoji would make four times as large."""
    if name == "UTF-8" and is_utf8(pieces_of(data)):
        return data.removeprefix(codecs.BOM_UTF8)
    if name == "windows-1252" and data.isascii():
        return data
    return b"".join(map(str.encode, decode_pieces(pieces_of(data), name)))


def buffer_as_utf8(body: Buffer, label: str = "UTF-8") -> Buffer:
    """The body itself, if it is UTF-8 already. A byte order mark overrides the label."""
    name = sniff_bom(body.start(3)) or lookup(label) or "UTF-8"
    if name == "UTF-8":
        is_ready = is_utf8(body)
    else:
        is_ready = name == "windows-1252" and all(piece.isascii() for piece in body)
    return body if is_ready else type(body)(map(str.encode, decode_pieces(body, name)))


def encode(text: str, label: str | None = "UTF-8") -> bytes:
    """What the encoding lacks becomes `&#N;`. https://encoding.spec.whatwg.org/#encode"""
    name, text = output_encoding(label), to_scalar_values(text)
    if codec := _NARROWER_ENCODERS.get(name) or _MULTI_BYTE_CODECS.get(name):
        return text.encode(codec, "xmlcharrefreplace")
    table = codecs.charmap_build(_single_byte_table(name))
    return codecs.charmap_encode(text, "xmlcharrefreplace", table)[0]


def to_scalar_values(text: str) -> str:
    """Joins surrogate pairs, and replaces the surrogates that stand alone."""
    if text.isascii() or not _SURROGATE.search(text):
        return text
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


@cache
def _single_byte_table(name: str) -> str:
    if name == "x-user-defined":
        return "".join(chr(byte if byte < 0x80 else 0xF700 + byte) for byte in range(256))
    codec = _SINGLE_BYTE_CODECS.get(name, name)
    # Where Python's tables leave a gap among the C1 controls, the web's have the control.
    return "".join(
        bytes((byte,)).decode(codec, "ignore") or (chr(byte) if byte < 0xA0 else _UNDEFINED)
        for byte in range(256)
    )
