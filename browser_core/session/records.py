"""What is stored of a session, but for checkpoints. Every later release must read these."""

import json
from dataclasses import dataclass, field
from typing import Any, Literal

from browser_core.page.loading.history import Entry, History
from browser_core.session.ports import Key, Store


def read_json(store: Store, key: Key) -> Any:
    data = store.get(key)
    return None if data is None else json.loads(data.decode(errors="surrogatepass"))


def encode_json(value: object) -> bytes:
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return text.encode(errors="surrogatepass")


@dataclass(slots=True)
class Attachment:
    """A saved login that a session uses."""

    id: str
    name: str
    sites: list[str]
    client: str
    revision: int = 0
    digests: dict[str, str] = field(default_factory=dict)
    """Of each entry, as it was at that revision."""


@dataclass(slots=True)
class Viewing:
    """The owner's way into a tab, by the live view."""

    token: str
    tabs: list[str]
    """The tab, and then the popups that the owner has opened from it."""
    expires_at: float
    reason: str = ""
    """Why the agent has handed the tab off, if it has."""
    saves_as: str = ""
    """The name of the login that the owner is signing in for, if any."""
    state: Literal["offered", "held", "done"] = "offered"


@dataclass(slots=True)
class SessionRecord:
    tabs: list[str] = field(default_factory=list)
    selected: str | None = None
    last_tab: int = 0
    allowed_domains: list[str] | None = None
    used_at: float = 0
    """Rounded up, so that it is seldom written."""
    refs_issued: int = 0
    """The highest in any tab that has been closed."""
    profile: dict[str, Any] = field(default_factory=dict)
    origins: dict[str, Any] = field(default_factory=dict)
    clipboard: dict[str, dict[str, str]] = field(default_factory=dict)
    logins: list[Attachment] = field(default_factory=list)
    declined_logins: list[str] = field(default_factory=list)
    """The ids of those that it is not to take up unasked."""
    viewings: list[Viewing] = field(default_factory=list)
    typed_by_owner: list[str] = field(default_factory=list)
    """Kept so that it can be masked."""

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "SessionRecord":
        logins = [Attachment(**each) for each in fields.pop("logins", ())]
        viewings = [Viewing(**each) for each in fields.pop("viewings", ())]
        return cls(**fields, logins=logins, viewings=viewings)


@dataclass(slots=True)
class TabRecord:
    label: str | None = None
    title: str = ""
    history: History = field(default_factory=History)
    refs_issued: int = 0
    """Its highest. Rounded up while the tab is awake, so that it is seldom written."""
    view: int = 0
    """Goes up when the tab shows a page that callers have yet to see."""
    reloading: bool = False
    """Set while the browser reloads the page unasked, in case that is what kills it."""

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "TabRecord":
        history = fields.pop("history")
        entries = [Entry(**entry) for entry in history["entries"]]
        return cls(**fields, history=History(entries, history["index"]))


class Written:
    """Writes a record only when it has changed: the Free plan counts rows."""

    def __init__(self, store: Store, key: Key) -> None:
        self._store = store
        self._key = key
        self._digest: int | None = None

    def read(self) -> Any:
        value = read_json(self._store, self._key)
        self._digest = hash(encode_json(value))
        return value

    def write(self, value: object) -> None:
        data = encode_json(value)
        if hash(data) != self._digest:
            self._store.put(self._key, data)
            self._digest = hash(data)

    def forget(self) -> None:
        """After a transaction has been undone, nothing is known to be stored."""
        self._digest = None
