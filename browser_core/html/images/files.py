"""The image files of a document, each fetched once for all the elements that show it.

https://html.spec.whatwg.org/multipage/images.html#the-list-of-available-images
"""

from collections.abc import Callable
from dataclasses import dataclass, field

from browser_core.dom.nodes import Document, Element
from browser_core.html.content_policy import allows
from browser_core.html.images.formats import ImageFile, read_image_file
from browser_core.net import mime
from browser_core.net.buffers import Buffer
from browser_core.net.data_urls import process_data_url
from browser_core.net.messages import NetworkError, Request, Response, get_header
from browser_core.net.url import parse_url

_MAX_KEPT_BYTES = 12 * 1024 * 1024
_MAX_KEPT_FILES = 1000

_Key = tuple[str, str, str]


@dataclass(slots=True, eq=False)
class Download:
    key: _Key
    fetch_id: int = 0
    waiting: list[Element] = field(default_factory=list)


class ImageFiles:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._files: dict[_Key, ImageFile] = {}
        """The last was used last."""
        self._downloads: dict[_Key, Download] = {}
        self._kept_bytes = 0

    def find(self, request: Request) -> ImageFile | None:
        if file := self._files.pop(key := _key_of(request), None):
            self._files[key] = file
        return file

    def download(
        self, request: Request, arrive: Callable[[Download, ImageFile | None], None]
    ) -> Download:
        if (key := _key_of(request)) not in self._downloads:
            download = self._downloads[key] = Download(key)
            download.fetch_id = self._document.host.load_spare(request, self._end, download, arrive)
        return self._downloads[key]

    def _end(
        self,
        download: Download,
        arrive: Callable[[Download, ImageFile | None], None],
        response: Response | None,
    ) -> None:
        del self._downloads[download.key]
        file = image_file_of(response, response.buffer) if response else None
        if file:
            self._keep(download.key, file)
        arrive(download, file)

    def _keep(self, key: _Key, file: ImageFile) -> None:
        self._kept_bytes += len(file.data or b"")
        while self._files and (
            self._kept_bytes > _MAX_KEPT_BYTES or len(self._files) >= _MAX_KEPT_FILES
        ):
            oldest = self._files.pop(next(iter(self._files)))
            self._kept_bytes -= len(oldest.data or b"")
            oldest.data = None
        self._files[key] = file


def _key_of(request: Request) -> _Key:
    return request.url, request.mode, request.credentials


def image_file_of(response: Response, content: Buffer) -> ImageFile | None:
    """Whatever its status: an error page may be a picture."""
    is_svg = mime.essence(get_header(response.headers, "content-type")) == "image/svg+xml"
    return read_image_file(content, is_clean=response.type != "opaque", is_svg=is_svg)


def file_in_data_url(document: Document, text: str) -> ImageFile | None:
    url = parse_url(text)
    if url is None or not allows(document.host, "img-src", text):
        return None
    try:
        response = process_data_url(url)
    except NetworkError:
        return None
    return image_file_of(response, Buffer([response.content]))
