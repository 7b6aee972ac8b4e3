"""Python's memory once the Worker's top level has run, from which every start goes on.

Cloudflare takes such a snapshot on deploying. Here it is taken once for each bundle, and cached.
"""

import shutil
from pathlib import Path

from kitesurf.build import loader
from kitesurf.build.bundle import Bundle
from kitesurf.build.cache import cached, forget_oldest

_KEPT = 12
"""Each is as large as Python's memory, and every edit of the source makes another."""


def provide(worker: loader.Worker, bundle: Bundle) -> str:
    """Puts the snapshot in the Worker's folder, and gives the option that restores it."""
    own = worker.folder / loader.SNAPSHOT

    def take(entry: Path) -> None:
        loader.run_top_level(worker)
        shutil.move(own, entry / own.name)

    inputs: list[bytes | str] = [loader.identity(), bundle.python_modules.name, worker.fields]
    entry = cached("snapshot", [*inputs, *bundle.files.values()], "Taking a snapshot", take)
    entry.touch()
    # A restart reads it again, perhaps when the cache has forgotten it.
    shutil.copyfile(entry / own.name, own)
    forget_oldest("snapshot", _KEPT)
    return f"--python-load-snapshot={own.name}"
