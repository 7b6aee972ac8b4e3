"""Python's own memory in Pyodide. The module is the browser's `PythonHeap`."""

import gc
import sys

import pyodide_js

_COLLECT_AFTER_BYTES = 4 * 1024 * 1024
_MALLINFO_BYTES, _FORDBLKS_OFFSET = 40, 32
_collected_at = 0


def tune() -> None:
    # Calls from Python to Python use no native stack, and layout recurses on a tree 512 deep.
    sys.setrecursionlimit(20_000)
    # What was imported is never garbage, and a page is built in bursts of lasting objects.
    gc.collect()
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


def bytes_in_use() -> int:
    gc.collect()
    module = pyodide_js._module
    mallinfo = module._malloc(_MALLINFO_BYTES)
    module._mallinfo(mallinfo)
    free: int = module.HEAPU32[(mallinfo + _FORDBLKS_OFFSET) // 4]
    module._free(mallinfo)
    return high_water() - free
