"""Finds a text on the live page, and reports each place with enough around it to act on."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from browser_core.agent.lines import control_line
from browser_core.agent.reading import fields
from browser_core.agent.reading.folding import as_shown, fold, occurrences
from browser_core.agent.reading.passages import Control, Passage, passages_of
from browser_core.agent.reading.views import PageView
from browser_core.agent.reading.walker import kind_of
from browser_core.agent.refs import ref_for
from browser_core.agent.wording import ELLIPSIS, clip, collapse, count, quote
from browser_core.aria.names import name_of
from browser_core.dom.nodes import Element
from browser_core.dom.traversal import document_element
from browser_core.html import forms

if TYPE_CHECKING:
    from browser_core.page.page import Page

MAX_PLACES = 1000

_FEW_PLACES = 10
_WIDE_MARGIN, _NARROW_MARGIN = 160, 50  # Characters on each side of a match.
_CONTEXT_CHARS = 60
_PERMALINK = "¶ "
_MOST_CONTROLS = 200
_MOST_NEIGHBOURS = 5


@dataclass(slots=True)
class Place:
    """A passage that matches, or that holds a control which does."""

    text: str = ""
    ref: str = ""
    section: str = ""
    controls: list[str] = field(default_factory=list)

    def lines(self) -> list[str]:
        under = f" under {quote(self.section)}" if self.section else ""
        if not self.text:
            return [f"- {control}{under}" for control in self.controls]
        first = f"- text {quote(self.text)} [ref={self.ref}]{under}"
        return [first, *(f"  - {control}" for control in self.controls)]


@dataclass(slots=True)
class Findings:
    count: int
    places: list[Place]
    places_left_out: int

    def report(self, text: str) -> str:
        if not self.count:
            return f"0 matches for {quote(text, 100)} in what the page shows. Try fewer words."
        lines = [f"{count(self.count, 'match', 'matches')} for {quote(text, 100)}:"]
        for place in self.places:
            lines += place.lines()
        if self.places_left_out:
            lines.append(f"{ELLIPSIS} and {self.places_left_out} more places. Use a longer text.")
        return "\n".join(lines)


@dataclass(slots=True)
class _Hit:
    passage: Passage
    following: Passage | None  # The next that is not a title, unless it is a hit itself.
    spans: list[tuple[int, int]]
    by_text: list[Control]
    by_label: list[Control]


def find_text(page: Page, text: str) -> Findings:
    needle = fold(collapse(text))
    root = document_element(page.document)
    passages = [] if root is None else passages_of(root, PageView(page))
    hits = []
    total = 0
    following = None
    for passage in reversed(passages):
        found, spans = occurrences(passage.text, needle)
        by_text, by_label = [], []
        for control in passage.controls:
            if spans and occurrences(as_shown(collapse("".join(control.pieces))), needle)[0]:
                by_text.append(control)
            elif not control.is_named_by_text and needle in fold(_labels(control.element)):
                by_label.append(control)
        # A field that is named by a label on the page is the same match as that label.
        total += found + sum(map(_has_own_label, by_label))
        if spans or by_label:
            hits.append(_Hit(passage, following, spans, by_text, by_label))
        if not passage.is_title:
            following = None if spans else passage
    hits.reverse()
    hits.sort(key=lambda hit: hit.passage.is_navigation)
    margin = _WIDE_MARGIN if len(hits) <= _FEW_PLACES else _NARROW_MARGIN
    places = [_describe(page, hit, margin) for hit in hits[:MAX_PLACES]]
    return Findings(total or len(hits), places, len(hits) - len(places))


def _labels(element: Element) -> str:
    value = fields.shown_value(element) if element.tag in fields.FIELDS else ""
    texts = (name_of(element), element.attributes.get("placeholder", ""), value)
    return "\n".join(map(collapse, texts))


def _has_own_label(control: Control) -> bool:
    element = control.element
    return "aria-labelledby" not in element.attributes and not forms.labels(element)


def _describe(page: Page, hit: _Hit, margin: int) -> Place:
    passage, text = hit.passage, hit.passage.text
    place = Place(section=_title(passage.context) if passage.context else "")
    controls = (hit.by_text + hit.by_label)[:_MOST_CONTROLS]
    words = text.removeprefix(passage.marker).lstrip()
    is_only_a_control = any(collapse("".join(each.pieces)) == words for each in hit.by_text)
    if hit.spans and not is_only_a_control:
        place.text = _excerpt(text, hit.spans, margin)
        place.ref = ref_for(page, _owner(passage))
        if passage.is_title:
            place.text = place.text.rstrip(_PERMALINK)
            if hit.following:
                place.text += f": {clip(hit.following.text, 2 * _WIDE_MARGIN)}"
        # A row's buttons and links are what one finds a row for. Other links in prose are not.
        is_row = kind_of(passage.element) == "tr"
        others = [
            each
            for each in passage.controls
            if (is_row or each.element.tag != "a") and each not in controls
        ]
        controls += others[:_MOST_NEIGHBOURS]
    place.controls = [control_line(page, each.element).removeprefix("- ") for each in controls]
    return place


def _title(passage: Passage) -> str:
    return clip(passage.text.rstrip(_PERMALINK), _CONTEXT_CHARS)


def _owner(passage: Passage) -> Element:
    """The element that holds a lone text, since that may be what listens for clicks."""
    shown = [node for node in passage.text_nodes if node.data.strip()]
    parent = shown[0].parent if len(shown) == 1 else None
    return parent if isinstance(parent, Element) else passage.element


def _excerpt(text: str, spans: list[tuple[int, int]], margin: int) -> str:
    """The matches with their surroundings, cut between words."""
    windows: list[list[int]] = []
    for start, end in spans:
        left, right = max(start - margin, 0), min(end + margin, len(text))
        if left:
            left = text.find(" ", left, start) + 1 or left
        if right < len(text) and (space := text.rfind(" ", end, right)) >= 0:
            right = space
        if windows and left <= windows[-1][1] + 1:
            windows[-1][1] = max(right, windows[-1][1])
        else:
            windows.append([left, right])
    joined = f" {ELLIPSIS} ".join(text[left:right] for left, right in windows)
    return ELLIPSIS * (windows[0][0] > 0) + joined + ELLIPSIS * (windows[-1][1] < len(text))
