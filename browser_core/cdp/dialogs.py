"""A page's dialogs, which wait for the client wherever the script can."""

import asyncio

from browser_core.cdp.attachments import Target
from browser_core.cdp.errors import ProtocolError
from browser_core.cdp.traffic import PATIENCE_S
from browser_core.events import DialogKind
from browser_core.page.page import Page


class Dialogs:
    def __init__(self, target: Target, page: Page) -> None:
        self._target = target
        self._page = page
        self._open: asyncio.Future[str | None] | None = None
        self._default = ""
        self._assumed: bool | None = None
        """Whether the last that could not wait was accepted, until the client answers it."""

    def _announce(self, kind: DialogKind, message: str, default: str) -> None:
        self._target.emit(
            "Page.javascriptDialogOpening",
            url=self._page.url,
            frameId=self._target.id,
            message=message,
            type=kind,
            hasBrowserHandler=False,
            defaultPrompt=default,
        )

    def open(self, kind: DialogKind, message: str, default: str) -> asyncio.Future[str | None]:
        loop = asyncio.get_running_loop()
        self._open, self._default = loop.create_future(), default
        deadline = loop.call_later(
            PATIENCE_S if self._target.listeners("Page") else 0, self.dismiss
        )
        self._open.add_done_callback(lambda _: deadline.cancel())
        self._announce(kind, message, default)
        return self._open

    def close(self, kind: DialogKind, message: str, default: str) -> str | None:
        """One that could not wait gets what Playwright answers when nobody listens."""
        if (opened := self._open) is None:
            self._announce(kind, message, default)
            self._assumed = kind in ("alert", "beforeunload")
            return "" if self._assumed else None
        self._open = None
        self._announce_end(opened.result())
        return opened.result()

    def _announce_end(self, text: str | None) -> None:
        outcome = {"result": text is not None, "userInput": text or ""}
        self._target.emit("Page.javascriptDialogClosed", frameId=self._target.id, **outcome)

    def dismiss(self) -> None:
        if self._open and not self._open.done():
            self._open.set_result(None)

    def answer(self, accept: bool, text: str | None) -> None:
        if self._open and not self._open.done():
            self._open.set_result((self._default if text is None else text) if accept else None)
            return
        if (assumed := self._assumed) is None:
            raise ProtocolError("No dialog is showing")
        self._assumed = None
        self._announce_end("" if assumed else None)
        if accept != assumed:
            outcome = "accepted" if assumed else "dismissed"
            raise ProtocolError(f"This dialog could not wait for an answer, and was {outcome}.")
