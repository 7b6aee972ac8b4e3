"""https://dom.spec.whatwg.org/#interface-range"""

from typing import Literal

from browser_core.bindings.dom.handles import Handles, held_object
from browser_core.bindings.dom.markup import context_or_body, parse_in_context
from browser_core.bindings.host import PageHost
from browser_core.bindings.ops import op
from browser_core.dom import range_contents, ranges
from browser_core.dom.exceptions import DOMException
from browser_core.dom.nodes import CharacterData, Document, DocumentFragment, Node
from browser_core.dom.ranges import Range, checked_point, compare, point_after, point_before
from browser_core.dom.selection import Selection
from browser_core.dom.traversal import descendant_elements
from browser_core.html.scripts import ScriptState, is_script


def _range(home: Document, handle: int) -> Range:
    return held_object(home, handle, Range)


def _range_to_change(home: Document, handle: int) -> Range:
    live = _range(home, handle)
    selection = live.start[0].document.find_extra(Selection)
    if selection is not None and selection.range is live:
        selection.queue_change()
    return live


@op
def create_range(window: PageHost, document: Document) -> int:
    return window.extra(Handles).add(Range((document, 0), (document, 0)))


@op
def clone_range(window: PageHost, home: Document, handle: int) -> int:
    live = _range(home, handle)
    return window.extra(Handles).add(Range(live.start, live.end))


@op
def range_points(window: PageHost, home: Document, handle: int) -> tuple[Node, int, Node, int]:
    live = _range(home, handle)
    return *live.start, *live.end


@op
def range_ancestor(window: PageHost, home: Document, handle: int) -> Node:
    return ranges.common_ancestor(*_range(home, handle).nodes())


@op
def set_range_point(
    window: PageHost,
    home: Document,
    handle: int,
    side: Literal["start", "end"],
    node: Node,
    offset: int | Literal["before", "after"],
) -> None:
    if isinstance(offset, int):
        point = checked_point(node, offset)
    else:
        point = point_before(node) if offset == "before" else point_after(node)
    live = _range_to_change(home, handle)
    (live.set_start if side == "start" else live.set_end)(point)


@op
def collapse_range(window: PageHost, home: Document, handle: int, to_start: bool) -> None:
    live = _range_to_change(home, handle)
    point = live.start if to_start else live.end
    live.set(point, point)


@op
def select_node(window: PageHost, home: Document, handle: int, node: Node) -> None:
    _range_to_change(home, handle).set(point_before(node), point_after(node))


@op
def select_node_contents(window: PageHost, home: Document, handle: int, node: Node) -> None:
    _range_to_change(home, handle).set(checked_point(node, 0), (node, ranges.node_length(node)))


def _require_same_tree(live: Range, node: Node) -> None:
    if not live.shares_root(node):
        raise DOMException("WrongDocumentError", "The two are not in the same tree.")


@op
def compare_range_points(
    window: PageHost, home: Document, handle: int, how: int, other_home: Document, other_handle: int
) -> int:
    if not 0 <= how <= 3:
        raise DOMException("NotSupportedError", f"{how} is not a way to compare ranges.")
    live, other = _range(home, handle), _range(other_home, other_handle)
    _require_same_tree(live, other.start[0])
    return compare(live.end if how in (1, 2) else live.start, other.end if how > 1 else other.start)


@op
def compare_point(window: PageHost, home: Document, handle: int, node: Node, offset: int) -> int:
    live = _range(home, handle)
    _require_same_tree(live, node)
    point = checked_point(node, offset)
    return -1 if compare(point, live.start) < 0 else int(compare(point, live.end) > 0)


@op
def is_point_in_range(
    window: PageHost, home: Document, handle: int, node: Node, offset: int
) -> bool:
    same_tree = _range(home, handle).shares_root(node)
    return same_tree and compare_point(window, home, handle, node, offset) == 0


@op
def range_intersects(window: PageHost, home: Document, handle: int, node: Node) -> bool:
    live = _range(home, handle)
    if node.parent is None or not live.shares_root(node):
        return live.shares_root(node)
    return compare(point_before(node), live.end) < 0 < compare(point_after(node), live.start)


@op
def delete_range_contents(window: PageHost, home: Document, handle: int) -> None:
    range_contents.delete_contents(_range(home, handle))


@op
def extract_range_contents(window: PageHost, home: Document, handle: int) -> DocumentFragment:
    return range_contents.extract_contents(_range(home, handle))


@op
def clone_range_contents(window: PageHost, home: Document, handle: int) -> DocumentFragment:
    return range_contents.clone_contents(_range(home, handle))


@op
def insert_into_range(window: PageHost, home: Document, handle: int, node: Node) -> None:
    range_contents.insert_node(_range(home, handle), node)


@op
def surround_range_contents(window: PageHost, home: Document, handle: int, parent: Node) -> None:
    range_contents.surround_contents(_range(home, handle), parent)


@op
def range_text(window: PageHost, home: Document, handle: int) -> str:
    live = _range(home, handle)
    return range_contents.text_between(live.start, live.end)


@op
def create_contextual_fragment(
    window: PageHost, home: Document, handle: int, text: str
) -> DocumentFragment:
    """https://html.spec.whatwg.org/multipage/dynamic-markup-insertion.html#dom-range-createcontextualfragment"""
    node = _range(home, handle).start[0]
    if isinstance(node, CharacterData):
        node = node.parent or node
    fragment = parse_in_context(context_or_body(node), text)
    for element in descendant_elements(fragment):
        if is_script(element):
            element.extra(ScriptState).already_started = False
    return fragment
