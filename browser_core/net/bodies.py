"""Response bodies, as the fetcher hands them out."""

from collections.abc import Callable

from browser_core.net.log import Entry, NetworkLog
from browser_core.net.messages import Body, NetworkError
from browser_core.net.policy import quote_url


class BytesBody:
    def __init__(self, content: bytes = b"") -> None:
        self._content = content

    async def read(self) -> bytes:
        content, self._content = self._content, b""
        return content

    def close(self) -> None:
        self._content = b""


class MeteredBody:
    """Logs what it reads, and fails at the limit, which counts bytes after decompression."""

    def __init__(self, source: Body, limit: int, log: NetworkLog, entry: Entry) -> None:
        self._source = source
        self._limit = limit
        self._log = log
        self._entry = entry

    async def read(self) -> bytes:
        try:
            chunk = await self._source.read()
            if self._entry.size + len(chunk) > self._limit:
                raise NetworkError(
                    f"The response from {quote_url(self._entry.url)} is larger than "
                    f"{self._limit:,} bytes (MAX_RESPONSE_BYTES). Ask for a smaller resource."
                )
        except NetworkError as error:
            self._log.failed(self._entry, str(error))
            self.close()
            raise
        self._log.received(self._entry, chunk)
        return chunk

    def close(self) -> None:
        self._source.close()


class CopiedBody:
    """Gives `keep` the whole body, if it is read to its end and is no longer than `limit`."""

    def __init__(self, source: Body, limit: int, keep: Callable[[bytes], None]) -> None:
        self._source = source
        self._room = limit
        self._keep = keep
        self._chunks: list[bytes] | None = []

    async def read(self) -> bytes:
        chunk = await self._source.read()
        self._room -= len(chunk)
        if self._room < 0 or self._chunks is None:
            self._chunks = None
        elif chunk:
            self._chunks.append(chunk)
        else:
            self._keep(b"".join(self._chunks))
            self._chunks = None
        return chunk

    def close(self) -> None:
        self._chunks = None
        self._source.close()


async def read_all(body: Body) -> bytes:
    chunks = []
    try:
        while chunk := await body.read():
            chunks.append(chunk)
    finally:
        body.close()
    return b"".join(chunks)
