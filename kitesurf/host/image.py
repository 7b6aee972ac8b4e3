"""The files that Pyodide starts with, and the bytecode that earlier starts left for them.

Compiling Python is most of a first start. The host hands back what it compiled, and that is cached
by the content of its source, so a later start compiles only what has changed.
"""

import base64
import io
import json
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from kitesurf.build.cache import digest, read_tree, write_atomically
from kitesurf.build.programs import node_modules
from kitesurf.paths import cache_directory

_INTERPRETER = "/pyodide.asm.wasm"
_STANDARD_LIBRARY = "/lib/python314.zip"
_SITE_PACKAGES = "/lib/python3.14/site-packages"
_WORKER_FOLDER = "/session/metadata"
_LOADER = Path(__file__).with_name("runtime") / "loader.py"
_WORTH_CACHING_BYTES = 100_000


class BytecodeCache:
    """Holds deflated bytecode, for the sources that it has been asked about."""

    def __init__(self) -> None:
        self._library = digest([_pyodide_file("python_stdlib.zip")])
        self._entries: dict[str, Path] = {}

    def look_up(self, path: str, source: bytes) -> bytes | None:
        entry = cache_directory() / "bytecode" / digest([self._library, path, source])
        self._entries[path] = entry
        return entry.read_bytes() if entry.exists() else None

    def remember(self, compiled: dict[str, str]) -> None:
        """Takes what `loader.new_bytecode` returned."""
        for path, bytecode in compiled.items():
            write_atomically(self._entries[path], zlib.compress(base64.b64decode(bytecode)))


def pack(worker_files: dict[str, bytes], python_modules: Path, cache: BytecodeCache) -> bytes:
    """The length of an index, the index (JSON, from path to size), then each file, deflated.

    workerd keeps some four copies of a module in memory, so every byte here counts four times.
    """
    files = {
        _INTERPRETER: _deflate(_pyodide_file("pyodide.asm.wasm")),
        _STANDARD_LIBRARY: _deflate(_compiled_library(cache)),
    }
    for path, data in _plain_files(worker_files, python_modules):
        files[path] = _deflate(data)
        if path.endswith(".py") and (bytecode := cache.look_up(path, data)):
            source = PurePosixPath(path)
            files[f"{source.parent}/__pycache__/{source.stem}.cpython-314.pyc"] = bytecode
    index = json.dumps({path: len(data) for path, data in files.items()}).encode()
    return b"".join([len(index).to_bytes(4, "big"), index, *files.values()])


def _pyodide_file(name: str) -> bytes:
    return (node_modules() / "pyodide" / name).read_bytes()


def _plain_files(worker: dict[str, bytes], python_modules: Path) -> Iterator[tuple[str, bytes]]:
    yield f"{_SITE_PACKAGES}/_kitesurf_loader.py", _LOADER.read_bytes()
    for folder, files in ((_SITE_PACKAGES, read_tree(python_modules)), (_WORKER_FOLDER, worker)):
        for name, data in files.items():
            yield f"{folder}/{name}", data


def _compiled_library(cache: BytecodeCache) -> bytes:
    archive = io.BytesIO(_pyodide_file("python_stdlib.zip"))
    with zipfile.ZipFile(archive, "a") as library:
        for name in library.namelist():
            # The cache already tells one standard library from another.
            if bytecode := cache.look_up(f"{_STANDARD_LIBRARY}/{name}", b""):
                library.writestr(zipfile.ZipInfo(f"{name}c"), zlib.decompress(bytecode))
    return archive.getvalue()


def _deflate(data: bytes) -> bytes:
    if len(data) < _WORTH_CACHING_BYTES:
        return zlib.compress(data, 1)
    entry = cache_directory() / "deflated" / digest([data])
    if not entry.exists():
        write_atomically(entry, zlib.compress(data))
    return entry.read_bytes()
