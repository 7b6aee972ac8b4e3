"""https://html.spec.whatwg.org/multipage/links.html#downloading-resources"""

from dataclasses import dataclass, field

from browser_core.errors import LimitExceeded
from browser_core.events import Downloaded, DownloadFailed
from browser_core.limits import Limit
from browser_core.net.file_names import file_name_of
from browser_core.net.messages import NetworkError, Response, get_header
from browser_core.page.scripting.context import PageContext

_PART_BYTES = 512 * 1024
_LONGEST_TYPE = 300


@dataclass(slots=True)
class Download:
    """Listens to a fetch, and passes its body on to the session's files as it comes."""

    page: PageContext
    url: str
    name: str = ""
    fetch_id: int = 0
    content_type: str = ""
    file_id: int | None = None
    unwritten: bytearray = field(default_factory=bytearray)

    def on_response(self, response: Response) -> None:
        self.name = file_name_of(response, self.name)
        self.content_type = (get_header(response.headers, "content-type") or "")[:_LONGEST_TYPE]
        length = get_header(response.headers, "content-length") or ""
        if response.status >= 400:
            self._fail(f"The site answered {response.status}.")
            return
        try:
            stated = int(length) if length.isdecimal() and len(length) < 20 else 0
            self.file_id = self.page.services.files.begin(stated)
            self.page.inspector.on_download_began(self.file_id, self.url, self.name)
        except LimitExceeded as error:
            self._fail(error.limit)

    def on_chunk(self, chunk: bytes) -> None:
        self.unwritten += chunk
        if len(self.unwritten) >= _PART_BYTES:
            self._write()

    def on_end(self) -> None:
        self._write()
        if self.file_id is not None:
            name, size = self.page.services.files.finish(self.file_id, self.name, self.content_type)
            self.page.inspector.on_download_ended(self.file_id, name)
            self._end(Downloaded(name, size))

    def on_error(self, error: NetworkError) -> None:
        self._fail(str(error))

    def _write(self) -> None:
        part, self.unwritten = bytes(self.unwritten), bytearray()
        try:
            if part and self.file_id is not None:
                self.page.services.files.append(self.file_id, part)
        except LimitExceeded as error:
            self._fail(error.limit)

    def _fail(self, cause: Limit | str) -> None:
        self.page.requests.abort(self.fetch_id, None)
        if self.file_id is not None:
            self.page.services.files.abandon(self.file_id)
            self.page.inspector.on_download_ended(self.file_id, None)
            self.file_id = None
        self._end(DownloadFailed(self.url, cause))

    def _end(self, outcome: Downloaded | DownloadFailed) -> None:
        self.page.services.announce(outcome)
        self.page.on_download_ended()
