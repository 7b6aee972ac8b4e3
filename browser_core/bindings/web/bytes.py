"""Digests and compression. The host's are asynchronous, and a script's call cannot wait."""

import hashlib
import zlib
from typing import Literal

from browser_core.bindings.host import PageHost
from browser_core.bindings.ops import op
from browser_core.dom.exceptions import DOMException
from browser_core.work import charge

MAX_DECOMPRESSED_BYTES = 8 * 1024 * 1024
_BYTES_PER_WORK_UNIT = 32
_DIGESTS = {
    "SHA-1": hashlib.sha1,
    "SHA-256": hashlib.sha256,
    "SHA-384": hashlib.sha384,
    "SHA-512": hashlib.sha512,
}
_WINDOW_BITS = {"deflate": 15, "deflate-raw": -15, "gzip": 31}

Format = Literal["deflate", "deflate-raw", "gzip"]


@op
def digest_bytes(window: PageHost, algorithm: str, data: bytes) -> bytes:
    if (digest := _DIGESTS.get(algorithm.upper())) is None:
        raise DOMException("NotSupportedError", "Algorithm: Unrecognized name")
    charge(len(data) // _BYTES_PER_WORK_UNIT)
    return digest(data).digest()


@op
def compress_bytes(window: PageHost, format_name: Format, data: bytes) -> bytes:
    charge(len(data) // _BYTES_PER_WORK_UNIT)
    return zlib.compress(data, wbits=_WINDOW_BITS[format_name])


@op
def decompress_bytes(window: PageHost, format_name: Format, data: bytes) -> bytes:
    inflater = zlib.decompressobj(_WINDOW_BITS[format_name])
    try:
        result = inflater.decompress(data, MAX_DECOMPRESSED_BYTES + 1)
    except zlib.error:
        raise DOMException("TypeError", "The compressed data was not valid.") from None
    charge(len(result) // _BYTES_PER_WORK_UNIT)
    if len(result) > MAX_DECOMPRESSED_BYTES:
        raise DOMException("TypeError", f"The data inflates past {MAX_DECOMPRESSED_BYTES:,} bytes.")
    if not inflater.eof or inflater.unused_data:
        raise DOMException("TypeError", "The compressed data was cut short, or followed by more.")
    return result
