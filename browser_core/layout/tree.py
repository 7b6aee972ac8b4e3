"""A document's boxes, kept current at the least cost.

A change only marks nodes. When geometry is next read, the containers of those nodes rebuild their
own children, they and the ancestors that this affects forget their results, and layout runs from
the root, where every other box answers from its cache.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from math import inf

from browser_core.css.cascade.engine import StyleEngine
from browser_core.css.styles import (
    computed_style,
    is_rendered,
    pseudo_style,
    settle_containers,
    take_restyled,
)
from browser_core.css.values.computed import Length
from browser_core.dom.nodes import CharacterData, Document, Element, Node, ShadowRoot
from browser_core.dom.observer import DocumentObserver
from browser_core.dom.slots import flat_children, flat_parent
from browser_core.dom.traversal import children, descendant_elements, document_element
from browser_core.html.images.loading import NATURAL_SIZE
from browser_core.layout import construction, engine, invalidation
from browser_core.layout.block import BLOCK
from browser_core.layout.boxes import CONTENTS, Box, Inline
from browser_core.layout.deferral import Deferral, run_around
from browser_core.layout.fieldset import FIELDSET
from browser_core.layout.flow import Sides, turned
from browser_core.layout.foreign_objects import ForeignObjects, is_foreign_object, outermost_svg
from browser_core.layout.matrices import Matrix
from browser_core.layout.restyling import Difference, with_other_boxes
from browser_core.layout.style import AUTO_SIDES, BoxStyle

_SIZING_ATTRIBUTES = frozenset(
    [
        "alt",
        "cols",
        "colspan",
        "data",
        "height",
        "label",
        "multiple",
        "open",
        "rows",
        "rowspan",
        "size",
        "span",
        "src",
        "srcset",
        "type",
        "value",
        "viewBox",
        "width",
    ]
)


class LayoutTree(DocumentObserver):
    transient = True
    connected_only = True

    def __init__(self, document: Document) -> None:
        self.document = document
        self.viewport: Box | None = None
        self.generation = 0  # Goes up whenever a box may have moved or changed.
        self.origins: dict[Box, tuple[float, float]] = {}  # For `positions`.
        self.matrices: dict[Box, Matrix] = {}  # For `coordinates`.
        self.clamped: set[Box] = set()  # Whose scroll offsets are known to be in range.
        self.deferral = Deferral(document)
        self._stale: dict[Node, None] = {}
        self._restyled: set[Box] = set()  # Those of the stale that have another style.
        self._arrived: set[Element] = set()  # What may hold an overlay, if deferring.
        self._reslotted: dict[ShadowRoot, None] = {}
        self._retitled: dict[Element, None] = {}  # Whose `attr()` content may be different.
        self._is_intact = False
        self.is_settling = False  # Whether container queries are measuring boxes.

    def children_changed(
        self,
        parent: Node,
        added: Sequence[Node],
        removed: Sequence[Node],
        previous: Node | None,
        following: Node | None,
    ) -> None:
        self._mark(parent)
        if self.deferral.is_active and parent.connected:
            self.deferral.reweigh(parent.host if isinstance(parent, ShadowRoot) else parent)
            self._arrived.update(each for each in added if isinstance(each, Element))

    def removed(self, node: Node, old_parent: Node, elements: Sequence[Element]) -> None:
        if old_parent.connected:
            for element in elements:
                if element.box is not None and not element.tag and is_foreign_object(element):
                    self._mark(outermost_svg(old_parent))
                element.box = None
            if self.deferral.is_active:
                self.deferral.forget(elements)
                self._arrived.difference_update(elements)

    def data_changed(
        self, node: CharacterData, old: str, offset: int, count: int, new_count: int
    ) -> None:
        if node.parent is not None:
            self._mark(node.parent)
            self._mark(flat_parent(node) or node.parent)

    def attribute_changed(
        self, element: Element, key: str, old: str | None, new: str | None
    ) -> None:
        if key == "type" and isinstance(element.box, Box) and element.tag == "input":
            element.box = CONTENTS
            self._mark(flat_parent(element) or element)
        elif ((key in _SIZING_ATTRIBUTES or key == "contenteditable") and old != new) or (
            key in ("transform", "x", "y") and not element.tag
        ):
            self._mark(element)
        elif element.box is not None:
            self._retitled[element] = None

    def state_changed(self, element: Element, state: str) -> None:
        if state == NATURAL_SIZE and element.box is not None:
            self._mark(element)

    def shadow_attached(self, root: ShadowRoot) -> None:
        self.slots_changed(root)

    def slots_changed(self, root: ShadowRoot) -> None:
        if root.host is not None and root.host.box is not None:
            self._reslotted[root] = None

    def _mark(self, node: Node) -> None:
        if isinstance(node, ShadowRoot) and node.host is not None:
            node = node.host
        while isinstance(node, Element) and node.tag in ("option", "optgroup") and node.parent:
            self._stale[node] = None
            node = node.parent
        if node.box is None and (found := self.document.find_extra(ForeignObjects)):
            node = outermost_svg(node) if found.elements else node
        if node.box is not None or node is self.document:
            self._stale[node] = None

    def update(self) -> bool:
        """Brings the size and place of every in-flow box up to date. False if they were."""
        # A spent budget may stop this anywhere, and the next update must then start afresh.
        was_intact, self._is_intact = self._is_intact, False
        taken = take_restyled(self.document)
        restyled = with_other_boxes(taken) if taken else {}
        afresh = self.deferral.review(restyled) or taken is None or not was_intact
        if self._arrived or (restyled and self.deferral.is_active):
            self._look_for_overlays(restyled)
        while self._retitled:
            element, _ = self._retitled.popitem()
            if element.box and (pseudo_style(element, "before") or pseudo_style(element, "after")):
                self._mark(element)
        size = self.document.extra(StyleEngine).environment.paper or self.document.host.viewport()
        viewport = self.viewport
        is_resized = viewport is not None and (viewport.width, viewport.height) != size
        if not (afresh or restyled or self._stale or self._reslotted or is_resized):
            self._is_intact = True
            return False
        self.generation += 1
        self.origins.clear()
        self.matrices.clear()
        self.clamped.clear()
        if afresh or self._touches_viewport(restyled):
            self._build_viewport(afresh=afresh)
        self._rebuild(restyled)
        if self.viewport is not None:
            _lay_out_viewport(self.viewport, *size)
        self._is_intact = True
        return True

    def complete(self, box: Box) -> None:
        if box.detail is construction.UNBUILT:
            was_intact, self._is_intact = self._is_intact, False
            construction.build([box], self.deferral)
            self._is_intact = was_intact

    def start_afresh(self) -> None:
        self._is_intact = False

    def demand(self, node: Node) -> bool:
        """Has the next update lay out the run that the node is in. False if it is in none."""
        found = run_around(node)
        if found is None or self.is_settling:
            return False
        self._is_intact &= self.deferral.demand(found[1])
        self._mark(found[1])
        return True

    def _look_for_overlays(self, restyled: Collection[Element]) -> None:
        changed = self._arrived.union(restyled)
        for element in restyled:
            self.deferral.reweigh(element)
        for element in changed:
            if flat_parent(element) not in changed:
                for overlay in self.deferral.find_overlays(element):
                    if found := run_around(overlay):
                        self._mark(found[1])
        self._arrived.clear()

    def _touches_viewport(self, restyled: Collection[Element]) -> bool:
        root = document_element(self.document)
        if self.document in self._stale or root in self._stale:
            return True
        return any(element is root or element.parent is root for element in restyled)

    def _build_viewport(self, *, afresh: bool) -> None:
        self.viewport = None
        root = document_element(self.document)
        if root is None:
            return
        if afresh or computed_style(root)["display"] == "none":
            construction.discard(root)
        if computed_style(root)["display"] == "none":
            return
        for child in flat_children(root):
            if isinstance(child, Element) and child.tag == "body" and child.box is not None:
                self._restyle(child)
        style = construction.style_of(root)
        root.box = Box(root, style, BLOCK)
        construction.build([root.box], self.deferral)
        self._stale.pop(root, None)
        outer = style.anonymous().changed(scrolls=True, contains_fixed=True, independent=True)
        self.viewport = Box(None, outer, BLOCK)
        construction.adopt(self.viewport, [root.box])

    def _rebuild(self, restyled: dict[Element, Difference]) -> None:
        for root in self._reslotted:
            self._reslot(root)
        self._reslotted.clear()
        restacked: set[Box] = set()
        for element, difference in restyled.items():
            if difference is Difference.STACKING and (box := _restack(element)):
                invalidation.forget_overflow(box, restacked)
            elif element.parent is not self.document:
                self._restyle(element)
        stale, self._stale = self._stale, {}
        boxes = [box for box in dict.fromkeys(map(_container, stale)) if box is not None]
        old_children = {
            box: box.children for box in boxes if box.mode is BLOCK and box not in self._restyled
        }
        self._restyled.clear()
        construction.build(boxes, self.deferral)
        invalidation.invalidate_rebuilt(boxes, old_children)

    def _reslot(self, root: ShadowRoot) -> None:
        if root.host is None or root.host.box is None:
            return
        slots = [element for element in descendant_elements(root) if element.tag == "slot"]
        for owner in (root.host, *slots):
            self._mark(owner)
            for child in children(owner):
                parent = flat_parent(child)
                if parent is None or parent.box is None:
                    construction.discard(child)

    def _restyle(self, element: Element) -> None:
        box = element.box
        if isinstance(box, Box):
            style = construction.style_of(element)
            if _role(style) == _role(box.style):
                box.style = style
                self._restyled.add(box)
                self._stale[element] = None
                return
            element.box = CONTENTS  # Its parent will make it a new box.
        elif box is None and element.tag and computed_style(element)["display"] == "none":
            return
        if (parent := flat_parent(element)) is not None:
            self._mark(parent)


def _restack(element: Element) -> Box | None:
    """Gives the box a style that differs only in its stacking. None if that needs layout."""
    box = element.box
    if not isinstance(box, Box) or box.mode is FIELDSET or box.style is not box.style.source.layout:
        return None
    old, new = box.style, construction.style_of(element)
    if _role(new) != _role(old) or _offsets(new) != _offsets(old) or new is not new.source.layout:
        return None
    if new.leaves_its_place and not old.leaves_its_place:
        return None
    box.style = new
    return box


def _offsets(style: BoxStyle) -> Sides[Length | str]:
    return style.inset if style.position == "relative" else AUTO_SIDES


def _role(style: BoxStyle) -> tuple[object, ...]:
    """What decides where the parent puts a box."""
    return (
        style.display,
        style.follows_text,
        style.is_placed_by_insets,
        style.out_of_flow and (style.source["justify-self"], style.source["align-self"]),
        style.floated,
        style.flow,
    )


def _container(node: Node | None) -> Box | None:
    while node is not None and node.box is not None:
        if isinstance(node.box, Box):
            return node.box
        node = flat_parent(node)
    return None


def _lay_out_viewport(viewport: Box, width: float, height: float) -> None:
    viewport.width, viewport.height = float(width), float(height)
    across, down = turned(viewport.style.flow, viewport.width, viewport.height)
    viewport.result = engine.lay_out(viewport, (across, down, 0.0, inf, down, 0.0, ()))


def current_tree(document: Document) -> LayoutTree:
    tree = document.extra(LayoutTree)
    if document.host.shows(document) and tree.update() and not tree.is_settling:
        tree.is_settling = True
        try:
            settle_containers(document)
            tree.update()
        finally:
            tree.is_settling = False
    return tree


def box_of(element: Element) -> tuple[LayoutTree, Box | Inline | None]:
    tree = element.document.extra(LayoutTree)
    if not element.connected:
        return tree, None
    current_tree(element.document)
    if tree.deferral.is_active and is_rendered(element) and tree.demand(element):
        current_tree(element.document)
    if isinstance(box := element.box, Box):
        tree.complete(box)
    return tree, box if isinstance(box, (Box, Inline)) else None
