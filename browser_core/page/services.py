"""What a page needs from its session. None of it goes into a checkpoint."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Literal, Protocol

from browser_core.dom.hooks import Hook
from browser_core.events import PageEvent
from browser_core.layout.typesetter import Typesetter
from browser_core.net.allowance import Allowance
from browser_core.net.cookies import CookieJar
from browser_core.net.fetcher import Fetcher
from browser_core.net.profile import Profile
from browser_core.net.storage import StorageArea, StorageKey
from browser_core.page.budget import Budget
from browser_core.page.engine import ScriptEngine
from browser_core.paint.pdf_reader import PdfReader
from browser_core.paint.rasteriser import Rasteriser
from browser_core.settings import Settings
from browser_core.storage.bucket import Bucket
from browser_core.storage.claims import Queues


class FileSink(Protocol):
    """Where downloads go. `begin` and `append` raise `LimitExceeded`."""

    def begin(self, expected_bytes: int) -> int: ...
    def append(self, file_id: int, part: bytes) -> None: ...
    def abandon(self, file_id: int) -> None: ...

    def finish(self, file_id: int, name: str, content_type: str) -> tuple[str, int]:
        """Gives the name that it got, and its size."""


class Services(Protocol):
    """What the pages of a session share."""

    settings: Settings
    engine: ScriptEngine
    rasteriser: Rasteriser
    typesetter: Typesetter
    pdf_reader: PdfReader
    ops: Sequence[Callable[..., object]]
    fetcher: Fetcher
    cookies: CookieJar
    allowance: Allowance
    budget: Budget
    files: FileSink

    @property
    def profile(self) -> Profile: ...

    @property
    def clipboard(self) -> dict[str, dict[str, str]]:
        """What was last copied, by type, under the origin that it was copied from."""

    def now(self) -> float:
        """The host's clock, in milliseconds since 1970."""

    def storage(
        self, kind: Literal["local", "session"], tab: str, key: StorageKey
    ) -> StorageArea: ...

    def bucket(self, key: StorageKey) -> Bucket: ...
    def claims_of_others(self, tab_id: str) -> list[Queues]: ...

    def broadcast(self, sender: str, key: StorageKey, hook: Hook, *arguments: object) -> None:
        """Has the key's globals in other tabs call the hook when they next run."""

    def make_room(self, for_scripts: int) -> None:
        """Puts background tabs to sleep, if the VMs cannot otherwise grow so much."""

    def rouse(self) -> None:
        """Says that a page has a new task, in case no call is running it."""

    def adopt(self, transfer: asyncio.Task[None]) -> None:
        """Sees a write to its end, though its page is going."""

    def announce(self, event: PageEvent) -> None:
        """Tells whoever uses the selected tab, though it happened in another."""
