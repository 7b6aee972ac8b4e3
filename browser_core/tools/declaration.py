"""What a tool is: its arguments, its handler and its reply."""

from __future__ import annotations

import json
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple, Self, TypeVar, get_type_hints

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

from browser_core.net.buffers import Buffer
from browser_core.tools.call import Call

PREFIX = "browser_"
DEFAULT_MAX_CHARS = 20_000
LONGEST_WAIT_MS = 600_000
DEFAULT_TIMEOUT_MS = 50_000
"""Clients give up after 60 s."""
_AFTER_A_WAIT_MS = 5000

Name = Annotated[str, Field(min_length=1, max_length=200)]
NonEmpty = Annotated[str, Field(min_length=1)]
Milliseconds = Annotated[int, Field(ge=0, le=LONGEST_WAIT_MS)]


class Record(BaseModel):
    """A JSON object with camelCase keys and no others. Numbers and booleans may be strings."""

    model_config = ConfigDict(alias_generator=to_camel, extra="forbid", frozen=True)


class Arguments(Record):
    """What every tool takes. The server's instructions explain these, once."""

    session: Name = "default"
    namespace: Name = "default"
    allowed_domains: list[Name] | None = None
    timeout_ms: Annotated[int, Field(ge=1, le=LONGEST_WAIT_MS)] = DEFAULT_TIMEOUT_MS

    @property
    def stated_wait_ms(self) -> int:
        return 0

    @property
    def time_allowed_ms(self) -> int:
        if "timeout_ms" in self.model_fields_set:
            return self.timeout_ms
        return max(self.timeout_ms, self.stated_wait_ms + _AFTER_A_WAIT_MS)


class PagedArguments(Arguments):
    """Those of a tool whose text may be long. Its handler returns the whole, which is then cut."""

    max_chars: Annotated[int, Field(ge=1, le=100_000)] = DEFAULT_MAX_CHARS
    cursor: NonEmpty | None = None


class TargetArguments(Arguments):
    selector: NonEmpty


class Image(NamedTuple):
    mime_type: str
    data: Buffer


@dataclass(frozen=True, slots=True)
class Reply:
    """`text` answers by itself, and so does `result`, unless the tool gives text alone."""

    text: str
    result: Any = None
    max_chars: int = DEFAULT_MAX_CHARS
    """Where the text is clipped, if the tool has no cursor."""
    images: tuple[Image, ...] = ()

    @classmethod
    def of(cls, result: Any) -> Self:
        """A string as it is, and any other value as compact JSON."""
        return cls(result if isinstance(result, str) else compact_json(result), result)


def compact_json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


@dataclass(frozen=True, slots=True)
class Tool:
    name: str
    title: str
    description: str
    arguments: type[Arguments]
    handler: Callable[[Call, Any], Awaitable[Reply]]
    read_only: bool
    destructive: bool
    """Whether it may send, overwrite or delete something."""
    open_world: bool
    text_only: bool


A = TypeVar("A", bound=Arguments)


def tool(
    title: str,
    *,
    name: str = "",
    read_only: bool = False,
    destructive: bool = True,
    open_world: bool = True,
    text_only: bool = False,
) -> Callable[[Callable[[Call, A], Awaitable[Reply]]], Tool]:
    """Declares `async def handler(call: Call, arguments: Model) -> Reply` as a tool.

    The handler's name is the tool's, and its docstring is the description that a model reads.
    """

    def declare(handler: Callable[[Call, A], Awaitable[Reply]]) -> Tool:
        return Tool(
            name=PREFIX + (name or handler.__name__),
            title=title,
            description=" ".join((handler.__doc__ or "").split()),
            arguments=get_type_hints(handler)["arguments"],
            handler=handler,
            read_only=read_only,
            destructive=destructive and not read_only,
            open_world=open_world,
            text_only=text_only,
        )

    return declare
