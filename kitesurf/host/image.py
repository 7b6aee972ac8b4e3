"""The files that Pyodide starts with, and the bytecode that earlier starts left for them.

Compiling Python is most of a first start. The host hands back what it compiled, and that is cached
by the content of its source, so a later start compiles only what has changed.
"""

import base64
import io
import json
import zipfile
from pathlib import Path, PurePosixPath

from kitesurf.build.bundle import Bundle
from kitesurf.build.cache import digest, read_tree, write_atomically
from kitesurf.build.programs import node_modules
from kitesurf.paths import cache_directory

_STANDARD_LIBRARY = "/lib/python314.zip"
_SITE_PACKAGES = "/lib/python3.14/site-packages"
_WORKER_FOLDER = "/session/metadata"
_LOADER = Path(__file__).with_name("runtime") / "loader.py"


class Image:
    def __init__(self, bundle: Bundle, worker_files: dict[str, bytes]) -> None:
        self._library = (node_modules() / "pyodide" / "python_stdlib.zip").read_bytes()
        self._bytecode_folder = cache_directory() / f"bytecode-{digest([self._library])}"
        vendored = read_tree(bundle.python_modules)
        self._files = {
            f"{_SITE_PACKAGES}/_kitesurf_loader.py": _LOADER.read_bytes(),
            **{f"{_SITE_PACKAGES}/{name}": data for name, data in vendored.items()},
            **{f"{_WORKER_FOLDER}/{name}": data for name, data in worker_files.items()},
        }

    def pack(self) -> bytes:
        """The length of an index, the index (JSON, from path to size), then the files."""
        files = {_STANDARD_LIBRARY: self._compiled_library(), **self._files}
        for path in self._files:
            if bytecode := self._bytecode(path):
                source = PurePosixPath(path)
                files[f"{source.parent}/__pycache__/{source.stem}.cpython-314.pyc"] = bytecode
        index = json.dumps({path: len(data) for path, data in files.items()}).encode()
        return b"".join([len(index).to_bytes(4, "big"), index, *files.values()])

    def remember(self, compiled: dict[str, str]) -> None:
        """Caches what `loader.new_bytecode` returned."""
        for path, bytecode in compiled.items():
            write_atomically(self._cache_entry(path), base64.b64decode(bytecode))

    def _compiled_library(self) -> bytes:
        archive = io.BytesIO(self._library)
        with zipfile.ZipFile(archive, "a") as library:
            for name in library.namelist():
                if bytecode := self._bytecode(f"{_STANDARD_LIBRARY}/{name}"):
                    library.writestr(f"{name}c", bytecode)
        return archive.getvalue()

    def _bytecode(self, path: str) -> bytes | None:
        if not path.endswith(".py"):
            return None
        entry = self._cache_entry(path)
        return entry.read_bytes() if entry.exists() else None

    def _cache_entry(self, path: str) -> Path:
        # The folder's name stands for the content of the standard library's files.
        return self._bytecode_folder / digest([path, self._files.get(path, b"")])
