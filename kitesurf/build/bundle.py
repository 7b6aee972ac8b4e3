"""Gathers the files of the Worker, which Cloudflare and the local host run unchanged."""

from dataclasses import dataclass
from pathlib import Path

from kitesurf.build import bytecode, fallback_fonts, painter, quickjs, scripts, trackers, vendor
from kitesurf.build.cache import digest
from kitesurf.paths import PROJECT, SOURCES

_PACKAGES = ("browser_core", "durable_object", "oauth", "owner", "worker")
_SUFFIXES = {".css", ".html", ".js", ".json", ".py", ".sql", ".txt"}
_BUILT_APART = (
    "browser_core/bindings/guest/",
    "durable_object/bridge/",
    "durable_object/painter/",
    "owner/pages/live-view.js",
)


@dataclass(frozen=True)
class Bundle:
    files: dict[str, bytes]
    """The Worker's own modules, by their path from `entry.py`, which comes first."""
    python_modules: Path
    assets: Path


def assemble() -> Bundle:
    python_modules = vendor.python_modules()
    sources = _sources()
    files = {
        "entry.py": (PROJECT / "entry.py").read_bytes(),
        **sources,
        "browser_core/net/trackers.txt": trackers.tracker_list(),
        "durable_object/bridge.js": scripts.bridge(),
        "owner/pages/live-view.txt": (SOURCES / "owner/pages/live-view.js").read_bytes(),
        "durable_object/guest.txt": scripts.guest(),
        "durable_object/quickjs.wasm": quickjs.module(),
        **{f"durable_object/{name}": data for name, data in painter.modules().items()},
    }
    build_id = digest([python_modules.name, *files, *files.values()])
    files["durable_object/build-id.txt"] = build_id.encode()
    files |= bytecode.compile_all(sources, python_modules, is_ours=True)
    return Bundle(files, python_modules, fallback_fonts.assets())


def _sources() -> dict[str, bytes]:
    paths = {
        path.relative_to(SOURCES).as_posix(): path
        for package in _PACKAGES
        for path in sorted((SOURCES / package).rglob("*"))
        if path.suffix in _SUFFIXES
    }
    return {
        name: path.read_bytes() for name, path in paths.items() if not name.startswith(_BUILT_APART)
    }
