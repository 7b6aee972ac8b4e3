"""Python's own memory in Pyodide. The module is the browser's `PythonHeap`.

What runs at the top level takes a JavaScript method from its object before calling it. Otherwise
Pyodide would hold on to the object, and a snapshot can hold none.
"""

import gc
import importlib
import os
import sys
import zipimport
from functools import lru_cache

import js
import pyodide_js

_COLLECT_AFTER_BYTES = 4 * 1024 * 1024
_FIRST_GROWTH_BYTES = 256 * 1024
_FEWEST_YOUNG, _MOST_YOUNG = 30_000, 120_000
"""How many new objects start a collection."""
_MALLINFO_BYTES, _FORDBLKS_OFFSET = 40, 32
_FILE_DATA_OFFSET = 28
_HEADROOM_BYTES = 1024 * 1024
_STACK_KEPT_BYTES = 3 * 1024 * 1024
_MARGIN_BYTES = 128 * 1024
_collect_at = 0


def begin_imports(*extensions: str) -> None:
    """The extensions come first, so that the other imports fill the memory which they free."""
    _give_spare_stack_to_malloc()
    # The standard library comes as zipped source, of which `zipimport` compiles each file twice.
    vars(zipimport)["_compile_source"] = lru_cache(1)(vars(zipimport)["_compile_source"])
    for name in extensions:
        _import_extension(name)
    gc.callbacks.append(_keep_headroom)


def _give_spare_stack_to_malloc() -> None:
    """Pyodide sets 10 MiB aside for the C stack, but the host's own stack overflows long before:
    by 1.2 MiB in `pickle`, whose frames are the largest.

    `malloc` takes whatever `sbrk` gives, so the break is put there for one allocation.
    """
    module = pyodide_js._module
    malloc, free, locate_break = module._malloc, module._free, module._emscripten_get_sbrk_ptr
    stack_top, stack_bottom = module._emscripten_stack_get_base, module._emscripten_stack_get_end
    start, cell = stack_bottom() + _MARGIN_BYTES, locate_break() // 4
    size = stack_top() - _STACK_KEPT_BYTES - start
    free(malloc(_MARGIN_BYTES))  # So that nothing else needs the break meanwhile.
    end, module.HEAPU32[cell] = module.HEAPU32[cell], start
    block = malloc(size)
    module.HEAPU32[cell] = end
    free(block)


def _import_extension(name: str) -> None:
    """Imports a compiled module, and frees the copy of its file that Emscripten's `dlopen` keeps
    for threads yet to start. There are none, and the copies come to 6 MiB.
    """
    path = str(importlib.import_module(name).__file__)
    module = pyodide_js._module
    entries, free = js.Object.entries, module._free
    for handle, library in entries(module.LDSO.loadedLibsByHandle):
        field = (int(handle) + _FILE_DATA_OFFSET) // 4
        address, size = module.HEAPU32[field], module.HEAPU32[field + 1]
        if library.name == path and size == os.path.getsize(path):
            free(address)
            module.HEAPU32[field] = module.HEAPU32[field + 1] = 0


def _keep_headroom(*_: object) -> int:
    """Left to run out, the memory would grow by more. Gives the end of what has been used."""
    module = pyodide_js._module
    sbrk, grow = module._sbrk, module.growMemory
    end: int = sbrk(0)
    if module.HEAPU8.length - end < _HEADROOM_BYTES:
        grow(end + 2 * _HEADROOM_BYTES)
    return end


def end_imports() -> None:
    gc.callbacks.remove(_keep_headroom)
    # Calls from Python to Python use no native stack, and layout recurses on a tree 512 deep.
    sys.setrecursionlimit(20_000)
    # What was imported is never garbage, and a page is built in bursts of lasting objects.
    gc.collect()
    gc.freeze()
    gc.set_threshold(_FEWEST_YOUNG)
    gc.callbacks.append(_pace_collections)


def _pace_collections(phase: str, info: dict[str, int]) -> None:
    """While a page is being built they find next to nothing, and so they become rarer."""
    if phase == "stop":
        young = gc.get_threshold()[0]
        was_futile = info["collected"] < young // 100
        gc.set_threshold(min(2 * young, _MOST_YOUNG) if was_futile else _FEWEST_YOUNG)


def reserved_bytes() -> int:
    size: int = pyodide_js._module.HEAPU8.length
    return size


def expect_garbage() -> None:
    global _collect_at
    gc.set_threshold(_FEWEST_YOUNG)
    _collect_at = min(_collect_at, _keep_headroom() + _FIRST_GROWTH_BYTES)


def high_water() -> int:
    """Memory that is taken is never given back, so before much more is, garbage is collected."""
    end = _keep_headroom()
    if end > _collect_at:
        collect()
    return end


def collect() -> None:
    """Afterwards no garbage is expected."""
    global _collect_at
    _collect_at = _keep_headroom() + _COLLECT_AFTER_BYTES
    gc.collect()


def bytes_in_use() -> int:
    module = pyodide_js._module
    mallinfo = module._malloc(_MALLINFO_BYTES)
    module._mallinfo(mallinfo)
    free: int = module.HEAPU32[(mallinfo + _FORDBLKS_OFFSET) // 4]
    module._free(mallinfo)
    return high_water() - free
