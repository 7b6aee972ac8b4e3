"""What a tab has recorded: its console, its requests, and the events that nobody has taken yet."""

from collections import Counter
from dataclasses import dataclass

from browser_core.dom.strings import shorten
from browser_core.events import (
    DialogShown,
    EventsDropped,
    FeaturesMissing,
    PageEvent,
    ScriptError,
    ScriptStopped,
)
from browser_core.net.log import NetworkLog

_MAX_ENTRIES = 200
_MAX_ENTRY_LENGTH = 2000
_MAX_EVENTS = 12
_ROOM_FOR_ERRORS = 3
"""Script errors come in floods, and the console has them all."""


@dataclass(frozen=True, slots=True)
class ConsoleEntry:
    level: str
    message: str | ScriptStopped


class Journal:
    def __init__(self) -> None:
        self.console: list[ConsoleEntry] = []
        self.network = NetworkLog()
        self._events: Counter[PageEvent] = Counter()
        self._missing: dict[str, None] = {}
        self._dropped = 0

    def log(self, level: str, text: str) -> None:
        """Writes to the console. The level `exception` is for uncaught errors."""
        text = shorten(text, _MAX_ENTRY_LENGTH)
        self._append(ConsoleEntry(level, text))
        if level == "exception":
            self.emit(ScriptError(text))

    def note_stop(self, stop: ScriptStopped) -> None:
        self._append(ConsoleEntry("exception", stop))
        self.emit(stop)

    def note_missing(self, feature: str) -> None:
        self._missing[feature] = None

    def _append(self, entry: ConsoleEntry) -> None:
        self.console.append(entry)
        del self.console[:-_MAX_ENTRIES]

    def emit(self, event: PageEvent) -> None:
        room = _ROOM_FOR_ERRORS if isinstance(event, ScriptError) else _MAX_EVENTS
        if event in self._events or len(self._events) < room:
            self._events[event] += 1
        else:
            self._dropped += 1

    def count_dismissed_dialogs(self) -> int:
        """Among the events that nobody has taken."""
        events = self._events.items()
        return sum(n for each, n in events if isinstance(each, DialogShown) and not each.accepted)

    def take_events(self) -> Counter[PageEvent]:
        """How often each happened, in the order in which they first did."""
        taken, self._events = self._events, Counter()
        if self._missing:
            taken[FeaturesMissing(tuple(self._missing))], self._missing = 1, {}
        if self._dropped:
            taken[EventsDropped(self._dropped)], self._dropped = 1, 0
        return taken
