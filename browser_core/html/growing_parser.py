"""Parses a document whose markup is still arriving.

Lexbor takes markup whole. So all that has come is parsed again each time, with one comment where
the last parse ended and another where this one does, and only what lies between them is attached.
"""

import re

from browser_core.dom.mutation import link, remove
from browser_core.dom.nodes import Comment, Document, DocumentFragment, Element, Node
from browser_core.dom.traversal import ancestors, descendants
from browser_core.html.markup_limits import ATTRIBUTE, TAG_FLAGS
from browser_core.html.parser import DocumentParser

_SHOWN, _ARRIVED = "shown so far", "arrived so far"
_WHOLE_ELEMENTS = "script|style|textarea|title|template|noscript|noembed|noframes|iframe|xmp"
_REST_OF_TAG = rf"[^\s/>]*+(?:{ATTRIBUTE})*+[\s/]*+>"
_WHOLE_TOKENS = re.compile(
    r"(?:[^<&]++|&(?!#?\w*+\Z)|<(?=[^a-z!/?])|<!--.*?-->|<(?!!--)[!?][^>]*+>"
    rf"|<(?P<name>{_WHOLE_ELEMENTS})[\s/>].*?</(?P=name)\s*+>"
    rf"|<(?:pre|listing)\b{_REST_OF_TAG}(?:\r?\n|(?!\r?\Z))"  # These drop a first newline.
    rf"|<(?!(?:{_WHOLE_ELEMENTS}|pre|listing|/body|/html)[\s/>])/?[a-z]{_REST_OF_TAG})",
    TAG_FLAGS,
)


def _end_of_whole_tokens(text: str, start: int) -> int:
    """The last place at which a comment would be a comment, and within the body."""
    while token := _WHOLE_TOKENS.match(text, start):
        start = token.end()
    return start


class GrowingParser(DocumentParser):
    def __init__(self, document: Document, text: str, max_nodes: int) -> None:
        self._document, self._max_nodes = document, max_nodes
        self._shown = 0
        self._open: list[Node] = [document]
        """The nodes that were open where the last parse ended, outermost first."""
        self._end: Comment | None = None
        self.extend(text, is_complete=False)

    def extend(self, text: str, *, is_complete: bool) -> None:
        """Takes all the markup so far, once `advance` has reached the end of what it had."""
        end = len(text) if is_complete else _end_of_whole_tokens(text, self._shown)
        before = f"{text[: self._shown]}<!--{_SHOWN}-->" if self._shown else ""
        after = "" if is_complete else f"<!--{_ARRIVED}-->"
        holder = DocumentFragment(self._document)
        super().__init__(self._document, before + text[self._shown : end] + after, self._max_nodes)
        self._text = ""  # A part cannot be parsed anew after `document.write`.
        source = self._sources[0]
        for node in reversed(source.open[0][1]):
            link(node, holder)
        marks = {node.data: node for node in descendants(holder) if isinstance(node, Comment)}
        self.is_complete = is_complete or self.truncated or _ARRIVED not in marks

        # Ids follow the order of the markup. After the end there is only an implied head or body.
        first, last = marks.get(_SHOWN) if before else holder, self._document.table.last_id
        self._end = None if self.is_complete else marks[_ARRIVED]
        if self._end is not None:
            _take_followers(self._end)
            last = self._end.id
        levels = _take_followers(first) if isinstance(first, Comment) else []
        if first is holder:
            levels = [_take_from(holder.first_child)]
        kept = range(first.id + 1, last + 1) if first else range(0)
        parents = [*self._open, *self._open[-1:] * len(levels)]
        source.open = list(zip(parents, levels, strict=False))
        source.notable = [each for each in source.notable if each.id in kept]
        self._shown = end
        table = self._document.table
        made = (table.nodes.get(each) for each in range(holder.id, table.last_id + 1))
        table.free([n for n in made if n and n.id not in kept and not isinstance(n, Document)])

    def advance(self, *, written_only: bool = False) -> Element | None:
        element = super().advance(written_only=written_only)
        if element is None and not written_only and (end := self._end) is not None:
            self._open, self._end = list(ancestors(end))[::-1] or self._open, None
            if end.parent is not None:
                remove(end)
        return element


def _take_followers(node: Node) -> list[list[Node]]:
    """Unlinks the later siblings of the node and of each ancestor. Gives them outermost first."""
    return [_take_from(each.next) for each in (node, *ancestors(node)) if each.parent][::-1]


def _take_from(node: Node | None) -> list[Node]:
    """Unlinks the node and its later siblings, of which no observer has heard. Last first."""
    taken: list[Node] = []
    parent = node.parent if node else None
    while parent is not None and taken[-1:] != [node]:
        last = parent.last_child
        assert last is not None
        parent.last_child = last.previous
        if last.previous is None:
            parent.first_child = None
        else:
            last.previous.next = None
        last.parent = last.previous = None
        taken.append(last)
    return taken
