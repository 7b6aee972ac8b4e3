"""What a page holds beyond what can be read of it, so that no result passes for the whole."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from browser_core import work
from browser_core.agent.refs import ref_for
from browser_core.agent.whereabouts import connected_elements
from browser_core.css.cascade.engine import MAX_TREE_DEPTH
from browser_core.css.styles import Style, computed_style, is_visible
from browser_core.css.values.properties import mask_of
from browser_core.dom.nodes import Element, Text
from browser_core.dom.slots import flat_children
from browser_core.dom.traversal import child_elements, shadow_including_nodes
from browser_core.html.microsyntaxes import parse_integer
from browser_core.html.truncation import Truncation
from browser_core.html.user_action import flat_lineage
from browser_core.layout.geometry import bounding_rect
from browser_core.page.page import Page

_SPACES = ("height", "min-height", "padding-top", "padding-bottom", "margin-top", "margin-bottom")
_SPACE_MASK = mask_of(_SPACES)
_LEAST_SPACE = 1500.0
_SPACER_DEPTH = 5  # How far inside its scroller a spacer may be.
_LEAST_ROWS, _MOST_TEXTS = 3, 3000
_MOST_NODES_TO_LAY_OUT = 20_000
_MOST_LISTS = 5


def omissions(page: Page, root: Element | None = None) -> list[str]:
    """A line for each, within `root` if there is one. Only styled elements count: walk first."""
    lines = []
    for document in page.documents():
        if (limit := document.extra(Truncation).limit) is not None:
            what = "The page" if document is page.document else "A frame"
            lines.append(f"[{what} was cut at {limit:,} nodes (MAX_NODES): the rest is missing.]")
    elements = _styled_elements(page)
    if any(e.style.depth + 1 >= MAX_TREE_DEPTH and any(child_elements(e)) for e in elements):
        lines.append(
            f"[What is nested over {MAX_TREE_DEPTH} deep has no styles: it is read as its markup "
            "says, and cannot be acted on.]"
        )
    return [*dict.fromkeys(lines), *_partial_lists(page, elements, root)]


def partial_lists(page: Page) -> list[str]:
    """Those of the `omissions` that are lists with more items than the page has drawn."""
    return _partial_lists(page, _styled_elements(page), None)


def _styled_elements(page: Page) -> list[Element]:
    elements = [e for each in page.documents() for e in connected_elements(each) if e.style]
    work.charge(len(elements))
    return elements


def _partial_lists(page: Page, elements: list[Element], root: Element | None) -> list[str]:
    lists = _stated_lists(elements)
    for holder in _spaced_lists(elements):
        if not any(_are_in_line(holder, each) for each in islice(lists, _MOST_LISTS)):
            lists[holder] = "Only part of a long list is"
    lines = []
    for element in islice((e for e in lists if root is None or _are_in_line(root, e)), _MOST_LISTS):
        scroller = _scroller_of((_rows_in(element) or [element])[-1])
        where = f" [ref={ref_for(page, scroller)}]" if scroller else ""
        lines.append(f"[{lists[element]} on the page. Scroll or page through it{where} for more.]")
    return lines


def _are_in_line(first: Element, second: Element) -> bool:
    return first in flat_lineage(second) or second in flat_lineage(first)


def _stated_lists(elements: list[Element]) -> dict[Element, str]:
    """https://w3c.github.io/aria/#aria-rowcount and #aria-setsize, where -1 means unknown."""
    found = {}
    sets: Counter[tuple[Element, int]] = Counter()
    for element in elements:
        attributes = element.attributes
        if "aria-rowcount" in attributes and is_visible(element):
            total, rows = parse_integer(attributes["aria-rowcount"]) or 0, _rows_in(element)
            if rows and (total == -1 or total > len(rows) + 1):  # A header may be drawn apart.
                found[element] = _share(len(rows), total, "rows")
        elif "aria-setsize" in attributes and is_visible(element):
            sets[_set_of(element), parse_integer(attributes["aria-setsize"]) or 0] += 1
    for (owner, total), shown in sets.items():
        if total == -1 or total > shown:
            found.setdefault(owner, _share(shown, total, "items"))
    return found


def _share(shown: int, total: int, noun: str) -> str:
    return f"Only {shown:,} of {f'{total:,}' if total > 0 else 'the'} {noun} are"


def _rows_in(table: Element) -> list[Element]:
    rows = [
        each
        for each in shadow_including_nodes(table)
        if isinstance(each, Element) and each.attributes.get("role", each.tag) in ("row", "tr")
    ]
    # A grid with frozen columns draws each row in several parts.
    return list({each.attributes.get("aria-rowindex", each): each for each in rows}.values())


def _set_of(item: Element) -> Element:
    """Items often have a wrapper each."""
    around = flat_lineage(item)[1:] or [item]
    return next(
        (each for each in around if len(list(islice(child_elements(each), 2))) > 1), around[0]
    )


def _spaced_lists(elements: list[Element]) -> Iterator[Element]:
    """Lists that draw only the rows in view, and hold the place of the others with empty space."""
    spaces: dict[Style, float] = {}
    judged: set[Element] = set()
    for element in elements:
        style: Style = element.style.style
        if not style.cascade.mask & _SPACE_MASK:
            continue
        if style not in spaces:
            spaces[style] = sum(x for x in map(style.__getitem__, _SPACES) if isinstance(x, float))
        if spaces[style] >= _LEAST_SPACE and is_visible(element):
            scroller = _scroller_of(element, _SPACER_DEPTH)
            holder = scroller or element
            if holder not in judged and len(judged) < _MOST_LISTS:
                judged.add(holder)
                if _is_mostly_empty(holder, spaces[style], must_repeat=scroller is None):
                    yield holder


def _is_mostly_empty(holder: Element, space: float, *, must_repeat: bool) -> bool:
    if len(holder.document.table.nodes) > _MOST_NODES_TO_LAY_OUT:
        return False
    holders = [
        node.parent
        for node in shadow_including_nodes(holder)
        if isinstance(node, Text) and isinstance(node.parent, Element) and node.data.strip()
    ]
    if not _LEAST_ROWS <= len(holders) <= _MOST_TEXTS or (must_repeat and not _has_rows(holder)):
        return False
    boxes = [box for box in map(bounding_rect, holders) if 0 < box.height < space]
    if len({box.y for box in boxes}) < _LEAST_ROWS:
        return False
    return max(box.y + box.height for box in boxes) - min(box.y for box in boxes) < space / 2


def _has_rows(element: Element) -> bool:
    """Whether it holds many elements that are alike and nothing else, as a tall page does not."""
    while len(inner := [e for e in flat_children(element) if isinstance(e, Element)]) == 1:
        element = inner[0]
    return len(inner) > 2 * _LEAST_ROWS and len({each.tag for each in inner}) == 1


def _scroller_of(element: Element, levels: int | None = None) -> Element | None:
    for each in flat_lineage(element)[:levels]:
        if each.tag not in ("body", "html") and computed_style(each)["overflow-y"] in (
            "auto",
            "scroll",
        ):
            return each
    return None
