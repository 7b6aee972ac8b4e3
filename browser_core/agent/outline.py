"""The page as a person meets it: its visible text, structure and controls, in reading order.

Snapshots and change reports are both worded from an outline. One walk of the flat tree makes it,
through frames and shadow trees, with styles but no layout, and with no name computed.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from browser_core import work
from browser_core.agent.clickables import HANDLERS, Listeners, hears_clicks, is_tabbable, settle_use
from browser_core.agent.entries import TEXT, Entry
from browser_core.agent.whereabouts import is_aria_hidden, open_modal, popups_outside
from browser_core.aria import roles
from browser_core.aria.roles import GENERIC, TAGS_WITH_ROLES, WIDGETS, role_of
from browser_core.aria.states import value_of
from browser_core.css.shown_text import (
    INLINE,
    Look,
    closing,
    collapse,
    look_of,
    opening,
    shown_children,
    struck,
)
from browser_core.css.styles import is_visible, styled_of
from browser_core.dom.nodes import Document, Element, Node, Text
from browser_core.dom.slots import flat_children, flat_parent
from browser_core.dom.traversal import document_element
from browser_core.html import forms
from browser_core.html.embedded import FRAME_CONTAINERS
from browser_core.layout.image_maps import areas_of
from browser_core.page.page import Page

_SPECIAL_TAGS = TAGS_WITH_ROLES | {*FRAME_CONTAINERS, "br", "label", "slot"}
_SPECIAL_ATTRIBUTES = frozenset(
    ("aria-hidden", "contenteditable", "draggable", "inert", "role", "tabindex", *HANDLERS)
)
_WITHOUT_ENTRIES = ("body", "html")
_RANKED_BY_SIBLINGS = ("summary", "th")
_NOTHING: Iterator[Node] = iter(())
_WORK_PER_LEVEL = 12
_DEEPEST_PARENT = 200  # Freeing a longer chain of entries could overflow the native stack.


@dataclass(slots=True)
class Outline:
    entries: list[Entry]
    modal: Element | None = None
    """The dialog that it is confined to."""
    complete: bool = True


@dataclass(slots=True)
class Memo:
    """What a walk leaves for the next, so that that one need go only where the page has changed."""

    entries: list[Entry] = field(default_factory=list)
    parts: dict[Element, Entry] = field(default_factory=dict)
    """The entries that can be made again, or kept, without regard to what is beside them.

    Cells are left out, being many and small.
    """
    stale: set[Entry] = field(default_factory=set)
    """The parts that cannot be kept, though those inside them may."""
    stale_within: set[Element] = field(default_factory=set)
    """The elements in which nothing can be kept."""
    watched: dict[Element, object] = field(default_factory=dict)
    """The elements that depend on far parts of the page, with their `circumstances`."""
    counted: dict[Element, str] = field(default_factory=dict)
    """The elements that show a counter, with their `affixes`."""


def outline(
    page: Page,
    root: Element | None = None,
    *,
    limit: int = sys.maxsize,
    without: Element | None = None,
) -> Outline:
    """That of `root`, or else of the open modal or the whole page, up to about `limit` entries."""
    modal = open_modal(page.document) if root is None else None
    for document in page.documents():
        document.extra(Listeners).catch_up()
    walk = Walk(page, Memo(), limit=limit, without=without)
    for each in [root] if root else roots_of(page.document, modal):
        walk.run(each)
    return Outline(walk.entries, modal, complete=len(walk.entries) < limit)


def roots_of(document: Document, modal: Element | None) -> list[Element]:
    if modal is not None:
        return [modal, *popups_outside(modal)]
    return [root] if (root := document_element(document)) else []


def stamp_of(page: Page) -> list[object]:
    """Equal for as long as no node and no style of the page changes."""
    stamp: list[object] = []
    for document in page.documents():
        root = document_element(document)
        styled = styled_of(root) if root else None
        stamp += [document, document.version, styled and styled.epoch]
    return stamp


def is_part(element: Element) -> bool:
    """Whether a walk that meets the element is sure to make a part of it."""
    look = look_of(element)
    if look is None or element.tag in _WITHOUT_ENTRIES:
        return False
    if _reaches_outside(element) or _is_left_out(element):
        return False
    return look.is_block or (
        look.is_inline_block and look.is_visible and role_of(element) != GENERIC
    )


def circumstances(element: Element) -> object:
    control = _stood_in_for(element) if element.tag == "label" else None
    if control is not None:
        entry = Entry(control, role_of(control), 0, 0, None)
        entry.make_usable()
        return control, entry.role, entry.states, entry.text, entry.detail
    return _is_left_out(element), "usemap" in element.attributes and areas_of(element)


def affixes(element: Element) -> str:
    look = look_of(element)
    return f"{opening(element, look)} {closing(element, look)}" if look else ""


@dataclass(slots=True)
class _Level:
    """An element that the walk is inside."""

    element: Element
    children: Iterator[Node]
    look: Look
    entry: Entry | None
    """Its own, or else that of the nearest ancestor with one."""
    in_widget: bool
    has_parts: bool
    keeps_parts: bool
    start: int = -1
    """Where its own entry stands, if it has one."""
    unsure: bool = False
    """Whether it only may be something to click, depending on what it holds."""


class Walk:
    """Makes the entries that will stand from `offset` on, keeping those of the memo that it can."""

    def __init__(
        self,
        page: Page,
        memo: Memo,
        offset: int = 0,
        *,
        limit: int = sys.maxsize,
        without: Element | None = None,
    ) -> None:
        self.entries: list[Entry] = []
        self.kept: dict[Entry, int] = {}
        """The parts that it took over, each with the index that is now due to it."""
        self._page = page
        self._memo = memo
        self._offset = offset
        self._limit = limit
        self._without = without
        self._levels: list[_Level] = []
        self._depth = 0
        self._pieces: list[str] = []
        self._text_element: Element | None = None

    def run(self, root: Element, parent: Entry | None = None, depth: int = 0) -> None:
        """`parent` and `depth` are those of the root's entry. The parent is left as it is."""
        around = flat_parent(root)
        look = (look_of(around) if isinstance(around, Element) else None) or INLINE
        outers = [parent, *parent.ancestors()] if parent else []
        widget = next((each.role for each in outers if each.role in WIDGETS), "")
        in_widget = widget in roles.LABELLED_WIDGETS
        self._depth = depth
        self._levels.append(_Level(root, iter((root,)), look, parent, in_widget, True, True))
        self._go_on()

    def _go_on(self) -> None:
        levels, entries, pieces = self._levels, self.entries, self._pieces
        parts = self._memo.parts
        while levels:
            level = levels[-1]
            outer = level.look
            listening = level.element.document.extra(Listeners).ids
            for node in level.children if len(entries) < self._limit else ():
                if isinstance(node, Element):
                    if level.keeps_parts and node in parts and self._keep(parts[node], level):
                        continue
                    if (look := look_of(node, outer)) is None:
                        continue
                    special = bool(
                        node.tag in _SPECIAL_TAGS
                        or node.extras
                        or node.shadow_root
                        or (look.has_pointer and not outer.has_pointer)
                        or node.id in listening
                        or not _SPECIAL_ATTRIBUTES.isdisjoint(node.attributes)
                    )
                    # Most elements of most pages only style one piece of text.
                    text = node.first_child
                    if look.is_plain and not special and isinstance(text, Text) and not text.next:
                        if not pieces:
                            self._text_element = node
                        pieces.append(text.data)
                    elif self._enter(node, look, level, special):
                        break
                elif isinstance(node, Text) and outer.is_visible and (pieces or node.data.strip()):
                    self._write(node.data, level)
            else:
                self._leave(level)

    def _keep(self, part: Entry, outer: _Level) -> bool:
        if part in self._memo.stale or part.element.tag in _RANKED_BY_SIBLINGS:
            return False
        self._flush()
        self.kept[part] = self._offset + len(self.entries)
        self.entries += self._memo.entries[part.index : part.index + part.size]
        part.parent = outer.entry
        self._count(part)
        return True

    def _enter(self, element: Element, look: Look, outer: _Level, special: bool) -> bool:
        work.charge(_WORK_PER_LEVEL)
        memo, tag = self._memo, element.tag
        if special and _is_watched(element):
            memo.watched[element] = circumstances(element)
        if element is self._without:
            for around in self._levels:
                around.unsure = False  # They would be judged by only part of what they hold.
            return False
        if special and _is_left_out(element):
            return False
        has_parts = outer.has_parts and not _reaches_outside(element)
        has_parts &= self._depth + len(self._levels) < _DEEPEST_PARENT
        keeps = outer.keeps_parts and has_parts and element not in memo.stale_within
        level = _Level(element, _NOTHING, look, outer.entry, outer.in_widget, has_parts, keeps)
        if special and look.is_visible:
            self._classify(level, outer)
        if look.is_block and level.start < 0:
            if tag in _WITHOUT_ENTRIES:
                self._flush()
            else:
                self._open(level, GENERIC)
        elif look.is_inline_block and self._pieces:
            self._pieces.append(" ")
        if level.entry is not None and level.start >= 0:
            if has_parts and (look.is_block or look.is_inline_block) and tag != "td":
                memo.parts[element] = level.entry
            if level.entry.role in roles.TEXT_FIELDS:  # Its value is all that it holds.
                level.has_parts = level.keeps_parts = False
        if not look.hides_content:
            level.children = iter(self._children(element) if special else flat_children(element))
        self._levels.append(level)
        if look.has_affixes:
            if any("counter" in content for content in look.generates):
                memo.counted[element] = affixes(element)
            self._write(opening(element, look), level)
        return True

    def _classify(self, level: _Level, outer: _Level) -> None:
        element = level.element
        if element.tag == "br" and self._pieces:
            self._pieces.append(" ")
        role = role_of(element)
        if role in WIDGETS:
            self._open(level, role).make_usable()
            level.in_widget = role in roles.LABELLED_WIDGETS
            return
        if element.tag == "label" and forms.labeled_control(element) is not None:
            self._flush()
            if (control := _stood_in_for(element)) is not None:
                self._add_control(control, role_of(control))
        elif element.tag not in _WITHOUT_ENTRIES and not level.in_widget:
            level.unsure = (
                (level.look.has_pointer and not outer.look.has_pointer)
                or hears_clicks(element)
                or is_tabbable(element)
            )
        for area in areas_of(element) if "usemap" in element.attributes else ():
            self._add_control(area, "link")
        if role != GENERIC or level.unsure:
            entry = self._open(level, role)
            if role in roles.RANGES:
                entry.text = value_of(element, role)
            elif role == "img":
                entry.note_detail()

    def _children(self, element: Element) -> Sequence[Node]:
        if element.tag not in FRAME_CONTAINERS:
            return shown_children(element)
        document = self._page.content_document(element)
        return [top] if document and (top := document_element(document)) else []

    def _leave(self, level: _Level) -> None:
        look, is_outside = level.look, len(self._levels) == 1
        if look.has_affixes and not is_outside:
            self._write(closing(level.element, look), level)
        if level.start >= 0 or look.is_block or level.element.tag == "label" or is_outside:
            self._flush()
        elif look.is_inline_block and self._pieces:
            self._pieces.append(" ")
        self._levels.pop()
        if level.start >= 0 and (entry := level.entry) is not None:
            entry.size = len(self.entries) - level.start
            if level.unsure:
                settle_use(entry, self.entries, level.start, has_pointer=look.has_pointer)
            self._count(entry)

    def _write(self, text: str, level: _Level) -> None:
        if text:
            if not self._pieces:
                self._text_element = level.element
            self._pieces.append(struck(text) if level.look.is_struck else text)

    def _flush(self) -> None:
        if not self._pieces:
            return
        source = "".join(self._pieces)
        self._pieces.clear()
        if (text := collapse(source)) and self._text_element is not None:
            entry = self._add(self._text_element, TEXT)
            entry.text = source if text == source else text  # Its node has that string already.
            entry.characters = len(text)
            self._count(entry)

    def _open(self, level: _Level, role: str) -> Entry:
        entry = level.entry = self._add(level.element, role)
        level.start = len(self.entries) - 1
        return entry

    def _add_control(self, element: Element, role: str) -> None:
        entry = self._add(element, role)
        entry.make_usable()
        self._count(entry)

    def _add(self, element: Element, role: str) -> Entry:
        self._flush()
        depth = self._depth + len(self._levels) - 1
        parent = self._levels[min(depth, _DEEPEST_PARENT) - self._depth].entry
        entry = Entry(element, role, self._offset + len(self.entries), depth, parent)
        self.entries.append(entry)
        return entry

    def _count(self, entry: Entry) -> None:
        """Adds a finished entry to the totals of the one around it."""
        outer = self._levels[-1].entry
        if outer is not None and outer is not self._levels[0].entry:
            controls, characters = weight(entry)
            outer.controls += controls
            outer.characters += characters


def weight(entry: Entry) -> tuple[int, int]:
    """The controls and the characters that it adds to its parent's."""
    return (1, 0) if entry.is_control else (entry.controls, entry.characters)


def _stood_in_for(label: Element) -> Element | None:
    """A hidden checkbox, radio or file input is listed where its label is drawn in its place."""
    control = forms.labeled_control(label)
    if control is None or forms.input_type(control) not in ("checkbox", "file", "radio"):
        return None
    return None if is_visible(control) else control


def _reaches_outside(element: Element) -> bool:
    """Whether it may add entries beside its own."""
    return element.tag == "label" or "usemap" in element.attributes


def _is_watched(element: Element) -> bool:
    attributes = element.attributes
    if element.tag == "label" and "for" in attributes:
        return True
    return "usemap" in attributes or (
        "aria-hidden" in attributes and role_of(element) in roles.DIALOGS
    )


def _is_left_out(element: Element) -> bool:
    attributes = roles.aria_attributes(element)
    return ("aria-hidden" in attributes and is_aria_hidden(element)) or "inert" in attributes
