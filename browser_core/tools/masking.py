"""Keeps the values of `BROWSER_SECRETS` out of results and logs.

This prevents accidents only: a script can spell a value in ways that no mask knows.
"""

import html
import json
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from browser_core.agent.wording import ELLIPSIS
from browser_core.settings import Secret

_TELLING_PREFIX = 4  # A value that was clipped is masked if this much of it is left.


class Mask:
    def __init__(self, secrets: Mapping[str, Secret]) -> None:
        longest_first = sorted(secrets.items(), key=lambda entry: -len(entry[1].value))
        self._secrets = [(name, secret.value) for name, secret in longest_first if secret.value]

    def text(self, text: str) -> str:
        """Also mends lone surrogates, which pages can make and UTF-8 cannot carry."""
        if not text.isascii():
            text = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
        if not self._secrets:
            return text
        pattern = _pattern(tuple(value for _, value in self._secrets))
        return pattern.sub(self._placeholder, text)

    def value(self, value: Any) -> Any:
        """A copy of a JSON value, with every string in it masked."""
        if isinstance(value, str):
            return self.text(value)
        if isinstance(value, list | tuple):
            return [self.value(item) for item in value]
        if isinstance(value, dict):
            return {self.text(key): self.value(item) for key, item in value.items()}
        if self._secrets and isinstance(value, int | float):
            masked = self.text(str(value))
            return value if masked == str(value) else masked
        return value

    def _placeholder(self, match: re.Match[str]) -> str:
        return f"[secret:{self._secrets[(match.lastindex or 1) - 1][0]}]"


@lru_cache(maxsize=1)
def _pattern(values: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile("|".join(f"({_value_pattern(value)})" for value in values))


def _value_pattern(value: str) -> str:
    parts = []
    for index, piece in enumerate(re.findall(r"\s+|.", value.strip() or value)):
        if piece.isspace():  # Snapshots collapse it, and forms send a space as a plus sign.
            spellings = {r"\+", " "}.union(*map(_spellings, piece))
            choice = f"(?:{'|'.join(sorted(spellings))}){{1,{len(piece)}}}"
        else:
            choice = "|".join(_spellings(piece))
        parts.append(
            f"(?:{choice}|(?={ELLIPSIS}))" if index >= _TELLING_PREFIX else f"(?:{choice})"
        )
    return "".join(parts)


def _spellings(character: str) -> list[str]:
    """In a URL (once or twice), in JSON, in HTML, and plain or behind backslashes."""
    if character.isascii() and character.isalnum():
        return [character]
    units = character.encode("utf-16-be", "surrogatepass").hex(" ", 2).split()
    encoded = "".join(f"%(?:25)?{byte:02x}" for byte in character.encode(errors="replace"))
    escaped = "".join(rf"\\{{1,2}}u{unit}" for unit in units)
    literals = dict.fromkeys([html.escape(character), json.dumps(character)[1:-1], character])
    return [f"(?i:{encoded}|{escaped})", *(rf"\\{{0,2}}{re.escape(text)}" for text in literals)]
