"""A page's dialogs, which wait for the client wherever the script can."""

import asyncio
from collections.abc import Callable

from browser_core.cdp.attachments import Target
from browser_core.cdp.errors import ProtocolError
from browser_core.cdp.traffic import PATIENCE_S
from browser_core.events import DialogKind
from browser_core.page.page import Page


def _dismiss(answer: asyncio.Future[str | None] | None) -> None:
    if answer and not answer.done():
        answer.set_result(None)


class Dialogs:
    def __init__(self, target: Target, page: Page) -> None:
        self._target = target
        self._page = page
        self._open: asyncio.Future[str | None] | None = None
        self._leaving: asyncio.Future[str | None] | None = None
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

    def _ask(self, kind: DialogKind, message: str, default: str) -> asyncio.Future[str | None]:
        loop = asyncio.get_running_loop()
        answer: asyncio.Future[str | None] = loop.create_future()
        patience = PATIENCE_S if self._target.listeners("Page") else 0
        deadline = loop.call_later(patience, _dismiss, answer)
        answer.add_done_callback(lambda _: deadline.cancel())
        self._announce(kind, message, default)
        return answer

    def open(self, kind: DialogKind, message: str, default: str) -> asyncio.Future[str | None]:
        self._open, self._default = self._ask(kind, message, default), default
        return self._open

    def ask_to_leave(self, on_answer: Callable[[bool], None]) -> None:
        """A navigation that replaces one which is waiting takes its answer."""
        if self._leaving is None or self._leaving.done():
            self._leaving = self._ask("beforeunload", "", "")
            self._leaving.add_done_callback(lambda answer: self._announce_end(answer.result()))
        self._leaving.add_done_callback(lambda answer: on_answer(answer.result() is not None))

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
        _dismiss(self._open)
        _dismiss(self._leaving)

    def answer(self, accept: bool, text: str | None) -> None:
        for asked in (self._open, self._leaving):
            if asked and not asked.done():
                asked.set_result((self._default if text is None else text) if accept else None)
                return
        if (assumed := self._assumed) is None:
            raise ProtocolError("No dialog is showing")
        self._assumed = None
        self._announce_end("" if assumed else None)
        if accept != assumed:
            outcome = "accepted" if assumed else "dismissed"
            raise ProtocolError(f"This dialog could not wait for an answer, and was {outcome}.")
