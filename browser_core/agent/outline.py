"""The page as a person meets it: its visible text, structure and controls, in reading order.

Snapshots and change reports are both worded from an outline. One walk of the flat tree makes it,
through frames and shadow trees, with styles but no layout, and with no name computed.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator
from dataclasses import dataclass

from browser_core import work
from browser_core.agent.clickables import Listeners, is_tabbable, settle_use
from browser_core.agent.entries import TEXT, Entry
from browser_core.agent.image_maps import areas_of
from browser_core.agent.whereabouts import is_aria_hidden, open_modal, popups_outside
from browser_core.agent.wording import collapse
from browser_core.aria import roles
from browser_core.aria.names import generated_words
from browser_core.aria.roles import GENERIC, TAGS_WITH_ROLES, WIDGETS, role_of
from browser_core.aria.states import value_of
from browser_core.css.styles import (
    Style,
    computed_style,
    is_visible,
    pseudo_style,
    styled_of,
)
from browser_core.dom.nodes import Document, Element, Node, Text
from browser_core.dom.slots import flat_children, flat_parent
from browser_core.dom.traversal import document_element
from browser_core.html import forms
from browser_core.html.embedded import FRAME_CONTAINERS
from browser_core.page.page import Page

_NO_CHILDREN = frozenset(
    ("audio", "canvas", "input", "meter", "progress", "select", "textarea", "video")
)
_NOT_DRAWN = frozenset(("annotation", "defs", "desc", "metadata", "style", "symbol", "title"))
_SPECIAL_TAGS = TAGS_WITH_ROLES | _NO_CHILDREN | set(FRAME_CONTAINERS) | {"br", "label", "slot"}
_SPECIAL_ATTRIBUTES = frozenset(
    ("aria-hidden", "contenteditable", "inert", "onclick", "onmousedown", "role", "tabindex")
)
_PSEUDOS = ("before", "after")
_NOTHING: Iterator[Node] = iter(())
_WORK_PER_LEVEL = 12
_DEEPEST_PARENT = 200  # Freeing a longer chain of entries could overflow the native stack.


@dataclass(slots=True)
class Outline:
    entries: list[Entry]
    modal: Element | None = None
    """The dialog that it is confined to."""
    complete: bool = True


def outline(
    page: Page,
    root: Element | None = None,
    *,
    limit: int = sys.maxsize,
    without: Element | None = None,
) -> Outline:
    """That of `root`, or else of the open modal or the whole page, up to about `limit` entries."""
    is_whole = root is None and without is None and limit == sys.maxsize
    modal = open_modal(page.document) if root is None else None
    root = root or modal or document_element(page.document)
    walk = _Walk(page, limit, without)
    for each in [root, *popups_outside(modal)] if modal else [root]:
        if each is not None:
            walk.run(each)
    found = Outline(walk.entries, modal, complete=len(walk.entries) < limit)
    if is_whole:
        page.document.extra(_Latest).known = stamp_of(page), found
    return found


def recent_outline(page: Page) -> Outline:
    """The latest of the whole page, if no node or style has changed since. Listeners may have."""
    known = page.document.extra(_Latest).known
    return known[1] if known is not None and known[0] == stamp_of(page) else outline(page)


class _Latest:
    transient = True

    def __init__(self, document: Document) -> None:
        self.known: tuple[list[object], Outline] | None = None


def stamp_of(page: Page) -> list[object]:
    """Equal for as long as no node and no style of the page changes."""
    stamp: list[object] = []
    for document in page.documents():
        root = document_element(document)
        styled = styled_of(root) if root else None
        stamp += [document, document.version, styled and styled.epoch]
    return stamp


class _Look:
    """What the walk needs of an element's style, shared between elements that are styled alike."""

    __slots__ = ("block", "childless", "generates", "gone", "plain", "pointer", "spaced", "visible")

    def __init__(self, element: Element) -> None:
        style = computed_style(element)
        display = style["display"]
        self.gone = display == "none" or (element.tag != "input" and _is_faded_out(style))
        self.block = not display.startswith(("inline", "contents", "ruby", "math"))
        self.spaced = display.startswith("inline-")
        self.visible = style["visibility"] == "visible"
        self.pointer = style["cursor"] == "pointer"
        self.childless = style["content-visibility"] == "hidden"
        self.generates = self.visible and any(pseudo_style(element, name) for name in _PSEUDOS)
        self.plain = display == "inline" and self.visible and not self.generates
        """Whether its text just goes on with the text around it."""


@dataclass(slots=True)
class _Level:
    """An element that the walk is inside."""

    element: Element
    children: Iterator[Node]
    look: _Look
    entry: Entry | None
    """Its own, or else that of the nearest ancestor with one."""
    in_widget: bool
    unsure: bool = False
    """Whether it only may be something to click, depending on what it holds."""


class _Walk:
    def __init__(self, page: Page, limit: int, without: Element | None) -> None:
        self.page = page
        self.limit = limit
        self.without = without
        self.entries: list[Entry] = []
        self.levels: list[_Level] = []
        self.looks: dict[object, _Look] = {}
        self.listeners = Listeners()
        self.stood_in_for: set[Element] = set()
        self.pieces: list[str] = []
        self.text_element: Element | None = None

    def run(self, root: Element) -> None:
        self.listeners.learn(root.document)
        parent = flat_parent(root)
        around = parent if isinstance(parent, Element) else root
        levels, entries, pieces, looks = self.levels, self.entries, self.pieces, self.looks
        listening = self.listeners.of_clicks
        levels.append(_Level(around, iter((root,)), _Look(around), None, in_widget=False))
        while levels:
            level = levels[-1]
            outer = level.look
            for node in level.children if len(entries) < self.limit else ():
                if isinstance(node, Element):
                    if (styled := styled_of(node)) is None:
                        continue
                    key = styled.style, styled.matched, node.tag
                    look = looks.get(key) or looks.setdefault(key, _Look(node))
                    special = bool(
                        node.tag in _SPECIAL_TAGS
                        or node.extras
                        or node.shadow_root
                        or (look.pointer and not outer.pointer)
                        or node in listening
                        or not _SPECIAL_ATTRIBUTES.isdisjoint(node.attributes)
                    )
                    # Most elements of most pages only style one piece of text.
                    text = node.first_child
                    if look.plain and not special and isinstance(text, Text) and text.next is None:
                        if not pieces:
                            self.text_element = node
                        pieces.append(text.data)
                    elif not look.gone and self._enter(node, look, level, special):
                        break
                elif isinstance(node, Text) and outer.visible:
                    if pieces:
                        pieces.append(node.data)
                    elif not node.data.isspace():
                        self.text_element = level.element
                        pieces.append(node.data)
            else:
                self._leave(level)

    def _enter(self, element: Element, look: _Look, outer: _Level, special: bool) -> bool:
        work.charge(_WORK_PER_LEVEL)
        level = _Level(element, _NOTHING, look, outer.entry, outer.in_widget)
        if element is self.without or (special and _is_left_out(element)):
            return False
        if special and look.visible:
            self._classify(level, outer)
        if look.block and level.entry is outer.entry:
            if element.tag in ("html", "body"):
                self._flush()
            else:
                level.entry = self._add(element, GENERIC)
        elif look.spaced and self.pieces:
            self.pieces.append(" ")
        if not look.childless:
            level.children = iter(self._children(element) if special else flat_children(element))
        self.levels.append(level)
        if look.generates:
            self._generate(level, "before")
        return True

    def _classify(self, level: _Level, outer: _Level) -> None:
        element = level.element
        if element.tag == "br" and self.pieces:
            self.pieces.append(" ")
        role = role_of(element)
        if role in WIDGETS:
            level.entry = self._add(element, role)
            level.entry.make_usable()
            level.in_widget = role in roles.LABELLED_WIDGETS
            return
        if element.tag == "label" and (control := forms.labeled_control(element)) is not None:
            self._flush()
            self._stand_in(control)
        elif element.tag not in ("html", "body") and not level.in_widget:
            level.unsure = (
                (level.look.pointer and not outer.look.pointer)
                or self.listeners.hears_clicks(element)
                or is_tabbable(element)
            )
        if role != GENERIC or level.unsure:
            level.entry = self._add(element, role)
            if role in roles.RANGES:
                level.entry.text = value_of(element, role)
        for area in areas_of(element) if "usemap" in element.attributes else ():
            self._add(area, "link").make_usable()

    def _stand_in(self, control: Element) -> None:
        """Lists a hidden checkbox, radio or file input where its label is drawn in its place."""
        if control in self.stood_in_for or control.tag != "input" or is_visible(control):
            return
        if forms.input_type(control) in ("checkbox", "file", "radio"):
            self.stood_in_for.add(control)
            self._add(control, role_of(control)).make_usable()

    def _children(self, element: Element) -> list[Node]:
        tag = element.tag
        if tag in _NO_CHILDREN:
            return []
        if tag in FRAME_CONTAINERS:
            document = self.page.content_document(element)
            if document is None or (top := document_element(document)) is None:
                return []
            self.listeners.learn(document)
            return [top]
        children = flat_children(element)
        if tag == "details" and "open" not in element.attributes:
            return [each for each in children if getattr(each, "tag", "") == "summary"][:1]
        return children

    def _leave(self, level: _Level) -> None:
        if level.look.generates and len(self.levels) > 1:
            self._generate(level, "after")
        entry = level.entry
        own = entry is not None and entry.element is level.element
        if own or level.look.block or level.element.tag == "label" or len(self.levels) == 1:
            self._flush()
        elif level.look.spaced and self.pieces:
            self.pieces.append(" ")
        self.levels.pop()
        if entry is not None and own:
            entry.end = len(self.entries)
            if level.unsure:
                settle_use(self.entries, entry, self.listeners, has_pointer=level.look.pointer)

    def _generate(self, level: _Level, pseudo: str) -> None:
        if text := generated_words(level.element, pseudo):
            if not self.pieces:
                self.text_element = level.element
            self.pieces.append(text)

    def _add(self, element: Element, role: str) -> Entry:
        self._flush()
        depth = len(self.levels) - 1
        parent = self.levels[min(depth, _DEEPEST_PARENT)].entry
        entry = Entry(element, role, len(self.entries), depth, parent)
        self.entries.append(entry)
        return entry

    def _flush(self) -> None:
        if not self.pieces:
            return
        text = collapse("".join(self.pieces))
        self.pieces.clear()
        if text and self.text_element is not None:
            self._add(self.text_element, TEXT).text = text


def _is_faded_out(style: Style) -> bool:
    """As closed menus and tooltips are, so that they can fade in."""
    return bool(
        style["pointer-events"] == "none"
        and style["opacity"] == 0
        and style["position"] in ("absolute", "fixed")
    )


def _is_left_out(element: Element) -> bool:
    attributes = roles.aria_attributes(element)
    return (
        ("aria-hidden" in attributes and is_aria_hidden(element))
        or "inert" in attributes
        or (not element.tag and element.local_name in _NOT_DRAWN)
    )
