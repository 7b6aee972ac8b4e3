"""Worker variables, as they are written on the command line and in `.dev.vars`."""

import re
import sys
from collections.abc import Iterable, Mapping
from dataclasses import fields
from pathlib import Path

from dotenv import dotenv_values

from browser_core.settings import SettingError, Settings
from kitesurf.errors import CommandError
from oauth.settings import SettingsError, WorkerSettings

NAMES = tuple(
    setting.name.upper() for kind in (WorkerSettings, Settings) for setting in fields(kind)
)

_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")


def check(variables: Mapping[str, str]) -> None:
    """Reports now what would otherwise fail every call. The key's hash may be left for later."""
    try:
        WorkerSettings.read({"OWNER_KEY_HASH": "0" * 64, **variables}.get)
        Settings.read(variables.get)
    except (SettingError, SettingsError) as error:
        raise CommandError(str(error)) from None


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
    try:
        values = dotenv_values(path, interpolate=False, encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise CommandError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    return from_assignments(f"{name}={value}" for name, value in values.items() if value)


def for_local_server(assignments: Iterable[str], allowed_origins: list[str]) -> dict[str, str]:
    variables = from_file(Path(".dev.vars"))
    # That hash is for wrangler: a local server's key is the one in its state folder.
    variables.pop("OWNER_KEY_HASH", None)
    variables |= from_assignments(assignments)
    if allowed_origins:
        variables["ALLOWED_LOCAL_ORIGINS"] = ",".join(allowed_origins)
    try:
        check(variables)
    except CommandError as error:
        print(f"kitesurf: warning: {error}", file=sys.stderr)
    return variables
