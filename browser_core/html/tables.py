"""https://html.spec.whatwg.org/multipage/tables.html"""

from browser_core import work
from browser_core.dom.exceptions import DOMException
from browser_core.dom.mutation import insert, pre_insert, remove
from browser_core.dom.nodes import Element, Node
from browser_core.dom.traversal import child_elements
from browser_core.html.forms.controls import first_child_named

_ROW_HOLDERS = (("thead",), ("tbody", "tr"), ("tfoot",))
_PRECEDING_HEAD = ("caption", "colgroup")


def children_named(parent: Node, *tags: str) -> list[Element]:
    found = [child for child in child_elements(parent) if child.tag in tags]
    work.charge(len(found) // 2)
    return found


def rows(parent: Node) -> list[Element]:
    """Of a table or a section."""
    if not isinstance(parent, Element) or parent.tag != "table":
        return children_named(parent, "tr")
    found = []
    for tags in _ROW_HOLDERS:
        for child in children_named(parent, *tags):
            found += [child] if child.tag == "tr" else children_named(child, "tr")
    return found


def cells(row: Node) -> list[Element]:
    return children_named(row, "td", "th")


def members(parent: Element) -> list[Element]:
    """The rows of a table or a section, or the cells of a row."""
    return cells(parent) if parent.tag == "tr" else rows(parent)


def insert_member(parent: Element, index: int) -> Element:
    existing = _last_row(parent) if index == -1 else members(parent)
    _require_index(index, len(existing))
    member = Element(parent.document, "td" if parent.tag == "tr" else "tr")
    if 0 <= index < len(existing):
        insert(member, existing[index].parent or parent, existing[index])
    elif parent.tag != "table":
        insert(member, parent)
    elif existing:
        insert(member, existing[-1].parent or parent)
    else:
        bodies = children_named(parent, "tbody")
        insert(member, bodies[-1] if bodies else create_body(parent))
    return member


def _last_row(parent: Element) -> list[Element]:
    """Of a table, if it has rows. Filling a table must not list them all at every row."""
    if parent.tag != "table":
        return []
    holders = [each for tags in _ROW_HOLDERS for each in children_named(parent, *tags)]
    for holder in reversed(holders):
        node: Node | None = holder if holder.tag == "tr" else holder.last_child
        while node is not None:
            if isinstance(node, Element) and node.tag == "tr":
                return [node]
            node = node.previous
    return []


def delete_member(parent: Element, index: int) -> None:
    existing = members(parent)
    _require_index(index, len(existing) - 1)
    if existing:
        remove(existing[index])


def _require_index(index: int, highest: int) -> None:
    if not -1 <= index <= highest:
        raise DOMException("IndexSizeError", f"The index {index} is not from -1 to {highest}.")


def create_body(table: Element) -> Element:
    bodies = children_named(table, "tbody")
    insert(body := Element(table.document, "tbody"), table, bodies[-1].next if bodies else None)
    return body


def set_part(table: Element, tag: str, part: Element | None) -> None:
    """Replaces or removes the `caption`, `thead` or `tfoot`."""
    if part is not None and part.tag != tag:
        raise DOMException("HierarchyRequestError", f"The element is not a {tag}.")
    if old := first_child_named(table, tag):
        remove(old)
    if part is not None:
        later = (child for child in child_elements(table) if child.tag not in _PRECEDING_HEAD)
        before = {"caption": table.first_child, "thead": next(later, None)}.get(tag)
        pre_insert(part, table, before)
