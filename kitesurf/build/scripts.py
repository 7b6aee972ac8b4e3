"""Bundles the project's JavaScript with esbuild."""

import os
import subprocess
from pathlib import Path

from kitesurf.build.programs import node_modules, npm_program
from kitesurf.errors import CommandError
from kitesurf.paths import SOURCES


def guest() -> bytes:
    """The script that builds the Web API surface inside QuickJS."""
    # Bundling renames what collides, and pages can read an interface's name.
    options = ("--format=iife", "--keep-names", '--banner:js="use strict";')
    folder = SOURCES / "browser_core/bindings/guest"
    return bundle(folder / "index.js", *options, f"--inject:{folder / 'built-ins.js'}")


def bridge() -> bytes:
    """The module that drives QuickJS from the Worker."""
    options = ("--format=esm", "--external:./quickjs.wasm", "--external:./guest.txt")
    return bundle(SOURCES / "durable_object/bridge/index.js", *options)


def bundle(entry: Path, *options: str, packages: Path | None = None) -> bytes:
    common = ("--bundle", "--target=esnext", "--tsconfig-raw={}", "--log-level=error")
    done = subprocess.run(
        [npm_program("esbuild"), entry, *common, *options],
        cwd=SOURCES,
        env={**os.environ, "NODE_PATH": str(packages or node_modules())},
        capture_output=True,
    )
    if done.returncode:
        raise CommandError(f"Cannot bundle {entry}:\n{done.stderr.decode(errors='replace')}")
    return done.stdout
