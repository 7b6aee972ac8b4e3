"""Storage events and BroadcastChannel messages, kept for tabs until they next run."""

from dataclasses import asdict, dataclass
from typing import Any

from browser_core.session.ports import Key, Store
from browser_core.session.records import Written, encode_json

_MAX_MESSAGES = 100
_MAX_BYTES = 256 * 1024


@dataclass(slots=True)
class Broadcast:
    unread_by: list[str]
    origin: str
    """The name of a storage key."""
    hook: str
    """Its name in the guest, which is stored, and so may never change."""
    arguments: list[Any]
    size: int


def _text_length(argument: object) -> int:
    """Enough to refuse a large message without copying it."""
    if isinstance(argument, dict | list):
        return sum(map(_text_length, argument.values() if isinstance(argument, dict) else argument))
    return len(argument) if isinstance(argument, str) else 0


class Broadcasts:
    """The oldest make way for newer ones."""

    def __init__(self, store: Store, session: str) -> None:
        self.written = Written(store, Key(session, "", "broadcasts"))
        self._waiting = [Broadcast(**fields) for fields in self.written.read() or ()]

    def add(self, tabs: list[str], origin: str, hook: str, arguments: list[Any]) -> None:
        if not tabs or sum(map(_text_length, arguments)) > _MAX_BYTES:
            return
        if (size := len(encode_json(arguments))) > _MAX_BYTES:
            return
        waiting = self._waiting
        waiting.append(Broadcast(tabs, origin, hook, arguments, size))
        while len(waiting) > _MAX_MESSAGES or sum(each.size for each in waiting) > _MAX_BYTES:
            del waiting[0]

    def has_any_for(self, tab: str) -> bool:
        return any(tab in each.unread_by for each in self._waiting)

    def take(self, tab: str) -> list[Broadcast]:
        taken = [each for each in self._waiting if tab in each.unread_by]
        for each in taken:
            each.unread_by.remove(tab)
        self._waiting = [each for each in self._waiting if each.unread_by]
        return taken

    def write(self) -> None:
        self.written.write([asdict(each) for each in self._waiting] or None)
