"""A frame's session history. https://html.spec.whatwg.org/multipage/browsing-the-web.html"""

from dataclasses import dataclass, field

from browser_core.html.forms.restoration import FormState
from browser_core.net.url import parse_url

MAX_ENTRIES = 50
MAX_CHARACTERS = 2 * 1024 * 1024


@dataclass(slots=True)
class Entry:
    """Stored with the tab, by field name: a new field needs a default."""

    url: str = "about:blank"
    document: int = 0
    """Entries with the same number belong to one document."""
    state: str | None = None
    """Serialised by the guest."""
    posted: bool = False
    markup: str | None = None
    """For a document that no URL gives."""
    scroll_x: float = 0
    scroll_y: float = 0
    step: int = 0
    """Orders it among the entries of the tab's other frames."""
    form_state: FormState = field(default_factory=dict)
    frame_states: dict[str, FormState] = field(default_factory=dict)
    """Those of the frames inside, each by its place and its URL."""
    id: str = ""
    key: str = ""
    """The Navigation API's names for it and for its place, given when a script first looks."""
    navigation_state: str | None = None


@dataclass(slots=True)
class History:
    entries: list[Entry] = field(default_factory=lambda: [Entry()])
    index: int = 0

    @property
    def current(self) -> Entry:
        return self.entries[self.index]

    def new_document(self) -> int:
        return max(entry.document for entry in self.entries) + 1

    def add(self, entry: Entry, *, replace: bool) -> None:
        if replace:
            entry.key = self.current.key if _origin(entry) == _origin(self.current) else ""
            self.entries[self.index] = entry
        else:
            self.entries[self.index + 1 :] = [entry]
            del self.entries[:-MAX_ENTRIES]
            self.index = len(self.entries) - 1
        while self.index > 0 and sum(map(_size, self.entries)) > MAX_CHARACTERS:
            del self.entries[0]
            self.index -= 1


def _origin(entry: Entry) -> str | None:
    url = parse_url(entry.url)
    return url.origin if url else None


def _size(entry: Entry) -> int:
    entered = (str(each) for each in (entry.form_state, entry.frame_states) if each)
    texts = (entry.url, entry.state, entry.navigation_state, entry.markup, *entered)
    return sum(len(text) for text in texts if text)
