"""A few lines that stand for many entries: controls, headings and the start of the text."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Sequence

from browser_core.agent.entries import ITEMS, TEXT, Entry
from browser_core.agent.lines import Lines, destination, listed_options, without_repeats
from browser_core.agent.omissions import partial_lists
from browser_core.agent.outline import Outline, outline
from browser_core.agent.runs import Surroundings, with_numbers_joined
from browser_core.agent.whereabouts import main_content, messages, open_modal
from browser_core.agent.wording import ELLIPSIS, clip, quote, size
from browser_core.aria import roles
from browser_core.aria.names import text_within
from browser_core.dom.nodes import Document, Element
from browser_core.dom.traversal import parent_element
from browser_core.html import forms
from browser_core.html.user_action import flat_lineage
from browser_core.page.page import Page

MORE = f"{ELLIPSIS} more in browser_snapshot or browser_read"

_LONGEST_TEXT = 240
_SHORTEST_TEXT = 40
_LONGEST_MESSAGE = 300
_ROOM_AFTER_A_MESSAGE = 650
_CONTROL_LINE = 40  # A usual length.
_LEAST_TEXT_SHARE = 0.35
_SLIGHT_SURROUNDINGS = 30
_LISTED_OPTIONS = 8
_LONGEST_WHOLE_LIST = 15
_ITEMS_OF_A_LONG_LIST = 8
_ENTRIES_TO_START = 250
_SEPARATORS = "|<>"
_WORTH_A_LINE = roles.DIALOGS | {"heading"}


def is_worth_a_line(entry: Entry) -> bool:
    if entry.role != TEXT:
        return entry.usable or entry.role in _WORTH_A_LINE
    return not is_separator(entry) and entry.speaker() is None and labelled_by(entry) is None


def is_separator(text: Entry) -> bool:
    """Whether it is only punctuation between other things. A dash alone in a cell is a value."""
    if text.parent is not None and text.parent.size == 2:
        return False
    return all(sign in _SEPARATORS or unicodedata.category(sign)[0] in "PZ" for sign in text.text)


def labelled_by(text: Entry) -> Element | None:
    label = text.element if text.element.tag == "label" else parent_element(text.element)
    return forms.labeled_control(label) if label is not None and label.tag == "label" else None


def digest(
    lines: Lines, entries: Sequence[Entry], room: int, *, are_known: bool = False
) -> tuple[list[str], bool]:
    """Lines for `entries` within `room` characters, and whether they left none out."""
    controls = [entry for entry in entries if entry.usable]
    lines.tell_apart(controls[: room // 20])
    text_room = max(room * _LEAST_TEXT_SHARE, room - len(controls) * _CONTROL_LINE)
    written: list[str] = []
    links: set[tuple[str, object]] = set()
    whole = True
    for group in _rows(without_repeats(entries)):
        if group[0].role == TEXT:
            text = " | ".join(map(lines.numbered, group))
            limit = min(_LONGEST_TEXT, int(min(text_room, room)) - 12)
            whole = whole and len(text) <= limit
            if limit < min(len(text), _SHORTEST_TEXT):
                continue
            line = f"- text {quote(text, limit)}"
            text_room -= len(line) + 1
        elif text_room < _SHORTEST_TEXT + 12 and group[0].is_link_in_prose():
            # It means little once the sentence around it is left out.
            whole = False
            continue
        elif _is_said_elsewhere(lines, group[0], links):
            continue
        else:
            line = lines.line(group[0], brief=True) + ("" if are_known else _options(group[0]))
        if len(line) >= room:
            return with_numbers_joined(written), False
        written.append(line)
        room -= len(line) + 1
    return with_numbers_joined(written), whole


def start_of_page(page: Page, room: int, *, is_an_answer: bool = False) -> list[str]:
    """Its messages, then its main content, then what is around that.

    In answer to a form the message is the news, unless fields have to be put right.
    """
    room -= len(MORE) + 1
    main = None if open_modal(page.document) else main_content(page.document)
    alerts = _alerts(page.document, room // 3)
    written = list(alerts.values())

    def is_news(entry: Entry) -> bool:
        if entry.usable or not is_worth_a_line(entry):
            return entry.usable
        return not alerts or alerts.keys().isdisjoint(flat_lineage(entry.element))

    def add(found: Outline, wanted: Callable[[Entry], bool]) -> bool:
        abridged = _without_long_lists(found.entries)
        entries = list(filter(wanted, abridged))
        more, whole = digest(Lines(page, found.entries), entries, room - size(written))
        written.extend(more)
        return whole and found.complete and len(abridged) == len(found.entries)

    start = outline(page, main, limit=_ENTRIES_TO_START)
    if is_an_answer and alerts and not any("invalid" in each.states for each in start.entries):
        room = min(room, size(written) + _ROOM_AFTER_A_MESSAGE)
    notes = partial_lists(page)[:1]
    room -= size(notes)
    whole = add(start, is_news)
    if main is not None:
        around = outline(page, limit=_ENTRIES_TO_START, without=main)
        is_slight = len(around.entries) <= _SLIGHT_SURROUNDINGS
        content = len(written)
        whole &= add(around, is_news if is_slight else _is_control_or_title)
        written[content:] = page.extra(Surroundings).without_repeats(written[content:])
    if not whole:
        written.append(MORE)
    return [*(written or ["The page shows nothing."]), *notes]


def _without_long_lists(entries: list[Entry]) -> list[Entry]:
    """The first items of a list or table show what it is, and leave room for what follows it."""
    items: dict[Entry | None, list[Entry]] = defaultdict(list)
    for entry in entries:
        if entry.role in ITEMS:
            items[entry.parent].append(entry)
    left_out: set[Entry] = set()
    for group in items.values():
        if len(group) > _LONGEST_WHOLE_LIST:
            rest = entries[group[_ITEMS_OF_A_LONG_LIST].index : group[-1].end]
            if not any(entry.role in roles.TEXT_FIELDS for entry in rest):  # Unless it is a form.
                left_out.update(rest)
    return [entry for entry in entries if entry not in left_out]


def _is_control_or_title(entry: Entry) -> bool:
    return entry.usable or (entry.role == "heading" and entry.element.tag == "h1")


def _alerts(document: Document, room: int) -> dict[Element, str]:
    alerts: dict[Element, str] = {}
    for element in messages(document):
        text = text_within(element, _LONGEST_MESSAGE)
        line = f"- alert {quote(text)}"
        if text and len(line) < min(_LONGEST_MESSAGE, room) and line not in alerts.values():
            alerts[element] = line
            room -= len(line) + 1
    return alerts


def _rows(entries: Sequence[Entry]) -> list[list[Entry]]:
    """Each entry alone, but for neighbouring texts of one table row."""
    groups: list[list[Entry]] = []
    last_row = None
    for entry in entries:
        row = entry.row() if entry.role == TEXT else None
        if row is not None and row is last_row:
            groups[-1].append(entry)
        else:
            groups.append([entry])
        last_row = row
    return groups


def _is_said_elsewhere(lines: Lines, entry: Entry, links: set[tuple[str, object]]) -> bool:
    """A link that is already listed, or a heading that is no more than the control in it."""
    if entry.role == "link":
        link = lines.name(entry), destination(entry)
        known = link in links
        links.add(link)
        return known and not _is_part_of_a_statement(lines, entry)
    if entry.role != "heading" or entry.end == entry.index + 1:
        return False
    inner = lines.entries[entry.index + 1]
    return inner.usable and lines.name(inner) == lines.name(entry)


def _is_part_of_a_statement(lines: Lines, link: Entry) -> bool:
    """Whether a sentence, a row or a definition would say something else without it."""
    outer = link.parent
    if outer is not None and (outer.role == "definition" or link.row() is not None):
        return True
    beside = (*lines.entries[link.index - 1 : link.index], *lines.entries[link.end : link.end + 1])
    return any(
        each.role == TEXT and each.parent is outer and not is_separator(each) for each in beside
    )


def _options(control: Entry) -> str:
    options = listed_options(control.element)
    labels = [clip(forms.option_label(option), 40) for option in options[:_LISTED_OPTIONS]]
    if len(options) > _LISTED_OPTIONS:
        labels.append(f"{ELLIPSIS}{len(options) - _LISTED_OPTIONS} more")
    return f" options={quote(' | '.join(labels))}" if len(options) > 1 else ""
