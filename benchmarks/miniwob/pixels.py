"""Tasks that only a screenshot shows."""

import base64
import cmath
import re
import struct
import zlib

from benchmarks.miniwob.hand import Hand, Line, named, solves


def _brightness(hand: Hand, line: Line) -> list[bytes]:
    """The green of each pixel of the element, by row. Our PNGs filter each row by the one above."""
    picture = hand.conversation.do("screenshot", selector=line.ref).raw["content"][-1]["data"]
    file = base64.b64decode(picture)
    width, height = struct.unpack_from(">II", file, 16)
    chunks = (each.end() for each in re.finditer(b"IDAT", file))
    data = zlib.decompress(
        b"".join(file[at:][: int.from_bytes(file[at - 8 : at - 4])] for at in chunks)
    )
    stride, rows = len(data) // height, [bytes(width)]
    for top in range(0, len(data), stride):
        green = data[top + 2 : top + stride : stride // width]
        rows.append(bytes((a + b) % 256 for a, b in zip(green, rows[-1], strict=True)))
    return rows[1:]


@solves("count-sides")
def sides(hand: Hand) -> None:
    rows = _brightness(hand, hand.shapes("^canvas")[0])
    ink = [
        complex(x, y) for y, row in enumerate(rows) for x, level in enumerate(row) if level < 128
    ]
    centre = sum(ink) / len(ink)
    radius = sum(abs(point - centre) for point in ink) / len(ink)

    def ripple(count: int) -> float:
        """How strongly the outline's radius swells so many times in a turn."""
        polar = (cmath.polar(point - centre) for point in ink)
        return abs(sum(cmath.rect(length - radius, count * angle) for length, angle in polar))

    hand.click(named(str(max(range(3, 8), key=ripple)), "button"))


@solves("number-checkboxes")
def digit(hand: Hand) -> None:
    boxes, rows = hand.all("^checkbox"), _brightness(hand, hand.shapes("^img")[0])
    for index, box in enumerate(boxes):
        if rows[11 + 15 * (index // 4)][9 + 15 * (index % 4)] > 200:
            hand.click(box)
    hand.submit()
