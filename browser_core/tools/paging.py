"""Cuts long text into parts. A cursor names a frozen copy of the text, and an offset in it."""

import hashlib
import json
from dataclasses import dataclass
from typing import Any, Protocol

from browser_core.errors import BrowserError
from browser_core.tools.declaration import PagedArguments


class TextStore(Protocol):
    def put_text(self, key: str, text: str) -> None: ...
    def get_text(self, key: str) -> str | None: ...


@dataclass(frozen=True, slots=True)
class Part:
    text: str
    cursor: str | None
    """That of the next part."""

    def __str__(self) -> str:
        return self.text if self.cursor is None else self.text + _marker(self.cursor)


def first_part(store: TextStore, tool: str, arguments: PagedArguments, text: str) -> Part:
    # The copy starts with a line that says which call it answers.
    copy = f"{json.dumps([tool, _question(arguments)])}\n{text}"
    key = hashlib.blake2s(copy.encode(), digest_size=4).hexdigest()
    part = _cut(key, text, 0, arguments.max_chars)
    store.put_text(key, copy)
    return part


def next_part(store: TextStore, tool: str, arguments: PagedArguments, cursor: str) -> Part:
    key, _, offset = cursor.partition(".")
    header, _, text = (store.get_text(key) or "").partition("\n")
    if not (offset.isascii() and offset.isdigit() and len(offset) < 10 and int(offset) < len(text)):
        raise BrowserError(
            f"The cursor has expired, or was never given. Call {tool} again without a cursor."
        )
    first_tool, first = json.loads(header)
    now = _question(arguments)
    repeated = {"session", "namespace"} | (arguments.model_fields_set & now.keys())
    if first_tool != tool or any(now[name] != first[name] for name in repeated):
        raise BrowserError(
            f"The cursor continues a call of {first_tool} with other arguments. "
            "Repeat that call's arguments, or leave the cursor out."
        )
    return _cut(key, text, int(offset), arguments.max_chars)


def _question(arguments: PagedArguments) -> dict[str, Any]:
    return arguments.model_dump(
        mode="json", exclude={"allowed_domains", "cursor", "max_chars", "timeout_ms"}
    )


def _cut(key: str, text: str, start: int, limit: int) -> Part:
    if len(text) - start <= limit:
        return Part(text[start:], None)
    room = limit - len(_marker(f"{key}.{start + limit}"))
    if room < 1:
        raise BrowserError(
            f"The text does not fit in {limit} characters, and neither does a cursor. "
            "Use a maxChars of 50 or more."
        )
    end = text.rfind("\n", start, start + room) + 1 or start + room
    return Part(text[start:end], f"{key}.{end}")


def _marker(cursor: str) -> str:
    return f'[more: cursor="{cursor}"]'
