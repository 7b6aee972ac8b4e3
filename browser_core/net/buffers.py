"""Bodies that are too large to be Python's, whose memory never shrinks."""

import re
import zlib
from collections.abc import Iterable, Iterator
from typing import Any, Self

_OVERLAP_BYTES = 32


class Buffer:
    """Bytes that Python sees one piece at a time. The host's subclass keeps them in its memory."""

    def __init__(self, pieces: Iterable[bytes] = ()) -> None:
        self.pieces: Any = self._new_list()
        self._length = 0
        for piece in pieces:
            self.append(piece)

    def _new_list(self) -> Any:
        return []

    def _store(self, piece: bytes) -> None:
        self.pieces.append(piece)

    def __iter__(self) -> Iterator[bytes]:
        yield from self.pieces

    def __len__(self) -> int:
        return self._length

    def __bytes__(self) -> bytes:
        return b"".join(self)

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickler holds all that it has written, so the pieces are made small first."""
        return self._inflated, ([zlib.compress(piece, 1) for piece in self],)

    @classmethod
    def _inflated(cls, pieces: list[bytes]) -> Self:
        return cls(map(zlib.decompress, pieces))

    def append(self, piece: bytes) -> None:
        if piece:
            self._store(piece)
            self._length += len(piece)

    def start(self, length: int) -> bytes:
        found = b""
        for piece in self:
            if len(found := found + piece[:length]) >= length:
                break
        return found[:length]

    def contains(self, pattern: re.Pattern[bytes]) -> bool:
        """For a pattern whose matches are short."""
        tail = b""
        for piece in self:
            if pattern.search(text := tail + piece):
                return True
            tail = text[-_OVERLAP_BYTES:]
        return False
