"""A large value crosses, and is stored, in pieces.

Python's memory never shrinks, and each step from the guest to SQLite makes a copy.
"""

from browser_core.bindings.host import PageHost
from browser_core.bindings.ops import op
from browser_core.bindings.web.costs import charge_for_keeping
from browser_core.dom.exceptions import DOMException
from browser_core.dom.nodes import Document

MAX_PENDING_SIZE = 16 * 1024 * 1024
"""What has yet to be committed lies in Python's memory."""


class _Staged:
    def __init__(self, document: Document) -> None:
        self.pieces: list[str] = []
        self.size = 0


def require_room(size: int) -> None:
    if size > MAX_PENDING_SIZE:
        raise DOMException(
            "QuotaExceededError", f"At most {MAX_PENDING_SIZE:,} bytes can be written at once."
        )


def take_pieces(window: PageHost) -> list[str]:
    staged = window.extra(_Staged)
    pieces, staged.pieces, staged.size = staged.pieces, [], 0
    return pieces


@op
def stage_piece(window: PageHost, piece: str) -> None:
    """For the op that follows."""
    charge_for_keeping(len(piece))
    staged = window.extra(_Staged)
    staged.pieces.append(piece)
    staged.size += len(piece)
    if (size := staged.size) > MAX_PENDING_SIZE:
        take_pieces(window)
        require_room(size)
