"""Compiles Python with the Worker's own interpreter, since compiling is most of importing."""

import base64
import json
import tempfile
from pathlib import Path, PurePosixPath

from kitesurf.build import loader
from kitesurf.build.cache import digest, write_atomically
from kitesurf.paths import cache_directory

_COMPILER = Path(__file__).with_name("runtime") / "compiler.py"


def compile_all(
    files: dict[str, bytes], python_modules: Path, *, is_ours: bool
) -> dict[str, bytes]:
    """The `__pycache__` files for the Python among these. Each is cached by its source.

    They lack what would lie in Python's memory unread: a package's docstrings, and those and the
    annotations of our plain functions.
    """
    compiler = _COMPILER.read_bytes()
    folder = cache_directory() / f"bytecode-{digest([loader.identity(), compiler, str(is_ours)])}"
    entries = {
        name: folder / digest([name, data]) for name, data in files.items() if name.endswith(".py")
    }
    if missing := {name: files[name] for name, entry in entries.items() if not entry.exists()}:
        sources = {f"sources/{name}.txt": data for name, data in missing.items()}
        job = json.dumps({"names": list(missing), "isOurs": is_ours}).encode()
        with tempfile.TemporaryDirectory(prefix="kitesurf-") as scratch:
            modules = {"compiler.py": compiler, "job.json": job, **sources}
            printed = loader.run_top_level(loader.lay_out(Path(scratch), modules, python_modules))
        for name, line in zip(missing, printed.splitlines(), strict=True):
            write_atomically(entries[name], base64.b64decode(line))
    return {_cached_name(name): entry.read_bytes() for name, entry in entries.items()}


def _cached_name(name: str) -> str:
    source = PurePosixPath(name)
    return str(source.parent / "__pycache__" / f"{source.stem}.cpython-314.pyc")
