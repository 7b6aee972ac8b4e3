"""A session's downloads and PDFs, and the links by which a person gets them."""

import hmac
import secrets
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, dataclass, field

from browser_core.errors import LimitExceeded
from browser_core.limits import MAX_BYTES_OF_FILES, MAX_FILE_BYTES, MAX_FILES, Limit
from browser_core.net import mime
from browser_core.net.file_names import UNKNOWN_TYPE, safe_file_name
from browser_core.session.ports import Key, Store
from browser_core.session.records import Written, read_json

_LINK_MS = 3_600_000
_LEAST_LINK_MS = _LINK_MS * 3 // 4
"""A link is given out again for as long as it has this much left, which saves row writes."""
_TOKEN_BYTES = 16


@dataclass(slots=True)
class StoredFile:
    id: int
    name: str = ""
    mime_type: str = ""
    size: int = 0
    parts: int = 0
    links: dict[str, tuple[str, float]] = field(default_factory=dict)
    """By token: the grant that asked for it, and when it ends."""
    content_type: str = ""
    """As the site gave it, with its charset."""


class Files:
    def __init__(self, store: Store, session: str, now: Callable[[], float]) -> None:
        self._store = store
        self._session = session
        self._now = now
        self._index = Written(store, Key(session, "", "files"))
        self.stored = [StoredFile(**fields) for fields in self._index.read() or ()]
        self._unfinished: dict[int, StoredFile] = {}
        self._elsewhere: list[int] = []
        """The sizes of the files of the conversation's other sessions."""

    def named(self, name: str) -> StoredFile | None:
        return next((file for file in self.stored if file.name == name), None)

    def parts_of(self, file: StoredFile) -> Iterator[bytes]:
        for number in range(file.parts):
            yield self._store.get(self._key(file.id, number)) or b""

    def _key(self, file_id: int, part: int = 0) -> Key:
        return Key(self._session, f"file {file_id}", "file", str(part))

    # Writing

    def add(self, name: str, mime_type: str, parts: Iterable[bytes]) -> StoredFile:
        """Raises `LimitExceeded`."""
        file_id = self.begin(0)
        try:
            for part in parts:
                self.append(file_id, part)
        except BaseException:
            self.abandon(file_id)
            raise
        self.finish(file_id, safe_file_name(name), mime_type)
        return self.stored[-1]

    def begin(self, expected_bytes: int) -> int:
        others = (key for key in self._store.sessions() if key != self._session)
        indexes = (read_json(self._store, Key(key, "", "files")) or () for key in others)
        self._elsewhere = [fields["size"] for index in indexes for fields in index]
        self._require_room(StoredFile(0), expected_bytes, files=1)
        taken = {file.id for file in self.stored} | self._unfinished.keys()
        file_id = min(set(range(len(taken) + 1)) - taken)
        self.abandon(file_id)  # A restart may have left parts under this id.
        self._unfinished[file_id] = StoredFile(file_id)
        return file_id

    def append(self, file_id: int, part: bytes) -> None:
        file = self._unfinished[file_id]
        self._require_room(file, len(part))
        self._store.put(self._key(file_id, file.parts), part)
        file.size, file.parts = file.size + len(part), file.parts + 1

    def _require_room(self, file: StoredFile, more_bytes: int, files: int = 0) -> None:
        if file.size + more_bytes > MAX_FILE_BYTES:
            raise LimitExceeded(Limit.FILE_SIZE)
        own = (*self.stored, *self._unfinished.values())
        sizes = [*self._elsewhere, *(each.size for each in own)]
        if sum(sizes) + more_bytes > MAX_BYTES_OF_FILES or len(sizes) + files > MAX_FILES:
            raise LimitExceeded(Limit.FILES)

    def abandon(self, file_id: int) -> None:
        self._unfinished.pop(file_id, None)
        self._store.delete(*self._key(file_id)[:2])

    def finish(self, file_id: int, name: str, content_type: str) -> tuple[str, int]:
        file = self._unfinished.pop(file_id)
        file.name, file.content_type = name, content_type
        file.mime_type = mime.essence(content_type) or UNKNOWN_TYPE
        stem, dot, extension = name.rpartition(".") if "." in name else (name, "", "")
        for number in range(2, len(self.stored) + 2):
            if self.named(file.name) is not None:
                file.name = f"{stem} ({number}){dot}{extension}"
        self.stored.append(file)
        self._write_index()
        return file.name, file.size

    def _write_index(self) -> None:
        self._index.write([asdict(file) for file in self.stored])

    # Links

    def tokens_for(self, files: list[StoredFile], grant: str) -> list[str]:
        tokens = [self._token_for(file, grant) for file in files]
        if tokens:
            self._write_index()
        return tokens

    def _token_for(self, file: StoredFile, grant: str) -> str:
        now = self._now()
        for token, (asker, ends_at) in file.links.items():
            if asker == grant and ends_at - now >= _LEAST_LINK_MS:
                return token
        file.links = {token: link for token, link in file.links.items() if link[1] > now}
        file.links[token := secrets.token_urlsafe(_TOKEN_BYTES)] = (grant, now + _LINK_MS)
        return token

    def linked_by(self, token: str) -> tuple[StoredFile, str] | None:
        """The file, and the grant on which the link depends."""
        for file in self.stored:
            for known, (grant, ends_at) in file.links.items():
                if hmac.compare_digest(known.encode(), token.encode()) and ends_at > self._now():
                    return file, grant
        return None
