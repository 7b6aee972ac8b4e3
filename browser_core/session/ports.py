"""What the browser needs from its host."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from browser_core.layout.typesetter import Typesetter
from browser_core.net.buffers import Buffer
from browser_core.net.messages import Transport
from browser_core.page.engine import Embedder, Machine, ScriptEngine
from browser_core.page.memory import Isolate, PythonHeap
from browser_core.paint.pdf_reader import PdfReader
from browser_core.paint.rasteriser import Rasteriser
from browser_core.session.login_port import LoginStore


class Key(NamedTuple):
    session: str
    tab: str
    """Empty for what belongs to the whole session."""
    kind: str
    name: str = ""


class Store(Protocol):
    """One conversation's durable records. A write is durable before the call returns."""

    @property
    def rows_written(self) -> int: ...
    def get(self, key: Key) -> bytes | None: ...
    def put(self, key: Key, value: bytes) -> None: ...
    def get_lines(self, key: Key) -> Iterator[bytes]:
        """For a record that may be too large to hold twice. One that is absent has no lines."""

    def put_lines(self, key: Key, lines: Iterable[bytes]) -> None: ...
    def delete(self, *prefix: str) -> None:
        """Every record whose key starts so."""

    async def erase_deleted_sessions(self) -> None:
        """Removes what deleting a session leaves behind in the files."""

    def sizes(self, session: str, tab: str, kind: str) -> dict[str, int]:
        """The bytes of each such record, by its name."""

    def kinds(self, session: str) -> list[str]: ...
    def sessions(self) -> list[str]: ...
    def transaction(self, work: Callable[[], None]) -> None: ...

    def put_machines(self, session: str, tab: str, machines: list[Machine]) -> list[str]:
        """Replaces the tab's stored VMs, and gives what `get_machine` needs for each."""

    def get_machine(self, session: str, tab: str, receipt: str, embedder: Embedder) -> Machine:
        """Raises ValueError if what is stored is damaged."""


@dataclass(frozen=True, slots=True)
class Ports:
    transport: Transport
    new_buffer: type[Buffer]
    engine: ScriptEngine
    store: Store
    logins: LoginStore
    isolate: Isolate
    heap: PythonHeap
    now: Callable[[], float]
    """In milliseconds since 1970."""
    build: str
    """Checkpoints are read only by the build that wrote them."""
    rasteriser: Rasteriser
    typesetter: Typesetter
    pdf_reader: PdfReader
