"""Screenshots as pixels."""

import struct
import zlib
from base64 import b64decode

RED, LIME, BLUE, WHITE, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255), (0, 0, 0)
PRELUDE = "<!doctype html><meta charset=utf-8><body style='margin: 0'>"


class Picture:
    def __init__(self, png):
        self.size = struct.unpack_from(">II", png, 16)
        self._channels = {2: 3, 6: 4}[png[25]]
        self._rows = zlib.decompress(b"".join(_chunks(png, b"IDAT")))

    def __getitem__(self, point):
        """Every row is filtered by the one above it."""
        (x, y), stride = point, self._channels * self.size[0] + 1
        assert set(self._rows[::stride]) == {2}
        columns = (self._rows[1 + self._channels * x + channel :: stride] for channel in range(3))
        return tuple(sum(column[: y + 1]) % 256 for column in columns)


class Shot(Picture):
    def __init__(self, browser, **arguments):
        result = browser.screenshot(**arguments)
        self.text, image = result.text, result.raw["content"][1]
        self.mime_type, self.file = image["mimeType"], b64decode(image["data"])
        if self.mime_type == "image/png":
            super().__init__(self.file)


def _chunks(file, wanted):
    at = 8
    while at < len(file):
        length, kind = struct.unpack_from(">I4s", file, at)
        end = at + 8 + length
        assert zlib.crc32(file[at + 4 : end]).to_bytes(4) == file[end : end + 4]
        if kind == wanted:
            yield file[at + 8 : end]
        at = end + 4
