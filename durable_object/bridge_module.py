"""The JavaScript of `bridge/`, which no snapshot holds: it is imported by the first request."""

from functools import cache
from typing import Any

from workers import import_from_javascript


@cache
def bridge_module() -> Any:
    return import_from_javascript("durable_object/bridge.js")
