"""Editing in a `contenteditable` element: https://w3c.github.io/editing/docs/execCommand/"""

from collections.abc import Callable
from functools import partial

from browser_core.dom import selection as selections
from browser_core.dom.mutation import insert, remove, replace_data
from browser_core.dom.nodes import Document, Element, Node, Text
from browser_core.dom.strings import utf16_length
from browser_core.dom.traversal import child_at, child_elements, children, is_inclusive_ancestor
from browser_core.html.editing import block_formats, inline_formats, trees
from browser_core.html.editing.editor import Editor
from browser_core.html.editing.flattening import Flattened, Point, is_block
from browser_core.html.editing.inline_formats import Format
from browser_core.html.editing.pasted_markup import parse_pasted
from browser_core.html.editing.spaces import canonicalize_spaces
from browser_core.html.microsyntaxes import normalize_newlines
from browser_core.html.parser import parse_fragment

_UNSPLIT = ("pre", "td", "th")
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")


class Preferences:
    """A document extra: what commands have chosen for the edits to come."""

    def __init__(self, document: Document) -> None:
        self.uses_css = False
        self.paragraph_tag = "div"
        self.formats: dict[Format, str] = {}
        """For the text that is typed next, if the caret is then still at `place`."""
        self.place: tuple[Element, int] | None = None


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

    def move_to_end(self) -> None:
        """Of what shows: editors hold an empty line open with an image of no width."""
        flat = Flattened(self.element)
        end = len(flat.text)
        for leaf in reversed(flat.leaves):
            if not isinstance(leaf, Element) or leaf.tag != "img" or flat.ends[leaf] != end:
                break
            if (size := leaf.document.host.content_size(leaf)) and size[0]:
                break
            end = flat.starts[leaf]
        self.select(end, end)

    @property
    def is_plain(self) -> bool:
        return self.element.attributes.get("contenteditable") == "plaintext-only"

    @property
    def preferences(self) -> Preferences:
        return self.element.document.extra(Preferences)

    def insert_markup(self, markup: str) -> None:
        self.edit("", lambda: self.put(parse_fragment(self.element, markup)))

    def paste(self, items: dict[str, str]) -> None:
        if self.is_plain or not (markup := items.get("text/html")):
            super().paste(items)
        else:
            document = self.element.document
            self.edit("insertFromPaste", lambda: self.put(parse_pasted(document, markup)))

    def put(self, content: Node) -> None:
        """In place of the selection. A block splits the paragraph that it lands in."""
        start, end = sorted(self.selection())
        if start < end:
            self._delete(start, end)
        flat = Flattened(self.element)
        after, point = len(flat.text) - start, flat.point(start)
        block = trees.block_of(point[0], self.element)
        has_blocks = any(is_block(each) or each.tag == "hr" for each in child_elements(content))
        if has_blocks and block is not self.element and block.tag in ("p", *_HEADINGS):
            second = self._split_block(block, *trees.split_text(point))
            insert(content, second.parent or self.element, second)
            for half in (block, second):
                if isinstance(half, Element) and not Flattened(half).text:
                    remove(half)
        else:
            parent, following = trees.split_text(point)
            insert(content, parent, following)
            _drop_placeholder(following)
        caret = max(0, len(self.text()) - after)
        self.select(caret, caret)

    def reformat(self, input_type: str, change: Callable[[Element, tuple[int, int]], None]) -> None:
        """For a change that leaves the text, and so the selection, as it is."""

        def apply() -> None:
            anchor, focus = self.selection()
            change(self.element, (min(anchor, focus), max(anchor, focus)))
            self.select(anchor, focus)

        self.edit(input_type, apply)

    def set_format(self, kind: Format, value: str) -> None:
        """With nothing selected, that of what is typed next."""
        anchor, focus = self.selection()
        if anchor != focus:
            css = self.preferences.uses_css
            change = partial(inline_formats.set_format, kind=kind, value=value, css=css)
            self.reformat(kind.input_type, change)
        elif self._ask(kind.input_type, None):
            self.preferences.formats = self.pending_formats(focus) | {kind: value}
            self.preferences.place = self.element, focus

    def pending_formats(self, position: int) -> dict[Format, str]:
        chosen = self.preferences
        return chosen.formats if chosen.place == (self.element, position) else {}

    def break_line(self, *, paragraph: bool) -> None:
        self.insert(
            "\n", "insertParagraph" if paragraph and not self.is_plain else "insertLineBreak"
        )

    def _replace(self, start: int, end: int, text: str, input_type: str) -> None:
        formats, caret = self.pending_formats(start) if text else {}, start
        self.preferences.place = None
        if start < end:
            self._delete(start, end)
        for number, line in enumerate(normalize_newlines(text).split("\n")):
            if number and not (input_type == "insertParagraph" and self._leave_list(caret)):
                self._break(caret, paragraph=input_type != "insertLineBreak" and not self.is_plain)
                caret += 1
            if line:
                self._insert_text(Flattened(self.element).point(caret), line)
                caret += len(line)
        canonicalize_spaces(Flattened(self.element), start, caret)
        for kind, value in formats.items():
            css = self.preferences.uses_css
            inline_formats.set_format(self.element, (start, caret), kind, value, css)
        self.select(caret, caret)

    def _delete(self, start: int, end: int) -> None:
        flat = Flattened(self.element)
        first, last = (
            trees.block_of(flat.point(position)[0], self.element) for position in (start, end)
        )
        for leaf in flat.leaves:
            begins, ends = flat.starts[leaf], flat.ends[leaf]
            if begins >= end or (ends <= start and begins < start):
                continue
            if isinstance(leaf, Text) and (begins < start or ends > end):
                offset = utf16_length(leaf.data[: max(0, start - begins)])
                replace_data(leaf, offset, utf16_length(leaf.data[: end - begins]) - offset, "")
            else:
                self._prune(leaf, keep=first)
        for node, position in flat.starts.items():  # Such as the spacers of a virtual list.
            is_inside = start < position == flat.ends[node] < end
            if is_inside and node.first_child is None and node not in (first, last):
                self._prune(node, keep=first)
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
        _drop_placeholder(following)

    def _leave_list(self, position: int) -> bool:
        """Enter in an empty item ends the list."""
        item = trees.block_of(Flattened(self.element).point(position)[0], self.element)
        is_in_list = isinstance(item.parent, Element) and item.parent is not self.element
        if item.tag != "li" or item is self.element or not is_in_list or Flattened(item).text:
            return False
        block_formats.lift_item(item, self.element, self.preferences.paragraph_tag)
        return True

    def _break(self, position: int, *, paragraph: bool) -> None:
        host, tag = self.element, self.preferences.paragraph_tag
        block = trees.block_of(Flattened(host).point(position)[0], host)
        holds_blocks = block is not host or host.tag in (
            "article",
            "body",
            "div",
            "main",
            "section",
        )
        if not paragraph or not holds_blocks or block.tag in _UNSPLIT:
            parent, following = trees.split_text(Flattened(host).point(position))
            length = len(self.text())
            for _ in range(2):  # At the end of a block, the first `br` starts no line.
                if len(self.text()) == length:
                    insert(Element(host.document, "br"), parent, following)
            return
        is_bare = block is host
        if is_bare:
            block = block_formats.paragraphs(host, (position, position))[0]
            block = trees.rename(block, tag) if tag != block.tag else block
        second = self._split_block(block, *trees.split_text(Flattened(host).point(position)))
        if isinstance(second, Element) and block.tag in _HEADINGS and not Flattened(second).text:
            trees.rename(second, tag)
        if is_bare and block.previous is None and Flattened(block).text:
            trees.unwrap(block)

    def _split_block(self, block: Element, parent: Node, following: Node | None) -> Node:
        """Gives the second half."""
        while parent is not block and (outer := parent.parent) is not None:
            parent, following = (
                outer,
                trees.split_before(parent, following) if following else parent.next,
            )
        second = trees.split_before(block, following)
        for half in (block, second):
            if isinstance(half, Element) and not Flattened(half).leaves:
                insert(Element(block.document, "br"), half)
        return second


def _drop_placeholder(node: Node | None) -> None:
    """A `br` that only held an empty line open has done its work."""
    if isinstance(node, Element) and node.tag == "br" and node.next is None and node.previous:
        remove(node)
