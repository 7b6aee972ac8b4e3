"""Pixels into and out of a canvas. Bytes cross in pieces, as Python's memory never shrinks."""

from collections.abc import Callable, Iterator

from browser_core.bindings.canvas.pictures import MAX_PICTURE_BYTES, Held, Picture, Pictures
from browser_core.bindings.canvas.recordings import Recordings, picture_of
from browser_core.bindings.ops import op
from browser_core.bindings.web.costs import charge_for_keeping
from browser_core.dom.exceptions import DOMException
from browser_core.dom.nodes import Document, Element
from browser_core.errors import LimitExceeded
from browser_core.html.canvas import Drawn, canvas_size
from browser_core.html.images import loading
from browser_core.html.images.formats import read_image_file
from browser_core.layout.boxes import Bounds
from browser_core.limits import Limit
from browser_core.net.buffers import Buffer
from browser_core.net.messages import Response
from browser_core.page.scripting.scope import GlobalScope
from browser_core.paint.display_list import Bitmap, DisplayList, Scene, Source
from browser_core.paint.rasteriser import ImageFormat, Rendered

_BLACK = 0xFF000000
_DEFAULT_QUALITY = {"png": 1.0, "jpeg": 0.92, "webp": 0.8}


class _Crossing:
    transient = True

    def __init__(self, document: Document) -> None:
        self.staged = Buffer()
        self.untaken: Iterator[bytes] = iter(())

    def take_staged(self) -> Buffer:
        staged, self.staged = self.staged, Buffer()
        return staged

    def offer(self, data: Buffer) -> int:
        self.untaken = iter(data)
        return len(data)


@op
def is_canvas(scope: GlobalScope, element: Element) -> bool:
    return element.tag == "canvas"


@op
def watch_canvas(scope: GlobalScope, canvas: Element) -> tuple[int, int]:
    if canvas.tag != "canvas":
        raise DOMException("TypeError", "Illegal invocation")
    canvas.extra(Drawn).window = scope
    return canvas_size(canvas)


@op
def report_lost_canvas(scope: GlobalScope, width: int, height: int) -> None:
    scope.log("warn", f"A canvas of {width}x{height} was cleared, for lack of memory.")


@op
def stage_picture_bytes(scope: GlobalScope, piece: bytes, is_first: bool) -> None:
    charge_for_keeping(len(piece))
    crossing = scope.extra(_Crossing)
    if is_first:
        crossing.staged = scope.page.services.fetcher.new_buffer()
    scope.extra(Pictures).require_room(len(crossing.staged) + len(piece))
    crossing.staged.append(piece)


@op
def take_picture_bytes(scope: GlobalScope) -> bytes:
    if (piece := next(scope.extra(_Crossing).untaken, None)) is None:
        raise DOMException("InvalidStateError", "There are no more pixels.")
    return piece


@op
def hold_pixels(scope: GlobalScope, width: int, height: int) -> Held:
    data = scope.extra(_Crossing).take_staged()
    if min(width, height) < 1 or len(data) != 4 * width * height:
        raise DOMException("IndexSizeError", "The data does not have that width and height.")
    return scope.extra(Pictures).hold(Picture(Bitmap(width, height, data, is_encoded=False)))


@op
def hold_image_file(scope: GlobalScope) -> Held | None:
    file = read_image_file(Response("", 200), scope.extra(_Crossing).take_staged())
    return scope.extra(Pictures).hold_file(file) if file else None


@op
def hold_image_of(scope: GlobalScope, element: Element) -> Held | None:
    """None unless it has pixels now. No frame of a video is decoded."""
    if element.tag not in ("img", "video") and element.local_name != "image":
        raise DOMException("TypeError", "The value is not an image, a video or a canvas.")
    if loading.is_broken(element):
        raise DOMException("InvalidStateError", "The image is broken.")
    file = loading.current_file(element)
    if file is None or file.data is None or not (file.width and file.height):
        return None
    return scope.extra(Pictures).hold_file(file)


def _scene(source: Source, area: Bounds | None = None, backdrop: int = 0) -> Scene:
    whole = (0, 0, source.width, source.height)
    left, top, right, bottom = area or whole
    width, height = right - left, bottom - top
    if min(width, height) < 1 or 4 * width * height > MAX_PICTURE_BYTES:
        raise _too_large()
    display_list = DisplayList()
    if backdrop:
        display_list.fill(whole, backdrop)
    if source.width and source.height:
        display_list.image(source, whole, smooth=False)
    return display_list.scene(area or whole)


def _too_large() -> DOMException:
    return DOMException("RangeError", "There is no memory for so many of a canvas's pixels.")


def _render(scope: GlobalScope, draw: Callable[[int], Rendered]) -> Buffer:
    try:
        rendered = draw(scope.page.services.budget.memory.limit_for_picture())
    except LimitExceeded as error:
        if error.limit is Limit.MEMORY:
            raise _too_large() from None
        raise
    if rendered.undrawn:
        scope.log("warn", "An image on a canvas is damaged or too large, and was drawn grey.")
    return rendered.data


def _pixels(scope: GlobalScope, scene: Scene) -> Buffer:
    return _render(scope, lambda memory: scope.page.services.rasteriser.pixels(scene, memory))


def _readable(scope: GlobalScope, recordings: Recordings) -> Source:
    picture = picture_of(scope.document, recordings)
    if not picture.is_clean:
        raise DOMException("SecurityError", "The canvas has been tainted by cross-origin data.")
    return picture.source


@op
def flatten_picture(scope: GlobalScope, recordings: Recordings) -> Held:
    picture = picture_of(scope.document, recordings)
    size = int(picture.source.width), int(picture.source.height)
    bitmap = Bitmap(*size, _pixels(scope, _scene(picture.source)), is_encoded=False)
    return scope.extra(Pictures).hold(Picture(bitmap, picture.is_clean))


@op
def read_picture(
    scope: GlobalScope, recordings: Recordings, x: int, y: int, width: int, height: int
) -> int:
    """Gives the number of bytes that there are to take."""
    scene = _scene(_readable(scope, recordings), (x, y, x + width, y + height))
    return scope.extra(_Crossing).offer(_pixels(scope, scene))


@op
def encode_picture(
    scope: GlobalScope, recordings: Recordings, image_format: ImageFormat, quality: float | None
) -> int:
    """Gives the number of bytes that there are to take."""
    scene = _scene(_readable(scope, recordings), backdrop=_BLACK if image_format == "jpeg" else 0)
    percent = round(100 * (_DEFAULT_QUALITY[image_format] if quality is None else quality))
    encode = scope.page.services.rasteriser.encode
    file = _render(scope, lambda memory: encode([scene], memory, image_format, percent))
    return scope.extra(_Crossing).offer(file)
