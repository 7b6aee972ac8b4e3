"""The port that turns display lists into pixels, image files and PDF.

Every method returns at once, so an op may call it. Each charges its work, and raises
`LimitExceeded` if that, or `memory_bytes`, is not enough.
"""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, Protocol

from browser_core.net.buffers import Buffer
from browser_core.paint.display_list import Scene

ImageFormat = Literal["png", "jpeg", "webp"]


class Rendered(NamedTuple):
    data: Buffer
    undrawn: int
    """How many bitmaps were damaged or too large to decode."""


class Rasteriser(Protocol):
    last_size: int
    """How many bytes its latest instance took."""
    kept_bytes: int
    """Those of the instance that waits for the next screenshot."""

    def drop_kept(self) -> None: ...

    def pixels(self, scene: Scene, memory_bytes: int) -> Rendered:
        """Rows of RGBA, not premultiplied. They start out transparent."""

    def encode(
        self,
        strips: Sequence[Scene],
        memory_bytes: int,
        image_format: ImageFormat,
        quality: int = 80,
        scale: float = 1.0,
        *,
        is_screenshot: bool = False,
    ) -> Rendered:
        """An image of scenes that lie one below the other. Only PNG holds one at a time."""

    def pdf(self, pages: Iterable[Scene], memory_bytes: int, title: str) -> Rendered:
        """Each scene's area starts at the origin, and is its page's size."""
