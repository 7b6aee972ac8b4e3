"""https://w3c.github.io/web-locks/"""

from dataclasses import dataclass
from uuid import uuid4

from browser_core.bindings.host import PageHost
from browser_core.bindings.ops import op
from browser_core.bindings.web.costs import charge_for_keeping
from browser_core.dom.exceptions import DOMException
from browser_core.dom.hooks import HookCaller, hook
from browser_core.dom.nodes import Document
from browser_core.storage.claims import Claim, Claimant

_KIND = "locks"


@hook
def _lock_granted(window: HookCaller, lock: int) -> None: ...


@hook
def _lock_stolen(window: HookCaller, lock: int) -> None: ...


class _Requests:
    def __init__(self, document: Document) -> None:
        self.client_id = str(uuid4())
        self.claims: dict[int, Claim] = {}


@dataclass
class _Lock(Claimant):
    window: PageHost
    id: int

    def on_granted(self, claim: Claim) -> None:
        _lock_granted(self.window, self.id)

    def on_asked(self, claim: Claim, *details: object) -> None:
        release_lock(self.window, self.id)
        _lock_stolen(self.window, self.id)


def _owner(window: PageHost) -> str:
    if window.discarded:
        raise DOMException("InvalidStateError", "The document is not active.")
    if window.storage_key.is_opaque:
        raise DOMException("SecurityError", "A document with an opaque origin has no locks.")
    return str(window.storage_key)


@op
def request_lock(
    window: PageHost, lock: int, name: str, is_exclusive: bool, if_available: bool, steal: bool
) -> bool:
    """False if it is not available. https://w3c.github.io/web-locks/#request-a-lock"""
    charge_for_keeping(len(name))
    claims, requests = window.claims, window.extra(_Requests)
    claim = Claim((_owner(window), _KIND, name), [0], is_exclusive, requests.client_id)
    line = list(claims.in_line(claim.topic)) if steal or if_available else []
    if if_available and any(is_exclusive or each.is_exclusive for each in line):
        return False
    for holder in [each for each in line if steal and each.is_granted]:
        claims.ask(holder)
    requests.claims[lock] = claims.request(_Lock(window, lock), claim, goes_first=steal)
    claims.grant(claim.topic)
    return True


@op
def release_lock(window: PageHost, lock: int) -> None:
    if claim := window.extra(_Requests).claims.pop(lock, None):
        window.claims.release(claim)
        window.claims.grant(claim.topic)


@op
def query_locks(window: PageHost) -> list[tuple[str, bool, str, bool]]:
    """Each one's name, whether it is exclusive, its client, and whether it is held."""
    claims, owner = window.claims, _owner(window)
    return [
        (topic[2], claim.is_exclusive, claim.client_id, claim.is_granted)
        for topic in claims.topics()
        if topic[:2] == (owner, _KIND)
        for claim in claims.in_line(topic)
        if claim.state != "asked"
    ]
