"""The image files of a document, each fetched once for all the elements that show it.

https://html.spec.whatwg.org/multipage/images.html#the-list-of-available-images
"""

from collections.abc import Callable
from dataclasses import dataclass, field

from browser_core.dom.nodes import Document, Element
from browser_core.html.content_policy import allows
from browser_core.html.images.formats import ImageFile, read_image_file
from browser_core.net.buffers import Buffer
from browser_core.net.data_urls import process_data_url
from browser_core.net.messages import NetworkError, Request, Response
from browser_core.net.url import parse_url

_MAX_KEPT_BYTES = 12 * 1024 * 1024
_MAX_KEPT_FILES = 1000

_Key = tuple[str, str, str]
_WAYS = (("no-cors", "include"), ("cors", "same-origin"), ("cors", "include"))
"""Modes and credentials."""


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
        self.broken: set[str] = set()

    def find(self, request: Request) -> ImageFile | None:
        if file := self._files.pop(key := _key_of(request), None):
            self._files[key] = file
        return file if file and file.data else None

    def at(self, url: str) -> ImageFile | None:
        """However it was requested. It may have lost its data."""
        keys = ((url.partition("#")[0], *way) for way in _WAYS)
        files = [self._files[key] for key in keys if key in self._files]
        return max(files, key=lambda file: file.data is not None, default=None)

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
        file = read_image_file(response, response.buffer) if response else None
        self._keep(download.key, file)
        arrive(download, file)

    def add(self, url: str, file: ImageFile | None) -> None:
        """One that a picture has fetched."""
        self._keep((url, *_WAYS[0]), file)

    def _keep(self, key: _Key, file: ImageFile | None) -> None:
        if file is None:
            if key[1:] == _WAYS[0] and len(self.broken) < _MAX_KEPT_FILES:
                self.broken.add(key[0])
            return
        self._drop_data(self._files.pop(key, None))
        if len(self._files) >= _MAX_KEPT_FILES:
            self._drop_data(self._files.pop(next(iter(self._files))))
        self._kept_bytes += len(file.data or b"")
        self.trim(_MAX_KEPT_BYTES, spares_scripts=False)
        self._files[key] = file

    def trim(self, size: int, *, spares_scripts: bool) -> None:
        """Drops the data that was used longest ago."""
        for file in self._files.values():
            if self._kept_bytes <= size:
                break
            if not (spares_scripts and file.is_for_scripts):
                self._drop_data(file)

    def _drop_data(self, file: ImageFile | None) -> None:
        if file is not None:
            self._kept_bytes -= len(file.data or b"")
            file.data = None


def _key_of(request: Request) -> _Key:
    return request.url.partition("#")[0], request.mode, request.credentials


def file_in_data_url(document: Document, text: str) -> ImageFile | None:
    url = parse_url(text)
    if url is None or not allows(document.host, "img-src", text):
        return None
    try:
        response = process_data_url(url)
    except NetworkError:
        return None
    return read_image_file(response, Buffer([response.content]))
