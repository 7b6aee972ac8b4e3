"""Response bodies, as the fetcher hands them out."""

from collections.abc import Callable, Iterable

from browser_core.net.buffers import Buffer
from browser_core.net.log import Entry, NetworkLog
from browser_core.net.messages import Body, NetworkError
from browser_core.net.policy import quote_url


class PiecesBody:
    def __init__(self, pieces: Iterable[bytes] = ()) -> None:
        self._pieces = iter(pieces)

    async def read(self) -> bytes:
        return next(self._pieces, b"")

    def close(self) -> None:
        self._pieces = iter(())


class MeteredBody:
    """Logs what it reads, and fails at the limit, which counts bytes after decompression."""

    def __init__(
        self, source: Body, limit: Callable[[], int], log: NetworkLog, entry: Entry
    ) -> None:
        self._source = source
        self._limit = limit
        self._log = log
        self._entry = entry

    async def read(self) -> bytes:
        try:
            chunk = await self._source.read()
            if self._entry.size + len(chunk) > (limit := self._limit()):
                raise NetworkError(
                    f"The response from {quote_url(self._entry.url)} is larger than "
                    f"{limit:,} bytes (MAX_RESPONSE_BYTES). Ask for a smaller resource."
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

    def __init__(
        self, source: Body, limit: int, copy: Buffer, keep: Callable[[Buffer], None]
    ) -> None:
        self._source = source
        self._limit = limit
        self._copy: Buffer | None = copy
        self._keep = keep

    async def read(self) -> bytes:
        chunk = await self._source.read()
        if self._copy is None or len(self._copy) + len(chunk) > self._limit:
            self._copy = None
        elif chunk:
            self._copy.append(chunk)
        else:
            self._keep(self._copy)
            self._copy = None
        return chunk

    def close(self) -> None:
        self._copy = None
        self._source.close()


async def read_into(buffer: Buffer, body: Body) -> Buffer:
    try:
        while chunk := await body.read():
            buffer.append(chunk)
    finally:
        body.close()
    return buffer
