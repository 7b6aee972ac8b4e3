"""Python's own memory in Pyodide."""

import gc
import sys

import pyodide_js

_COLLECT_AFTER_BYTES = 4 * 1024 * 1024
_collected_at = 0


def tune() -> None:
    # Calls from Python to Python use no native stack, and layout recurses on a tree 512 deep.
    sys.setrecursionlimit(20_000)
    # What was imported is never garbage, and a page is built in bursts of lasting objects.
    gc.freeze()
    gc.set_threshold(30_000)


def reserved_bytes() -> int:
    size: int = pyodide_js._module.HEAPU8.length
    return size


def high_water() -> int:
    """Memory that is taken is never given back, so before much more is, garbage is collected."""
    global _collected_at
    end: int = pyodide_js._module._sbrk(0)
    if end > _collected_at + _COLLECT_AFTER_BYTES:
        _collected_at = end
        gc.collect()
    return end
