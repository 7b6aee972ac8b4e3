"""An editing host seen as a string, with the way back from each position to the tree."""

from browser_core import work
from browser_core.dom.nodes import Element, Node, Text
from browser_core.dom.strings import utf16_length, utf16_slice
from browser_core.dom.traversal import child_at, index
from browser_core.html.microsyntaxes import name_set

Point = tuple[Node, int]

BLOCKS = name_set(
    "address article aside blockquote dd div dl dt figcaption figure footer h1 h2 h3 h4 h5 h6 "
    "header li main nav ol p pre section table tbody td tfoot th thead tr ul"
)
_ATOMS = name_set("audio canvas embed hr iframe img input object select textarea video")
_OBJECT = "\ufffc"


class Flattened:
    """Blocks and `br` elements end lines, and anything that cannot be edited is one character."""

    def __init__(self, host: Element) -> None:
        self._host = host
        self._pieces: list[str] = []
        self._length = 0
        self.leaves: list[Node] = []
        self.starts: dict[Node, int] = {}
        self.ends: dict[Node, int] = {}
        self._line_open = self._line_ended = False
        self._entered: list[Node] = []
        self._empty_place: Node = host
        self._read(host)
        self.text = "".join(self._pieces)

    def position(self, point: Point) -> int:
        node, offset = point
        while node not in self.ends and node.parent is not None:
            node, offset = node.parent, index(node)  # It lies inside an atom.
        if isinstance(node, Text):
            return min(self.starts[node] + len(utf16_slice(node.data, 0, offset)), self.ends[node])
        child = child_at(node, offset)
        return self.starts[child] if child in self.starts else self.ends.get(node, self._length)

    def point(self, position: int) -> Point:
        """At the end of the text before it rather than the start of the next, as typing goes."""
        for leaf in self.leaves:
            start = self.starts[leaf]
            if start <= position <= self.ends[leaf]:
                if isinstance(leaf, Text):
                    return leaf, utf16_length(leaf.data[: position - start])
                if position == start < self.ends[leaf]:
                    leaf = self._outermost_starting_with(leaf)
                return leaf.parent or leaf, index(leaf) + position - start
        return self._empty_place, 0

    def point_before(self, position: int) -> Point:
        """In the text that holds the character there, as a range starts."""
        for leaf in self.leaves:
            if isinstance(leaf, Text) and self.starts[leaf] <= position < self.ends[leaf]:
                return leaf, utf16_length(leaf.data[: position - self.starts[leaf]])
        return self.point(position)

    def _outermost_starting_with(self, node: Node) -> Node:
        """Text typed before an image stays out of the inline elements around the image."""
        while node.previous is None and (parent := node.parent) and parent is not self._host:
            if is_block(parent):
                break
            node = parent
        return node

    def leaves_in(self, start: int, end: int) -> list[Node]:
        """Those that lie wholly between the positions."""
        work.charge(len(self.leaves))
        return [each for each in self.leaves if start <= self.starts[each] < end >= self.ends[each]]

    def _read(self, host: Element) -> None:
        node: Node | None = host
        while node is not None:
            work.charge(3)
            self._entered.append(node)
            if self._enter(node, node is host) and node.first_child is not None:
                node = node.first_child
                continue
            while True:
                self._leave(node)
                if node is host:
                    return
                if node.next is not None or node.parent is None:
                    node = node.next
                    break
                node = node.parent

    def _enter(self, node: Node, is_host: bool) -> bool:
        if isinstance(node, Text):
            between_blocks = not node.data.strip(" \t\n") and (
                is_block(node.previous) or is_block(node.next)
            )
            if node.data and not between_blocks:
                self._add(node, node.data)
        elif isinstance(node, Element):
            if node.tag == "br":
                self._add(node, "")
                self._line_ended = True
            elif not is_host and (
                node.tag in _ATOMS or node.attributes.get("contenteditable") == "false"
            ):
                self._add(node, _OBJECT)
            else:
                if node.tag in BLOCKS:
                    self._line_ended = self._line_open
                    self._empty_place = node
                return True
        return False

    def _leave(self, node: Node) -> None:
        self.ends[node] = self._length
        if self._entered and self._entered[-1] is node:
            self.starts[self._entered.pop()] = self._length
        if is_block(node):
            self._line_ended = self._line_open

    def _add(self, leaf: Node, text: str) -> None:
        if self._line_ended:
            self._append("\n")
        self._line_open, self._line_ended = True, False
        self.starts.update(dict.fromkeys(self._entered, self._length))
        self._entered.clear()
        self.leaves.append(leaf)
        self._append(text)

    def _append(self, text: str) -> None:
        self._pieces.append(text)
        self._length += len(text)


def is_block(node: Node | None) -> bool:
    return isinstance(node, Element) and node.tag in BLOCKS
