"""An element's text, in lines: as `innerText` has it, or as it is shown.

https://html.spec.whatwg.org/multipage/dom.html#the-innertext-idl-attribute
"""

from __future__ import annotations

import re
from typing import NamedTuple

from browser_core import work
from browser_core.css.cascade.style import Style
from browser_core.css.selectors.matching import next_element
from browser_core.css.shown_text import (
    Look,
    closing,
    look_of,
    marker,
    opening,
    shown_children,
    struck,
    with_marks,
)
from browser_core.css.styles import computed_style, is_rendered, shows_text, styled_of
from browser_core.dom.nodes import Element, Node, Text
from browser_core.dom.slots import flat_parent
from browser_core.dom.traversal import child_elements, children, text_content

_SPACES = re.compile(r"[ \t\n\r\f]+")
_SPACES_IN_LINE = re.compile(r"[ \t\r\f]*\n[ \t\r\f]*|([ \t\r\f]+)")
_WORD_START = re.compile(r"(?<![\w'’])\w")
_INLINE = frozenset({"inline", "contents", "ruby", "ruby-text", "math"})
_ROW_GROUPS = frozenset({"table-row-group", "table-header-group", "table-footer-group"})
_REPLACED = frozenset(
    {"audio", "canvas", "embed", "iframe", "img", "input", "meter", "progress", "textarea", "video"}
)


class _End(NamedTuple):
    """What follows a box."""

    text: str
    breaks: int
    line_goes_on: bool


class _Writer:
    """Collapses white space across nodes as inline layout does."""

    def __init__(self, *, transforms: bool = True) -> None:
        self.transforms = transforms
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

    def end(self, end: _End) -> None:
        self.end_line(end.text, end.breaks)
        self.at_line_start = not end.line_goes_on

    def text(self, data: str, style: Style, *, is_struck: bool = False) -> None:
        visible = style["visibility"] == "visible"
        transform = style["text-transform"]
        if transform != "none" and self.transforms:
            data = self._transformed(data, transform)
        if is_struck:
            data = struck(data)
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
        return capitalized(data, before)


def capitalized(data: str, before: str) -> str:
    """`before` is the character that it follows."""
    return _WORD_START.sub(lambda match: match[0].title()[0], before + data)[1:]


def inner_text(element: Element) -> str:
    if not is_rendered(element):
        return text_content(element)
    writer = _Writer()
    pending: list[Node | _End] = [*_children(element)]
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
                pending += _children(item)
        elif isinstance(item, _End):
            writer.end(item)
        work.charge(4)
    return "".join(writer.parts)


def shown_lines(element: Element, *, transforms: bool = True) -> str:
    """Its shown text, laid out as `innerText` is. `transforms` is whether `text-transform` counts.

    Its own marker, and its being a superscript, are outside it.
    """
    if not is_rendered(element) or (look := look_of(element)) is None:
        return text_content(element)
    writer = _Writer(transforms=transforms)
    pending: list[tuple[Node | str, Look, Style] | _End] = []

    def enter(element: Element, look: Look, style: Style) -> None:
        content: list[Node | str] = [] if look.hides_content else [*shown_children(element)]
        if element.tag in _REPLACED:
            content = []
        elif look.has_affixes:
            content = [opening(element, look), *content, closing(element, look)]
        work.charge(4 * len(content))
        pending.extend([(each, look, style) for each in reversed(content)])

    enter(element, look._replace(shift=""), computed_style(element))
    while pending:
        item = pending.pop()
        if isinstance(item, _End):
            writer.end(item)
            continue
        node, outer, style = item
        if isinstance(node, (str, Text)):
            writer.text(
                node if isinstance(node, str) else node.data, style, is_struck=outer.is_struck
            )
        elif isinstance(node, Element) and (look := look_of(node, outer)) is not None:
            if look.is_styled:
                style = computed_style(node)
                pending += _open(node, style, writer)
                if look.is_block and (number := marker(node)):
                    writer.text(f"{number} ", style)
            elif look.is_block:
                writer.end_line(breaks=1)
            enter(node, look, style)
    return with_marks("".join(writer.parts))


def _children(element: Element) -> list[Node]:
    """In reverse."""
    if element.tag in _REPLACED:
        return []
    if element.tag in ("select", "optgroup"):
        return [child for child in children(element) if child.type == 1][::-1]
    return list(children(element))[::-1]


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
        return [_End("", breaks, True)]
    if display.startswith("table-") and display != "table-caption":
        writer.end_line()
        return [_End(_table_separator(element, display) if visible else "", 0, False)]
    writer.end_line(breaks=breaks)
    return [_End("", breaks, False)]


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
