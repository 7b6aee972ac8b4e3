"""Finds and runs the outside programs that a build needs."""

import json
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

from kitesurf.build.cache import cached
from kitesurf.errors import CommandError
from kitesurf.paths import PROJECT

_NPM_FILES = ("package.json", "package-lock.json")


def run(*command: str | Path, cwd: Path | None = None) -> bytes:
    """Returns a program's output, and shows its complaints only if it fails."""
    done = subprocess.run(command, cwd=cwd, stdin=subprocess.DEVNULL, capture_output=True)
    if done.returncode:
        complaint = (done.stderr or done.stdout).decode(errors="replace").strip()
        raise CommandError(f"{Path(command[0]).name} failed:\n{complaint}")
    return done.stdout


def pip(*arguments: str | Path) -> None:
    run(sys.executable, "-m", "pip", "--disable-pip-version-check", *arguments)


@cache
def node_modules() -> Path:
    """The locked npm packages: the checkout's own if they are current, else a cached install."""
    own = PROJECT / "node_modules"
    if _is_current(own):
        return own
    inputs = [(PROJECT / name).read_bytes() for name in _NPM_FILES]
    return cached("npm", inputs, "Installing workerd and Pyodide", _install) / "node_modules"


def npm_program(name: str) -> Path:
    return node_modules() / ".bin" / name


def _is_current(folder: Path) -> bool:
    pinned = json.loads((PROJECT / "package.json").read_text())["dependencies"]
    manifests = {folder / name / "package.json": version for name, version in pinned.items()}
    return all(
        path.exists() and json.loads(path.read_text())["version"] == version
        for path, version in manifests.items()
    )


def _install(folder: Path) -> None:
    if not shutil.which("npm"):
        raise CommandError("npm is missing. Install Node.js 20 or later, which includes it.")
    for name in _NPM_FILES:
        shutil.copyfile(PROJECT / name, folder / name)
    run("npm", "ci", "--omit=dev", "--no-audit", "--no-fund", cwd=folder)
