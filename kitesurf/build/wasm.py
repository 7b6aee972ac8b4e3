"""As much of WebAssembly's binary format as it takes to rewrite instructions.

https://webassembly.github.io/spec/core/binary/
"""

from collections.abc import Iterator
from enum import IntEnum

_HEADER_BYTES = 8


class Section(IntEnum):
    TYPE = 1
    IMPORT = 2
    MEMORY = 5
    GLOBAL = 6
    EXPORT = 7
    CODE = 10


class Reader:
    def __init__(self, data: bytes) -> None:
        self.data = data
        self.offset = 0

    def more(self) -> bool:
        return self.offset < len(self.data)

    def take(self, count: int) -> bytes:
        self.offset += count
        return self.data[self.offset - count : self.offset]

    def number(self) -> int:
        """Reads an unsigned LEB128 number, or skips a signed one."""
        value = shift = 0
        while (byte := self.data[self.offset]) & 0x80:
            value |= (byte & 0x7F) << shift
            shift += 7
            self.offset += 1
        self.offset += 1
        return value | byte << shift

    def sized(self) -> bytes:
        return self.take(self.number())

    def rest(self) -> bytes:
        return self.take(len(self.data) - self.offset)


def unsigned(value: int) -> bytes:
    encoded = bytearray()
    while value >= 0x80:
        encoded.append(value & 0x7F | 0x80)
        value >>= 7
    return bytes([*encoded, value])


def sized(data: bytes) -> bytes:
    return unsigned(len(data)) + data


def read_sections(module: bytes) -> list[tuple[int, bytes]]:
    reader = Reader(module[_HEADER_BYTES:])
    sections = []
    while reader.more():
        sections.append((reader.number(), reader.sized()))
    return sections


def write_sections(sections: list[tuple[int, bytes]]) -> bytes:
    return b"\0asm\1\0\0\0" + b"".join(bytes([kind]) + sized(body) for kind, body in sections)


def extend_vector(vector: bytes, *entries: bytes) -> bytes:
    reader = Reader(vector)
    return unsigned(reader.number() + len(entries)) + reader.rest() + b"".join(entries)


def with_first_pages(module: bytes, pages: int) -> bytes:
    """The module, with a memory that starts at this size."""
    sections = read_sections(module)
    reader = Reader(dict(sections)[Section.MEMORY])
    count_and_flags = reader.take(2)
    reader.number()
    memory = count_and_flags + unsigned(pages) + reader.rest()
    return write_sections([(k, memory if k == Section.MEMORY else body) for k, body in sections])


_BRANCH_TABLE, _TYPED_SELECT, _F32_CONST, _F64_CONST, _EXTENDED = 0x0E, 0x1C, 0x43, 0x44, 0xFC

# How many LEB128 immediates follow each opcode, and each opcode behind the 0xFC prefix.
_IMMEDIATES = {
    **dict.fromkeys([0x00, 0x01, 0x05, 0x0B, 0x0F, 0x1A, 0x1B, *range(0x45, 0xC5), 0xD1], 0),
    **dict.fromkeys([0x02, 0x03, 0x04, 0x0C, 0x0D, 0x10, 0x12, *range(0x20, 0x27)], 1),
    **dict.fromkeys([*range(0x3F, 0x43), 0xD0, 0xD2], 1),
    **dict.fromkeys([0x11, 0x13, *range(0x28, 0x3F)], 2),
}
_EXTENDED_IMMEDIATES = (0, 0, 0, 0, 0, 0, 0, 0, 2, 1, 2, 1, 2, 1, 2, 1, 1, 1)


def split_function(body: bytes) -> Iterator[bytes]:
    """The declaration of the function's locals, and then each of its instructions."""
    reader = Reader(body)
    for _ in range(2 * reader.number()):
        reader.number()
    yield body[: reader.offset]
    while reader.more():
        start = reader.offset
        for _ in range(_skip_to_immediates(reader)):
            reader.number()
        yield body[start : reader.offset]


def _skip_to_immediates(reader: Reader) -> int:
    opcode = reader.take(1)[0]
    if opcode in _IMMEDIATES:
        return _IMMEDIATES[opcode]
    if opcode == _EXTENDED:
        return _EXTENDED_IMMEDIATES[reader.number()]
    if opcode in (_BRANCH_TABLE, _TYPED_SELECT):
        return reader.number() + (opcode == _BRANCH_TABLE)
    if opcode in (_F32_CONST, _F64_CONST):
        reader.take(4 if opcode == _F32_CONST else 8)
        return 0
    raise ValueError(f"unknown WebAssembly opcode {opcode:#x}")
