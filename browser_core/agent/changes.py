"""What an action changed, found by comparing the page's outline before and after."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain
from typing import TypeVar

from browser_core.agent.backdrop import Backdrop
from browser_core.agent.differences import Difference, Fact, fact_of, is_overlay
from browser_core.agent.digest import MORE, digest, is_separator, is_worth_a_line, labelled_by
from browser_core.agent.entries import TEXT, Entry
from browser_core.agent.lines import Lines, control_line
from browser_core.agent.live_outline import current_outline
from browser_core.agent.wording import quote, size
from browser_core.aria import roles
from browser_core.aria.names import LONGEST_NAME
from browser_core.css.styles import is_visible
from browser_core.dom.nodes import Element
from browser_core.input.frames import focus_of
from browser_core.page.page import Page

T = TypeVar("T")

_NAMED_GONE = 3
_MOST_CANDIDATES = 300
_REORDERED_ROOM = 400
_ENTRIES_IN_A_NAME = 12
_SEEN_IN_A_LINE = ("aria-activedescendant", "aria-label", "title")


class Scene:
    """The page at one moment. It holds what it saw, not what the nodes have since become."""

    def __init__(self, page: Page) -> None:
        self.entries = current_outline(page).entries.copy()
        self.focus = focus_of(page)
        # What closed since the last report has no news to hold back.
        page.document.extra(Backdrop).uncover(lambda overlay: not _is_shown(page, overlay))


def changes(page: Page, before: Scene, target: Element | None, room: int) -> list[str]:
    """At most `room` characters. The focus is news unless it went to the action's `target`."""
    lines = Lines(page, current_outline(page).entries)
    news = _News(page, before, lines)
    gone = news.gone_lines()
    focus = focus_of(page)
    refocused = focus is not None and focus is not before.focus and focus is not target
    tail = [f"Focus: {control_line(page, focus)[2:]}"] if focus and refocused else []
    room -= size([*gone, *tail, MORE])

    written: list[str] = []
    whole = True
    for title, entries, share in (
        ("Changed:", _in_order(news.changed), room // 3 if news.appeared else room),
        ("Appeared:", _in_order(news.appeared), room),
        ("Reordered, now:", news.reordered(), _REORDERED_ROOM),
    ):
        share = min(share, room - size(written)) - len(title) - 1
        are_known = title == "Changed:" and not news.has_new_options
        more, all_of_them = digest(lines, entries[:_MOST_CANDIDATES], share, are_known=are_known)
        written += [title, *more] if more else []
        whole = whole and all_of_them and len(entries) <= _MOST_CANDIDATES
    if any("[focused]" in line for line in written):
        tail = []
    return [*written, *([] if whole else [MORE]), *gone, *tail]


class _News:
    """Sorts a difference into what appeared, changed, closed and went."""

    def __init__(self, page: Page, before: Scene, lines: Lines) -> None:
        self._page = page
        self._before = before.entries
        self._lines = lines
        self._difference = difference = Difference(before.entries, lines.entries)
        self._outlined = {each.element for each in difference.made if each.role != TEXT}
        known = {each.element for each in difference.dropped if is_overlay(each)}
        self._opened = [e for e in difference.came if is_overlay(e) and e.element not in known]
        self._closed: list[Entry] = []
        self._lost: list[Fact] = []  # What was covered, and is not there any more.
        self._was_usable = {each.element.id for each in difference.went if each.usable}
        self.appeared: set[Entry] = set()
        self.changed: set[Entry] = set()
        self.has_new_options = False

        self._mind_overlays()
        self._uncover()
        new_elements = set(difference.came)
        difference.pair_redrawn()
        news = set(difference.came)
        values = [
            each
            for each in new_elements - news
            if each.role == TEXT and news and difference.follows_news(each, news)
        ]
        for entry in chain(difference.came, values):
            self._sort(entry)
        self._drop_the_obvious()
        self._drop_the_alike()

    def _mind_overlays(self) -> None:
        """What an overlay only covers has not gone, and an overlay under another has not closed."""
        difference = self._difference
        if self._opened:
            covered = dict.fromkeys(filter(self._is_covered, difference.went))
            difference.went = [each for each in difference.went if each not in covered]
            backdrop = self._page.document.extra(Backdrop)
            backdrop.cover(self._opened[0].element.id, map(fact_of, covered))
        self._closed = [
            each
            for each in difference.went
            if is_overlay(each) and each.element not in self._outlined
        ]

    def _is_covered(self, entry: Entry) -> bool:
        holder = entry.parent if entry.role == TEXT else entry
        if holder is None:
            return is_visible(entry.element) and self._lines.entries[0] in self._opened
        return holder.element not in self._outlined and is_visible(entry.element)

    def _uncover(self) -> None:
        page, difference = self._page, self._difference
        backdrop = page.document.extra(Backdrop)
        closed = {each.element.id for each in self._closed}
        facts = backdrop.uncover(lambda overlay: overlay in closed or not _is_shown(page, overlay))
        if not facts:
            return
        left = Counter(facts)
        difference.came = [each for each in difference.came if not _take(left, fact_of(each))]
        texts = Counter(fact.text for fact in left.elements() if fact.role == TEXT)
        difference.came = [
            each for each in difference.came if each.role != TEXT or not _take(texts, each.text)
        ]
        lost = [fact for fact in left.elements() if fact.role != TEXT or _take(texts, fact.text)]
        self._was_usable.update(fact.node for fact in lost if fact.role != TEXT)
        self._opened = [each for each in self._opened if each in difference.came]
        if overlay := self._opened[0].element.id if self._opened else backdrop.topmost():
            backdrop.cover(overlay, lost)
        else:
            self._lost = lost

    def _sort(self, entry: Entry) -> None:
        if entry.usable or is_overlay(entry):
            is_known = entry.element.id in self._was_usable
            (self.changed if is_known else self.appeared).add(entry)
        elif (owner := entry.speaker()) is None:
            if entry.role == TEXT or entry.text or self._lines.name(entry):
                self.appeared.add(entry)
        elif not owner.usable:
            self.appeared.add(owner)
        elif owner not in self.appeared:
            self.changed.add(owner)
            if self._is_unsaid(entry, owner):
                self.appeared.add(entry)

    def _is_unsaid(self, text: Entry, control: Entry) -> bool:
        """Whether a control's line leaves out a text in it, as it does if a label names it."""
        if text.role != TEXT or control.role in roles.TEXT_FIELDS:
            return False
        return text.text not in self._lines.name(control)[: LONGEST_NAME // 2]

    def _drop_the_obvious(self) -> None:
        """The labels of new controls, and separators if there is more to tell."""
        controls = {each.element for each in self.appeared if each.usable}
        texts = [each for each in self.appeared if each.role == TEXT]
        self.appeared.difference_update(each for each in texts if labelled_by(each) in controls)
        separators = set(filter(is_separator, texts))
        if self.changed or not separators.issuperset(self.appeared):
            self.appeared -= separators

    def _drop_the_alike(self) -> None:
        """A field whose line would read as it did, as when only its `value` attribute changed."""
        old = {each.element: each for each in self._difference.went if each.usable}
        pairs = [(old[each.element], each) for each in self.changed if each.element in old]
        self.has_new_options = any(
            new.element.tag == "select" and was.detail != new.detail for was, new in pairs
        )
        self.changed.difference_update(
            new
            for was, new in pairs
            if new.role in roles.TEXT_FIELDS
            and (was.role, was.states, was.text) == (new.role, new.states, new.text)
            and new.element.attributes.keys().isdisjoint(_SEEN_IN_A_LINE)
        )

    def reordered(self) -> list[Entry]:
        difference = self._difference
        moved = difference.first_moved(is_all_else_alike=not (difference.came or difference.went))
        if moved is None:
            return []
        start = (moved.speaker() or moved).index
        following = self._lines.entries[start : start + _MOST_CANDIDATES]
        return [each for each in following if is_worth_a_line(each) and each not in self.appeared]

    def gone_lines(self) -> list[str]:
        closed = {each for each in self._closed if each.role != "listbox"}
        lines = [f"The {each.role} closed." for each in self._closed if each in closed][:1]
        came = self._difference.came
        replaced = {(each.element.id, each.role == TEXT) for each in came}
        texts = {each.text for each in came if each.role == TEXT}

        def is_gone(fact: Fact) -> bool:
            if fact.role == TEXT and fact.text in texts:
                return False
            return (fact.node, fact.role == TEXT) not in replaced

        entries = [
            each
            for each in self._difference.went
            if is_gone(fact_of(each))
            and _is_missed(each)
            and not (closed and (each in closed or not closed.isdisjoint(each.ancestors())))
        ]
        lost = [fact for fact in self._lost if fact.role == TEXT and is_gone(fact)]
        total = len(entries) + len(lost)
        names = chain(map(self._remembered, entries), (f"text {quote(e.text, 40)}" for e in lost))
        if total > _NAMED_GONE:
            lines.append(f"Gone: {next(names)} and {total - 1} more")
        elif total:
            lines.append(f"Gone: {', '.join(names)}")
        return lines

    def _remembered(self, entry: Entry) -> str:
        """An entry that is gone has no accessible name any more."""
        attributes = entry.element.attributes
        text = (
            entry.text
            if entry.role == TEXT
            else attributes.get("aria-label") or attributes.get("alt")
        )
        if not text:
            start = self._before.index(entry)
            inside = self._before[start : start + min(entry.size, _ENTRIES_IN_A_NAME)]
            text = " ".join(each.text for each in inside if each.role == TEXT)
        return f"{entry.role} {quote(text, 40)}" if text else entry.role


def _is_missed(entry: Entry) -> bool:
    """Whether its going is worth a word of its own."""
    if entry.usable:
        return True
    if (owner := entry.speaker()) is not None and owner.usable:
        return False
    return entry.role == TEXT or bool(entry.role == "img" and entry.detail)


def _is_shown(page: Page, node_id: int) -> bool:
    nodes = (document.table.nodes.get(node_id) for document in page.documents())
    return any(isinstance(node, Element) and is_visible(node) for node in nodes)


def _take(counts: Counter[T], key: T) -> bool:
    if not counts.get(key):
        return False
    counts[key] -= 1
    return True


def _in_order(entries: Iterable[Entry]) -> list[Entry]:
    return sorted(entries, key=lambda entry: entry.index)
