"""Editing in a `contenteditable` element: https://w3c.github.io/editing/docs/execCommand/"""

from browser_core.dom import selection as selections
from browser_core.dom.cloning import clone
from browser_core.dom.mutation import insert, remove, remove_attribute, replace_data
from browser_core.dom.nodes import Element, Node, Text
from browser_core.dom.strings import utf16_length, utf16_slice
from browser_core.dom.traversal import child_at, children, is_inclusive_ancestor
from browser_core.html.editing.editor import Editor
from browser_core.html.editing.flattening import BLOCKS, Flattened, Point
from browser_core.html.microsyntaxes import normalize_newlines
from browser_core.html.parser import parse_fragment

_UNSPLIT = ("pre", "td", "th")


class RichTextEditor(Editor):
    def text(self) -> str:
        return Flattened(self.element).text

    def selection(self) -> tuple[int, int]:
        flat = Flattened(self.element)
        points = selections.anchor_and_focus(self.element.document)
        if points and all(is_inclusive_ancestor(self.element, node) for node, _ in points):
            return flat.position(points[0]), flat.position(points[1])
        return len(flat.text), len(flat.text)

    def select(self, anchor: int, focus: int) -> None:
        flat = Flattened(self.element)
        selections.select(self.element.document, flat.point(anchor), flat.point(focus))

    def select_all(self, within: Element | None = None) -> None:
        flat = Flattened(self.element)
        part = within if within is not None and within in flat.ends else self.element
        self.select(flat.starts[part], flat.ends[part])

    def insert_markup(self, markup: str) -> None:
        start, end = sorted(self.selection())
        if start < end:
            self._delete(start, end)
        length = len(self.text())
        place = _split_text(Flattened(self.element).point(start))
        insert(parse_fragment(self.element, markup), *place)
        caret = start + len(self.text()) - length
        self.select(caret, caret)
        self._tell("", None)

    def break_line(self, *, paragraph: bool) -> None:
        plain = self.element.attributes.get("contenteditable") == "plaintext-only"
        self.insert("\n", "insertParagraph" if paragraph and not plain else "insertLineBreak")

    def _replace(self, start: int, end: int, text: str, input_type: str) -> None:
        if start < end:
            self._delete(start, end)
        for number, line in enumerate(normalize_newlines(text).split("\n")):
            if number:
                self._break(start, paragraph=input_type != "insertLineBreak")
                start += 1
            if line:
                self._insert_text(Flattened(self.element).point(start), line)
                start += len(line)
        self.select(start, start)

    def _delete(self, start: int, end: int) -> None:
        flat = Flattened(self.element)
        first, last = (self._block_of(flat.point(position)[0]) for position in (start, end))
        for leaf in flat.leaves:
            begins, ends = flat.starts[leaf], flat.ends[leaf]
            if begins >= end or (ends <= start and begins < start):
                continue
            if isinstance(leaf, Text) and (begins < start or ends > end):
                offset = utf16_length(leaf.data[: max(0, start - begins)])
                replace_data(leaf, offset, utf16_length(leaf.data[: end - begins]) - offset, "")
            else:
                self._prune(leaf, keep=first)
        if last is not first and last.connected and not is_inclusive_ancestor(last, first):
            before: Node | None = last if is_inclusive_ancestor(first, last) else None
            while before is not None and before.parent is not first:
                before = before.parent
            for child in list(children(last)):
                insert(child, first, before)
            self._prune(last, keep=first)
        if first is self.element:
            if not Flattened(first).text:
                for child in list(children(first)):
                    remove(child)
        elif first.first_child is None:
            insert(Element(first.document, "br"), first)

    def _prune(self, node: Node, keep: Node) -> None:
        """Removes the node, and the ancestors that this leaves empty."""
        while (parent := node.parent) is not None:
            remove(node)
            if parent is keep or parent is self.element or parent.first_child is not None:
                return
            node = parent

    def _insert_text(self, point: Point, text: str) -> None:
        node, offset = point
        if isinstance(node, Text):
            replace_data(node, offset, 0, text)
            return
        following = child_at(node, offset)
        insert(Text(node.document, text), node, following)
        # A `br` that only held an empty line open has done its work.
        if isinstance(following, Element) and following.tag == "br" and following.next is None:
            remove(following)

    def _break(self, position: int, *, paragraph: bool) -> None:
        document = self.element.document
        parent, following = _split_text(Flattened(self.element).point(position))
        block = self._block_of(parent)
        if not paragraph or block is self.element or block.tag in _UNSPLIT:
            length = len(self.text())
            for _ in range(2):  # At the end of a block, the first `br` starts no line.
                if len(self.text()) == length:
                    insert(Element(document, "br"), parent, following)
            return
        while (outer := parent.parent) is not None:
            twin = clone(parent, False)
            if isinstance(twin, Element):
                remove_attribute(twin, "id")
            insert(twin, outer, parent.next)
            while following is not None:
                moved, following = following, following.next
                insert(moved, twin)
            if parent is block:
                for half in (parent, twin):
                    if isinstance(half, Element) and not Flattened(half).leaves:
                        insert(Element(document, "br"), half)
                return
            if twin.first_child is None:
                parent, following = outer, twin.next
                remove(twin)
            else:
                parent, following = outer, twin

    def _block_of(self, node: Node) -> Element:
        ancestor: Node | None = node
        while ancestor is not None and ancestor is not self.element:
            if isinstance(ancestor, Element) and ancestor.tag in BLOCKS:
                return ancestor
            ancestor = ancestor.parent
        return self.element


def _split_text(point: Point) -> tuple[Node, Node | None]:
    """The same place, as a parent and the child after it."""
    node, offset = point
    if not isinstance(node, Text) or node.parent is None:
        return node, child_at(node, offset)
    if offset == 0:
        return node.parent, node
    if rest := utf16_slice(node.data, offset):
        replace_data(node, offset, utf16_length(rest), "")
        insert(Text(node.document, rest), node.parent, node.next)
    return node.parent, node.next
