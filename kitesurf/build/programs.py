"""Finds and runs the outside programs that a build needs."""

import importlib.util
import json
import shutil
import subprocess
import sys
import tarfile
from functools import cache
from pathlib import Path

from kitesurf.build.cache import cached
from kitesurf.errors import CommandError
from kitesurf.paths import PROJECT

_NPM_FILES = ("package.json", "package-lock.json")

# The binaries themselves: the launchers in `.bin` would put Node.js between us and them.
_BINARIES = {"esbuild": "@esbuild/*/bin/esbuild", "workerd": "@cloudflare/workerd-*/bin/workerd"}


def run(*command: str | Path, cwd: Path | None = None) -> bytes:
    """Returns a program's output, and shows its complaints only if it fails."""
    done = subprocess.run(command, cwd=cwd, stdin=subprocess.DEVNULL, capture_output=True)
    if done.returncode:
        complaint = (done.stderr or done.stdout).decode(errors="replace").strip()
        raise CommandError(f"{Path(command[0]).name} failed:\n{complaint}")
    return done.stdout


def pip(*arguments: str | Path) -> None:
    run(sys.executable, "-m", "pip", "--disable-pip-version-check", *arguments)


def download_source(lock: Path, folder: Path) -> Path:
    """Unpacks the one source distribution that a requirements file pins."""
    options = ("--no-deps", "--no-build-isolation", "--no-binary=:all:")
    pip("download", *options, "--requirement", lock, "--dest", folder)
    (archive,) = folder.glob("*.tar.gz")
    with tarfile.open(archive) as tar:
        tar.extraction_filter = getattr(tarfile, "data_filter", None)  # From Python 3.11.4.
        tar.extractall(folder)
    return folder / archive.name.removesuffix(".tar.gz")


def zig() -> Path:
    spec = importlib.util.find_spec("ziglang")
    if spec is None or spec.origin is None:
        raise CommandError("The Python package ziglang is missing. Install kitesurf-py again.")
    return Path(spec.origin).with_name("zig")


@cache
def node_modules() -> Path:
    """The locked npm packages: the checkout's own if they are current, else a cached install."""
    own = PROJECT / "node_modules"
    return own if _is_current(own) else npm_install(PROJECT, "Installing workerd and Pyodide")


def npm_program(name: str) -> Path:
    for path in node_modules().glob(_BINARIES[name]):
        return path
    raise CommandError(f"npm has no {name} for this system. Use Linux, macOS or WSL.")


def npm_version(name: str) -> str:
    return str(json.loads((node_modules() / name / "package.json").read_bytes())["version"])


def npm_install(project: Path, doing: str) -> Path:
    """Installs a project's locked dependencies in the cache, and returns their `node_modules`."""

    def fill(folder: Path) -> None:
        if not shutil.which("npm"):
            raise CommandError("npm is missing. Install Node.js 20 or later, which includes it.")
        for name in _NPM_FILES:
            shutil.copyfile(project / name, folder / name)
        run("npm", "ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund", cwd=folder)

    inputs = [(project / name).read_bytes() for name in _NPM_FILES]
    return cached("npm", inputs, doing, fill) / "node_modules"


def _is_current(folder: Path) -> bool:
    pinned = json.loads((PROJECT / "package.json").read_text())["dependencies"]
    manifests = {folder / name / "package.json": version for name, version in pinned.items()}
    return all(
        path.exists() and json.loads(path.read_text())["version"] == version
        for path, version in manifests.items()
    )
