"""Python's memory once the Worker's top level has run, from which every start goes on.

Cloudflare takes such a snapshot on deploying. Here it is taken once for each bundle, and cached.
"""

import shutil
import subprocess
from pathlib import Path

from kitesurf.build import interpreter
from kitesurf.build.cache import cached, forget_oldest
from kitesurf.build.programs import npm_program, npm_version
from kitesurf.errors import CommandError

FLAG = "python_dedicated_snapshot"

_FILE = "snapshot.bin"
_KEPT = 12
"""Each is as large as Python's memory, and every edit of the source makes another."""


def provide(top_level: Path, identity: str) -> list[str]:
    """Puts the snapshot beside a Worker's configuration, and gives the options that restore it."""
    packed = interpreter.folder()
    options = ["--experimental", f"--pyodide-bundle-disk-cache-dir={packed}"]

    def take(folder: Path) -> None:
        saving = [f"--python-snapshot-dir={folder}", "--python-save-snapshot"]
        # `test` starts the Worker and ends. Its status says only whether there was a test.
        done = subprocess.run(
            [npm_program("workerd"), "test", top_level, *options, *saving],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        if not (folder / _FILE).exists():
            raise CommandError(f"The Worker did not start:\n{done.stdout.decode(errors='replace')}")

    inputs = [identity, packed.name, npm_version("workerd")]
    entry = cached("snapshot", inputs, "Taking the Worker's snapshot", take)
    entry.touch()
    # A restart reads it again, perhaps when the cache has forgotten it.
    shutil.copyfile(entry / _FILE, top_level.with_name(_FILE))
    forget_oldest("snapshot", _KEPT)
    restoring = [f"--python-snapshot-dir={top_level.parent}", f"--python-load-snapshot={_FILE}"]
    return options + restoring
