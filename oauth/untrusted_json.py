"""JSON from clients. Its depth is measured first: deep nesting kills Pyodide's parser."""

import json
from typing import Any, NoReturn

from browser_core.json_depth import MAX_DEPTH, is_too_deep


def parse_json(text: str) -> Any:
    """Raises `ValueError`, with the cause, unless `text` is JSON of a modest depth."""
    if is_too_deep(text):
        raise ValueError(f"it is nested more than {MAX_DEPTH} levels deep")
    return json.loads(text, parse_constant=_refuse_constant)


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not a JSON value")
