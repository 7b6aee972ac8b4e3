"""Which page each caller was last shown, so that no action lands on another."""

from typing import NamedTuple

from browser_core.session.ports import Key, Store
from browser_core.session.records import Written

_MAX_CALLERS = 64


class Caller(NamedTuple):
    grant: str
    connection: str | None = None


class View(NamedTuple):
    tab: str
    number: int


class Sightings:
    def __init__(self, store: Store, session: str) -> None:
        self.written = Written(store, Key(session, "", "sightings"))
        stored = self.written.read() or ()
        self._views = {Caller(*caller): View(*view) for caller, view in stored}

    def last_of(self, caller: Caller) -> View | None:
        """A new connection inherits its grant's, since some clients connect for each call."""
        return self._views.get(caller) or self._views.get(Caller(caller.grant))

    def note(self, caller: Caller, view: View) -> None:
        for each in (caller, Caller(caller.grant)):
            if self._views.get(each) != view:
                self._views.pop(each, None)
                self._views[each] = view
        connections = [each for each in self._views if each.connection]
        for oldest in [*connections, *self._views][: max(0, len(self._views) - _MAX_CALLERS)]:
            self._views.pop(oldest, None)

    def write(self) -> None:
        self.written.write(list(self._views.items()) or None)
