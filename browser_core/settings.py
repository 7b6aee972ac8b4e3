"""The browser's settings. Each is the Worker variable of the same name in capitals."""

import json
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Self

from browser_core.errors import BrowserError

MIB = 1024 * 1024

_SEPARATOR = re.compile(r"[\s,]+|;(?![^\s,;]*=)")  # In a URL, `;a=b` is part of the path.
_QUOTES = "\"'`“”‘’"
_ADDRESS = r"\[[0-9a-f.]*:[0-9a-f:.]+\]"
_HOST_AND_PORT = rf"(?:[\w-]+(?:\.[\w-]+)*\.?|{_ADDRESS})(?::[0-9]{{1,5}})?"
_DOMAIN = rf"(?:[a-z]+://)?(?:\*?\.)?{_HOST_AND_PORT}/?"
_ORIGIN = rf"https?://{_HOST_AND_PORT}(?:/[^\s|]*)?"
_LIST_ITEMS = {
    "ALLOWED_LOCAL_ORIGINS": (_ORIGIN, "origins like http://127.0.0.1:8000"),
    "BLOCKED_DOMAINS": (_DOMAIN, "domains like example.com"),
}


class SettingError(BrowserError):
    def __init__(self, name: str, expected: str) -> None:
        super().__init__(f"The setting {name} must be {expected}. The owner has to correct it.")


@dataclass(frozen=True, slots=True)
class Secret:
    value: str = field(repr=False)
    origins: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Settings:
    allowed_local_origins: tuple[str, ...] = ()
    blocked_domains: tuple[str, ...] = ()
    browser_secrets: Mapping[str, Secret] = field(default_factory=dict)
    keep_awake_seconds: int = 20
    retention_days: int = 30
    max_subrequests: int = 1000
    max_response_bytes: int = 16 * MIB
    max_redirects: int = 20
    max_tabs: int = 32
    max_storage_bytes: int = 5 * MIB
    max_database_bytes: int = 32 * MIB
    max_nodes: int = 100_000
    max_work_ms: int = 15_000
    max_script_memory_bytes: int = 56 * MIB
    max_memory_bytes: int = 100 * MIB

    @property
    def max_document_bytes(self) -> int:
        """For a body that Python holds as text, which can take many times as much."""
        return max(self.max_response_bytes // 2, min(self.max_response_bytes, 8 * MIB))

    @classmethod
    def read(cls, variables: Mapping[str, str]) -> Self:
        values: dict[str, Any] = {}
        for setting in fields(cls):
            name = setting.name.upper()
            if not (text := variables.get(name, "").strip()):
                continue
            if isinstance(setting.default, int):
                values[setting.name] = _whole_number(name, text)
            elif isinstance(setting.default, tuple):
                values[setting.name] = _list(name, text)
            else:
                values[setting.name] = _secrets(name, text)
        return cls(**values)


def variables_in(bindings: Mapping[str, object]) -> dict[str, str]:
    """The variables among a Worker's bindings, as text: `wrangler.jsonc` can give any JSON."""
    as_json = json.JSONEncoder(ensure_ascii=False, default=str).encode
    return {
        name: value if isinstance(value, str) else as_json(value)
        for name, value in bindings.items()
        if isinstance(value, str | int | float | list | dict)
    }


def split_list(text: str) -> list[str]:
    """Items between commas, semicolons or spaces, with or without quotes and JSON's brackets."""
    text = text.strip()
    if text.startswith("[") and text.endswith("]") and not re.match(_ADDRESS, text, re.IGNORECASE):
        text = text[1:-1]
    return [item for part in _SEPARATOR.split(text) if (item := part.strip(_QUOTES))]


def _list(name: str, text: str) -> tuple[str, ...]:
    shape, expected = _LIST_ITEMS[name]
    items = split_list(text)
    for item in items:
        if not _has_shape(item, shape):
            raise SettingError(name, f"{expected}, separated by commas, not {item!r}")
    return tuple(items)


def _has_shape(text: str, shape: str) -> bool:
    """Stricter than the URL parser, to which `a.test+b.test` is one host that does not exist."""
    unmarked = "".join(each for each in text if not unicodedata.category(each).startswith("M"))
    return bool(re.fullmatch(shape, unmarked, re.IGNORECASE))


def _whole_number(name: str, text: str) -> int:
    if not (text.isascii() and text.isdigit()):
        raise SettingError(name, f"a whole number in digits alone, not {text!r}")
    return int(text)


def _secrets(name: str, text: str) -> dict[str, Secret]:
    # The text is secret, so no message quotes it.
    shape = 'JSON like {"name": {"value": "…", "origins": ["https://…"]}}'
    try:
        entries = json.loads(text)
    except json.JSONDecodeError as error:
        problem = f"{error.msg.removesuffix(' at')} at character {error.pos + 1}"
        advice = "in single quotes in a file, and with each backslash doubled"
        raise SettingError(name, f"{shape}, {advice} ({problem})") from None
    if not isinstance(entries, dict):
        raise SettingError(name, shape)
    secrets = {}
    for key, entry in entries.items():
        match entry:
            case {"value": str(value), "origins": list(origins)}:
                secrets[key] = _secret(name, key, value, origins)
            case _:
                raise SettingError(name, shape)
    return secrets


def _secret(name: str, key: str, value: str, origins: list[Any]) -> Secret:
    if re.search(r"[\t\x08\f]|\r(?!\n)", value):  # What JSON makes of the likes of `corp\tom`.
        raise SettingError(
            name, f"written with each backslash doubled: {key!r} holds a control character"
        )
    if not all(isinstance(each, str) and _has_shape(each.strip(), _ORIGIN) for each in origins):
        raise SettingError(name, f"given origins like https://example.com for {key!r}")
    return Secret(value, tuple(origins))
