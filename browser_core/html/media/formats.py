"""What the container of a recording says of its length and its picture."""

import math
import re
import struct
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from browser_core import work

PART_BYTES = 64 * 1024
PLAYABLE_TYPE = re.compile(
    r"(?:audio|video)/(?:mp4|webm|ogg|x-m4[av])|application/ogg"
    r"|audio/(?:mpeg|mp3|x-mp3|flac|wav|x-wav)"
)

_MP3_KILOBITS = {
    True: (0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320),
    False: (0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160),
}
_MP3_RATES = (44_100, 48_000, 32_000)
_SEGMENT, _INFO, _TRACKS, _TRACK, _VIDEO = 0x18538067, 0x1549A966, 0x1654AE6B, 0xAE, 0xE0
_CLUSTER, _TIME_SCALE, _DURATION, _WIDTH, _HEIGHT = 0x1F43B675, 0x2AD7B1, 0x4489, 0xB0, 0xBA


class Metadata(NamedTuple):
    duration: float
    """In seconds. Infinite for a stream."""
    width: int = 0
    height: int = 0


@dataclass(eq=False)
class NotFetched(Exception):
    offset: int


@dataclass(slots=True)
class Parts:
    """As much of a file as has been fetched, by offset."""

    size: float = math.inf
    fetched: dict[int, bytes] = field(default_factory=dict)

    def read(self, offset: int, least: int = PART_BYTES) -> bytes:
        work.charge(20)
        for start, part in self.fetched.items():
            is_last = len(part) < PART_BYTES
            if start <= offset and (is_last or offset + least <= start + len(part)):
                return part[offset - start :]
        if offset >= self.size:
            return b""
        raise NotFetched(offset)


def read_metadata(file: Parts) -> Metadata | None:
    """None if it is no recording that we know. Raises `NotFetched`."""
    start = file.read(0)
    try:
        if start.startswith(b"WAVE", 8):
            return _wave(file)
        if start.startswith(b"ftyp", 4):
            return _mp4(file)
        if start.startswith(b"\x1a\x45\xdf\xa3"):
            return _webm(start)
        if start.startswith(b"OggS"):
            return _ogg(file, start)
        if start.startswith(b"fLaC"):
            (bits,) = struct.unpack_from(">Q", start, 18)
            return Metadata((bits & (2**36 - 1)) / (bits >> 44) or math.inf)
        return _mp3(file, start)
    except (struct.error, IndexError, ValueError, ZeroDivisionError):
        return None


def _wave(file: Parts) -> Metadata:
    offset, bytes_per_second = 12, 0
    while True:
        name, length = struct.unpack_from("<4sI", chunk := file.read(offset, 24))
        if name == b"data":
            return Metadata(min(length, file.size - offset - 8) / bytes_per_second)
        if name == b"fmt ":
            (bytes_per_second,) = struct.unpack_from("<I", chunk, 16)
        offset += 8 + length + length % 2


def _mp4(file: Parts) -> Metadata:
    """ISO/IEC 14496-12. The `moov` box comes before or after the samples."""
    offset = 0
    while True:
        length, name, long_length = struct.unpack_from(">I4sQ", file.read(offset, 16))
        if name == b"moov":
            break
        offset += max(8, long_length if length == 1 else length)
    movie = file.read(offset, min(length, PART_BYTES))[:length]
    at = movie.index(b"mvhd") + 4
    scale, duration = struct.unpack_from(">20xIQ" if movie[at] else ">12xII", movie, at)
    sizes = [
        struct.unpack_from(">H2xH", movie, track.end() + (88 if movie[track.end()] else 76))
        for track in re.finditer(rb"\0\0\0[\x5c\x68]tkhd", movie)
    ]
    return Metadata(duration / scale or math.inf, *max(sizes, default=(0, 0)))


def _ebml_elements(data: bytes) -> Iterator[tuple[int, bytes]]:
    """Those before the first cluster, with the masters that we need opened. RFC 8794."""
    at = 0
    while at + 2 < len(data):
        work.charge(5)
        size_at = at + 9 - data[at].bit_length()
        size_length = 9 - data[size_at].bit_length()
        name = int.from_bytes(data[at:size_at])
        at = size_at + size_length
        size = int.from_bytes(data[size_at:at]) & ((1 << 7 * size_length) - 1)
        if name == _CLUSTER:
            return
        if name not in (_SEGMENT, _INFO, _TRACKS, _TRACK, _VIDEO):
            yield name, data[at : at + min(size, 8)]
            at += size


def _webm(start: bytes) -> Metadata:
    values = dict(_ebml_elements(start))
    duration = math.inf
    if ticks := values.get(_DURATION):
        scale = int.from_bytes(values.get(_TIME_SCALE, b"")) or 1_000_000
        duration = struct.unpack(">d" if len(ticks) == 8 else ">f", ticks)[0] * scale / 1e9
    width, height = (int.from_bytes(values.get(side, b"")) for side in (_WIDTH, _HEIGHT))
    return Metadata(duration if duration > 0 else math.inf, width, height)


def _ogg(file: Parts, start: bytes) -> Metadata:
    """The last page of a stream gives the number of its samples. RFC 3533."""
    if (at := start.find(b"OpusHead", 0, 1024)) >= 0:
        rate, (skipped,) = 48_000, struct.unpack_from("<H", start, at + 10)
    else:
        at = start.index(b"\x01vorbis", 0, 1024)
        skipped, (rate,) = 0, struct.unpack_from("<I", start, at + 12)
    if file.size == math.inf:
        return Metadata(math.inf)
    serial = start[start.rindex(b"OggS", 0, at) + 14 :][:4]
    end = file.read(max(0, int(file.size) - PART_BYTES))
    positions = re.findall(rb"OggS\0.(.{8})" + re.escape(serial), end, re.DOTALL)
    return Metadata(max(0, int.from_bytes(positions[-1], "little") - skipped) / rate)


def _mp3(file: Parts, start: bytes) -> Metadata | None:
    offset = 0
    if start.startswith(b"ID3"):
        offset = 10 + sum(byte << 7 * (3 - place) for place, byte in enumerate(start[6:10]))
    frame = file.read(offset, 4096).lstrip(b"\0")[:64]
    if frame[0] != 0xFF or frame[1] & 0xE6 != 0xE2:
        return None
    is_mpeg1 = frame[1] & 0x18 == 0x18
    if counted := re.search(rb"(?:Xing|Info)\0\0\0.(.{4})", frame, re.DOTALL):
        rate = _MP3_RATES[frame[2] >> 2 & 3] / (1 if is_mpeg1 else 2 if frame[1] & 0x10 else 4)
        return Metadata(int.from_bytes(counted[1]) * (1152 if is_mpeg1 else 576) / rate)
    return Metadata((file.size - offset) / (125 * _MP3_KILOBITS[is_mpeg1][frame[2] >> 4]))
