"""What a page needs from its tab and session. None of it goes into a checkpoint."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, Protocol

from browser_core.net.allowance import Allowance
from browser_core.net.cookies import CookieJar
from browser_core.net.fetcher import Fetcher
from browser_core.net.storage import StorageArea
from browser_core.page.budget import Budget
from browser_core.page.engine import ScriptEngine
from browser_core.settings import Settings

if TYPE_CHECKING:
    from browser_core.page.page import Page


class Services(Protocol):
    """What the pages of a session share."""

    settings: Settings
    engine: ScriptEngine
    fetcher: Fetcher
    cookies: CookieJar
    allowance: Allowance
    budget: Budget

    def now(self) -> float:
        """The host's clock, in milliseconds since 1970."""

    def storage(
        self, kind: Literal["local", "session"], page: Page, origin: str
    ) -> StorageArea: ...

    def broadcast(self, sender: Page, origin: str, hook: str, *arguments: object) -> None:
        """Has the origin's other tabs call the hook when they next run."""

    def find_page(self, tab_id: str) -> Page | None:
        """The page of an open tab, woken if it can be without a request."""

    def open_page(self) -> Page:
        """A new background tab, for a link or a script. Raises `LimitExceeded`."""

    async def load_opened_pages(self, opener: Page) -> None: ...

    def script_memory(self, page: Page, wanted: int) -> int:
        """How many bytes the page's VMs may have in all, after trying to free `wanted` more."""
