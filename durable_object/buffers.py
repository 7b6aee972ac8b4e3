"""Buffers in the host's memory, which is given back when they go."""

from collections.abc import Iterator
from typing import Any, Self

import js
from pyodide.ffi import to_js

from browser_core.net.buffers import Buffer


class HostBuffer(Buffer):
    """Its `pieces` are a JavaScript array, from which the bridge copies straight into a VM."""

    @classmethod
    def around(cls, pieces: Any, length: int) -> Self:
        buffer = cls()
        buffer.pieces, buffer._length = pieces, length
        return buffer

    def _new_list(self) -> Any:
        return js.Array.new()

    def _store(self, piece: bytes) -> None:
        self.pieces.push(to_js(piece))

    def __iter__(self) -> Iterator[bytes]:
        return (piece.to_bytes() for piece in self.pieces)


def pieces_of(buffer: Buffer) -> Any:
    """As a JavaScript array."""
    return (buffer if isinstance(buffer, HostBuffer) else HostBuffer(buffer)).pieces
