"""Runs npm programs that need a newer Node.js than the build does, such as wrangler."""

import os
import re
import shutil
from pathlib import Path

from kitesurf.build.cache import cached
from kitesurf.build.programs import run
from kitesurf.errors import CommandError

_MINIMUM = (22, 19)
_CONDA_PACKAGE = "nodejs>=22.19,<23"


def environment() -> dict[str, str]:
    """This process's environment, with a recent enough `node` and `npx` first on its PATH."""
    version = _installed_version()
    if version >= _MINIMUM:
        return dict(os.environ)
    if not shutil.which("micromamba"):
        found = f"this is {version[0]}.{version[1]}" if any(version) else "there is none"
        raise CommandError(
            f"wrangler needs Node.js {_MINIMUM[0]}.{_MINIMUM[1]} or later, and {found}. Get it "
            "from https://nodejs.org/en/download, or install micromamba and run this again."
        )
    programs = cached("node", [_CONDA_PACKAGE], "Installing Node.js 22", _install) / "env" / "bin"
    return {**os.environ, "PATH": f"{programs}{os.pathsep}{os.environ.get('PATH', '')}"}


def _installed_version() -> tuple[int, int]:
    reported = run("node", "--version") if shutil.which("node") else b""
    version = re.match(rb"v(\d+)\.(\d+)", reported)
    return (int(version[1]), int(version[2])) if version else (0, 0)


def _install(folder: Path) -> None:
    channel = ("--override-channels", "--channel=conda-forge")
    run("micromamba", "create", "--yes", *channel, "--prefix", folder / "env", _CONDA_PACKAGE)
