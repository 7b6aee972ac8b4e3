"""https://html.spec.whatwg.org/multipage/parsing.html

Markup is parsed whole, into detached nodes. `DocumentParser` then attaches them in order, so that a
script sees only what precedes it.
"""

from dataclasses import dataclass

from browser_core.dom.custom import construct_for_parser, has_definition
from browser_core.dom.exceptions import DOMException
from browser_core.dom.mutation import insert, set_data
from browser_core.dom.nodes import (
    Comment,
    Document,
    DocumentFragment,
    Element,
    Node,
    ShadowRoot,
    Text,
)
from browser_core.dom.traversal import ancestors, children, descendants, last_inclusive_descendant
from browser_core.html.documents import inert_document
from browser_core.html.form_pointer import associate_stray_controls
from browser_core.html.policed_markup import is_policy_pragma
from browser_core.html.scripts import ScriptState, is_script, script_ends
from browser_core.html.tree_builder import TreeBuilder
from browser_core.settings import Settings

_MAX_NODES = Settings().max_nodes
_END_OF_WRITE = "end of write"
_LONGEST_REPARSED = 500_000
_MAX_REPARSES = 50


def parse_document(
    document: Document,
    text: str,
    *,
    scripting: bool = False,
    max_nodes: int = _MAX_NODES,
    shadow_roots: bool = True,
) -> None:
    """Fills an empty document. Its scripts never run."""
    builder = TreeBuilder(document, max_nodes, scripting=scripting, shadow_roots=shadow_roots)
    document.mode = "quirks"
    holder = builder.build_document(text)
    _finish(builder, scripts_run=False)
    for node in _take_children(holder):
        insert(node, document)
    document.table.free([holder])


def parse_fragment(context: Element, text: str, *, shadow_roots: bool = False) -> DocumentFragment:
    """https://html.spec.whatwg.org/multipage/parsing.html#html-fragment-parsing-algorithm"""
    document = context.document
    scripting = document.host.shows(document) and context.content is None
    if context.content is not None:
        document = inert_document(document)
    builder = TreeBuilder(document, _MAX_NODES, scripting=scripting, shadow_roots=shadow_roots)
    fragment = builder.build_fragment(text, context)
    if builder.truncated:
        raise DOMException(
            "QuotaExceededError", f"The markup has more than {_MAX_NODES:,} nodes, the limit."
        )
    _finish(builder, scripts_run=False)
    return fragment


def _finish(builder: TreeBuilder, *, scripts_run: bool) -> list[Element]:
    """Sets what only a parser can know. Gives the notable elements outside templates."""
    for element in builder.notable:
        if is_script(element):
            state = element.extra(ScriptState)
            state.force_async = False
            state.already_started = not scripts_run
            state.parser_inserted = scripts_run and element.document is builder.document
    notable = [element for element in builder.notable if element.document is builder.document]
    if forms := [element for element in notable if element.tag == "form"]:
        associate_stray_controls(builder.markup, forms)
    return notable


def _take_children(parent: Node) -> list[Node]:
    """Unlinks children that no observer has heard of."""
    nodes = list(children(parent))
    parent.first_child = parent.last_child = None
    for node in nodes:
        node.parent = node.previous = node.next = None
    return nodes


@dataclass(slots=True)
class _Source:
    """Nodes yet to be attached: the document's own, or those that one script wrote."""

    open: list[tuple[Node, list[Node]]]
    """Each open node with the children that it still lacks, last first."""
    notable: list[Element]
    """Last first."""


@dataclass(slots=True)
class _Writing:
    """Where the running script's `document.write` goes on."""

    script_parent: Element
    open: list[Element]
    """An element that no write can end, and then those inside it that are open."""
    unfinished: str = ""
    """Text that ends inside a tag, a comment or a script, and waits for the rest."""


class DocumentParser:
    def __init__(self, document: Document, text: str, max_nodes: int) -> None:
        self._document = document
        self._max_nodes = max_nodes
        builder = self._builder()
        document.mode = "quirks"
        holder = builder.build_document(text)
        self.truncated = builder.truncated
        notable = _finish(builder, scripts_run=True)
        hrefs = (each.attributes.get("href") for each in notable if each.tag == "base")
        self.base_href = next((href for href in hrefs if href is not None), None)
        self._sources = [_Source([(document, _take_children(holder)[::-1])], notable[::-1])]
        self._writing: _Writing | None = None
        self._left_open: set[Element] = set()
        self._reparses = 0
        self._keep_source(text, notable)
        document.table.free([holder])

    def advance(self, *, written_only: bool = False) -> Element | None:
        """Attaches nodes up to the next script, policy or defined custom element, and gives that.

        With `written_only` it stops at the end of what scripts wrote, which lets `document.write`
        run the scripts in it before it returns.
        """
        if not written_only and self._writing and self._writing.unfinished:
            self._write(self._writing, last=True)
        while len(self._sources) > written_only:
            if len(self._sources) == 1 and (writing := self._writing):
                self._writing = None
                if writing.open[-1] is not writing.script_parent:
                    self._reparse_rest(writing)
            source = self._sources[-1]
            while source.notable and not _is_pause(source.notable[-1]):
                source.notable.pop()
            if not source.notable:
                _attach(self._sources.pop(), None)
                continue
            pause = source.notable.pop()
            if not pause.connected:  # A defined host brings its whole shadow tree with it.
                _attach(source, pause)
            if is_script(pause) and isinstance(pause.parent, Element):
                self._writing = _Writing(pause.parent, self._endable_from(pause.parent))
            return pause
        return None

    def write(self, text: str) -> None:
        """`document.write` at the current script. A written script waits for `advance`."""
        if self._writing is not None:
            self._writing.unfinished += text
            self._write(self._writing, last=False)

    def upcoming(self) -> list[Element]:
        return [
            element
            for source in reversed(self._sources)
            for element in reversed(source.notable)
            if (element.tag in ("script", "link") or is_policy_pragma(element))
            and not element.connected
        ]

    def _builder(self) -> TreeBuilder:
        return TreeBuilder(self._document, self._max_nodes, scripting=True, shadow_roots=True)

    def _keep_source(self, text: str, notable: list[Element]) -> None:
        self._script_count = sum(map(is_script, notable))
        self._text = text if self._script_count and len(text) <= _LONGEST_REPARSED else ""

    def _endable_from(self, parent: Element) -> list[Element]:
        """A script may end the elements that earlier ones left open."""
        if not self._left_open:
            return [parent]
        chain = _elements_down_to(parent)
        depths = (depth for depth, each in enumerate(chain) if depth and each in self._left_open)
        return chain[next(depths, len(chain)) - 1 :]

    def _reparse_rest(self, writing: _Writing) -> None:
        """A script has opened or ended elements, which changes what the markup after it means."""
        chain, ends = _elements_down_to(writing.open[-1])[1:], script_ends(self._text)
        if not chain or chain[0].tag != "body" or self._reparses >= _MAX_REPARSES:
            return
        if not ends or len(ends) != self._script_count:
            return
        self._reparses += 1
        old = self._sources[0]
        rest = self._text[ends[-1 - sum(map(is_script, old.notable))] :]
        builder = self._builder()
        fragment = builder.build_fragment(_start_tags(chain[1:]) + rest, chain[0])
        unused: list[Node] = [fragment]
        if _starts_with(fragment, chain[1:]):
            self.truncated |= builder.truncated
            self._sources[0], _ = _graft(fragment, chain, _finish(builder, scripts_run=True))
            self._keep_source(rest, self._sources[0].notable)
            self._left_open.update(writing.open[1:])
            unused += [node for _, pending in old.open for node in pending]
        nodes = [node for top in unused for node in (top, *descendants(top))]
        self._document.table.free(nodes)

    def _write(self, writing: _Writing, *, last: bool) -> None:
        """Parses the text as a fragment, between start tags that stand for the elements still
        open and a comment that shows which ones stay so.
        """
        context, *reopened = writing.open
        start = _start_tags(reopened)
        end = "" if last else f"<!--{_END_OF_WRITE}-->"
        builder = self._builder()
        fragment = builder.build_fragment(start + writing.unfinished + end, context)
        self.truncated |= builder.truncated
        marker = last_inclusive_descendant(fragment)
        if not last and not (isinstance(marker, Comment) and marker.data == _END_OF_WRITE):
            return
        writing.unfinished = ""
        still_open = [] if last else _drop_marker(marker)
        source, real = _graft(fragment, writing.open, _finish(builder, scripts_run=True))
        writing.open = [context, *(real.get(element, element) for element in still_open)]

        if len(self._sources) > 1 and self._sources[-1].notable:
            # An earlier write still waits on a script, and this one follows it.
            waiting = self._sources[-1]
            waiting.open[:0], waiting.notable[:0] = source.open, source.notable
        elif any(map(_is_pause, source.notable)):
            self._sources.append(source)
        else:
            _attach(source, None)


def _elements_down_to(element: Element) -> list[Element]:
    return [each for each in (element, *ancestors(element)) if isinstance(each, Element)][::-1]


def _start_tags(elements: list[Element]) -> str:
    return "".join(f"<{element.local_name}>" for element in elements)


def _starts_with(fragment: Node, chain: list[Element]) -> bool:
    node = fragment.first_child
    for element in chain:
        if not isinstance(node, Element) or node.local_name != element.local_name:
            return False
        node = node.first_child
    return True


def _graft(
    fragment: Node, chain: list[Element], notable: list[Element]
) -> tuple[_Source, dict[Node, Element]]:
    """The fragment and its first descendants stand for the open elements of `chain`.

    Gives the nodes that go into those, and the element for each stand-in.
    """
    opened: list[tuple[Node, list[Node]]] = []
    real: dict[Node, Element] = {}
    stand_in = fragment
    for depth, element in enumerate(chain, 1):
        real[stand_in] = element
        nodes = _take_children(stand_in)[::-1]
        opened.append((element, nodes))
        if depth == len(chain) or not nodes or not isinstance(nodes[-1], Element):
            break
        stand_in = nodes.pop()
    return _Source(opened, [each for each in reversed(notable) if each not in real]), real


def _is_pause(element: Element) -> bool:
    return is_script(element) or has_definition(element) or is_policy_pragma(element)


def _drop_marker(marker: Node) -> list[Element]:
    """Gives the elements that held it, outermost first."""
    parent = marker.parent
    assert parent is not None
    parent.last_child = marker.previous
    if marker.previous is None:
        parent.first_child = None
    else:
        marker.previous.next = None
    marker.document.table.free([marker])
    holders = []
    while isinstance(parent, Element):
        holders.append(parent)
        parent = parent.parent
    return holders[::-1]


def _attach(source: _Source, pause: Element | None) -> None:
    """Attaches whole subtrees, but for the ancestors of `pause`, which start empty."""
    path: set[Node] = set()
    step: Node | None = pause
    while step is not None:
        path.add(step)
        step = step.host if isinstance(step, ShadowRoot) else step.parent
    while source.open:
        parent, pending = source.open[-1]
        if not pending:
            source.open.pop()
            continue
        node = pending.pop()
        is_pause = node is pause
        if isinstance(node, Element) and node in path and not is_script(node):
            lacking = _take_children(node)[::-1]
            if is_pause and node.shadow_root is None and has_definition(node):
                node = construct_for_parser(node)
            source.open.append((node, lacking))
            if node.shadow_root is not None and node.shadow_root in path:
                source.open.append((node.shadow_root, _take_children(node.shadow_root)[::-1]))
        _append(node, parent)
        if is_pause:
            return


def _append(node: Node, parent: Node) -> None:
    last = parent.last_child
    if type(node) is Text and type(last) is Text:
        set_data(last, last.data + node.data)
    else:
        insert(node, parent)
