"""The report that ends an action: where the tab is, and what the action did."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from browser_core.agent.changes import Scene, changes
from browser_core.agent.digest import start_of_page
from browser_core.agent.explanations import explain
from browser_core.agent.meanwhile import take_changes
from browser_core.agent.wording import clip, collapse, fit_lines, quote, size
from browser_core.dom.nodes import Element
from browser_core.errors import LimitExceeded
from browser_core.net.log import Entry
from browser_core.page.page import Page
from browser_core.session.session import Session
from browser_core.tools.call import Call
from browser_core.tools.declaration import Reply

REPORT_CHARS = 2000
_OUTCOME_CHARS = 1000
_NOTICES_CHARS = 700
_REQUESTS_CHARS = 260
_EARLIER_CHARS = 400
_AWAITED_CHARS = 1000
_GLIMPSE_CHARS = 400
_SOON_MS = 5000


@dataclass(slots=True)
class _Told:
    place: dict[str, Any] = field(default_factory=dict)


class Report:
    """Made before the action, to see the page as it was."""

    def __init__(
        self,
        call: Call,
        page: Page,
        target: Element | None = None,
        *,
        compare: bool = True,
        is_wait: bool = False,
    ) -> None:
        """Without `compare`, the report shows the start of the page rather than what changed."""
        self._call = call
        self.page = page
        if call.gather is not None:
            call.gather(page)
        compare &= not call.is_unseen and call.gather is None
        earlier = (
            take_changes(page, _AWAITED_CHARS if is_wait else _EARLIER_CHARS) if compare else []
        )
        # What a wait is for may have come before it. An action must not get the credit for that.
        is_apart = earlier and not is_wait
        self._meanwhile = (
            ["Before this call:", *map("  {}".format, earlier)] if is_apart else earlier
        )
        self._target = target
        self._look = _look_of(target)
        self._document = page.document
        self._place = page.url, page.title
        self._last_request = max((entry.id for entry in page.journal.network.entries), default=0)
        self._last_timer = page.loop.last_timer
        self._scene = Scene(page) if compare else None
        self.has_been_read = False
        """Whether the same call gives what the agent asked to read of the page."""

    def reply(self, outcome: Sequence[str] = (), **fields: Any) -> Reply:
        """`outcome` is what the tool itself has to say, and `fields` the same for programs."""
        page, news = self.page, fit_lines(outcome, _OUTCOME_CHARS)
        if self._call.gather is not None:
            if page.document is not self._document and (page.status or 0) >= 400:
                news.append(f"status: {page.status}")
            news += opened_tabs(self._call.session) + self._call.take_notices()
            return Reply("\n".join(news), fields)
        place: dict[str, Any] = {"url": page.url, "title": page.title}
        loaded = page.document is not self._document
        if loaded and page.status:
            place["status"] = page.status
        head = self._head(place, is_whole=loaded or self._scene is None)
        if self._meanwhile and not loaded:
            news += self._meanwhile
        events = self._events(loaded)
        news += fit_lines(events, min(_NOTICES_CHARS, REPORT_CHARS - 300 - size(head + news)))
        due = [] if loaded else self._due_soon()
        room = REPORT_CHARS - size(head + news + due)
        try:
            if loaded or self._scene is None:
                room = min(room, _GLIMPSE_CHARS) if self.has_been_read else room
                news += start_of_page(page, room, is_an_answer=_answers_a_post(page))
            else:
                news += changes(page, self._scene, self._target, room) or self._stillness(news)
        except LimitExceeded as limit:
            news.append(
                f"That was done, but the page cannot be shown in this call. {explain(limit)}"
            )
        result = fields | place | {"changes": "\n".join(news + due)}
        return Reply("\n".join(head + news + due), result, REPORT_CHARS)

    def _head(self, place: dict[str, Any], *, is_whole: bool) -> list[str]:
        """Without what the page's last report said."""
        told = self.page.extra(_Told)
        fresh = {key: value for key, value in place.items() if told.place.get(key) != value}
        told.place = place
        stated = (place if is_whole else fresh).items()
        return [f"{key}: {clip(collapse(str(value)), 300)}" for key, value in stated if value]

    def _due_soon(self) -> list[str]:
        page = self.page
        wait = page.loop.next_timer_from_input(after=self._last_timer) - page.clock.now()
        return [f"A timer is due in {max(wait, 100) / 1000:.1f} s."] if wait < _SOON_MS else []

    def _events(self, loaded: bool) -> list[str]:
        page = self.page
        events = opened_tabs(self._call.session)
        events += map(collapse, self._call.take_notices())
        requests = [
            _request_line(entry)
            for entry in page.journal.network.entries
            if entry.id > self._last_request and _is_notable(entry, loaded)
        ]
        return events + fit_lines(requests, _REQUESTS_CHARS, " in browser_network")

    def _stillness(self, said_more: list[str]) -> list[str]:
        page, target = self.page, self._target
        for name, value in _look_of(target).items():
            if value != self._look[name]:
                return [f"No text or control changed; its {name} is now {quote(value, 100)}."]
        if said_more or self._place != (page.url, page.title):
            return ["Nothing else changed."]
        return ["Nothing changed."]


def _answers_a_post(page: Page) -> bool:
    """Itself, or by a redirect."""
    documents = [each for each in page.journal.network.entries if each.destination == "document"]
    if len(documents) > 1 and (documents[-2].status or 0) // 100 == 3:
        return documents[-2].method == "POST"
    return bool(documents) and documents[-1].method == "POST"


def _look_of(target: Element | None) -> dict[str, str]:
    return {name: target.attributes.get(name, "") for name in ("class", "style")} if target else {}


def opened_tabs(session: Session) -> list[str]:
    return [
        f"New tab {tab.id}: {quote(tab.title, 80)} {clip(tab.url, 200)} (browser_tab_switch)"
        for tab in session.take_opened()
    ]


def _is_notable(request: Entry, loaded: bool) -> bool:
    """A script's request that failed, or by which the action wrote something."""
    if request.destination or request.blocked:
        return False
    failed = request.error is not None or (request.status or 0) >= 400
    return failed or (not loaded and request.method not in ("GET", "HEAD", "OPTIONS"))


def _request_line(request: Entry) -> str:
    answer = request.status or ("failed" if request.error else "pending")
    return f"Request: {request.method} {clip(request.url, 100)} {answer}"
