"""Packs npm's Pyodide into the file that workerd would otherwise download.

The loader for Python Workers is compiled into workerd. It lacks only the interpreter, which a
developer may supply under the flag `python_workers_development`.
"""

import struct
from enum import IntEnum
from pathlib import Path

from kitesurf.build.cache import cached
from kitesurf.build.programs import node_modules, npm_version
from kitesurf.errors import CommandError

FLAGS = ("python_workers_development", "no_python_workers_20250116", "no_python_workers_314")
"""workerd takes the newest interpreter whose flag is on, so the released ones are turned off."""

_FILE = "pyodide_dev.capnp.bin"

# The loader takes over compiling, the clock, entropy, and where an extension is read and placed.
_HOOKS = (
    "addEventListener, getRandomValues, location, monotonicDateNow, newWasmModule, "
    "patchedLoadLibData, wasmInstantiate"
)
_EDITS = {
    "new WebAssembly.Module": "newWasmModule",
    "WebAssembly.instantiate": "wasmInstantiate",
    "Date.now": "monotonicDateNow",
    "crypto.getRandomValues(": "getRandomValues(Module,",
    "getMemory(": "Module.getMemoryPatched(Module,libName,",
    "function loadLibData(){": (
        "function loadLibData(){const found=patchedLoadLibData(Module,libName,flags.rpath);"
        "return flags.loadAsync?Promise.resolve(found):found}function unusedLoadLibData(){"
    ),
}

_WORD = 8
_MODULE_WORDS = 5
_INTERNAL = 2
_BYTE_LIST, _STRUCT_LIST = 2, 7


class _Kind(IntEnum):
    SOURCE = 0
    WASM = 1
    DATA = 2


def folder() -> Path:
    """For workerd's `--pyodide-bundle-disk-cache-dir`."""

    def fill(target: Path) -> None:
        pyodide = node_modules() / "pyodide"
        modules = [
            ("pyodide.asm", _Kind.SOURCE, _hooked((pyodide / "pyodide.asm.mjs").read_bytes())),
            ("pyodide.asm.wasm", _Kind.WASM, (pyodide / "pyodide.asm.wasm").read_bytes()),
            ("python_stdlib.zip", _Kind.DATA, (pyodide / "python_stdlib.zip").read_bytes()),
        ]
        (target / _FILE).write_bytes(_encode(modules))

    inputs: list[bytes | str] = [npm_version("pyodide"), Path(__file__).read_bytes()]
    return cached("interpreter", inputs, "Packing Pyodide for workerd", fill)


def _hooked(source: bytes) -> bytes:
    glue = source.decode()
    for old, new in _EDITS.items():
        if old not in glue:
            raise CommandError(f"This Pyodide does not fit workerd's loader: it has no {old!r}.")
        glue = glue.replace(old, new)
    imports = f'import {{ {_HOOKS} }} from "pyodide-internal:builtin_wrappers";'
    return f"{imports}{glue}\nexport {{ _createPyodideModule }};".encode()


def _encode(modules: list[tuple[str, _Kind, bytes]]) -> bytes:
    """A `Bundle` of workerd's jsg/modules.capnp, in one segment.

    https://capnproto.org/encoding.html
    """
    count = len(modules)
    segment = bytearray(struct.pack("<IHH", 0, 0, 1))  # The root: a struct of one pointer.
    segment += struct.pack("<II", 1, count * _MODULE_WORDS << 3 | _STRUCT_LIST)
    segment += struct.pack("<IHH", count << 2, 1, _MODULE_WORDS - 1)  # The list's tag.
    first = len(segment)
    segment += bytes(count * _MODULE_WORDS * _WORD)

    def append(pointer: int, data: bytes) -> None:
        offset = (len(segment) - pointer) // _WORD - 1
        struct.pack_into("<II", segment, pointer, offset << 2 | 1, len(data) << 3 | _BYTE_LIST)
        segment.extend(data + bytes(-len(data) % _WORD))

    for index, (name, kind, content) in enumerate(modules):
        start = first + index * _MODULE_WORDS * _WORD
        struct.pack_into("<HH", segment, start, _INTERNAL, kind)
        append(start + _WORD, f"pyodideRuntime-internal:{name}\0".encode())
        append(start + 2 * _WORD, content)
    return struct.pack("<II", 0, len(segment) // _WORD) + segment
