"""Fetches just the parts of a recording that hold its metadata."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from browser_core.dom.nodes import Element
from browser_core.html.media.formats import PART_BYTES, Metadata, NotFetched, Parts, read_metadata
from browser_core.html.subresources import subresource_request
from browser_core.net.messages import Destination, Response, get_header

_MAX_PARTS = 4


@dataclass(slots=True, eq=False)
class Probe:
    element: Element
    url: str
    on_done: Callable[["Probe", Metadata | None], None]
    parts: Parts = field(default_factory=Parts)
    fetch_id: int = 0

    def fetch(self, offset: int = 0) -> None:
        destination: Destination = "video" if self.element.tag == "video" else "audio"
        request = replace(
            subresource_request(self.element, self.url, destination),
            headers=[("range", f"bytes={offset}-{offset + PART_BYTES - 1}")],
            wanted_bytes=offset + PART_BYTES,
        )
        self.fetch_id = self.element.document.host.load_spare(request, self._arrive, offset)

    def _arrive(self, offset: int, response: Response | None) -> None:
        metadata = None
        if response is not None and response.ok and len(self.parts.fetched) < _MAX_PARTS:
            self._keep(offset, response)
            try:
                metadata = read_metadata(self.parts)
            except NotFetched as missing:
                self.fetch(missing.offset)
                return
        self.parts.fetched.clear()
        self.on_done(self, metadata)

    def _keep(self, offset: int, response: Response) -> None:
        is_partial = response.status == 206
        skipped, part = 0 if is_partial else offset, b""
        for piece in response.buffer:
            part += piece[skipped:][: PART_BYTES - len(part)]
            skipped = max(0, skipped - len(piece))
        self.parts.fetched[offset] = part
        header = get_header(response.headers, "content-range" if is_partial else "content-length")
        size = (header or "").rpartition("/")[2]
        if len(part) < PART_BYTES:
            self.parts.size = offset + len(part)
        elif size.isdecimal() and len(size) < 16:
            self.parts.size = int(size)
