"""Prepares QuickJS's WebAssembly module for running scripts that are not trusted.

https://webassembly.github.io/spec/core/binary/modules.html
"""

MAXIMUM_MEMORY_BYTES = 64 * 1024 * 1024

_PAGE_BYTES = 64 * 1024
_HEADER_BYTES = 8
_MEMORY_SECTION = 5
_HAS_MAXIMUM = 1


def instrument(wasm: bytes) -> bytes:
    """Gives the module's memory a maximum, since QuickJS's own limit does not bound it."""
    result = bytearray(wasm[:_HEADER_BYTES])
    offset = _HEADER_BYTES
    while offset < len(wasm):
        section = wasm[offset]
        size, start = _read_unsigned(wasm, offset + 1)
        offset = start + size
        body = wasm[start:offset]
        if section == _MEMORY_SECTION:
            body = _with_maximum(body)
        result += bytes([section]) + _unsigned(len(body)) + body
    return bytes(result)


def _with_maximum(memories: bytes) -> bytes:
    count, offset = _read_unsigned(memories, 0)
    if count != 1:
        raise ValueError(f"QuickJS should define one memory, not {count}")
    minimum, _ = _read_unsigned(memories, offset + 1)
    maximum = MAXIMUM_MEMORY_BYTES // _PAGE_BYTES
    return bytes([count, _HAS_MAXIMUM]) + _unsigned(minimum) + _unsigned(maximum)


def _read_unsigned(data: bytes, offset: int) -> tuple[int, int]:
    """Reads a LEB128 number, and returns it with the offset that follows it."""
    value = shift = 0
    while data[offset] & 0x80:
        value |= (data[offset] & 0x7F) << shift
        shift += 7
        offset += 1
    return value | data[offset] << shift, offset + 1


def _unsigned(value: int) -> bytes:
    encoded = bytearray()
    while value >= 0x80:
        encoded.append(value & 0x7F | 0x80)
        value >>= 7
    return bytes([*encoded, value])
