"""How an area of Web Storage is stored: in lines of JSON, so that it is never copied whole.

A line is an array of a key and the first piece of its value, or a string that continues the value.
"""

import json
from collections.abc import Iterable, Iterator, Mapping

from browser_core.net.storage import Pieces, in_pieces
from browser_core.session.records import encode_json


def encode_area(items: Mapping[str, Pieces]) -> Iterator[bytes]:
    for key, value in items.items():
        yield _encode_line([key, *value[:1]])
        yield from map(_encode_line, value[1:])


def _encode_line(value: object) -> bytes:
    return encode_json(value) + b"\n"


def decode_area(lines: Iterable[bytes]) -> dict[str, Pieces]:
    items: dict[str, Pieces] = {}
    value: Pieces = []
    for line in lines:
        match json.loads(line.decode(errors="surrogatepass")):
            case [str(key), *value]:
                items[key] = value
            case str(piece):
                value.append(piece)
            case dict(whole):  # Format 1 is one object.
                items = {key: in_pieces(text) for key, text in whole.items()}
    return items
