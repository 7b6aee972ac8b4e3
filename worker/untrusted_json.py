"""JSON from clients. Its depth is measured first: deep nesting kills Pyodide's parser."""

import json
from itertools import accumulate
from typing import Any, NoReturn

MAX_DEPTH = 64

_ALL_BUT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))
_DEPTH_CHANGES = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")


def parse_json(text: str) -> Any:
    """Raises `ValueError`, with the cause, unless `text` is JSON of a modest depth."""
    if text.count("[") + text.count("{") > MAX_DEPTH and _is_too_deep(text):
        raise ValueError(f"it is nested more than {MAX_DEPTH} levels deep")
    return json.loads(text, parse_constant=_refuse_constant)


def _is_too_deep(text: str) -> bool:
    unescaped = text.encode(errors="replace").replace(b"\\\\", b"").replace(b'\\"', b"")
    outside_strings = b"".join(unescaped.split(b'"')[::2])
    changes = memoryview(outside_strings.translate(_DEPTH_CHANGES, _ALL_BUT_BRACKETS)).cast("b")
    return MAX_DEPTH + 1 in accumulate(changes)


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not a JSON value")
