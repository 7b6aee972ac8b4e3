"""The page's outline, kept current at the cost of what changes.

A change makes the nearest *part* around it stale: a block, or a control in a box of its own. That
part is walked again, keeping the parts inside it that are not stale, and spliced into the list of
entries. An entry that is kept is the same object, so comparing two outlines is cheap.
"""

from __future__ import annotations

from browser_core import work
from browser_core.agent.clickables import follow_list, use_of
from browser_core.agent.entries import Entry
from browser_core.agent.outline import (
    Memo,
    Outline,
    Walk,
    affixes,
    circumstances,
    is_part,
    roots_of,
    weight,
)
from browser_core.agent.staleness import Staleness
from browser_core.agent.whereabouts import open_modal
from browser_core.css.counters import numbering_of
from browser_core.css.shown_text import look_of
from browser_core.dom.nodes import Document, Element, Node
from browser_core.dom.slots import flat_parent
from browser_core.page.page import Page


def current_outline(page: Page) -> Outline:
    """That of the open modal or the whole page. The next call changes its list in place."""
    return page.document.extra(_LiveOutline).update(page)


def fresh_outline(page: Page) -> Outline:
    """As `current_outline`, but from a whole walk. The old one is dropped first, to make room."""
    page.document.extra(_LiveOutline).is_intact = False
    return current_outline(page)


class _LiveOutline:
    transient = True

    def __init__(self, document: Document) -> None:
        self.is_intact = False
        self._memo = Memo()
        self._roots: list[Element] = []
        self._frames: dict[Document, Element | None] = {}
        self._numberings: list[object] = []

    def update(self, page: Page) -> Outline:
        # A spent budget may stop this anywhere, and the next update must then start afresh.
        was_intact, self.is_intact = self.is_intact, False
        modal = open_modal(page.document)
        roots = roots_of(page.document, modal)
        stale = self._stale_elements(page)
        if not was_intact or stale is None or roots != self._roots:
            self._memo, self._roots, stale = Memo(), roots, dict.fromkeys(roots, True)
        for document in self._frames:
            document.extra(Staleness).parts = self._memo.parts
        self._memo.stale_within = {element for element, within in stale.items() if within}
        parts = {self._part_around(page, element) for element in stale}
        if None in parts and modal is not None:  # What changed may be around the roots.
            self._memo.stale_within.update(roots)
            parts.update(map(self._memo.parts.get, roots))
        while parts:
            parts = self._renew(page, parts)
        self._memo.stale, self._memo.stale_within = set(), set()
        self.is_intact = True
        return Outline(self._memo.entries, modal)

    def _stale_elements(self, page: Page) -> dict[Element, bool] | None:
        frames = {document: page.frame_element(document) for document in page.documents()}
        stale = {frame: True for _, frame in frames.items() ^ self._frames.items() if frame}
        self._frames = frames
        is_all_stale = False
        for document, frame in frames.items():
            if (found := document.extra(Staleness).take()) is not None:
                stale = found | stale
            elif frame is not None:
                stale[frame] = True
            else:
                is_all_stale = True
        for element in self._changed_from_afar():
            stale.setdefault(element, False)
        return None if is_all_stale else {each: stale[each] for each in stale if each.connected}

    def _changed_from_afar(self) -> list[Element]:
        watched, counted = self._memo.watched, self._memo.counted
        numberings = list(map(numbering_of, self._frames))
        changed = [
            each for each in watched if not each.connected or circumstances(each) != watched[each]
        ]
        if numberings != self._numberings:
            changed += [
                each for each in counted if not each.connected or affixes(each) != counted[each]
            ]
        self._numberings = numberings
        for element in changed:
            watched.pop(element, None)
            counted.pop(element, None)
        return changed

    def _part_around(self, page: Page, element: Element) -> Entry | None:
        """None stands for the whole. The parts on the way there, which are none now, go stale."""
        node: Node | None = element
        while node is not None:
            work.charge(1)
            if isinstance(node, Document):
                node = page.frame_element(node)
                continue
            if isinstance(node, Element) and (part := self._memo.parts.get(node)) is not None:
                self._memo.stale.add(part)
                if is_part(node):
                    return part
            node = flat_parent(node) or node.parent
        return None

    def _renew(self, page: Page, parts: set[Entry | None]) -> set[Entry | None]:
        """Gives the parts that have to follow, because of what they now hold."""
        memo = self._memo
        outermost = []
        for part in filter(None, parts):
            memo.stale.add(part)
            around = list(part.ancestors())
            if None in parts or not parts.isdisjoint(around):
                memo.stale.update(around)
            else:
                outermost.append(part)
        if None in parts:
            walk = Walk(page, memo)
            for root in self._roots:
                walk.run(root)
            self._splice(walk, 0, len(memo.entries))
            return set()

        renumber_from = None
        unsure: set[Entry] = set()
        # From the end, so that those still to come keep their indices.
        for old in sorted(outermost, key=lambda part: -part.index):
            walk = Walk(page, memo, old.index)
            walk.run(old.element, old.parent, old.depth)
            self._splice(walk, old.index, old.end)
            new = walk.entries[0]
            for each in walk.entries if new.element.tag == "tbody" else [new]:
                follow_list(each)
            unsure.update(_account_for(new, old))
            if new.size != old.size:
                renumber_from = new.end
        if renumber_from is not None:
            _renumber(memo.entries[renumber_from:], renumber_from)
        return {self._part_around(page, each.element) for each in unsure if _has_another_use(each)}

    def _splice(self, walk: Walk, start: int, end: int) -> None:
        entries, parts = self._memo.entries, self._memo.parts
        at = start
        while at < end:
            old = entries[at]
            if old in walk.kept:
                at += old.size
                continue
            if parts.get(old.element) is old:
                del parts[old.element]
            at += 1
        for part, index in walk.kept.items():
            if part.index != index:
                _renumber(entries[part.index : part.index + part.size], index)
        entries[start:end] = walk.entries


def _account_for(new: Entry, old: Entry) -> list[Entry]:
    """Corrects the totals of the entries around it, and gives those whose use depends on them."""
    controls, characters = (now - then for now, then in zip(weight(new), weight(old), strict=True))
    unsure = []
    for outer in new.ancestors():
        outer.size += new.size - old.size
        outer.controls += controls
        outer.characters += characters
        if outer.use is not None:
            unsure.append(outer)
        if outer.is_control:
            controls = characters = 0
    return unsure


def _has_another_use(entry: Entry) -> bool:
    look = look_of(entry.element)
    return entry.use is not use_of(entry, has_pointer=look is not None and look.has_pointer)


def _renumber(entries: list[Entry], start: int) -> None:
    for index, entry in enumerate(entries, start):
        entry.index = index
