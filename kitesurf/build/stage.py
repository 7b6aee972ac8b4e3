"""Lays the bundle out on disk as `wrangler.jsonc` describes it."""

import shutil
from pathlib import Path

from kitesurf.build.bundle import Bundle
from kitesurf.build.cache import digest, locked, read_tree, write_atomically
from kitesurf.paths import IS_CHECKOUT, PROJECT, cache_directory


def stage(bundle: Bundle) -> Path:
    """Brings the stage up to date, and returns the folder in which to run wrangler."""
    root = PROJECT if IS_CHECKOUT else cache_directory() / f"stage-{digest([str(PROJECT)])}"
    with locked(f"staging-{digest([str(root)])}"):
        _mirror(bundle.files, root / "build" / "worker")
        _mirror(read_tree(bundle.assets), root / "build" / "assets")
        link = root / "python_modules"
        if link.resolve() != bundle.python_modules.resolve():
            link.unlink(missing_ok=True)
            link.symlink_to(bundle.python_modules)
        if not IS_CHECKOUT:
            shutil.copyfile(PROJECT / "wrangler.jsonc", root / "wrangler.jsonc")
    return root


def _mirror(files: dict[str, bytes], folder: Path) -> None:
    present = read_tree(folder)
    for name in present.keys() - files.keys():
        (folder / name).unlink()
    for name, data in files.items():
        if present.get(name) != data:
            write_atomically(folder / name, data)
