"""Where the project's files are, in a checkout and in an installed package."""

import os
import sys
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent

SOURCES = PACKAGE.parent
"""The folder that holds `browser_core`, `durable_object`, `oauth` and `worker`."""

_PACKAGED_PROJECT = PACKAGE / "project"

IS_CHECKOUT = not _PACKAGED_PROJECT.is_dir()

PROJECT = SOURCES if IS_CHECKOUT else _PACKAGED_PROJECT
"""The folder that holds `entry.py`, `wrangler.jsonc` and the lock files."""


def cache_directory() -> Path:
    if chosen := os.environ.get("KITESURF_CACHE"):
        return Path(chosen).resolve()
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "kitesurf"


def state_directory() -> Path:
    """https://specifications.freedesktop.org/basedir/latest/, which ignores a relative path."""
    if (chosen := Path(os.environ.get("XDG_STATE_HOME", ""))).is_absolute():
        return chosen / "kitesurf"
    usual = "Library/Application Support" if sys.platform == "darwin" else ".local/state"
    return Path.home() / usual / "kitesurf"
