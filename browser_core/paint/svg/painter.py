"""Paints SVG elements. Filters and markers are left out, and `foreignObject` has a box."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from typing import Any, NamedTuple

from browser_core import work
from browser_core.css.styles import Style, computed_style
from browser_core.css.values.computing import tokens_of
from browser_core.dom.nodes import Element, Text
from browser_core.dom.traversal import child_elements, children, element_by_id
from browser_core.layout import svg
from browser_core.layout.boxes import Bounds
from browser_core.layout.matrices import IDENTITY, mapped_bounds, multiplied, translated
from browser_core.layout.replaced import svg_natural, view_box
from browser_core.layout.shapes import moved, size_of
from browser_core.paint.colors import BLACK, faded, parse_color
from browser_core.paint.context import Context
from browser_core.paint.display_list import Bitmap, Drawing, Layer, Paint, Pattern, Pen, TextRun
from browser_core.paint.filters import LUMINANCE_TO_ALPHA, filters_of
from browser_core.paint.svg.documents import root_of
from browser_core.paint.svg.geometry import (
    Viewport,
    declares,
    fitting,
    href_of,
    shape_of,
    transform_of,
)
from browser_core.paint.svg.gradients import UNIT, gradient_of, referent, unit_to
from browser_core.paint.text import font_of
from browser_core.paint.values import url_of

_MAX_DEPTH = 48
_MOST_USES = 5000
"""A few that use each other can stand for billions of shapes."""
_WORK_PER_ELEMENT = 300
_SHAPES = ("circle", "ellipse", "line", "path", "polygon", "polyline", "rect")
_DRAWN = frozenset((*_SHAPES, *svg.GROUPS, "image", "text", "use"))
_ANCHORS = {"middle": 0.5, "end": 1.0}
_BASELINE_DROPS = {"central": 0.35, "middle": 0.26, "hanging": 0.72, "text-before-edge": 0.9}
_LAYERED = Layer(1.0, "normal", [])


class _Look(NamedTuple):
    """An element's style. Within a `use` it inherits from that, and not from its own parent."""

    style: Style
    outer: _Look | None = None

    def value(self, name: str) -> Any:
        look = self
        while look.outer is not None and not declares(look.style, name):
            look = look.outer
        return look.style[name]


class _Place(NamedTuple):
    viewport: Viewport
    outer: _Look | None = None
    around: tuple[Element, ...] = ()
    """What is being painted. A reference to any of it is a cycle, and is not followed."""
    is_clip: bool = False


def paint_svg(context: Context, root: Element, area: Bounds, *, is_image: bool = False) -> None:
    view = view_box(root.attributes)
    if view is None and is_image and (natural := svg_natural(root.attributes)).is_known:
        view = [0.0, 0.0, natural.width, natural.height]
    context.out.transform(fitting(root, view, area))
    viewport = Viewport(*(view[2:] if view else size_of(area)))
    _Painter(context, is_image).paint_children(root, _Place(viewport))


class _Painter:
    def __init__(self, context: Context, is_image: bool) -> None:
        self._context = context
        self._out = context.out
        self._is_image = is_image
        self._uses = 0

    def paint_children(self, parent: Element, place: _Place) -> None:
        for child in child_elements(parent):
            if child.local_name in _DRAWN:
                self._paint(child, place)
                if parent.local_name == "switch":
                    return

    def _paint(self, element: Element, place: _Place, size: Bounds | None = None) -> None:
        work.charge(_WORK_PER_ELEMENT)
        style, name = computed_style(element), element.local_name
        if style["display"] == "none" or style["opacity"] == 0:
            return
        if element in place.around or len(place.around) > _MAX_DEPTH:
            return
        look = _Look(style, place.outer)
        place = place._replace(outer=place.outer and look, around=(*place.around, element))
        with self._effects(element, style, place):
            if name in ("svg", "symbol"):
                self._paint_viewport(element, place, size)
            elif name in svg.GROUPS:
                self.paint_children(element, place)
            elif name == "use" and self._uses < _MOST_USES:
                self._uses += 1
                self._paint_use(element, place._replace(outer=look))
            elif look.value("visibility") != "visible":
                return
            elif name == "text":
                self._paint_text(element, look, place)
            elif name == "image":
                self._paint_image(element, place)
            elif name in _SHAPES:
                self._paint_shape(element, look, place)

    @contextmanager
    def _effects(self, element: Element, style: Style, place: _Place) -> Iterator[None]:
        out, matrix = self._out, transform_of(element, style, place.viewport)
        clip = self._referent(element, style["clip-path"])
        mask = self._referent(element, element.attributes.get("mask") or style["mask-image"])
        layer = Layer(style["opacity"], style["mix-blend-mode"], filters_of(style, style["filter"]))
        with ExitStack() as stack:
            stack.enter_context(out.group())
            if matrix != IDENTITY:
                out.transform(matrix)
            if clip is not None and self._clip_simply(clip, place):
                clip = None
            if clip or mask or layer != _LAYERED:
                stack.enter_context(out.group(layer))
            yield
            for stencil in filter(None, (clip, mask)):
                self._paint_stencil(stencil, element, place)

    def _referent(self, element: Element, value: str) -> Element | None:
        tokens = () if value == "none" else tokens_of(value)
        return referent(element, url) if tokens and (url := url_of(tokens[0])) else None

    def _clip_simply(self, clip: Element, place: _Place) -> bool:
        """Most clipping paths are one shape, which needs no layer."""
        parts = list(child_elements(clip))
        if len(parts) != 1 or {"transform", "clipPathUnits"} & {
            *clip.attributes,
            *parts[0].attributes,
        }:
            return False
        shape = shape_of(
            parts[0], place.viewport, computed_style(parts[0])["clip-rule"] == "evenodd"
        )
        if shape is not None:
            self._out.clip(shape)
        return shape is not None

    def _paint_stencil(self, stencil: Element, user: Element, place: _Place) -> None:
        """Keeps of the open layer what a `clipPath` or a `mask` lets through."""
        is_clip, attributes = stencil.local_name == "clipPath", stencil.attributes
        is_by_alpha = is_clip or computed_style(stencil)["mask-type"] == "alpha"
        filters = [] if is_by_alpha else [LUMINANCE_TO_ALPHA]
        with self._out.group(Layer(blend="destination-in", filters=filters)):
            self._out.transform(svg.transform_list(attributes.get("transform", "")))
            units = attributes.get("clipPathUnits" if is_clip else "maskContentUnits")
            if units == "objectBoundingBox" and (box := svg.bounding_box(user)):
                self._out.transform(unit_to(box))
            self.paint_children(stencil, place._replace(outer=None, is_clip=is_clip))

    def _paint_viewport(self, element: Element, place: _Place, size: Bounds | None) -> None:
        area, view = size or place.viewport.area(element, "100%"), view_box(element.attributes)
        if computed_style(element)["overflow-x"] != "visible":
            self._out.clip(area)
        self._out.transform(fitting(element, view, area))
        viewport = Viewport(*(view[2:] if view else size_of(area)))
        self.paint_children(element, place._replace(viewport=viewport))

    def _paint_use(self, element: Element, place: _Place) -> None:
        address, _, name = href_of(element).partition("#")
        target = None if address else referent(element, f"#{name}")
        image = self._context.image(address) if address and not self._is_image else None
        if image and image.is_same_origin and (root := root_of(self._context, image)):
            target = element_by_id(root.document, name) if name else root
        if target is not None:
            area = place.viewport.area(element, "100%")
            self._out.transform(translated(IDENTITY, area[0], area[1]))
            is_sized = "width" in element.attributes or "height" in element.attributes
            self._paint(target, place, moved(area, -area[0], -area[1]) if is_sized else None)

    def _paint_image(self, element: Element, place: _Place) -> None:
        url = href_of(element)
        image = self._context.image(url) if url.startswith("data:") or not self._is_image else None
        if image and image.size and image.data:
            area = place.viewport.area(element)
            area = area if min(size_of(area)) > 0 else moved((0, 0, *image.size), *area[:2])
            self._out.clip(area)
            self._out.transform(fitting(element, [0.0, 0.0, *image.size], area))
            self._out.image(Bitmap(*image.size, image.data), (0, 0, *image.size))

    def _paint_shape(self, element: Element, look: _Look, place: _Place) -> None:
        rule = look.value("clip-rule" if place.is_clip else "fill-rule")
        if (shape := shape_of(element, place.viewport, rule == "evenodd")) is None:
            return
        if fill := BLACK if place.is_clip else self._ink(element, look, "fill", place):
            self._out.fill(shape, fill)
        stroke = None if place.is_clip else self._ink(element, look, "stroke", place)
        if stroke and (pen := _pen(look, place.viewport)).width > 0:
            self._out.stroke(shape, stroke, pen)

    def _ink(self, element: Element, look: _Look, name: str, place: _Place) -> Paint | None:
        text, opacity = look.value(name), look.value(f"{name}-opacity")
        if text.startswith("url("):
            server = self._referent(element, text)
            if server is not None and server.local_name == "pattern":
                return self._pattern(server, element, place)
            if server is not None and server.local_name.endswith("Gradient"):
                return gradient_of(server, element, place.viewport, opacity)
            text = tokens_of(text)[-1].text
        color = parse_color(look.value("color") if text == "currentcolor" else text)
        return color and faded(color, opacity)

    def _pattern(self, server: Element, user: Element, place: _Place) -> Paint | None:
        attributes, box = server.attributes, svg.bounding_box(user) or (0.0, 0.0, 0.0, 0.0)
        area = place.viewport.area(server)
        if attributes.get("patternUnits") != "userSpaceOnUse":
            area = mapped_bounds(unit_to(box), UNIT.area(server))
        width, height = size_of(area)
        if width <= 0 or height <= 0 or server in place.around:
            return None
        inner = self._context.with_new_list()
        inner.out.transform(fitting(server, view_box(attributes), (0.0, 0.0, width, height)))
        if attributes.get("patternContentUnits") == "objectBoundingBox":
            inner.out.transform(unit_to((0.0, 0.0, *size_of(box))))
        within = place._replace(outer=None, around=(*place.around, server))
        _Painter(inner, self._is_image).paint_children(server, within)
        matrix = svg.transform_list(attributes.get("patternTransform", ""))
        corner = multiplied(matrix, translated(IDENTITY, area[0], area[1]))
        return Pattern(Drawing(width, height, inner.out.operations), corner)

    def _paint_text(self, element: Element, look: _Look, place: _Place) -> None:
        """https://svgwg.org/svg2-draft/text.html#TextLayoutAlgorithm, by spans."""
        chunks: list[list[tuple[Element, _Look, TextRun]]] = [[]]
        x = y = 0.0
        pending: list[tuple[Element | Text, Element, _Look]] = [(element, element, look)]
        while pending:
            node, parent, look = pending.pop()
            if isinstance(node, Text):
                x += self._add_span(chunks[-1], node, parent, look, x, y)
                continue
            look = _Look(computed_style(node), look if place.outer else None)
            if "x" in node.attributes:
                x = place.viewport.length(node, "x")
                chunks.append([])
            y = place.viewport.length(node, "y") if "y" in node.attributes else y
            x, y = x + place.viewport.length(node, "dx"), y + place.viewport.length(node, "dy")
            if look.style["display"] != "none":
                content = [each for each in children(node) if isinstance(each, Element | Text)]
                pending += [(each, node, look) for each in reversed(content)]
        for chunk in filter(None, chunks):
            first, last = chunk[0][2], chunk[-1][2]
            width = last.x + font_of(chunk[-1][1].style).measure(last.text.rstrip()) - first.x
            shift = width * _ANCHORS.get(chunk[0][1].value("text-anchor"), 0.0)
            for parent, look, run in chunk:
                if fill := self._ink(parent, look, "fill", place):
                    self._out.text(replace(run, x=run.x - shift), fill)

    def _add_span(
        self,
        chunk: list[tuple[Element, _Look, TextRun]],
        node: Text,
        parent: Element,
        look: _Look,
        x: float,
        y: float,
    ) -> float:
        """Gives its width."""
        text = " ".join(f"|{node.data}|".split())[1:-1]
        text = text if chunk and not chunk[-1][2].text.endswith(" ") else text.lstrip()
        if not text:
            return 0.0
        font, text = font_of(look.style), self._context.conceal(text)
        baseline = parent.attributes.get("alignment-baseline") or look.value("dominant-baseline")
        drop = _BASELINE_DROPS.get(baseline, 0.0) * look.style["font-size"]
        self._context.note_text(look.style, text)
        chunk.append((parent, look, TextRun(text, x, y + drop, font.choice)))
        return font.measure(text)


def _pen(look: _Look, viewport: Viewport) -> Pen:
    def length(text: str) -> float:
        return viewport.measure(look.style, text)

    pattern = look.value("stroke-dasharray")
    return Pen(
        length(look.value("stroke-width")),
        look.value("stroke-linecap"),
        look.value("stroke-linejoin"),
        length(look.value("stroke-miterlimit")),
        [] if pattern == "none" else list(map(length, pattern.split(","))),
        length(look.value("stroke-dashoffset")),
    )
