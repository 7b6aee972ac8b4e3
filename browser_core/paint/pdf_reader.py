"""The port that reads PDFs. Each method returns at once, and charges its work."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Protocol

from browser_core.net.buffers import Buffer
from browser_core.paint.display_list import Bitmap


class PdfText(NamedTuple):
    title: str = ""
    pages: Sequence[str] = ()
    """Those of a very long document stop early."""
    page_count: int = 0
    problem: Literal["", "encrypted", "damaged", "too large"] = ""


class PdfReader(Protocol):
    def text(self, file: Buffer, memory_bytes: int) -> PdfText: ...

    def page(self, file: Buffer, memory_bytes: int, index: int, side: int) -> Bitmap | None:
        """Its longer side has so many pixels. None if it cannot be drawn."""
