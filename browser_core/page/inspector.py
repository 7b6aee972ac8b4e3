"""The port through which a debugger follows a page, and steps in."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any, Protocol

from browser_core.bindings.host import PageHost
from browser_core.dom.nodes import Element
from browser_core.events import DialogKind
from browser_core.net.messages import Request
from browser_core.net.profile import Profile


class Inspector:
    """This one is nobody. A page that has another must stay in memory."""

    is_attached = False
    allows_scripts = True
    profile: Profile | None = None
    """In place of the session's."""

    def on_document_created(self) -> None:
        """Before any of its markup is parsed."""

    def on_realm_started(self, scope: PageHost) -> None: ...

    def on_guest_event(self, scope: PageHost, event: str, params: str) -> None:
        """The parameters are meant to be JSON."""

    def on_log(self, level: str, text: str) -> None: ...
    def on_file_chooser(self, control: Element) -> None: ...
    def on_download_began(self, file_id: int, url: str, name: str) -> None: ...

    def on_download_ended(self, file_id: int, name: str | None) -> None:
        """With the name of the stored file, unless it failed."""

    def watching(self, scope: object, request: Request) -> AbstractContextManager[None]:
        """Around a fetch and the reading of its body."""
        return nullcontext()

    def open_dialog(self, kind: DialogKind, message: str, default: str) -> asyncio.Future[Any]:
        """Done when it has been answered."""
        raise NotImplementedError

    def ask_to_leave(self, on_answer: Callable[[bool], None]) -> None:
        """Shows a `beforeunload` dialog, for which only the navigation waits."""
        raise NotImplementedError

    def close_dialog(self, kind: DialogKind, message: str, default: str) -> str | None:
        """The answer to the one that is open. One that could not wait is only reported."""
        raise NotImplementedError


class Inspected(Protocol):
    inspector: Inspector
