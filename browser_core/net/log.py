"""A tab's record of its requests. Checkpoints store it, so it is kept small."""

from dataclasses import dataclass, field
from operator import attrgetter

from browser_core.net.messages import HeaderList, Response

MAX_ENTRIES = 200
MAX_LOG_BYTES = 384 * 1024
MAX_DATA_BYTES = 128 * 1024
"""Of a body that a script asked for. Of a page, a script or a style sheet, only the start."""
MAX_RESOURCE_BYTES = 4 * 1024
MAX_FIELD_LENGTH = 2048
MAX_HEADERS = 64
MASK = "[masked]"
_SECRET_HEADERS = ("authorization", "cookie", "proxy-authorization", "set-cookie")
_kept_bytes = attrgetter("kept_bytes")


@dataclass(slots=True)
class Entry:
    """One hop. It is pending while it has neither a status nor an error."""

    id: int
    method: str
    url: str
    destination: str
    """As in `Request`: empty for `fetch` and its kin. Or else `websocket`."""
    request_headers: HeaderList = field(default_factory=list)
    request_body: bytes = b""
    status: int | None = None
    response_headers: HeaderList = field(default_factory=list)
    response_body: bytes = b""
    """Its start, or nothing once newer entries have needed the room."""
    size: int = 0
    """Of the whole response body so far, decoded."""
    from_cache: bool = False
    blocked: bool = False
    error: str | None = None
    kept_bytes: int = 0


class NetworkLog:
    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.requests = 0
        self.downloaded_bytes = 0
        self.blocked = 0
        self._last_id = 0

    def clear(self) -> None:
        """The counters go on, and no id is used again."""
        self.entries.clear()

    def begin(self, method: str, url: str, destination: str) -> Entry:
        self._last_id += 1
        entry = Entry(self._last_id, method, url[:MAX_FIELD_LENGTH], destination)
        self.entries.append(entry)
        del self.entries[:-MAX_ENTRIES]
        return entry

    def withdraw(self, entry: Entry) -> None:
        """Forgets a request that has to wait, and will be logged when it is made."""
        self.entries[:] = [each for each in self.entries if each is not entry]

    def sent(self, entry: Entry, headers: HeaderList, body: bytes | None) -> None:
        self.requests += 1
        entry.request_headers = _shown(headers)
        entry.request_body = (body or b"")[:MAX_DATA_BYTES]
        self._make_room(entry)

    def answered(self, entry: Entry, response: Response, *, from_cache: bool = False) -> None:
        entry.status, entry.from_cache = response.status, from_cache
        entry.response_headers = _shown(response.headers)
        self._make_room(entry)

    def received(self, entry: Entry, chunk: bytes) -> None:
        is_data = entry.destination in ("", "websocket")
        room = (MAX_DATA_BYTES if is_data else MAX_RESOURCE_BYTES) - entry.size
        if room > 0 and len(entry.response_body) == entry.size:
            entry.response_body += chunk[:room]
            self._make_room(entry)
        entry.size += len(chunk)
        if not entry.from_cache:
            self.downloaded_bytes += len(chunk)

    def failed(self, entry: Entry, reason: str, *, blocked: bool = False) -> None:
        entry.error, entry.blocked = reason, blocked
        self.blocked += blocked

    def _make_room(self, grown: Entry) -> None:
        headers = grown.request_headers + grown.response_headers
        grown.kept_bytes = len(grown.request_body) + len(grown.response_body)
        grown.kept_bytes += sum(len(name) + len(value) for name, value in headers)
        excess = sum(map(_kept_bytes, self.entries)) - MAX_LOG_BYTES
        for entry in filter(_kept_bytes, self.entries):
            if excess <= 0:
                break
            excess -= entry.kept_bytes
            entry.request_headers, entry.response_headers = [], []
            entry.request_body = entry.response_body = b""
            entry.kept_bytes = 0


def _shown(headers: HeaderList) -> HeaderList:
    return [
        (name, MASK if name in _SECRET_HEADERS else value[:MAX_FIELD_LENGTH])
        for name, value in headers[:MAX_HEADERS]
    ]
