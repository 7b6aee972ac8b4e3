"""What a page has to say: its console, and the notices for the agent's next report."""

import re
from dataclasses import dataclass

_MAX_ENTRIES = 200
_MAX_ENTRY_LENGTH = 2000
_MAX_NOTICES = 12
_MAX_NOTICE_LENGTH = 300

_NOT_BUILT = {
    "canvas drawing": r"getContext|CanvasRenderingContext2D|WebGL|OffscreenCanvas|Path2D",
    "media playback": r"AudioContext|MediaSource|mediaDevices|RTCPeerConnection",
    "WebAssembly": r"WebAssembly",
    "service workers": r"[sS]erviceWorker|\bcaches\b",
    "IndexedDB": r"indexedDB|\bIDB[A-Z]",
    "WebSocket": r"WebSocket",
}


@dataclass(frozen=True, slots=True)
class ConsoleEntry:
    level: str
    text: str


def clip(text: str, limit: int) -> str:
    """The ellipsis also lets the mask know the start of a secret that was cut."""
    return text if len(text) <= limit else f"{text[: limit - 1]}…"


def append_entry(console: list[ConsoleEntry], level: str, text: str) -> ConsoleEntry:
    text = clip(text, _MAX_ENTRY_LENGTH)
    if level == "exception":
        lacking = (name for name, sign in _NOT_BUILT.items() if re.search(sign, text))
        if feature := next(lacking, None):
            text += f" [this browser has no {feature}]"
    console.append(entry := ConsoleEntry(level, text))
    del console[:-_MAX_ENTRIES]
    return entry


class Notices:
    def __init__(self) -> None:
        self._counts: dict[str, int] = {}
        self._dropped = 0

    def add(self, message: str, *, is_minor: bool = False) -> None:
        """Minor notices leave room for the others."""
        message = clip(message, _MAX_NOTICE_LENGTH)
        room = _MAX_NOTICES // 4 if is_minor else _MAX_NOTICES
        if message in self._counts or len(self._counts) < room:
            self._counts[message] = self._counts.get(message, 0) + 1
        else:
            self._dropped += 1

    def take(self) -> list[str]:
        lines = [text if n == 1 else f"{text} ({n} times)" for text, n in self._counts.items()]
        if self._dropped:
            lines.append(f"{self._dropped} more; script errors are in browser_console.")
        self._counts, self._dropped = {}, 0
        return lines
