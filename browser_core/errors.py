"""The failures that the engine raises. They hold facts, which a front end puts into words."""

from dataclasses import dataclass
from typing import Literal

from browser_core.events import NavigationFailed
from browser_core.limits import Limit


class BrowserError(Exception):
    """A failure for the caller to hear of, rather than a fault in the browser."""


@dataclass(eq=False)
class LimitExceeded(BrowserError):
    limit: Limit
    value: int = 0


class NoTabSelected(BrowserError):
    pass


@dataclass(eq=False)
class NoSuchTab(BrowserError):
    name: str
    open_tabs: list[str]


@dataclass(eq=False)
class LabelRefused(BrowserError):
    label: str
    is_taken: bool
    """Otherwise it looks like an id."""


@dataclass(eq=False)
class EndOfHistory(BrowserError):
    delta: int


@dataclass(eq=False)
class NavigationError(BrowserError):
    failure: NavigationFailed


@dataclass(eq=False)
class ScriptThrew(BrowserError):
    description: str


@dataclass(eq=False)
class EvaluationFailed(BrowserError):
    cause: Literal["no memory", "stopped", "no requests", "page gone", "too deep"]


class NoRoomOnPaper(BrowserError):
    """The margins of a printout leave none."""


@dataclass(eq=False)
class NoSuchPages(BrowserError):
    count: int
    """How many the printout has."""


class TooLargeToPrint(BrowserError):
    """The document's boxes would not all fit in memory."""
