"""Keeps the values of `BROWSER_SECRETS` out of results and logs.

This prevents accidents only: a script can spell a value in ways that no mask knows.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from typing import Any

from browser_core.agent.wording import ELLIPSIS
from browser_core.net.encoding import to_scalar_values
from browser_core.settings import Secret
from browser_core.tools.spellings import Piece, encoded, spelt_out

_TELLING = 4  # A value that is marked as cut is masked if this much of it is left,
_UNMISTAKABLE = 16  # and one that is not, if this much and half of it are.
_SHORTEST_IN_ANY_CASE = 8  # Style sheets and host names change the case.
_CUT = re.compile(rf"(?:[%&\\][\w#%{{\\]{{0,12}}|\ufffd)?(?={ELLIPSIS}|\.\.\.)")
"""The mark of a cut, and what is left before it of an escape."""

Span = tuple[int, int]

_compiled = cache(re.compile)


class Mask:
    def __init__(self, secrets: Mapping[str, Secret]) -> None:
        self._secrets = [(name, secret.value) for name, secret in secrets.items() if secret.value]

    def add_typed_by_owner(self, texts: Iterable[str]) -> None:
        self._secrets += [("typed by the owner", text) for text in texts]

    def text(self, text: str) -> str:
        """Also mends lone surrogates, which pages can make and UTF-8 cannot carry."""
        text = to_scalar_values(text)
        found = [
            (start, end, name)
            for name, value in self._secrets
            for start, end in _spans(value, text)
        ]
        parts, position = [], 0
        for start, end, name in sorted(found, key=lambda each: (each[0], -each[1])):
            if start >= position:
                parts += [text[position:start], f"[secret:{name}]"]
            position = max(position, end)
        return "".join([*parts, text[position:]])

    def blotted(self, text: str) -> str:
        """For a picture, in which the text keeps its length."""
        for _, value in self._secrets:
            for start, end in list(_spans(value, text)):
                text = text[:start] + "\N{BULLET}" * (end - start) + text[end:]
        return text

    def value(self, value: Any) -> Any:
        """A copy of a JSON value, with every string in it masked."""
        if isinstance(value, str):
            return self.text(value)
        if isinstance(value, (list, tuple)):
            return [self.value(item) for item in value]
        if isinstance(value, dict):
            return {self.text(key): self.value(item) for key, item in value.items()}
        if self._secrets and isinstance(value, (int, float)):
            masked = self.text(str(value))
            return value if masked == str(value) else masked
        return value


class _Form:
    """One form of a value. Only its start is a single pattern, since a key may be pages long."""

    def __init__(self, pieces: list[Piece], flags: int) -> None:
        self._pieces = [[_compiled(way, flags) for way in piece] for piece in pieces]
        start = "".join(f"(?:{'|'.join(piece)})" for piece in pieces[:_TELLING])
        self._start = re.compile(start, flags)
        self._enough = min(len(pieces), max(_UNMISTAKABLE, len(pieces) // 2))

    def spans(self, text: str) -> Iterator[Span]:
        position = 0
        while position < len(text) and (match := self._start.search(text, position)):
            end = self._end(text, match.start())
            if end > match.start():
                yield match.start(), end
            position = max(end, match.start() + 1)

    def _end(self, text: str, start: int) -> int:
        """It follows every reading at once: `%25` may be one character of the value, or three."""
        ends, longest = {start}, start
        for count, ways in enumerate(self._pieces, 1):
            ends = {match.end() for at in ends for way in ways if (match := way.match(text, at))}
            if not ends:
                break
            if count >= self._enough:
                longest = max(longest, *ends)
            if _TELLING <= count < len(self._pieces):
                cuts = (cut.end() for at in ends if (cut := _CUT.match(text, at)))
                longest = max([longest, *cuts])
        return longest


@lru_cache(maxsize=256)
def _forms(value: str) -> list[_Form]:
    flags = re.IGNORECASE if len(value) >= _SHORTEST_IN_ANY_CASE else 0
    spelt = [_Form(pieces, flags) for pieces in spelt_out(value)]
    return spelt + [_Form(pieces, 0) for pieces in encoded(value)]


def _spans(value: str, text: str) -> Iterator[Span]:
    for form in _forms(value):
        yield from form.spans(text)
    if ELLIPSIS in text:
        yield from _ends_of(" ".join(value.split()), text)


def _ends_of(value: str, text: str) -> Iterator[Span]:
    """An excerpt may start within the value, and may also end there."""
    for mark in re.finditer(f"{ELLIPSIS} ?(?=(.{{{_TELLING}}}))", text):
        start, index = mark.end(), 0
        while (index := value.find(mark[1], index + 1)) > 0:
            rest = value[index:]
            shown = text[start : start + len(rest)].partition(ELLIPSIS)[0].rstrip()
            if rest.startswith(shown) and len(shown) >= _TELLING:
                yield start, start + len(shown)
