"""The port to the script engine."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple, Protocol

from browser_core.net.buffers import Buffer

Source = str | Buffer
"""A buffer holds UTF-8."""

ScriptKind = Literal["classic", "module", "imported", "url"]
"""What an imported script throws goes to the `importScripts` that asked for it."""


class Outcome(NamedTuple):
    work: float
    now: float
    """The page's clock, which the work has moved."""
    memory_bytes: int
    stopped: str
    """Empty, or "work", "memory", "stack", or the message of a fault in the engine."""
    broken: bool
    """Whether it was stopped at a point from which it cannot go on."""


class Embedder(Protocol):
    """What the guest calls. To throw, a method calls `Machine.fail`; none may raise."""

    def dispatch(self, realm: int, op: int, *arguments: Any) -> object: ...
    def resolve_module(self, realm: int, base: str, specifier: str) -> str | None: ...
    def module_source(self, realm: int, name: str) -> Source | None: ...


class Machine(Protocol):
    """One VM. It starts with realm 0. An outermost call ends with a microtask checkpoint."""

    def allow(self, work: float, memory_bytes: int, now: float, *, may_wait: bool) -> None:
        """Sets the limits and the clock of the next outermost call."""

    def outcome(self) -> Outcome: ...

    def new_realm(self, handle: str) -> int | None:
        """If scripts hold the window with that handle, it becomes the realm's global object."""

    def release_realm(self, realm: int) -> None: ...
    def call_hook(self, realm: int, name: str, arguments: Sequence[object]) -> Any: ...
    def run_script(self, realm: int, source: Source, url: str, kind: ScriptKind) -> None: ...

    def define_module(self, realm: int, source: Source, name: str, url: str) -> list[str] | None:
        """Compiles a module, and gives the specifiers that it imports. None if it has an error."""

    def suspend_until(self, start: Callable[[], asyncio.Future[Any]]) -> bool:
        """Has the script's next `engine.suspend()` wait for what `start` gives, and the call too.

        False, with nothing started, if the script is not one that can wait.
        """

    def fail(self, name: str, message: str) -> None:
        """Makes the running op throw."""

    def stop(self) -> None:
        """Interrupts the running script."""

    def dispose(self) -> None: ...


class ScriptEngine(Protocol):
    def create_machine(self, embedder: Embedder) -> Machine: ...

    def canonical_locale(self, tag: str) -> str | None:
        """None if its `Intl` does not know it."""

    def canonical_time_zone(self, name: str) -> str | None: ...
