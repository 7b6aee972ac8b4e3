"""What a document needs from the window that shows it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from browser_core.events import PageEvent
from browser_core.net.messages import Request
from browser_core.net.profile import Profile
from browser_core.net.security.container import NO_POLICIES, PolicyContainer
from browser_core.net.security.csp import Violation
from browser_core.settings import Settings

_DEFAULTS = Settings()

Node = TypeVar("Node")
Element = TypeVar("Element")
Document = TypeVar("Document")

_DEFAULT_PROFILE = Profile()


@dataclass(slots=True)
class Event:
    """An event that the browser fires. `init` is its interface's dictionary, and may hold nodes."""

    type: str
    interface: str = "Event"
    init: dict[str, Any] = field(default_factory=dict)
    trusted: bool = True


@dataclass(slots=True)
class Navigation:
    """A followed link or a submitted form."""

    url: str
    target: str = ""
    method: str = "GET"
    body: bytes | None = None
    content_type: str | None = None
    replace: bool = False
    noopener: bool = False
    referrer_policy: str = ""
    download: str | None = None
    """The name that a link suggests, if it asks for a download."""
    is_form: bool = False
    element: Any = None
    """The link, the form or its submitter."""
    push: bool = False
    """Whether it adds an entry even if it goes to the URL that is shown."""
    state: str | None = None
    """For the Navigation API."""


class Host(Generic[Node, Element, Document]):
    """The host of a document that no window shows, on which nothing runs. Windows override it.

    Nodes name their host, so `nodes.DocumentHost` is this with their classes filled in.
    Callbacks are stored in checkpoints, so each is a module's function or a bound method, never a
    lambda or a closure.
    """

    policies: PolicyContainer = NO_POLICIES

    def shows(self, document: Document) -> bool:
        """Whether `document` has a browsing context, rather than being one that a script made."""
        return False

    def dispatch_event(self, target: Node | None, event: Event) -> bool:
        """Runs the listeners at once, at the window if `target` is None. False if cancelled."""
        return True

    def call_hook(self, name: str, *arguments: object) -> Any:
        """Enters the guest at once, for a function that `hooks.hook` has declared."""

    def after_op(self, callback: Callable[..., object], *arguments: object) -> None:
        """Calls back before the page's script goes on, or else before the current task ends."""

    def queue_task(self, callback: Callable[..., object], *arguments: object) -> None:
        pass

    def load(
        self,
        request: Request,
        callback: Callable[..., object],
        *arguments: object,
        blocks_scripts: bool = False,
    ) -> None:
        """Fetches a subresource, which delays the load event.

        A task then calls `callback(*arguments, response)`, with the body read whole into
        `response.buffer`, or with None after a network error.
        """

    def load_spare(
        self, request: Request, callback: Callable[..., object], *arguments: object
    ) -> int:
        """Like `load`, with the body in `response.buffer`. Gives the fetch's id.

        It waits for a request that the page can spare, and delays the load event only briefly.
        """
        return 0

    def delay_load_for(self, callback: Callable[..., object], *arguments: object) -> None:
        """Queues a task that the load event waits for."""
        self.queue_task(callback, *arguments)

    def set_timer(self, delay: float, callback: Callable[..., object], *arguments: object) -> int:
        return 0

    def clear_timer(self, timer_id: int) -> None:
        pass

    def navigate(self, navigation: Navigation) -> None:
        pass

    def notify_activation(self) -> None:
        """The user is about to click or type in the document."""

    def emit(self, event: PageEvent) -> None:
        """Tells whoever uses the page."""

    def log(self, level: str, text: str) -> None:
        """Writes to the console. The level `exception` is for uncaught errors."""

    def report_violation(self, violation: Violation, element: Element | None = None) -> None:
        """Tells the console and the page that its Content Security Policy was violated."""

    def matches_pattern(self, pattern: str, value: str) -> bool | None:
        """Whether a `pattern` attribute matches the whole value. None if it cannot be told."""
        return None

    def frame_element(self) -> Element | None:
        """The element whose frame shows this host's document."""
        return None

    def max_nodes(self) -> int:
        """How many nodes one parse may make."""
        return _DEFAULTS.max_nodes

    def is_visible(self, element: Element) -> bool:
        """Only styles can tell."""
        return True

    def style_value(self, element: Element, name: str) -> str:
        """The computed value of a longhand."""
        return ""

    def read_clipboard(self) -> dict[str, str]:
        """By type."""
        return {}

    def write_clipboard(self, items: dict[str, str]) -> None:
        pass

    def content_size(self, element: Element) -> tuple[float, float] | None:
        """That of its content box, which only layout can tell."""
        return None

    def is_near_viewport(self, element: Element) -> bool:
        return False

    def matches_media(self, queries: str) -> bool:
        return False

    def source_size(self, sizes: str) -> float:
        """The width that an image's `sizes` attribute gives."""
        return self.viewport()[0]

    def viewport(self) -> tuple[float, float]:
        profile = self.profile()
        return profile.width, profile.height

    def profile(self) -> Profile:
        return _DEFAULT_PROFILE

    def now(self) -> float:
        """The page's clock, in milliseconds since 1970."""
        return 0
