"""Lays out a very large document in part, much as `content-visibility: auto` would.

Its boxes would not fit in memory, and no action needs them all. So each element with many nodes
in it keeps its box, but its smaller children are grouped into runs, and a run gets one empty box
of an estimated height. A run is laid out in full once something asks about an element in it or a
point on it, or if it holds a box that may be drawn far from its place.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from browser_core import work
from browser_core.css.styles import computed_style, is_rendered
from browser_core.dom.nodes import Document, Element, Node
from browser_core.dom.slots import flat_children, flat_parent
from browser_core.dom.traversal import document_element
from browser_core.layout.block import BLOCK
from browser_core.layout.boxes import Box
from browser_core.layout.style import BoxStyle
from browser_core.layout.table import TABLE_PART

MOST_BOXES = 6000
"""A document with more block-level and atomic boxes is laid out in part. Each takes about 1 KB."""

_MOST_BOXES_ON_DEMAND = 15_000
_MOST_DEMANDS = 12
_MOST_OVERLAYS = 48
_NODES_IN_A_RUN = 256
_FEWEST_NODES_IN_A_RUN = 32
_MANY_ITEMS = 200
_PIXELS_PER_NODE = 3.0
_LINES_PER_ROW = 1.4
_ROWS = ("table-row", "table-row-group")
_BLOCKS = frozenset(("block", "flex", "flow-root", "grid", "list-item", "table", *_ROWS))


class Run:
    """Stands in `Node.box` for each of some adjacent children that have not been laid out."""

    __slots__ = ("box", "nodes")

    def __init__(self, nodes: list[Node], weight: int, around: BoxStyle) -> None:
        self.nodes = nodes
        last = nodes[-1]
        if isinstance(last, Element) and computed_style(last)["display"] in _ROWS:
            rows = sum(isinstance(node, Element) for node in nodes)
            height = rows * _LINES_PER_ROW * (around.text.above + around.text.below)
            self.box = Box(None, around.anonymous("table-row").changed(height=height), TABLE_PART)
        else:
            self.box = Box(
                None, around.anonymous().changed(height=weight * _PIXELS_PER_NODE), BLOCK
            )
        self.box.detail = self


class Deferral:
    """One document's state. A *member* is a light child of a heavy element."""

    def __init__(self, document: Document) -> None:
        self.is_active = self._is_suspended = False
        self._document = document
        self._nodes_counted = 0
        self._boxes = 0
        self._turnover = 0  # How many elements have been removed or revealed since.
        self._weights: dict[Node, int] = {}
        self._overlays: set[Element] = set()
        self._demanded: set[Node] = set()

    def review(self, restyled: Iterable[Element]) -> bool:
        """Counts the boxes, if they may be many more or fewer. Whether that changed `is_active`."""
        count, root = len(self._document.table.nodes), document_element(self._document)
        if root is None or self._is_suspended or (count <= MOST_BOXES and not self.is_active):
            return False
        for element in restyled:
            if element.box is None and not run_around(element):
                self._turnover += sum(1 for _ in _rendered(element))
        if count < self._nodes_counted * 1.25 and self._turnover < MOST_BOXES / 2:
            return False
        self._turnover = 0
        displays = (computed_style(each)["display"] for each in _rendered(root))
        self._boxes = sum(display not in ("contents", "inline") for display in displays)
        self._nodes_counted, was_active = count, self.is_active
        if self._boxes > MOST_BOXES and not was_active:
            self.is_active = True
            self._weights, self._overlays, self._demanded = {}, set(), set()
            self.find_overlays(root)
        self.is_active = self._boxes > MOST_BOXES
        return self.is_active != was_active

    def suspend(self) -> bool:
        """Defers nothing until `resume`. False if the boxes are too many for that."""
        self._nodes_counted = 0
        self.review([])
        self._is_suspended = self._boxes <= _MOST_BOXES_ON_DEMAND
        self.is_active &= not self._is_suspended
        return self._is_suspended

    def resume(self) -> None:
        self._is_suspended, self._nodes_counted = False, 0

    def reweigh(self, node: Node | None) -> None:
        """What it holds has changed."""
        while node is not None:
            self._weights.pop(node, None)
            node = flat_parent(node)

    def forget(self, elements: Sequence[Element]) -> None:
        self._turnover += len(elements)
        self._overlays.difference_update(elements)
        self._demanded.difference_update(elements)
        for element in elements:
            self._weights.pop(element, None)

    def find_overlays(self, root: Element) -> list[Element]:
        """Gives those that it has newly found."""
        found = [each for each in _rendered(root) if self._is_overlay(each)]
        found.sort(key=lambda each: computed_style(each)["position"] != "fixed")
        new = [
            each
            for each in islice(found, _MOST_OVERLAYS)
            if len(self._overlays) < _MOST_OVERLAYS or computed_style(each)["position"] == "fixed"
        ]
        self._overlays.update(new)
        return new

    def demand(self, member: Node) -> bool:
        """False if too much is laid out by now, and all boxes are to be built afresh."""
        is_too_much = len(self._demanded) >= _MOST_DEMANDS
        if is_too_much:
            self._demanded.clear()
            self.is_active = self._boxes > _MOST_BOXES_ON_DEMAND
        self._demanded.add(member)
        return not is_too_much

    def grouped(
        self, element: Element, style: BoxStyle, children: list[Node]
    ) -> Sequence[Node | Run]:
        """The children, with a run in place of those that can wait."""
        has_few_items = style.source.blockifies and len(children) < _MANY_ITEMS
        if has_few_items or style.display == "table-row" or not self._is_heavy(element):
            return children
        wanted = {*self._demanded, *map(self._member_around, self._overlays)}
        groups = list(self._groups(children))
        needed = {at for at, (nodes, _) in enumerate(groups) if not wanted.isdisjoint(nodes)}
        content: list[Node | Run] = []
        for at, (nodes, weight) in enumerate(groups):
            if weight < _FEWEST_NODES_IN_A_RUN or not needed.isdisjoint((at - 1, at, at + 1)):
                content += nodes
            else:
                content.append(Run(nodes, weight, style))
        return content

    def _groups(self, children: list[Node]) -> Iterator[tuple[list[Node], int]]:
        """Each ends with a block, so that no paragraph is split. What cannot wait weighs 0."""
        nodes: list[Node] = []
        weight = end = weight_to_end = 0
        for child in children:
            own = self._weight(child)
            if own >= _NODES_IN_A_RUN:
                yield nodes[:end], weight_to_end
                yield [*nodes[end:], child], 0
                nodes, weight, end, weight_to_end = [], 0, 0, 0
                continue
            nodes.append(child)
            weight += own
            if isinstance(child, Element) and computed_style(child)["display"] in _BLOCKS:
                end, weight_to_end = len(nodes), weight
                if weight >= _NODES_IN_A_RUN:
                    yield nodes, weight
                    nodes, weight, end, weight_to_end = [], 0, 0, 0
        yield nodes[:end], weight_to_end
        yield nodes[end:], 0

    def _weight(self, node: Node) -> int:
        """How many rendered nodes it is, with those in it."""
        if not isinstance(node, Element):
            return 1
        weight = self._weights.get(node)
        if weight is None:
            work.charge(2)
            weight = 1
            for child in flat_children(node) if is_rendered(node) else ():
                weight += self._weight(child)
            if weight > 3:
                self._weights[node] = weight
        return weight

    def _is_heavy(self, node: Node) -> bool:
        return self._weight(node) >= _NODES_IN_A_RUN

    def _member_around(self, node: Node) -> Node:
        while isinstance(parent := flat_parent(node), Element) and not self._is_heavy(parent):
            node = parent
        return node

    def _is_overlay(self, element: Element) -> bool:
        """Whether it may be drawn outside the member that it is in."""
        source = computed_style(element)
        position = source["position"]
        if position in ("static", "relative"):
            return False
        if position == "fixed":
            return True
        if source["top"] == source["bottom"] == "auto":
            return False
        outer = flat_parent(element) if position == "absolute" else None
        while isinstance(outer, Element) and not self._is_heavy(outer):
            if computed_style(outer)["position"] != "static":
                return False
            outer = flat_parent(outer)
        return True


def run_around(node: Node | None) -> tuple[Run, Node] | None:
    """The run that stands in for the node, and its member that holds it."""
    while node is not None and node.box is None:
        node = flat_parent(node)
    return (node.box, node) if node is not None and isinstance(node.box, Run) else None


def _rendered(root: Element) -> Iterator[Element]:
    pending = [root]
    while pending:
        element = pending.pop()
        work.charge(2)
        if is_rendered(element):
            yield element
            pending += [
                each for each in reversed(flat_children(element)) if isinstance(each, Element)
            ]
