"""The browser's settings. Each is the Worker variable of the same name in capitals."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Self

from browser_core.errors import BrowserError

MIB = 1024 * 1024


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
    max_response_bytes: int = 8 * MIB
    max_redirects: int = 20
    max_tabs: int = 32
    max_storage_bytes: int = 5 * MIB
    max_nodes: int = 100_000
    max_work_ms: int = 15_000
    max_script_memory_bytes: int = 48 * MIB
    max_memory_bytes: int = 108 * MIB

    @classmethod
    def read(cls, get: Callable[[str], str | None]) -> Self:
        values: dict[str, Any] = {}
        for setting in fields(cls):
            name = setting.name.upper()
            if not (text := (get(name) or "").strip()):
                continue
            if isinstance(setting.default, int):
                values[setting.name] = _whole_number(name, text)
            elif isinstance(setting.default, tuple):
                values[setting.name] = tuple(text.replace(",", " ").split())
            else:
                values[setting.name] = _secrets(name, text)
        return cls(**values)


def _whole_number(name: str, text: str) -> int:
    if not (text.isascii() and text.isdigit()):
        raise SettingError(name, f"a whole number in digits alone, not {text!r}")
    return int(text)


def _secrets(name: str, text: str) -> dict[str, Secret]:
    # The text is secret, so no message quotes it.
    malformed = SettingError(name, 'JSON like {"name": {"value": "…", "origins": ["https://…"]}}')
    try:
        entries = json.loads(text).items()
    except (ValueError, AttributeError):
        raise malformed from None
    secrets = {}
    for key, entry in entries:
        match entry:
            case {"value": str(value), "origins": list(origins)} if all(
                isinstance(origin, str) for origin in origins
            ):
                secrets[key] = Secret(value, tuple(origins))
            case _:
                raise malformed
    return secrets
