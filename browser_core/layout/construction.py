"""Makes boxes from the flat tree, one container at a time.

https://drafts.csswg.org/css-display/#box-generation
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from itertools import groupby
from typing import TypeGuard

from browser_core import work
from browser_core.css.styles import computed_style, is_rendered, may_generate_content, pseudo_style
from browser_core.dom.nodes import Element, Node, Text
from browser_core.dom.slots import flat_children
from browser_core.layout import controls, foreign_objects, generated_content, replaced, viewport
from browser_core.layout.block import BLOCK
from browser_core.layout.boxes import CONTENTS, Box, Inline, Mode, Paragraph
from browser_core.layout.columns import COLUMNS, has_columns
from browser_core.layout.deferral import Deferral, Run
from browser_core.layout.fieldset import FIELDSET
from browser_core.layout.flex import FLEX
from browser_core.layout.flow import VERTICAL
from browser_core.layout.foreign_objects import ForeignObjects
from browser_core.layout.grid import GRID
from browser_core.layout.inline import INLINE
from browser_core.layout.paragraphs import MARKER, WHITE_SPACE, ParagraphBuilder
from browser_core.layout.replaced import REPLACED, Natural
from browser_core.layout.style import BoxStyle, digest
from browser_core.layout.table import ROW_GROUPS, TABLE, TABLE_PART, collapse_borders

MAX_DEPTH = 512
"""Content nested deeper gets no boxes."""
UNBUILT = object()
"""The `detail` of an out-of-flow box whose text has yet to be asked for."""

_WORK_PER_NODE = 6
_SPECIAL_TAGS = frozenset(
    [
        "audio",
        "button",
        "canvas",
        "embed",
        "fieldset",
        "frame",
        "iframe",
        "img",
        "input",
        "meter",
        "object",
        "progress",
        "select",
        "textarea",
        "video",
    ]
) | {""}
_TAGS_WITH_OTHER_CONTENT = _SPECIAL_TAGS | {"details", "slot"}
_TAGS_WITH_USED_STYLES = ("", "body", "input")
_COLUMNS = ("table-column", "table-column-group")
_TABLE_CHILDREN = (*ROW_GROUPS, *_COLUMNS, "table-caption")
_TABLE_INTERNALS = frozenset((*_TABLE_CHILDREN, "table-row", "table-cell"))
_INLINE_DISPLAYS = ("inline", "inline list-item", "ruby", "ruby-text", "math")
_MODES = {
    **dict.fromkeys(("flex", "inline-flex"), FLEX),
    **dict.fromkeys(("grid", "inline-grid"), GRID),
    **dict.fromkeys(("table", "inline-table"), TABLE),
    **dict.fromkeys((*ROW_GROUPS, *_COLUMNS, "table-row"), TABLE_PART),
}


def style_of(element: Element) -> BoxStyle:
    style = digest(computed_style(element))
    if element.tag == "body" or element.parent is element.document:
        return viewport.used_style(element, style)
    if element.local_name == "foreignObject" and foreign_objects.is_foreign_object(element):
        return foreign_objects.used_style(style)
    return controls.used_style(element, style) if element.tag == "input" else style


def discard(node: Node) -> None:
    """Drops the boxes of a subtree that is no longer rendered."""
    pending = [node]
    while pending:
        if (current := pending.pop()).box is not None:
            current.box = None
            pending += flat_children(current)
            if isinstance(current, Element) and current.local_name == "svg":
                pending += current.document.extra(ForeignObjects).within(current)


def build(boxes: Sequence[Box], deferral: Deferral) -> None:
    """Gives each box its mode and children anew. Descendants keep the boxes that they have."""
    pending = sorted(boxes, key=lambda box: -box.depth)
    tables: dict[Box | None, None] = {}
    while pending:
        current = pending.pop()
        element = current.element
        if element is None or element.box is not current:
            continue
        natural = _natural_size(element, current.style)
        current.mode = REPLACED if natural else _mode(current.style)
        current.detail = natural
        builder = _Builder(current, element.document.mode != "no-quirks", pending, deferral)
        if natural and element.local_name == "svg":
            builder.add_foreign_objects(element, current.depth + 1)
        elif natural or _hides_content(current.style):
            for child in flat_children(element):
                if _is_column_of(child, current):
                    builder.add_element(child, current.depth + 1)
                else:
                    discard(child)
        else:
            builder.add_content(element, current.style, current.depth + 1)
        children = builder.finish()
        adopt(current, _with_legend(current, children) if element.tag == "fieldset" else children)
        _settle_independence(current)
        tables[_table_of(current)] = None
    for table in tables:
        if table is not None and table.style.source["border-collapse"] == "collapse":
            collapse_borders(table)


def _hides_content(style: BoxStyle) -> bool:
    return style.display in _COLUMNS or style.source["content-visibility"] == "hidden"


def _is_column_of(node: Node, box: Box) -> TypeGuard[Element]:
    if box.mode is not TABLE_PART or box.style.display != "table-column-group":
        return False
    return isinstance(node, Element) and computed_style(node)["display"] == "table-column"


def _table_of(box: Box | None) -> Box | None:
    while box is not None and box.style.display in _TABLE_INTERNALS:
        box = box.parent
    return box if box is not None and box.mode is TABLE else None


def _natural_size(element: Element, style: BoxStyle) -> Natural | None:
    if element.tag not in _SPECIAL_TAGS:
        return None
    return replaced.natural_size(element, style) or controls.natural_size(element, style)


def _mode(style: BoxStyle) -> Mode:
    if style.display in ("-webkit-box", "-webkit-inline-box"):
        return BLOCK if style.source["-webkit-box-orient"] == "vertical" else FLEX
    return _MODES.get(style.display) or (COLUMNS if has_columns(style) else BLOCK)


def _shown_children(details: Element) -> list[Node]:
    children = flat_children(details)
    summaries: list[Node] = [
        child for child in children if isinstance(child, Element) and child.tag == "summary"
    ]
    rest = [child for child in children if child not in summaries[:1]]
    if "open" in details.attributes:
        return summaries[:1] + rest
    for child in rest:
        discard(child)
    return summaries[:1]


class _Builder:
    """Sorts one container's content into paragraphs and the blocks between them."""

    __slots__ = ("blocks", "box", "current", "deferral", "has_lines", "inline", "pending", "quirks")

    def __init__(self, box: Box, quirks: bool, pending: list[Box], deferral: Deferral) -> None:
        self.box = box
        self.deferral = deferral
        self.quirks = quirks
        self.pending = pending
        self.blocks: list[Box] = []
        self.has_lines = False  # Whether a paragraph or a block in flow has come.
        self.current: ParagraphBuilder | None = None
        self.inline: Inline | None = None

    def paragraph(self) -> ParagraphBuilder:
        if self.current is None:
            self.current = ParagraphBuilder(
                self.box.style, self.inline, indents=not self.has_lines, quirks=self.quirks
            )
            self.has_lines = True
        return self.current

    def finish(self) -> list[Box]:
        if self.current is not None:
            self.blocks.append(self.current.finish())
            self.current = None
        return self.blocks

    def add_content(self, element: Element, style: BoxStyle, depth: int) -> None:
        if depth > MAX_DEPTH:
            return
        if style.display.endswith("list-item") and style.source["list-style-position"] == "inside":
            self.add_marker(style)
        if may_generate := may_generate_content(element):
            self.add_generated(element, "before", depth)
        children = _shown_children(element) if element.tag == "details" else flat_children(element)
        work.charge(_WORK_PER_NODE * len(children))
        deferral = self.deferral
        for child in deferral.grouped(element, style, children) if deferral.is_active else children:
            if isinstance(child, Text):
                (self.current or self).add_text(child.data, style, child)
            elif isinstance(child, Element):
                self.add_element(child, depth)
            elif isinstance(child, Run):
                self.add_run(child, depth)
        if may_generate:
            self.add_generated(element, "after", depth)

    def add_foreign_objects(self, root: Element, depth: int) -> None:
        for element in root.document.extra(ForeignObjects).within(root):
            if is_rendered(element):
                self.add_element(element, depth)
            else:
                discard(element)

    def add_run(self, run: Run, depth: int) -> None:
        for node in run.nodes:
            if not isinstance(node.box, Run):
                discard(node)
            if isinstance(node, Element):
                node.box = run
        self.add_box(run.box, depth)

    def add_marker(self, style: BoxStyle) -> None:
        if style.source["list-style-type"] != "none":
            self.paragraph().add_text(MARKER, style, None)

    def add_text(self, data: str, style: BoxStyle, node: Text | None) -> None:
        if self.current is None and not data.strip(WHITE_SPACE):
            is_kept = self.box.mode in (BLOCK, COLUMNS) and style.text.collapse != "collapse"
            if not (data and is_kept):
                return
        self.paragraph().add_text(data, style, node)

    def add_generated(self, element: Element, pseudo: str, depth: int) -> None:
        source = pseudo_style(element, pseudo)
        if source is None or source["display"] == "none":
            return
        style, text = digest(source), generated_content.text_of(element, pseudo, source)
        if style.display == "contents":
            self.add_text(text, style, None)
        elif style.display == "inline":
            paragraph = self.paragraph()
            inline = self.inline = paragraph.open(None, style, self.inline)
            self.add_generated_image(element, style, depth)
            paragraph.add_text(text, style, None)
            paragraph.close(inline)
            self.inline = inline.parent
        else:
            box = Box(None, style, _mode(style))
            builder = _Builder(box, self.quirks, self.pending, self.deferral)
            builder.add_generated_image(element, style, depth + 1)
            builder.add_text(text, style, None)
            adopt(box, builder.finish())
            self.add_box(box, depth)

    def add_generated_image(self, element: Element, around: BoxStyle, depth: int) -> None:
        if address := generated_content.image_address(around.source):
            box = Box(None, around.anonymous("inline-block"), REPLACED)
            box.detail = generated_content.image_size(element.document, address)
            self.add_box(box, depth)

    def add_element(self, element: Element, depth: int) -> None:
        box = element.box
        if isinstance(box, Box) and (
            box.mode is REPLACED or not _is_inline_box(element, box.style, self.box)
        ):
            self.add_box(box, depth)
            return
        if (source := computed_style(element))["display"] == "none":
            discard(element)
            return
        style = style_of(element) if element.tag in _TAGS_WITH_USED_STYLES else digest(source)
        if style.display == "contents":
            element.box = CONTENTS
            self.add_content(element, style, depth + 1)
        elif element.tag in ("br", "wbr"):
            element.box = self.paragraph().add_break(element, style, self.inline)
        elif _is_inline_box(element, style, self.box):
            paragraph = self.current or self.paragraph()
            inline = element.box = self.inline = paragraph.open(element, style, self.inline)
            if style.display == "inline" and (text := _only_text(element)):
                paragraph.add_text(text.data, style, text)
            else:
                self.add_content(element, style, depth + 1)
            (self.current or self.paragraph()).close(inline)
            self.inline = inline.parent
        else:
            box = element.box = Box(element, style, BLOCK)
            if style.out_of_flow and style.display == "block" and _only_text(element):
                box.detail = UNBUILT
            else:
                self.pending.append(box)
            self.add_box(box, depth)

    def add_box(self, box: Box, depth: int) -> None:
        style = box.style
        box.depth, box.inline = depth, self.inline
        if self.box.mode in (FLEX, GRID):
            is_inline = False
        elif style.out_of_flow or style.floated:
            is_inline = self.current is not None or self.inline is not None
            is_inline |= style.follows_text and self.box.mode is BLOCK
        else:
            is_inline = "inline" in style.display or style.display in _INLINE_DISPLAYS
        if is_inline:
            self.paragraph().add_box(box, (self.inline or self.box).style)
        else:
            self.finish().append(box)
            self.has_lines |= not (style.out_of_flow or style.floated)


def _only_text(element: Element) -> Text | None:
    """Its text node, if that is all that it shows."""
    child = element.first_child
    if not isinstance(child, Text) or child.next is not None:
        return None
    shows_other = element.shadow_root is not None or element.tag in _TAGS_WITH_OTHER_CONTENT
    return None if shows_other or may_generate_content(element) else child


def _is_inline_box(element: Element, style: BoxStyle, container: Box) -> bool:
    """As opposed to a block, or to one that stands in its line as a whole."""
    if style.display not in _INLINE_DISPLAYS or (style.flow ^ container.style.flow) & VERTICAL:
        return False
    if element.tag not in _SPECIAL_TAGS:
        return True
    return element.tag not in ("button", "fieldset") and _natural_size(element, style) is None


def _with_legend(box: Box, children: list[Box]) -> list[Box]:
    for child in () if box.style.display in _TABLE_INTERNALS else children:
        style = child.style
        if child.element and child.element.tag == "legend" and child.inline is None:
            if style.floated or style.out_of_flow or style.display in _TABLE_INTERNALS:
                continue
            content = Box(None, box.style.inner(), box.mode)
            adopt(content, [other for other in children if other is not child])
            box.mode = FIELDSET
            return [child, content]
    return children


def adopt(parent: Box, children: Sequence[Box]) -> None:
    """https://drafts.csswg.org/css-tables/#fixup-algorithm"""
    display = parent.style.display
    if parent.mode is TABLE:
        children = _wrapped(parent, children, _TABLE_CHILDREN, "table-row-group")
    elif parent.mode is TABLE_PART and display in ROW_GROUPS:
        children = _wrapped(parent, children, ("table-row",), "table-row")
    elif parent.mode is TABLE_PART and display == "table-row":
        children = _wrapped(parent, children, ("table-cell",), "table-cell")
    elif parent.mode is TABLE_PART:
        children = [child for child in children if child.style.display == "table-column"]
    elif parent.mode is not INLINE and any(map(_is_table_internal, children)):
        children = _wrapped(parent, children, None, "table")
    parent.children = tuple(children)
    for child in children:
        child.parent = parent
        _settle_independence(child)
        if isinstance(child, Paragraph) and child.children:
            adopt(child, child.children)


def _is_table_internal(box: Box) -> bool:
    return box.style.display in _TABLE_INTERNALS and not _is_replaced(box)


def _is_replaced(box: Box) -> bool:
    return box.element is not None and _natural_size(box.element, box.style) is not None


def _anonymous(parent: Box, display: str, children: Sequence[Box]) -> Box:
    style = parent.style.anonymous(display)
    box = Box(None, style, _mode(style))
    adopt(box, children)
    return box


def _wrapped(
    parent: Box, children: Sequence[Box], proper: Collection[str] | None, wrapper: str
) -> list[Box]:
    """Each run of children that `parent` cannot hold goes into an anonymous `wrapper`.

    `proper` is None for a parent that holds anything but the parts of a table.
    """

    def fits(child: Box) -> bool:
        if _is_table_internal(child):
            return proper is not None and child.style.display in proper
        return proper is None

    boxes: list[Box] = []
    for is_proper, run in groupby(children, fits):
        members = list(run)
        boxes += members if is_proper else [_anonymous(parent, wrapper, members)]
    return boxes


def _settle_independence(box: Box) -> None:
    """https://drafts.csswg.org/css-display/#independent-formatting-context"""
    style, parent, element = box.style, box.parent, box.element
    independent = (
        style.out_of_flow
        or style.independent
        or style.scrolls
        or parent is None
        or parent.mode is not BLOCK
        or (box.mode is not BLOCK and box.mode is not INLINE)
        or bool(style.floated or (style.flow ^ parent.style.flow) & VERTICAL)
        or (element is not None and element.tag in ("button", "fieldset"))
    )
    if independent != box.independent:
        box.independent = independent
        box.arranged = box.cache = None
