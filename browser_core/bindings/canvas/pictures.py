"""The pixels and image files that a script draws from. They lie in the host's memory."""

from dataclasses import dataclass

from browser_core.bindings.host import PageHost
from browser_core.bindings.ops import op
from browser_core.dom.exceptions import DOMException
from browser_core.dom.nodes import Document
from browser_core.html.images.formats import ImageFile
from browser_core.paint.context import Context, Needs
from browser_core.paint.display_list import Bitmap, DisplayList, Drawing, Source
from browser_core.paint.images import source_of

MAX_PICTURE_BYTES = 32 * 1024 * 1024

Held = tuple[Document, int, int, int, bool]
"""Where a picture is kept and its handle there, its size, and whether it is origin-clean."""


@dataclass(frozen=True, slots=True)
class Picture:
    source: Source
    is_clean: bool = True
    """https://html.spec.whatwg.org/multipage/canvas.html#concept-canvas-origin-clean"""

    @property
    def byte_count(self) -> int:
        return len(self.source.data) if isinstance(self.source, Bitmap) else 0


class Pictures:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._by_handle: dict[int, Picture] = {}
        self._handle_of_file: dict[ImageFile, int] = {}
        self._last_handle = 0
        self._byte_count = 0

    def __getitem__(self, handle: int) -> Picture:
        if handle not in self._by_handle:
            raise DOMException("InvalidStateError", "The image is gone.")
        return self._by_handle[handle]

    def has_room(self, byte_count: int) -> bool:
        return self._byte_count + byte_count <= MAX_PICTURE_BYTES

    def require_room(self, byte_count: int) -> None:
        if not self.has_room(byte_count):
            reason = f"A page's canvases may hold {MAX_PICTURE_BYTES:,} bytes of pixels."
            raise DOMException("RangeError", reason)

    def hold(self, picture: Picture) -> Held:
        self.require_room(picture.byte_count)
        self._last_handle += 1
        self._by_handle[self._last_handle] = picture
        self._byte_count += picture.byte_count
        return self._held(self._last_handle)

    def hold_file(self, file: ImageFile) -> Held:
        if file not in self._handle_of_file:
            picture = Picture(self._source_of(file), is_clean=file.tainting != "opaque")
            self._handle_of_file[file] = self.hold(picture)[1]
        return self._held(self._handle_of_file[file])

    def _held(self, handle: int) -> Held:
        picture = self._by_handle[handle]
        size = int(picture.source.width), int(picture.source.height)
        return self._document, handle, *size, picture.is_clean

    def release(self, handles: list[int]) -> None:
        for handle in handles:
            if picture := self._by_handle.pop(handle, None):
                self._byte_count -= picture.byte_count
        files = self._handle_of_file.items()
        self._handle_of_file = {file: each for file, each in files if each in self._by_handle}

    def _source_of(self, file: ImageFile) -> Source:
        context = Context(self._document, DisplayList(), Needs(), _nothing, _nothing, str)
        return source_of(context, file, file.width, file.height) or Drawing(
            file.width, file.height, ()
        )


def _nothing(*_: object) -> None:
    """An image holds no frame and no canvas."""


@op
def has_room_for_picture(window: PageHost, byte_count: int) -> bool:
    return window.extra(Pictures).has_room(byte_count)


@op
def release_pictures(window: PageHost, handles: list[int]) -> None:
    window.extra(Pictures).release(handles)
