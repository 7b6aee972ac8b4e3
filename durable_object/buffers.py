"""Buffers in the host's memory, which is given back when they go."""

import json
from collections.abc import Iterator
from secrets import token_hex
from typing import Any, Self

import js
from pyodide.ffi import to_js

from browser_core.net.buffers import Buffer
from durable_object.bridge_module import bridge_module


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


def json_with_base64(value: object) -> Any:
    """Each `Buffer` in it becomes a string that Python never holds.

    It gives an `ArrayBuffer`, since RPC would check each byte of a typed array.
    """
    mark, files = token_hex(), js.Array.new()

    def set_aside(file: Buffer) -> str:
        files.push(pieces_of(file))
        return mark

    text = json.dumps(value, separators=(",", ":"), default=set_aside)
    return bridge_module().withBase64(text, mark, files)
