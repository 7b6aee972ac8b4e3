"""https://html.spec.whatwg.org/multipage/parsing.html

Lexbor tokenises the markup and decides where each node goes, and `tree_builder` puts it there.
This is the input stream that feeds them.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import lexbor
from browser_core import work
from browser_core.dom.exceptions import DOMException
from browser_core.dom.namespaces import HTML, MATHML
from browser_core.dom.nodes import Document, DocumentFragment, Element
from browser_core.dom.templates import inert_document
from browser_core.html.forms.owner import nearest
from browser_core.html.resumable_parser import ResumableParser, encode_markup
from browser_core.html.tree_builder import TreeBuilder

_HTML_ENCODINGS = ("text/html", "application/xhtml+xml")


@dataclass(eq=False, slots=True)
class _Input:
    markup: bytes = b""
    position: int = 0
    is_open: bool = True
    """Whether more may be added."""

    def add(self, markup: bytes) -> None:
        work.charge((len(self.markup) - self.position) >> 10)
        self.markup, self.position = self.markup[self.position :] + markup, 0


@dataclass(eq=False, init=False, slots=True)
class DocumentParser:
    """Fills an empty document, as its markup comes.

    `is_live` means that the caller runs the document's scripts, for which `advance` stops.
    """

    _document: Document
    _lexbor: ResumableParser | None
    _builder: TreeBuilder
    _inputs: list[_Input]
    """The document's own markup, and above it what scripts wrote. The last is read first."""

    def __init__(
        self,
        document: Document,
        *,
        is_live: bool = False,
        scripting: bool = False,
        shadow_roots: bool = True,
        max_nodes: int | None = None,
    ) -> None:
        self._document = document
        self._lexbor = ResumableParser(scripting=scripting or is_live)
        room = max_nodes or document.host.max_nodes()
        self._builder = TreeBuilder(document, room, is_live, shadow_roots)
        self._inputs = [_Input()]

    @property
    def is_truncated(self) -> bool:
        return self._builder.is_truncated

    @property
    def is_finished(self) -> bool:
        """Meaningful once `advance` has given None."""
        return self._lexbor is None

    @property
    def expects_more(self) -> bool:
        return self._inputs[0].is_open

    def receive(self, markup: bytes) -> None:
        """Adds UTF-8 to the end of the markup."""
        self._inputs[0].add(markup)

    def close(self) -> None:
        self._inputs[0].is_open = False

    def parse_whole(self, text: str) -> None:
        """For a parser that is not live."""
        self.receive(encode_markup(text))
        self.close()
        self.advance()

    def unread(self) -> list[tuple[bytes, int]]:
        """The markup yet to be parsed, in order, each part with the position that it starts at."""
        return [(each.markup, each.position) for each in reversed(self._inputs)]

    @contextmanager
    def insertion_point(self) -> Iterator[None]:
        """For the length of a script. https://html.spec.whatwg.org/multipage/parsing.html#insertion-point"""
        self._inputs.append(written := _Input())
        try:
            yield
        finally:
            written.is_open = False

    def write(self, text: str) -> None:
        """Adds just before the insertion point, or at the end if no script is running."""
        next(each for each in reversed(self._inputs) if each.is_open).add(encode_markup(text))

    def advance(self) -> Element | None:
        """Parses as far as the insertion point, or the end of what has come, and gives None.

        It stops earlier at a script, a policy or a defined custom element, and gives that.
        """
        builder = self._builder
        try:
            while (pause := builder.build()) is None and self._read():
                pass
        finally:
            builder.attach()
        if pause is None and self.is_finished:
            builder.finish()
        return pause

    def _read(self) -> bool:
        """Gives the builder its next steps, if there are any as yet."""
        parser, inputs = self._lexbor, self._inputs
        if parser is None or self.is_truncated:
            self._lexbor = None
            return False
        work.charge(20)
        top = inputs[-1]
        if top.position < len(top.markup):
            steps, end = parser.feed(top.markup, top.position)
            work.owe((end - top.position) // 50)
            top.position = end
        elif top.is_open:
            return False
        elif len(inputs) > 1:
            inputs.pop()
            return True
        else:
            steps, self._lexbor = parser.end(), None
        self._document.mode = parser.mode()
        self._builder.receive(steps)
        return True


def parse_document(
    document: Document, text: str, *, scripting: bool = False, shadow_roots: bool = True
) -> None:
    """Fills an empty document. Its scripts never run."""
    parser = DocumentParser(document, scripting=scripting, shadow_roots=shadow_roots)
    parser.parse_whole(text)
    if parser.is_truncated:
        raise _too_large(document)


def parse_fragment(context: Element, text: str, *, shadow_roots: bool = False) -> DocumentFragment:
    """https://html.spec.whatwg.org/multipage/parsing.html#html-fragment-parsing-algorithm"""
    document = context.document
    parser = lexbor.Parser(
        document.host.shows(document) and context.content is None,
        *_context_name(context),
        nearest(context, "form") is not None,
        document.mode == "quirks",
    )
    fragment = DocumentFragment(document if context.content is None else inert_document(document))
    builder = TreeBuilder(fragment, document.host.max_nodes(), shadow_roots=shadow_roots)
    markup, position, has_ended = encode_markup(text), 0, False
    while not has_ended:
        has_ended = position == len(markup)
        steps, end = (parser.end(), position) if has_ended else parser.feed(markup, position)
        work.charge((end - position) // 50)
        position = end
        builder.receive(steps)
        builder.build()
        if builder.is_truncated:
            raise _too_large(document)
    builder.attach()
    builder.finish()
    return fragment


def _context_name(context: Element) -> tuple[str, str]:
    """Lexbor is not given the attribute by which an annotation holds HTML."""
    if (context.namespace, context.local_name) == (MATHML, "annotation-xml") and (
        context.attributes.get("encoding", "").lower() in _HTML_ENCODINGS
    ):
        return "div", HTML
    return context.local_name, context.namespace or HTML


def _too_large(document: Document) -> DOMException:
    limit = document.host.max_nodes()
    return DOMException(
        "QuotaExceededError", f"The markup has more than {limit:,} nodes, the limit."
    )
