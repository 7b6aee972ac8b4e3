"""https://w3c.github.io/editing/docs/execCommand/#block-formatting-commands"""

from browser_core.dom.mutation import insert, remove
from browser_core.dom.nodes import Element, Node
from browser_core.dom.ranges import child_towards
from browser_core.dom.traversal import children
from browser_core.html.editing import trees
from browser_core.html.editing.flattening import Flattened, is_block
from browser_core.html.microsyntaxes import name_set

FORMATTABLE = name_set(
    "address article aside blockquote dd div dl dt footer h1 h2 h3 h4 h5 h6 header main nav p pre "
    "section"
)
LISTS = ("ol", "ul")
_INDENTATION = "margin: 0 0 0 40px; border: none; padding: 0px;"
_STRUCTURAL = ("li", "td", "th")

Span = tuple[int, int]


def _is_break(node: Node | None) -> bool:
    return isinstance(node, Element) and node.tag == "br"


def _touched(host: Element, span: Span) -> list[Node]:
    flat = Flattened(host)
    start, end = span
    last = end - 1 if end > start and flat.text[end - 1] == "\n" else end
    return [each for each in flat.leaves if flat.starts[each] <= last and flat.ends[each] >= start]


def wrap_line(node: Node, block: Element, tag: str) -> Element:
    """Gives the line that the node is on, directly in the block, an element of its own."""
    line = [child_towards(block, node) or node]
    while (other := line[0].previous) and not is_block(other) and not _is_break(other):
        line.insert(0, other)
    while not _is_break(line[-1]) and (other := line[-1].next) and not is_block(other):
        line.append(other)
    if len(line) > 1 and _is_break(line[-1]):
        remove(line.pop())
    return trees.wrap(line, tag)


def paragraphs(host: Element, span: Span, *, inside_items: bool = False) -> list[Element]:
    """The blocks that the selection touches. Lines that have none get one."""
    if not Flattened(host).leaves:
        insert(Element(host.document, "br"), Flattened(host).point(0)[0])
    found: dict[Element, None] = {}
    for leaf in _touched(host, span):
        if leaf.parent is not None:
            block = trees.block_of(leaf.parent, host)
            is_shared = block is host or any(map(is_block, children(block)))
            is_fixed = block.tag in _STRUCTURAL and (inside_items or block.tag != "li")
            needs_own = is_fixed or (is_shared and block.tag != "li")
            found[wrap_line(leaf, block, "div") if needs_own else block] = None
    return list(found)


def format_block(host: Element, span: Span, tag: str) -> None:
    for block in paragraphs(host, span, inside_items=True):
        if block.tag != tag:
            trees.rename(block, tag)


def justify(host: Element, span: Span, alignment: str) -> None:
    for block in paragraphs(host, span):
        trees.set_inline_style(block, "text-align", alignment)


def _item_of(block: Element, host: Element) -> Element | None:
    around = (block, *trees.lineage(block, host))
    return next((each for each in around if each.tag == "li" and _list_of(each, host)), None)


def _list_of(item: Element, host: Element) -> Element | None:
    parent = item.parent
    is_list = isinstance(parent, Element) and parent.tag in LISTS and parent is not host
    return parent if isinstance(parent, Element) and is_list else None


def toggle_list(host: Element, span: Span, tag: str) -> None:
    """https://w3c.github.io/editing/docs/execCommand/#toggle-lists"""
    blocks = list(dict.fromkeys(_item_of(each, host) or each for each in paragraphs(host, span)))
    is_on = all((found := _list_of(each, host)) and found.tag == tag for each in blocks)
    for block in blocks:
        if is_on:
            lift_item(block, host)
        elif (old := _list_of(block, host)) is not None:
            trees.merge_with_neighbours(trees.rename(trees.isolate(block, old), tag))
        else:
            is_plain = block.tag in ("div", "p")
            item = trees.rename(block, "li") if is_plain else trees.wrap([block], "li")
            trees.merge_with_neighbours(trees.wrap([item], tag))


def lift_item(item: Element, host: Element, tag: str = "div") -> None:
    """Out of its list, into the one around that or else to be a paragraph."""
    if (inner := _list_of(item, host)) is None:
        return
    inner = trees.isolate(item, inner)
    if isinstance(outer := inner.parent, Element) and outer.tag == "li" and outer is not host:
        trees.unwrap(trees.isolate(inner, outer))
    trees.unwrap(inner)
    if _list_of(item, host) is None:
        trees.rename(item, tag)


def indent(host: Element, span: Span) -> None:
    for block in paragraphs(host, span):
        if (around := _list_of(block, host)) is not None:
            trees.merge_with_neighbours(trees.wrap([block], around.tag))
        else:
            trees.merge_with_neighbours(trees.wrap([block], "blockquote", {"style": _INDENTATION}))


def outdent(host: Element, span: Span) -> None:
    for block in paragraphs(host, span):
        quotes = [each for each in trees.lineage(block, host) if each.tag == "blockquote"]
        if _list_of(block, host) is not None:
            lift_item(block, host)
        elif block.tag == "blockquote":
            trees.rename(block, "div")
        elif quotes:
            trees.unwrap(trees.isolate(block, quotes[0]))
