"""Paints a document's boxes in order. https://www.w3.org/TR/CSS2/zindex.html

One walk lists what can be seen, each item with the clips and effects around it. The items are then
sorted as hit testing sorts them, so that what is painted on top is what a click finds.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import inf
from typing import NamedTuple

from browser_core import work
from browser_core.css.cascade.engine import StyleEngine
from browser_core.css.styles import Style, computed_style, styled_of
from browser_core.css.values.properties import mask_of
from browser_core.dom.nodes import Element
from browser_core.dom.traversal import document_element
from browser_core.html.urls import resolve_url
from browser_core.layout import fragments, overflow, positions
from browser_core.layout.box_model import shows_hidden_back
from browser_core.layout.boxes import Bounds, Box, Inline, Paragraph
from browser_core.layout.coordinates import is_fixed_to, to_viewport
from browser_core.layout.deferral import Run
from browser_core.layout.horizon import Horizon
from browser_core.layout.matrices import (
    IDENTITY,
    Matrix,
    intersected,
    inverted,
    mapped_bounds,
    translated,
)
from browser_core.layout.replaced import REPLACED
from browser_core.layout.shapes import SQUARE, Edges, Rounded, grown, moved, plain, size_of
from browser_core.layout.stacking import Painted, PaintOrder
from browser_core.layout.style import NO_SIDES
from browser_core.layout.table import TABLE_PART
from browser_core.layout.tree import LayoutTree, current_tree
from browser_core.layout.viewport import principal_body
from browser_core.paint import controls, decorations, lines, scopes
from browser_core.paint.backgrounds import has_background, paint_background
from browser_core.paint.borders import paint_outline, shadow_reach
from browser_core.paint.colors import WHITE
from browser_core.paint.context import Context
from browser_core.paint.decorations import edges_of, is_decorated, look_of
from browser_core.paint.markers import paint_outside_marker
from browser_core.paint.replaced import paint_generated_image, paint_replaced, shown_source
from browser_core.paint.scopes import Scope

_DARK_CANVAS = 0xFF121212
_SLACK = 64.0
"""How far markers, glyphs, outlines and most shadows reach beyond their boxes."""
_WORK_PER_BOX = 40
_UNUSUAL = mask_of(["backface-visibility", "box-shadow", "opacity"])

_Scopes = tuple[Scope, ...]


class _Item(NamedTuple):
    painted: Painted
    is_content: bool
    scopes: _Scopes
    matrix: Matrix
    bounds: Bounds
    paint: Callable[[float, float], None]
    """Takes the corner of its box."""


def paint_slice(context: Context, area: Bounds, sheet: Bounds | None) -> None:
    """For print. A `sheet` that it lies on gets the background, and the fixed boxes."""
    _SlicePainter(context, area, sheet).paint()


def paint_page(context: Context, area: Bounds) -> None:
    """A part of a tab's document, in the viewport's coordinates."""
    root = current_tree(context.document).viewport
    is_dark = root is not None and root.style.source.is_dark()
    if not context.is_for_print:
        context.out.fill(area, _DARK_CANVAS if is_dark else WHITE)
    _Painter(context, area).paint()


class _Painter:
    def __init__(self, context: Context, area: Bounds) -> None:
        self._context = context
        self._area = area
        self._tree: LayoutTree = current_tree(context.document)
        self._horizon = Horizon(area[3] + _SLACK)
        self._items: list[_Item] = []
        self._effects: dict[Painted, Scope | None] = {}
        self._isolations: dict[Painted, Scope] = {}
        self._canvas_owner: Element | None = None
        self._lines = lines.LinePainter(context)

    def paint(self) -> None:
        if (viewport := self._tree.viewport) is None:
            return
        positions.origin(self._tree, viewport)
        self._add_canvas(viewport.children[0])
        self._visit_viewport(viewport)
        if not self._context.needs.is_draft:
            self._sort_items(viewport)
        opened: list[Scope] = []
        for item in self._items:
            if opened or item.scopes:
                self._enter(opened, item.scopes)
            if opened:
                opened[-1].cover(item.bounds)
            if scopes.is_translation(item.matrix):
                item.paint(*item.matrix[4:])
                continue
            with scopes.placed(self._context.out, item.matrix) as corner:
                item.paint(*corner)
        self._enter(opened, ())

    def _sort_items(self, viewport: Box) -> None:
        order = PaintOrder([item.painted for item in self._items])
        if isolated := self._contexts_to_isolate(order):
            del self._items[1:]
            self._isolations = {each: scopes.Isolation() for each in isolated}
            self._visit_viewport(viewport)
        self._items.sort(key=lambda item: order.key(item.painted, item.is_content))

    def _contexts_to_isolate(self, order: PaintOrder) -> set[Painted]:
        """A box blends only with what its own stacking context has painted."""
        blending = (each for each in self._effects if look_of(each)["mix-blend-mode"] != "normal")
        contexts = (order.context_around(each) for each in blending if each in order)
        root = document_element(self._context.document)
        return {each for each in contexts if each is not None and each.element is not root}

    def _enter(self, opened: list[Scope], wanted: _Scopes) -> None:
        while opened != list(wanted[: len(opened)]):
            (scope := opened.pop()).close(self._context)
            if opened and scope.painted:
                opened[-1].cover(scope.painted)
        for scope in wanted[len(opened) :]:
            scope.open(self._context)
            opened.append(scope)

    def _canvas_area(self) -> Bounds:
        return self._area

    def _add_canvas(self, root: Box) -> None:
        """https://drafts.csswg.org/css-backgrounds/#special-backgrounds"""
        owner, area = root.element, self._canvas_area()
        assert owner is not None
        if not has_background(computed_style(owner)):
            owner = principal_body(self._context.document) or owner
        self._canvas_owner, style = owner, computed_style(owner)
        edges = edges_of(root, style, *to_viewport(self._tree, root)[4:])

        def paint(x: float, y: float) -> None:
            paint_background(self._context, style, edges, area)

        self._items.append(_Item(root, False, self._effects_of(root), IDENTITY, area, paint))

    # Listing the items

    def _visit_viewport(self, viewport: Box) -> None:
        self._visit_content(viewport, IDENTITY, (), self._area)

    def _visit_content(self, box: Box, matrix: Matrix, around: _Scopes, seen: Bounds) -> None:
        work.charge(2 * len(box.children))
        tree, horizon = self._tree, self._horizon
        contained = horizon.overflow_of(tree, box).contained
        is_plain = scopes.is_translation(matrix) and not box.style.scrolls
        top, bottom = seen[1] - matrix[5] - _SLACK, seen[3] - matrix[5] + _SLACK
        for child in horizon.children_of(tree, box):
            if not (
                child.style.out_of_flow or (is_plain and self._lies_beyond(child, top, bottom))
            ):
                within = around + self._inline_effects(child.inline) if child.inline else around
                self._visit(child, within, seen)
        for child in contained:
            if not (is_plain and self._lies_beyond(child, top, bottom)) or is_fixed_to(child, box):
                self._visit_contained(child, box, around, seen)

    def _lies_beyond(self, box: Box, top: float, bottom: float) -> bool:
        """With all that it holds, and for certain."""
        style = box.style
        if style.transforms or style.position == "sticky":
            return False
        if box.y <= bottom and box.y + box.height >= top:
            return False
        bounds = self._horizon.overflow_of(self._tree, box).bounds
        _, above, _, below = bounds or (0.0, 0.0, 0.0, box.height)
        is_beyond = box.y + min(above, 0.0) > bottom or box.y + max(below, box.height) < top
        return is_beyond and box.mode is not TABLE_PART

    def _visit_contained(self, box: Box, container: Box, around: _Scopes, seen: Bounds) -> None:
        self._visit(box, around + self._effects_between(box, container), seen)

    def _visit(self, box: Box, around: _Scopes, seen: Bounds) -> None:
        work.charge(_WORK_PER_BOX)
        matrix, style = to_viewport(self._tree, box), look_of(box)
        is_unusual = style.cascade.mask & _UNUSUAL
        slack = max(_SLACK, shadow_reach(style)) if is_unusual else _SLACK
        own = mapped_bounds(matrix, (-slack, -slack, box.width + slack, box.height + slack))
        is_itself_seen = intersected(own, seen) is not None
        is_seen = is_itself_seen or intersected(self._reach_of(box, matrix, slack), seen)
        if not (is_seen or box.mode is TABLE_PART):
            return
        if box.style.transforms and inverted(matrix) is None:
            return
        if is_unusual and (style["opacity"] == 0 or shows_hidden_back(box)):
            return
        if isinstance(box.detail, Run):
            self._context.needs.deferred += box.detail.nodes[-1:] if is_seen else []
            return
        if isinstance(box, Paragraph):
            self._add_lines(box, matrix, around, seen)
        else:
            if box.element is not None and positions.is_in_top_layer(box):
                self._add_backdrop(box, box.element)
            if self._isolations or scopes.may_have_effects(style):
                around += self._effects_of(box)
            if is_itself_seen and style["visibility"] == "visible":
                for is_content, paint in self._parts_of(box, style):
                    self._items.append(_Item(box, is_content, around, matrix, own, paint))
        if not box.children:
            return
        if box.style.clips_x or box.style.clips_y:
            around += (scopes.overflow_clip(box, style, matrix),)
            if (inside := intersected(seen, self._reach_of(box, matrix, 0.0))) is None:
                return
            seen = inside
        self._visit_content(box, matrix, around, seen)

    def _reach_of(self, box: Box, matrix: Matrix, slack: float) -> Bounds:
        bounds = overflow.visible_bounds(box, self._horizon.overflow_of(self._tree, box))
        return mapped_bounds(matrix, grown(bounds, slack))

    def _parts_of(
        self, box: Box, style: Style
    ) -> list[tuple[bool, Callable[[float, float], None]]]:
        context, element = self._context, box.element
        parts: list[tuple[bool, Callable[[float, float], None]]] = []
        if is_decorated(context, style):
            parts.append((False, partial(self._paint_decorations, box, style)))
            if decorations.has_collapsed_borders(box):
                parts.append(
                    (True, partial(decorations.paint_collapsed_border, context, box, style))
                )
        if element is not None and box.mode is REPLACED:
            if element.tag == "img":  # The sooner a draft is known, the more it leaves out.
                context.image(shown_source(element, style).url)
            parts.append((True, partial(self._paint_replaced, box, element, style)))
        elif box.mode is REPLACED:
            parts.append((True, partial(paint_generated_image, context, box)))
        is_item = element is not None and box.style.display.endswith("list-item")
        if is_item and style["list-style-position"] == "outside":
            parts.append((True, partial(paint_outside_marker, context, box)))
        if style["outline-style"] != "none":
            parts.append((True, partial(self._paint_outline, box, style)))
        if context.is_for_print and element is not None and element.tag == "a":
            parts.append((True, partial(self._link, element, [(0.0, 0.0, box.width, box.height)])))
        return parts

    def _add_lines(
        self, paragraph: Paragraph, matrix: Matrix, around: _Scopes, seen: Bounds
    ) -> None:
        context, start, end = self._context, 0, len(paragraph.classes)
        if scopes.is_translation(matrix):
            slack = -0.5 if context.is_for_print else _SLACK
            top, bottom = seen[1] - matrix[5] - slack, seen[3] - matrix[5] + slack
            start, end = lines.offsets_between(paragraph, top, bottom)
        if is_draft := context.needs.is_draft:
            self._lines.note_characters(paragraph, range(start, end))
            if not [each for each in paragraph.inlines if is_decorated(context, each.style.source)]:
                return
        bounds = mapped_bounds(matrix, grown(fragments.extent(paragraph), _SLACK))

        def add(inline: Inline | None, paint: Callable[[float, float], None]) -> None:
            within = around + self._inline_effects(inline) if inline else around
            self._items.append(_Item(inline or paragraph, True, within, matrix, bounds, paint))

        for inline in lines.inlines_between(paragraph, start, end):
            if is_decorated(context, style := look_of(inline)):
                paint = partial(decorations.paint_inline, context, inline, style, paragraph)
                add(_layered(inline), paint)
            if context.is_for_print and inline.element and inline.element.tag == "a":
                areas = fragments.bounds_in(inline, paragraph)
                add(None, partial(self._link, inline.element, areas))
        by_layer: dict[Inline | None, list[lines.Piece]] = {}
        for piece in () if is_draft else lines.pieces_between(context, paragraph, start, end):
            by_layer.setdefault(_layered(piece.inline), []).append(piece)
        for layer, pieces in by_layer.items():
            add(layer, partial(self._lines.paint, paragraph, pieces, range(start, end)))

    def _add_backdrop(self, box: Box, element: Element) -> None:
        if styled := styled_of(element):
            style = element.document.extra(StyleEngine).pseudo_style(styled, "backdrop")
            edges = Edges(Rounded(self._area, SQUARE), NO_SIDES, NO_SIDES)

            def paint(x: float, y: float) -> None:
                paint_background(self._context, style, edges)

            self._items.append(_Item(box, False, (), IDENTITY, self._area, paint))

    def _effects_of(self, painted: Painted) -> _Scopes:
        isolation = (self._isolations[painted],) if painted in self._isolations else ()
        if not scopes.may_have_effects(style := look_of(painted)):
            return isolation
        if painted not in self._effects:
            matrix = to_viewport(self._tree, painted) if isinstance(painted, Box) else IDENTITY
            self._effects[painted] = scopes.effects_of(painted, style, matrix)
        return (effects, *isolation) if (effects := self._effects[painted]) else isolation

    def _inline_effects(self, inline: Inline | None) -> _Scopes:
        found: _Scopes = ()
        while inline is not None:
            found, inline = self._effects_of(inline) + found, inline.parent
        return found

    def _effects_between(self, box: Box, container: Box) -> _Scopes:
        """An out-of-flow box escapes the clips below its container, but not the effects."""
        if positions.is_in_top_layer(box):
            return ()
        found = self._inline_effects(box.inline)
        while (parent := box.parent) is not None and parent is not container:
            found, box = (
                self._inline_effects(parent.inline) + self._effects_of(parent) + found,
                parent,
            )
        return found

    # Painting them

    def _paint_decorations(self, box: Box, style: Style, x: float, y: float) -> None:
        context, element = self._context, box.element
        if element is not None and controls.has_native_frame(element, style):
            bounds = edges_of(box, style, x, y).outer.bounds
            controls.paint_native_frame(context.out, element, style, bounds)
        elif not _is_native_toggle(box, style):
            is_own = element is None or element is not self._canvas_owner
            decorations.paint_box(context, box, style, x, y, has_background=is_own)

    def _paint_outline(self, box: Box, style: Style, x: float, y: float) -> None:
        paint_outline(self._context.out, style, edges_of(box, style, x, y).outer)

    def _paint_replaced(self, box: Box, element: Element, style: Style, x: float, y: float) -> None:
        context, edges = self._context, edges_of(box, style, x, y)
        if (document := context.frame_in(element)) is None:
            paint_replaced(context, element, style, edges)
            return
        content = edges.named("content-box")
        with context.out.group():
            context.out.clip(plain(content))
            context.out.transform(translated(IDENTITY, *content.bounds[:2]))
            _Painter(
                replace(context, document=document), (0.0, 0.0, *size_of(content.bounds))
            ).paint()

    def _link(self, anchor: Element, pieces: list[Bounds], x: float, y: float) -> None:
        url = resolve_url(anchor.document, anchor.attributes.get("href", "javascript:")) or ""
        if (
            url.startswith(("http:", "https:", "mailto:", "tel:"))
            and self._context.conceal(url) == url
        ):
            for bounds in pieces:
                self._context.out.link(moved(bounds, x, y), url)


class _SlicePainter(_Painter):
    """https://drafts.csswg.org/css-position/#fixed-cb: a fixed box is on every page."""

    def __init__(self, context: Context, area: Bounds, sheet: Bounds | None) -> None:
        super().__init__(context, area)
        self._sheet = sheet
        self._horizon = Horizon(inf)  # A fixed box is painted below the slice, too.

    def _canvas_area(self) -> Bounds:
        return self._sheet or self._area

    def _visit_viewport(self, viewport: Box) -> None:
        left, top, right, bottom = self._area
        clip = Scope(IDENTITY, (left, top, right, bottom + 1))  # Two rows share a border.
        self._visit_content(viewport, IDENTITY, (clip,), self._area)

    def _visit_contained(self, box: Box, container: Box, around: _Scopes, seen: Bounds) -> None:
        if not is_fixed_to(box, container):
            super()._visit_contained(box, container, around, seen)
        elif sheet := self._sheet:
            on_sheet = Scope(IDENTITY, sheet), scopes.Shift(sheet[1])
            super()._visit_contained(box, container, on_sheet, moved(sheet, 0.0, -sheet[1]))


def _is_native_toggle(box: Box, style: Style) -> bool:
    if box.element is None or box.element.tag != "input" or style["appearance"] == "none":
        return False
    return box.element.attributes.get("type", "").lower() in ("checkbox", "radio")


def _layered(inline: Inline | None) -> Inline | None:
    """The nearest inline box that is painted apart from its paragraph."""
    while inline is not None and inline.style.position == "static":
        if scopes.may_have_effects(inline.style.source):
            break
        inline = inline.parent
    return inline
