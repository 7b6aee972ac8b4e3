"""The user's build cache: entries are named by their inputs and never change."""

import fcntl
import hashlib
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from kitesurf.paths import cache_directory


def digest(parts: Iterable[bytes | str]) -> str:
    whole = hashlib.sha256()
    for part in parts:
        data = part.encode() if isinstance(part, str) else part
        whole.update(len(data).to_bytes(8, "big"))
        whole.update(data)
    return whole.hexdigest()[:24]


@contextmanager
def locked(name: str) -> Iterator[None]:
    """Keeps other processes of this user out of the block that has the same name."""
    path = cache_directory() / "locks" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield


def cached(
    name: str, inputs: Iterable[bytes | str], doing: str, fill: Callable[[Path], None]
) -> Path:
    """Returns the folder that `fill` made from these inputs, running it only the first time."""
    entry = cache_directory() / f"{name}-{digest(inputs)}"
    if entry.exists():
        return entry
    with locked(entry.name):
        if not entry.exists():
            print(f"{doing}...", end="", file=sys.stderr, flush=True)
            started = time.monotonic()
            try:
                with tempfile.TemporaryDirectory(dir=entry.parent, prefix=".partial-") as scratch:
                    folder = Path(scratch, name)
                    folder.mkdir()
                    fill(folder)
                    folder.rename(entry)
            finally:
                print(f" {time.monotonic() - started:.1f} s", file=sys.stderr)
    return entry


def forget_oldest(name: str, kept: int) -> None:
    """Deletes all entries of a kind but those that were made or touched last."""
    with locked(f"forgetting-{name}"):
        entries = sorted(cache_directory().glob(f"{name}-*"), key=lambda path: path.stat().st_mtime)
        for entry in entries[:-kept]:
            shutil.rmtree(entry)


def write_atomically(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as file:
        file.write(data)
    Path(file.name).replace(path)


def read_tree(folder: Path) -> dict[str, bytes]:
    """Every file under a folder, by its relative path."""
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in sorted(folder.rglob("*"))
        if path.is_file()
    }
