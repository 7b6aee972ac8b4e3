"""https://httpwg.org/specs/rfc9110.html#field.content-encoding"""

import zlib

from browser_core.net.headers import header_values
from browser_core.net.messages import Body, NetworkError, Response, get_header
from browser_core.net.policy import quote_url

_CHUNK_BYTES = 128 * 1024
_MAX_CODINGS = 4
_ZLIB_CODINGS = ("deflate", "gzip", "x-gzip")


def decoded(response: Response, body: Body) -> Body:
    """Workers undo a lone `gzip` or `br`, in lower case, and pass on any other as it came."""
    if get_header(response.headers, "content-encoding") in ("gzip", "br"):
        return body
    codings = header_values(response.headers, "content-encoding")
    codings = [each.lower() for each in codings if each.lower() != "identity"]
    if "br" in codings or "zstd" in codings or len(codings) > _MAX_CODINGS:
        body.close()
        raise _undecodable(response.url)
    # As in Chromium, a body with an unknown coding, such as a charset's name, is taken as it is.
    if all(each in _ZLIB_CODINGS for each in codings):
        for _ in codings:
            body = _InflatedBody(body, response.url)
    return body


def _undecodable(url: str) -> NetworkError:
    return NetworkError(
        f"The response from {quote_url(url)} could not be decompressed. "
        "Its Content-Encoding is wrong, or one that was not asked for."
    )


class _InflatedBody:
    def __init__(self, source: Body, url: str) -> None:
        self._source = source
        self._url = url
        self._inflater: zlib._Decompress | None = None

    async def read(self) -> bytes:
        while not (self._inflater and self._inflater.eof):
            data = (self._inflater and self._inflater.unconsumed_tail) or await self._source.read()
            if self._inflater is None:
                # Some servers leave out the header: gzip's starts with 0x1F, zlib's with method 8.
                has_header = data and (data[0] == 0x1F or data[0] & 15 == 8)
                self._inflater = zlib.decompressobj(32 + 15 if has_header else -15)
            try:
                chunk = self._inflater.decompress(data, _CHUNK_BYTES)
            except zlib.error:
                raise _undecodable(self._url) from None
            if chunk or not data:
                return chunk
        return b""

    def close(self) -> None:
        self._source.close()
