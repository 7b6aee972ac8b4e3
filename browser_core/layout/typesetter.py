"""Font files, and the port that reads them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from browser_core.net.buffers import Buffer


class Typeface(NamedTuple):
    file: str | Buffer
    """The name of a bundled face, or an OpenType file."""
    weight: float = 400
    """For a variable font."""
    embolden: bool = False
    slant: bool = False


@dataclass(frozen=True, eq=False)
class FontChoice:
    typefaces: tuple[Typeface, ...]
    """Each character comes from the first that has it."""
    size: float
    spacing: float = 0.0
    word_spacing: float = 0.0


class FontFile(NamedTuple):
    """Its measures are in ems."""

    data: Buffer
    is_variable: bool
    ascent: float
    descent: float
    line_gap: float
    x_height: float


class Typesetter(Protocol):
    def advances(self, font: FontChoice, text: str) -> Sequence[float]:
        """One for each character. The first of a ligature or a cluster takes all of its width."""

    async def unpack(self, data: Buffer) -> FontFile | None:
        """From WOFF2, WOFF or OpenType. None if it is none of them."""

    async def fallbacks(
        self, font: FontChoice, text: str, language: str, known: Collection[str]
    ) -> dict[str, FontFile]:
        """By name, our own fonts for the characters that `font` lacks, but for those `known`."""
