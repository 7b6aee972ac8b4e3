"""Worker variables, as they are written on the command line and in `.dev.vars`."""

import re
from collections.abc import Iterable
from pathlib import Path

from dotenv import dotenv_values

from kitesurf.errors import CommandError

_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")


def from_assignments(assignments: Iterable[str]) -> dict[str, str]:
    variables = {}
    for assignment in assignments:
        name, equals, value = assignment.partition("=")
        if not equals or not _NAME.fullmatch(name):
            raise CommandError(f"A variable is written NAME=VALUE, not {name!r}.")
        variables[name] = value
    return variables


def from_file(path: Path) -> dict[str, str]:
    """Reads a dotenv file, if there is one. A variable without a value is left unset."""
    values = dotenv_values(path, interpolate=False, encoding="utf-8-sig")
    return from_assignments(f"{name}={value}" for name, value in values.items() if value)


def for_local_server(assignments: Iterable[str], allowed_origins: list[str]) -> dict[str, str]:
    variables = from_file(Path(".dev.vars"))
    # That hash is for wrangler: a local server's key is the one in its state folder.
    variables.pop("OWNER_KEY_HASH", None)
    variables |= from_assignments(assignments)
    if allowed_origins:
        variables["ALLOWED_LOCAL_ORIGINS"] = ",".join(allowed_origins)
    return variables
