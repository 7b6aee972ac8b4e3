"""https://html.spec.whatwg.org/multipage/dom.html#the-innertext-idl-attribute"""

from __future__ import annotations

import re

from browser_core import work
from browser_core.css.cascade.style import Style
from browser_core.css.selectors.matching import next_element
from browser_core.css.styles import computed_style, is_rendered, shows_text, styled_of
from browser_core.dom.nodes import Element, Node, Text
from browser_core.dom.slots import flat_children, flat_parent
from browser_core.dom.traversal import child_elements, children, text_content

_SPACES = re.compile(r"[ \t\n\r\f]+")
_SPACES_IN_LINE = re.compile(r"[ \t\r\f]*\n[ \t\r\f]*|([ \t\r\f]+)")
_WORD_START = re.compile(r"(?<![\w'’])\w")
_INLINE = frozenset({"inline", "contents", "ruby", "ruby-text", "math"})
_ROW_GROUPS = frozenset({"table-row-group", "table-header-group", "table-footer-group"})
_REPLACED = frozenset(
    {"audio", "canvas", "embed", "iframe", "img", "input", "meter", "progress", "textarea", "video"}
)


class _Writer:
    """Collapses white space across nodes as inline layout does."""

    def __init__(self) -> None:
        self.parts: list[str] = []
        self.breaks = 0
        self.at_line_start = True
        self.space: str | None = None
        """A collapsible space, held back in case the line ends. Empty if it is invisible."""

    def write(self, text: str) -> None:
        if text:
            if self.breaks and self.parts:
                self.parts.append("\n" * self.breaks)
            self.breaks = 0
            self.parts.append(text)

    def content(self, text: str) -> None:
        self.write((self.space or "") + text)
        self.space, self.at_line_start = None, False

    def end_line(self, text: str = "", breaks: int = 0) -> None:
        self.space, self.at_line_start = None, True
        self.write(text)
        self.breaks = max(self.breaks, breaks)

    def text(self, data: str, style: Style) -> None:
        visible = style["visibility"] == "visible"
        transform = style["text-transform"]
        if transform != "none":
            data = self._transformed(data, transform)
        collapse = style["white-space-collapse"]
        if collapse == "collapse":
            self._collapsible(_SPACES.sub(" ", data), visible)
        elif collapse == "preserve-breaks":
            lines = _SPACES_IN_LINE.sub(lambda match: " " if match[1] else "\n", data).split("\n")
            for number, line in enumerate(lines):
                if number:
                    self.end_line("\n" if visible else "")
                self._collapsible(line, visible)
        elif data:
            self.content(data if visible else "")
            self.at_line_start = data.endswith("\n")

    def _collapsible(self, data: str, visible: bool) -> None:
        space, words = " " if visible else "", data.strip(" ")
        if data.startswith(" ") and self.space is None and not self.at_line_start:
            self.space = space
        if words:
            self.content(words if visible else "")
            self.space = space if data.endswith(" ") else None

    def _transformed(self, data: str, transform: str) -> str:
        if transform != "capitalize":
            return {"uppercase": str.upper, "lowercase": str.lower}.get(transform, str)(data)
        continues = self.parts and self.space is None and not self.at_line_start
        before = self.parts[-1][-1] if continues else " "
        return _WORD_START.sub(lambda match: match[0].title()[0], before + data)[1:]


_End = tuple[str, int, bool]
"""After a box: the text to write, the line breaks required, and whether a line goes on."""


def inner_text(element: Element, *, flat: bool = False) -> str:
    """With `flat`, the text of shadow trees is included, in the order in which it is shown."""
    if not is_rendered(element):
        return text_content(element)
    writer = _Writer()
    pending: list[Node | _End] = [*_children(element, flat)]
    while pending:
        item = pending.pop()
        if isinstance(item, Text):
            parent = flat_parent(item)
            if isinstance(parent, Element) and shows_text(item):
                writer.text(item.data, computed_style(parent))
        elif isinstance(item, Element):
            styled = styled_of(item)
            if styled is not None and styled.rendered:
                pending += _open(item, styled.style, writer)
                pending += _children(item, flat)
        elif isinstance(item, tuple):
            writer.end_line(item[0], item[1])
            writer.at_line_start = not item[2]
        work.charge(4)
    return "".join(writer.parts)


def _children(element: Element, flat: bool) -> list[Node]:
    """In reverse."""
    if element.tag in _REPLACED:
        return []
    if element.tag in ("select", "optgroup"):
        return [child for child in children(element) if child.type == 1][::-1]
    return (flat_children(element) if flat else list(children(element)))[::-1]


def _open(element: Element, style: Style, writer: _Writer) -> list[_End]:
    display, tag = style["display"], element.tag
    visible = style["visibility"] == "visible"
    if tag == "br":
        writer.end_line("\n" if visible else "")
        return []
    is_atomic = tag in _REPLACED or element.local_name == "svg" or display.startswith("inline-")
    if display in _INLINE and not is_atomic and (tag != "p" or not visible):
        return []
    breaks = 0 if not visible else 2 if tag == "p" else 1
    if display in _INLINE or display.startswith("inline-"):
        breaks = breaks if tag == "p" else 0
        writer.content("")
        writer.end_line(breaks=breaks)
        return [("", breaks, True)]
    if display.startswith("table-") and display != "table-caption":
        writer.end_line()
        return [(_table_separator(element, display) if visible else "", 0, False)]
    writer.end_line(breaks=breaks)
    return [("", breaks, False)]


def _later_sibling(element: Element, displays: frozenset[str] | tuple[str, ...]) -> Element | None:
    sibling = next_element(element)
    while sibling is not None and computed_style(sibling)["display"] not in displays:
        sibling = next_element(sibling)
    return sibling


def _table_separator(element: Element, display: str) -> str:
    if display not in ("table-cell", "table-row"):
        return ""
    if _later_sibling(element, (display,)):
        return "\t" if display == "table-cell" else "\n"
    group = element.parent if display == "table-row" else None
    if not isinstance(group, Element) or computed_style(group)["display"] not in _ROW_GROUPS:
        return ""
    while isinstance(group, Element) and (group := _later_sibling(group, _ROW_GROUPS)):
        if any(computed_style(row)["display"] == display for row in child_elements(group)):
            return "\n"
    return ""
