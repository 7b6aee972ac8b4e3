"""Taking turns among a session's tabs: Web Locks, and IndexedDB's connections and transactions.

A claim is granted once no earlier one conflicts with it. It belongs to its tab, and ends with its
window. The claims of a sleeping tab still hold, and the tab is woken only to be told something.
"""

from __future__ import annotations

import heapq
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, dataclass
from typing import Any, Literal, Protocol

Topic = tuple[str, str, str]
"""The storage key, the kind of thing that is claimed, and its name."""

_LOOKAHEAD = 64
"""How many blocked claims a later one may overtake. It keeps a long queue cheap."""


@dataclass(slots=True, eq=False)
class Claim:
    topic: Topic
    parts: list[int]
    """Claims conflict if they share one, and either is exclusive."""
    is_exclusive: bool
    client_id: str = ""
    tab: str = ""
    ticket: int = 0
    state: Literal["waiting", "blocked", "held", "asked"] = "waiting"
    """An `asked` one is held, and has yet to say whether it will give way."""

    @property
    def is_granted(self) -> bool:
        return self.state in ("held", "asked")


Queues = dict[Topic, dict[Claim, None]]
"""Each in the order of its tickets."""


def queues_from(records: list[dict[str, Any]]) -> Queues:
    """Those of a sleeping tab, from what `Claims.records` gave."""
    queues: Queues = {}
    for fields in records:
        fields["topic"] = tuple(fields["topic"])
        claim = Claim(**fields)
        queues.setdefault(claim.topic, {})[claim] = None
    return queues


class Claimant:
    """Hears of its claims, in tasks. Checkpoints store it."""

    window: object

    def on_granted(self, claim: Claim) -> None:
        pass

    def on_blocked(self, claim: Claim) -> None:
        """Those before it have been asked, if they were to be, and it still has to wait."""

    def on_asked(self, claim: Claim, *details: Any) -> None:
        """It is to release the claim, or to call `keep`."""


class ClaimingTab(Protocol):
    id: str

    def queue_storage_task(self, callback: Callable[..., object], *arguments: object) -> None: ...
    def queues_of_other_tabs(self) -> Iterable[Queues]: ...

    def claims_of(self, tab_id: str) -> Claims | None:
        """Wakes that tab, and has it run."""


class Claims:
    """Those of one tab."""

    def __init__(self, tab: ClaimingTab) -> None:
        self._tab = tab
        self.queues: Queues = {}
        self._claimants: dict[Claim, Claimant] = {}
        self._to_review: dict[Topic, None] = {}

    def records(self) -> list[dict[str, Any]]:
        return [asdict(claim) for queue in self.queues.values() for claim in queue]

    def _all_queues(self) -> list[Queues]:
        return [self.queues, *self._tab.queues_of_other_tabs()]

    def in_line(self, topic: Topic) -> Iterator[Claim]:
        """In all tabs, earliest first."""
        queues = (queues.get(topic, ()) for queues in self._all_queues())
        return heapq.merge(*queues, key=lambda claim: claim.ticket)

    def topics(self) -> list[Topic]:
        return list({topic: None for queues in self._all_queues() for topic in queues})

    def request(self, claimant: Claimant, claim: Claim, *, goes_first: bool = False) -> Claim:
        queues = [queue for each in self._all_queues() if (queue := each.get(claim.topic))]
        own = self.queues.setdefault(claim.topic, {})
        if goes_first:
            claim.ticket = min((next(iter(queue)).ticket for queue in queues), default=0) - 1
            self.queues[claim.topic] = {claim: None} | own
        else:
            claim.ticket = max((next(reversed(queue)).ticket for queue in queues), default=0) + 1
            own[claim] = None
        claim.tab, self._claimants[claim] = self._tab.id, claimant
        self.review(claim.topic)
        return claim

    def release(self, claim: Claim) -> None:
        if self._claimants.pop(claim, None) is not None:
            del self.queues[claim.topic][claim]
            if not self.queues[claim.topic]:
                del self.queues[claim.topic]
            self.review(claim.topic)

    def release_all(self, window: object) -> None:
        for claim in [claim for claim, each in self._claimants.items() if each.window is window]:
            self.release(claim)

    def ask(self, claim: Claim, *details: object) -> None:
        """Asks the holder, in whichever tab, to give way."""
        if claim.tab != self._tab.id:
            if claims := self._tab.claims_of(claim.tab):
                claims.ask(claim, *details)
            return
        for own in self.queues.get(claim.topic, ()):
            if own.ticket == claim.ticket:  # `claim` may be a copy, from the tab's sleep.
                own.state = "asked"
                self._tab.queue_storage_task(self._tell, own, "on_asked", *details)

    def keep(self, claim: Claim) -> None:
        claim.state = "held"
        self.review(claim.topic)

    def review_waiting(self) -> None:
        """For when another tab may have gone, with its claims."""
        self.review(*(claim.topic for claim in self._claimants if not claim.is_granted))

    def ask_all(self, owner: str, kind: str) -> None:
        """Asks those of this tab."""
        for claim in [each for each in self._claimants if each.topic[:2] == (owner, kind)]:
            if claim.is_granted:
                self.ask(claim)

    def review(self, *topics: Topic) -> None:
        """Has a task see who may go on."""
        if topics and not self._to_review:
            self._tab.queue_storage_task(self._grant_reviewed)
        self._to_review.update(dict.fromkeys(topics))

    def _grant_reviewed(self) -> None:
        topics, self._to_review = self._to_review, {}
        for topic in topics:
            self.grant(topic)

    def grant(self, topic: Topic) -> None:
        for claim, is_free in list(_advancing(self.in_line(topic))):
            if claim.tab == self._tab.id:
                claim.state = "held" if is_free else "blocked"
                method = "on_granted" if is_free else "on_blocked"
                self._tab.queue_storage_task(self._tell, claim, method)
            elif claims := self._tab.claims_of(claim.tab):
                claims.review(topic)
            else:
                self.review(topic)  # That tab has lost its page, and its claims with it.

    def _tell(self, claim: Claim, method: str, *details: object) -> None:
        if claimant := self._claimants.get(claim):
            getattr(claimant, method)(claim, *details)


def _advancing(line: Iterable[Claim]) -> Iterator[tuple[Claim, bool]]:
    """The claims that can be granted, and those that are newly known to be blocked."""
    claimed: set[int] = set()
    exclusive: set[int] = set()
    awaits_answers, blocked = False, 0
    for claim in line:
        if not claim.is_granted:
            is_free = (claimed if claim.is_exclusive else exclusive).isdisjoint(claim.parts)
            if is_free or (claim.state == "waiting" and not awaits_answers):
                yield claim, is_free
            if (blocked := blocked + (not is_free)) > _LOOKAHEAD:
                return
        awaits_answers |= claim.state == "asked"
        claimed.update(claim.parts)
        exclusive.update(claim.parts if claim.is_exclusive else ())
