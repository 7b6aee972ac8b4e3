"""Worker variables, as they are written on the command line, in `.dev.vars` and in `.env`."""

import re
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path

from browser_core.settings import SettingError, Settings, split_list
from kitesurf.errors import CommandError
from oauth.settings import NAMES, SettingsError, WorkerSettings, meant_name

_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
_QUOTES = "'\"`"
_LISTS = ("ALLOWED_LOCAL_ORIGINS", "ALLOWED_REDIRECT_URIS", "BLOCKED_DOMAINS", "BROWSER_SECRETS")

# A file must mean what it does to wrangler. python-dotenv reads another dialect: it takes
# backslashes out of single quotes, and drops a line that has an apostrophe within them.
_ENTRY = re.compile(
    r"""
    [^\S\n]*
    (?:
        (?:export[ \t]+)? (?P<name>[A-Za-z0-9_.-]+) (?:[^\S\n]*= | :[ \t])
        (?P<value> \s*(?P<quote>['"`]) (?:\\(?P=quote) | (?!(?P=quote))[\s\S])* (?P=quote)
                 | [^#\n]* )
        [^\S\n]*
    )?
    (?:\#.*)? (?:\n|\Z)
    """,
    re.VERBOSE,
)


def check(variables: Mapping[str, str]) -> None:
    """Reports now what would otherwise fail every call. The key's hash may be left for later."""
    try:
        WorkerSettings.read({"OWNER_KEY_HASH": "0" * 64, **variables})
        Settings.read(variables)
    except (SettingError, SettingsError) as error:
        raise CommandError(str(error)) from None


def warn(message: str) -> None:
    print(f"kitesurf: warning: {message}", file=sys.stderr)


def warn_of_unknown(names: Iterable[str]) -> None:
    """Those that look like a setting are left to `check`, which refuses them."""
    for name in names:
        if meant_name(name) is None and not name.startswith(("CLOUDFLARE_", "WRANGLER_")):
            warn(f"{name} is not one of Kitesurf's settings, which docs/settings.md lists.")


def from_assignments(assignments: Iterable[str]) -> dict[str, str]:
    variables: dict[str, str] = {}
    for assignment in assignments:
        name, equals, value = assignment.partition("=")
        if not equals or not _NAME.fullmatch(name):
            raise CommandError(f"A variable is written NAME=VALUE, not {name!r}.")
        _assign(variables, name, value, "--var")
    return variables


def from_file(path: Path) -> dict[str, str]:
    """Reads a dotenv file, if there is one. A setting without a value is left unset."""
    try:
        text = path.read_text(encoding="utf-8-sig")
    except (FileNotFoundError, IsADirectoryError):  # Virtual environments are often named .env.
        return {}
    except UnicodeDecodeError:
        raise CommandError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    variables: dict[str, str] = {}
    position = 0
    while position < len(text):
        # The line may hold a secret, so no message quotes it.
        line = text.count("\n", 0, position) + 1
        place = f"{path}, line {line}"
        if (entry := _ENTRY.match(text, position)) is None:
            raise CommandError(
                f"{place}: expected NAME=VALUE or a # comment. A value that spans lines goes in "
                "single quotes."
            )
        if name := entry["name"]:
            if not _NAME.fullmatch(name):
                raise CommandError(f"{place}: a name has only letters, digits and underscores.")
            _assign(variables, name, _unquoted(entry["value"].strip(), place), place)
        position = entry.end()
    return {name: value for name, value in variables.items() if value or name not in NAMES}


def _unquoted(value: str, place: str) -> str:
    if not value or value[0] not in _QUOTES:
        return value
    if not value[1:].endswith(value[0]):
        raise CommandError(
            f"{place}: the value starts with {value[0]} and does not end with it. A value that "
            "holds both that quote and a # goes in backticks."
        )
    inner = value[1:-1]
    return inner.replace("\\n", "\n").replace("\\r", "\r") if value[0] == '"' else inner


def _assign(variables: dict[str, str], name: str, value: str, place: str) -> None:
    if name in _LISTS and (variables.get(name) or value) != value:
        raise CommandError(f"{place}: {name} is set twice, and would lose its first value.")
    variables[name] = value


def for_local_server(assignments: Iterable[str], allowed_origins: list[str]) -> dict[str, str]:
    variables = from_file(Path(".dev.vars"))
    # That hash is for wrangler: a local server's key is the one in its state folder.
    variables.pop("OWNER_KEY_HASH", None)
    variables |= from_assignments(assignments)
    if origins := ",".join(allowed_origins) or variables.get("ALLOWED_LOCAL_ORIGINS"):
        variables["ALLOWED_LOCAL_ORIGINS"] = ",".join(split_list(origins))
    warn_of_unknown(variables)
    try:
        check(variables)
    except CommandError as error:
        warn(f"{error} Until then, every call is refused.")
    return variables
