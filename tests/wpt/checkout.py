"""The files of a checkout of WPT: a work tree as it stands, or a bare repository at its HEAD."""

import subprocess
from pathlib import Path
from typing import Protocol

HARNESS = "resources/testharness.js"


class Checkout(Protocol):
    def read(self, path: str) -> bytes | None: ...
    def files_in(self, directory: str) -> list[str]: ...


def open_checkout(folder: Path) -> Checkout:
    for checkout in (_WorkTree(folder), _Repository(folder)):
        if checkout.read(HARNESS) is not None:
            return checkout
    raise SystemExit(f"{folder} is no checkout of the Web Platform Tests: it has no {HARNESS}.")


class _WorkTree:
    def __init__(self, folder):
        self._folder = folder.resolve()

    def read(self, path):
        file = (self._folder / path).resolve()
        return file.read_bytes() if file.is_relative_to(self._folder) and file.is_file() else None

    def files_in(self, directory):
        files = (self._folder / directory).glob("*")
        return sorted(f"{directory}/{file.name}" for file in files if file.is_file())


class _Repository:
    def __init__(self, folder):
        self._folder = folder
        self._files = {}

    def read(self, path):
        if path not in self._files:
            self._files[path] = self._git("cat-file", "blob", f"HEAD:{path}")
        return self._files[path]

    def files_in(self, directory):
        listing = self._git("ls-tree", "-z", "HEAD", f"{directory}/") or b""
        entries = (entry.split(maxsplit=3) for entry in listing.decode().split("\0") if entry)
        return sorted(path for _mode, kind, _id, path in entries if kind == "blob")

    def _git(self, *arguments):
        done = subprocess.run(["git", "-C", self._folder, *arguments], capture_output=True)
        return None if done.returncode else done.stdout
