"""Lexbor's parser, in a form that a checkpoint can hold."""

from typing import Any, Literal

import lexbor
from browser_core import work

Step = tuple[int, int, Any, Any]


def encode_markup(text: str) -> bytes:
    work.charge(10 + len(text) // 500)
    return text.encode(errors="surrogatepass")


class ResumableParser:
    """Lexbor's state follows from its input alone. So that is what is stored, and read again."""

    def __init__(self, *, scripting: bool) -> None:
        self._scripting = scripting
        self._parser = lexbor.Parser(scripting)
        self._read: list[tuple[bytes, int]] = []

    def feed(self, markup: bytes, start: int) -> tuple[list[Step], int]:
        self._read.append((markup, start))
        return self._parser.feed(markup, start)

    def end(self) -> list[Step]:
        return self._parser.end()

    def mode(self) -> Literal["no-quirks", "limited-quirks", "quirks"]:
        return self._parser.mode()

    def __getstate__(self) -> tuple[bool, list[tuple[bytes, int]]]:
        return self._scripting, self._read

    def __setstate__(self, state: tuple[bool, list[tuple[bytes, int]]]) -> None:
        self._scripting, self._read = state
        self._parser = lexbor.Parser(self._scripting)
        for markup, start in self._read:
            self._parser.feed(markup, start)
