"""What happens in a page that its user would notice. Each front end finds its own words for it.

Events are values, which checkpoints store, and equal ones are counted rather than repeated.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from browser_core.limits import Limit

DialogKind = Literal["alert", "confirm", "prompt", "beforeunload"]


@dataclass(frozen=True, slots=True)
class PageEvent:
    pass


# What the page asks of its user


@dataclass(frozen=True, slots=True)
class DialogShown(PageEvent):
    kind: DialogKind
    message: str
    accepted: bool | None
    """None if no answer had been set, so that it was dismissed."""


@dataclass(frozen=True, slots=True)
class FileChooserOpened(PageEvent):
    pass


@dataclass(frozen=True, slots=True)
class TextCopied(PageEvent):
    text: str


@dataclass(frozen=True, slots=True)
class FormInvalid(PageEvent):
    problems: tuple[tuple[str, str], ...]
    """The names and validation messages of the first few controls."""
    count: int


@dataclass(frozen=True, slots=True)
class ToolsOffered(PageEvent):
    """The document has declared its first tool through WebMCP."""


# Navigation


@dataclass(frozen=True, slots=True)
class NavigationFailed(PageEvent):
    """The document stays as it was."""

    url: str


@dataclass(frozen=True, slots=True)
class NoContent(NavigationFailed):
    status: int


@dataclass(frozen=True, slots=True)
class NotAPage(NavigationFailed):
    """It is a file, which this frame may not download, or would only show."""


@dataclass(frozen=True, slots=True)
class FramingRefused(NavigationFailed):
    pass


@dataclass(frozen=True, slots=True)
class Unreachable(NavigationFailed):
    reason: str
    """As the network log has it."""


@dataclass(frozen=True, slots=True)
class Unanswered(NavigationFailed):
    """A form was posted, and the browser could wait no longer."""


@dataclass(frozen=True, slots=True)
class UnloadRefused(NavigationFailed):
    """The page's `beforeunload` dialog was dismissed."""


@dataclass(frozen=True, slots=True)
class InvalidUrl(PageEvent):
    source: Literal["link", "form"]


@dataclass(frozen=True, slots=True)
class Downloaded(PageEvent):
    name: str
    size: int


@dataclass(frozen=True, slots=True)
class DownloadFailed(PageEvent):
    url: str
    cause: Limit | str


@dataclass(frozen=True, slots=True)
class CredentialsWanted(PageEvent):
    """A document came with status 401, and a challenge that we can answer."""

    origin: str
    were_refused: bool


@dataclass(frozen=True, slots=True)
class ExternalUrl(PageEvent):
    """It is for another application."""

    url: str


@dataclass(frozen=True, slots=True)
class DataUrlRefused(PageEvent):
    """A page tried to show one in a tab."""


@dataclass(frozen=True, slots=True)
class PostNotRepeated(PageEvent):
    """A history entry that a POST made was loaded by GET."""

    url: str


@dataclass(frozen=True, slots=True)
class DocumentBrokeOff(PageEvent):
    reason: str


@dataclass(frozen=True, slots=True)
class NavigatedUnattended(PageEvent):
    """The page left for another while no call was watching."""

    url: str


@dataclass(frozen=True, slots=True)
class TabClosedByPage(PageEvent):
    tab: str


@dataclass(frozen=True, slots=True)
class PageUnseen(PageEvent):
    """The selected tab or its page is another than in the caller's last result."""

    tab: str
    url: str


# A page that was lost, as in a restart


@dataclass(frozen=True, slots=True)
class PageReloaded(PageEvent):
    pass


@dataclass(frozen=True, slots=True)
class ReloadFailed(PageEvent):
    failure: NavigationFailed | Limit


@dataclass(frozen=True, slots=True)
class ReloadBarred(PageEvent):
    """The browser stopped while it was last loading the page."""

    url: str


# Scripts


class Activity(NamedTuple):
    """What a VM was entered for."""

    kind: Literal["script", "module", "callback", "listener", "pattern", "frame", "evaluation"]
    url: str = ""
    event_type: str = ""


@dataclass(frozen=True, slots=True)
class ScriptError(PageEvent):
    """An exception that nothing caught."""

    text: str


@dataclass(frozen=True, slots=True)
class ScriptStopped(PageEvent):
    activity: Activity
    cause: Limit | str
    """A string is the message of a fault in the engine."""
    is_final: bool
    """Whether the scripts of its origin no longer run."""


@dataclass(frozen=True, slots=True)
class ScriptsStillStopped(PageEvent):
    origin: str
    is_frame: bool


@dataclass(frozen=True, slots=True)
class ScriptsNotRun(PageEvent):
    """No memory was left for a VM, or for one more frame in it."""

    origin: str
    is_frame: bool = False


@dataclass(frozen=True, slots=True)
class FeaturesMissing(PageEvent):
    """Scripts have looked for these, which are among `gaps.GAPS`."""

    features: tuple[str, ...]


# Budgets


@dataclass(frozen=True, slots=True)
class LimitReached(PageEvent):
    limit: Limit
    value: int = 0


@dataclass(frozen=True, slots=True)
class WorkLeftOver(PageEvent):
    """The call had no work left for all that was due."""


@dataclass(frozen=True, slots=True)
class RequestsPostponed(PageEvent):
    """They wait for a new allowance."""

    count: int


@dataclass(frozen=True, slots=True)
class StillLoading(PageEvent):
    urls: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class EventsDropped(PageEvent):
    count: int
