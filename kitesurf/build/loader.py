"""Hands Python modules to workerd's own loader, and runs their top level as a deployment does.

https://github.com/cloudflare/workerd/blob/main/src/workerd/server/workerd.capnp
"""

import json
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from kitesurf import wrangler_config
from kitesurf.build import interpreter
from kitesurf.build.cache import cached, digest
from kitesurf.build.programs import npm_program, npm_version
from kitesurf.errors import CommandError

SNAPSHOT = "snapshot.bin"

# As the rules of wrangler.jsonc, and wrangler's own, have it. Any other file is text.
_KINDS = {".bin": "data", ".js": "esModule", ".py": "pythonModule", ".pyc": "data", ".wasm": "wasm"}

# Inlining WebAssembly would only make so short a run longer.
_TOP_LEVEL = """
using Workerd = import "/workerd/workerd.capnp";
const topLevel :Workerd.Config = (
  services = [(name = "main", worker = ({fields}))],
  v8Flags = ["--no-wasm-inlining"],
);
"""


@dataclass(frozen=True)
class Worker:
    folder: Path
    fields: str
    """Its modules and compatibility, for a configuration in that folder."""

    @property
    def options(self) -> list[str]:
        """With these, workerd downloads nothing, and keeps snapshots in the folder."""
        return [
            "--experimental",
            f"--pyodide-bundle-disk-cache-dir={interpreter.folder()}",
            f"--python-snapshot-dir={self.folder}",
        ]


def identity() -> str:
    """Of all that a snapshot depends on but the Worker's own modules."""
    return digest([npm_version("workerd"), interpreter.folder().name, _compatibility()])


def lay_out(
    folder: Path, files: dict[str, bytes], python_modules: Path, *, is_baseline: bool = False
) -> Worker:
    """The first of the files is the main module."""
    kinds = {name: _KINDS.get(PurePosixPath(name).suffix, "text") for name in files}
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    (folder / "python_modules").symlink_to(python_modules)
    for path in sorted(python_modules.rglob("*")):
        if path.is_file():
            name = f"python_modules/{path.relative_to(python_modules).as_posix()}"
            kinds[name] = "esModule" if path.match("workers/*.js") else "data"
    modules = ", ".join(f'(name = "{n}", {kind} = embed "{n}")' for n, kind in kinds.items())
    return Worker(folder, f"modules = [{modules}], {_compatibility(is_baseline)}")


def run_top_level(worker: Worker) -> str:
    """Leaves the snapshot of Python's memory in the Worker's folder, and gives what it printed."""
    shutil.copyfile(_baseline(worker.folder / "python_modules"), worker.folder / "baseline.bin")
    return _take_snapshot(worker, "--python-load-snapshot=baseline.bin", "--python-save-snapshot")


def _baseline(python_modules: Path) -> Path:
    """A snapshot of the interpreter alone, from which Cloudflare too starts a top level."""

    def fill(entry: Path) -> None:
        with tempfile.TemporaryDirectory(prefix="kitesurf-") as scratch:
            worker = lay_out(Path(scratch), {"empty.py": b""}, python_modules, is_baseline=True)
            _take_snapshot(worker, "--python-save-baseline-snapshot")
            shutil.move(worker.folder / SNAPSHOT, entry / SNAPSHOT)

    return cached("baseline", [identity()], "Starting Python", fill) / SNAPSHOT


def _take_snapshot(worker: Worker, *options: str) -> str:
    config = worker.folder / "top-level.capnp"
    config.write_text(_TOP_LEVEL.format(fields=worker.fields))
    # `test` starts the Worker and ends. Its status says only that there was no test.
    command = [str(npm_program("workerd")), "test", str(config), *worker.options, *options]
    done = subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", errors="replace"
    )
    if not (worker.folder / SNAPSHOT).exists():
        raise CommandError(f"The Worker did not start:\n{done.stdout}{done.stderr}")
    return done.stdout


def _compatibility(is_baseline: bool = False) -> str:
    wrangler = wrangler_config.read()
    date = json.dumps(wrangler["compatibility_date"])
    snapshot = "disable_python_dedicated_snapshot" if is_baseline else "python_dedicated_snapshot"
    flags = json.dumps([*wrangler["compatibility_flags"], *interpreter.FLAGS, snapshot])
    return f"compatibilityDate = {date}, compatibilityFlags = {flags}"
