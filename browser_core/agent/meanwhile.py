"""What the selected page did while no call was watching, for the next report."""

from contextlib import suppress
from dataclasses import dataclass, field

from browser_core.agent.changes import Scene, changes
from browser_core.agent.wording import fit_lines
from browser_core.dom.nodes import Document
from browser_core.errors import LimitExceeded
from browser_core.page.page import Page

_MOST_NODES = 20_000
"""A larger page is not outlined unasked."""
_KEPT_CHARS = 1200


class _Before:
    transient = True

    def __init__(self, document: Document) -> None:
        self.scene: Scene | None = None


@dataclass(slots=True)
class _WrittenDown:
    document: Document
    lines: list[str] = field(default_factory=list)


class Meanwhile:
    """The sessions' `Witness`."""

    def before_running(self, page: Page) -> None:
        before = page.document.extra(_Before)
        if before.scene is None and page.vms.node_count() <= _MOST_NODES:
            with suppress(LimitExceeded):
                before.scene = Scene(page)

    def before_sleep(self, page: Page) -> None:
        lines = take_changes(page, _KEPT_CHARS)
        page.document.extra(_WrittenDown).lines = lines


def take_changes(page: Page, room: int) -> list[str]:
    lines, scene = page.document.extra(_WrittenDown).lines, page.document.extra(_Before).scene
    forget_changes(page)
    if scene is not None:
        with suppress(LimitExceeded):
            lines += changes(page, scene, None, room)
    return fit_lines(lines, room)


def forget_changes(page: Page) -> None:
    page.document.extra(_WrittenDown).lines = []
    page.document.extra(_Before).scene = None
