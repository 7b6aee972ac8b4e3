"""Paints SVG elements. A `foreignObject` has a box, and is painted as one."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from browser_core import work
from browser_core.css.styles import Style, computed_style
from browser_core.css.token_values import url_of
from browser_core.css.values.computing import tokens_of
from browser_core.dom.attributes import svg_href
from browser_core.dom.nodes import Element
from browser_core.dom.traversal import child_elements, element_by_id
from browser_core.layout import svg
from browser_core.layout.boxes import Bounds
from browser_core.layout.matrices import (
    IDENTITY,
    Matrix,
    inverted,
    mapped_bounds,
    multiplied,
    translated,
)
from browser_core.layout.replaced import natural_of, svg_natural, view_box
from browser_core.layout.shapes import Path, Shape, grown, moved, polyline, size_of
from browser_core.layout.svg_paths import walk
from browser_core.layout.svg_viewports import Viewport, fitting
from browser_core.paint.colors import BLACK, faded, parse_color
from browser_core.paint.context import Context
from browser_core.paint.display_list import (
    Bitmap,
    Drawing,
    Gradient,
    Layer,
    Paint,
    Pattern,
    TextRun,
)
from browser_core.paint.filters import filters_of, reach_of, repeat_by_luminance
from browser_core.paint.svg import markers
from browser_core.paint.svg.documents import root_of
from browser_core.paint.svg.extents import bounds_of, data_of, drawn_bounds, outline_of
from browser_core.paint.svg.filters import graph_of, region_of
from browser_core.paint.svg.geometry import shape_of
from browser_core.paint.svg.gradients import UNIT, gradient_of, referent, templates_of, unit_to
from browser_core.paint.svg.looks import Look, Place
from browser_core.paint.svg.text import spans_of
from browser_core.paint.text import font_of, paint_lines

_MAX_DEPTH = 48
_MOST_USES = 5000
"""A few that use each other can stand for billions of shapes. So can markers."""
_WORK_PER_ELEMENT = 300
_LONGEST_PATH_MEASURED = 1000
_MARKED = ("line", "path", "polygon", "polyline")
_MARKERS = ("marker-start", "marker-mid", "marker-end")
_SHAPES = ("circle", "ellipse", "rect", *_MARKED)
_DRAWN = frozenset((*_SHAPES, *svg.GROUPS, "image", "text", "use"))
_LAYERED = Layer(1.0, "normal", [])


def named_by(element: Element, value: str, kind: str = "") -> Element | None:
    """What a value that starts with `url()` refers to, if its name ends as `kind`."""
    tokens = () if value == "none" else tokens_of(value)
    found = referent(element, url) if tokens and (url := url_of(tokens[0])) else None
    return found if found is not None and found.local_name.endswith(kind) else None


def paint_stencil(context: Context, stencil: Element, box: Bounds) -> None:
    """For a box of CSS whose `clip-path` or `mask` names it."""
    _Painter(context, is_image=False).paint_stencil(stencil, box, Place(Viewport(*size_of(box))))


def paint_svg(context: Context, root: Element, area: Bounds, *, is_image: bool = False) -> None:
    view = view_box(root.attributes)
    matrix, viewport = fitting(root, view, area), Viewport(*(view[2:] if view else size_of(area)))
    natural = svg_natural(root.attributes) if view is None and is_image else None
    if natural and natural.is_known and natural.width and natural.height:
        viewport = Viewport(natural.width, natural.height)
        matrix = multiplied(unit_to(area), (1 / natural.width, 0, 0, 1 / natural.height, 0, 0))
    context.out.transform(matrix)
    _Painter(context, is_image).paint_children(root, Place(viewport, matrix))


class _Painter:
    def __init__(self, context: Context, is_image: bool) -> None:
        self._context = context
        self._out = context.out
        self._is_image = is_image
        self._uses = 0

    def paint_children(self, parent: Element, place: Place) -> None:
        for child in child_elements(parent):
            if child.local_name in _DRAWN:
                self._paint(child, place)
                if parent.local_name == "switch":
                    return

    def _paint(self, element: Element, place: Place, size: Bounds | None = None) -> None:
        work.charge(_WORK_PER_ELEMENT)
        style = computed_style(element)
        if style["display"] == "none" or style["opacity"] == 0:
            return
        if element in place.around or len(place.around) > _MAX_DEPTH:
            return
        look = Look(style, place.outer)
        place = place._replace(outer=place.outer and look, around=(*place.around, element))
        with self._out.group():
            place = self._transform(place, svg.transform_of(element, place.viewport))
            with self._effects(element, style, place), self._filter(element, style, place):
                self._paint_content(element, look, place, size)

    def _transform(self, place: Place, matrix: Matrix) -> Place:
        if matrix == IDENTITY:
            return place
        self._out.transform(matrix)
        return place._replace(matrix=multiplied(place.matrix, matrix))

    def _paint_content(
        self, element: Element, look: Look, place: Place, size: Bounds | None
    ) -> None:
        name = element.local_name
        if name in ("svg", "symbol"):
            self._paint_viewport(element, place, size or place.viewport.area(element, "100%"))
        elif name in svg.GROUPS:
            self.paint_children(element, place)
        elif name == "use" and self._uses < _MOST_USES:
            self._uses += 1
            self._paint_use(element, place._replace(outer=look, context=look))
        elif name == "text":
            self._paint_text(element, look, place)
        elif look.value("visibility") != "visible":
            return
        elif name == "image":
            self._paint_image(element, place)
        elif name in _SHAPES:
            self._paint_shape(element, look, place)

    @contextmanager
    def _effects(self, element: Element, style: Style, place: Place) -> Iterator[None]:
        out, clip = self._out, named_by(element, style["clip-path"], "clipPath")
        mask = named_by(element, element.attributes.get("mask") or style["mask-image"], "mask")
        layer = Layer(style["opacity"], style["mix-blend-mode"], filters_of(style, style["filter"]))
        if clip is not None and self._clip_simply(clip, place):
            clip = None
        if not (clip or mask) and layer == _LAYERED:
            yield
            return
        with out.group(layer):
            start = len(out.operations)
            yield
            drawn = out.operations[start:]
            for stencil in filter(None, (clip, mask)):
                is_relative = "objectBoundingBox" in stencil.attributes.values()
                self.paint_stencil(stencil, drawn_bounds(drawn) if is_relative else None, place)
        if _is_simple(element, style) and (bounds := drawn_bounds(drawn, with_strokes=True)):
            # A chart may have thousands of these, and a layer costs as much as it covers.
            bounds = grown(bounds, 1 + reach_of(layer.filters))
            out.operations[start - 1] = "layer", layer._replace(bounds=bounds)

    @contextmanager
    def _filter(self, element: Element, style: Style, place: Place) -> Iterator[None]:
        out, start = self._out, len(self._out.operations)
        yield
        if (found := named_by(element, style["filter"], "filter")) is not None:
            drawn, out.operations[start:] = out.operations[start:], []
            box = drawn_bounds(drawn) or (0.0, 0.0, 0.0, 0.0)
            with out.group():
                out.clip(region := region_of(found, box, place.viewport))
                with out.group(Layer(filters=[graph_of(found, box)], bounds=region)):
                    out.operations += drawn

    def _clip_simply(self, clip: Element, place: Place) -> bool:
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

    def paint_stencil(self, stencil: Element, box: Bounds | None, place: Place) -> None:
        """Keeps of the open layer what a `clipPath` or a `mask` lets through."""
        is_clip, attributes = stencil.local_name == "clipPath", stencil.attributes
        start = len(self._out.operations)
        with self._out.group(Layer(blend="destination-in")):
            self._out.transform(svg.transform_list(attributes.get("transform", "")))
            units = attributes.get("clipPathUnits" if is_clip else "maskContentUnits")
            if units == "objectBoundingBox" and box:
                self._out.transform(unit_to(box))
            self.paint_children(stencil, place._replace(outer=None, is_clip=is_clip))
        if not is_clip and computed_style(stencil)["mask-type"] == "luminance":
            repeat_by_luminance(self._out, start)

    def _paint_viewport(self, element: Element, place: Place, area: Bounds) -> None:
        view = view_box(element.attributes)
        if computed_style(element)["overflow-x"] != "visible":
            self._out.clip(area)
        place = self._transform(place, fitting(element, view, area))
        viewport = Viewport(*(view[2:] if view else size_of(area)))
        self.paint_children(element, place._replace(viewport=viewport))

    def _paint_use(self, element: Element, place: Place) -> None:
        address, _, name = (svg_href(element) or "").partition("#")
        target = None if address else referent(element, f"#{name}")
        image = self._context.image(address) if address and not self._is_image else None
        if image and image.is_same_origin and (root := root_of(self._context, image)):
            target = element_by_id(root.document, name) if name else root
        if target is not None:
            area = place.viewport.area(element, "100%")
            place = self._transform(place, translated(IDENTITY, area[0], area[1]))
            is_sized = "width" in element.attributes or "height" in element.attributes
            self._paint(target, place, moved(area, -area[0], -area[1]) if is_sized else None)

    def _paint_image(self, element: Element, place: Place) -> None:
        url = svg_href(element) or ""
        image = self._context.image(url) if url.startswith("data:") or not self._is_image else None
        if image is None or image.data is None or min(size := natural_of(image)[:2]) <= 0:
            return
        x, y, *_ = area = place.viewport.area(element)
        width, height = size_of(area)
        scale = width / size[0] or height / size[1] or 1.0
        area = x, y, x + (width or size[0] * scale), y + (height or size[1] * scale)
        self._out.clip(area)
        self._out.transform(fitting(element, [0.0, 0.0, *size], area))
        if image.size is not None:
            self._out.image(Bitmap(*image.size, image.data), (0, 0, *size))
        elif root := root_of(self._context, image):
            self._out.clip((0, 0, *size))
            paint_svg(self._context, root, (0, 0, *size), is_image=True)

    def _paint_shape(self, element: Element, look: Look, place: Place) -> None:
        rule = look.value("clip-rule" if place.is_clip else "fill-rule")
        if (shape := shape_of(element, place.viewport, rule == "evenodd")) is None:
            return
        for part in look.paint_order():
            if part == "markers":
                if element.local_name in _MARKED and not place.is_clip:
                    self._paint_markers(element, shape, look, place)
            elif ink := self._ink(element, shape, look, part, place):
                if part == "fill":
                    self._out.fill(shape, ink)
                else:
                    self._stroke(element, shape, ink, look, place)

    def _stroke(self, element: Element, shape: Shape, ink: Paint, look: Look, place: Place) -> None:
        if (pen := look.pen(place.viewport)).width <= 0:
            return
        if pen.dashes and (stated := place.viewport.length(element, "pathLength")) > 1e-9:
            unit = walk(outline_of(shape))[1] / stated
            dashes = [each * unit for each in pen.dashes]
            pen = pen._replace(dashes=dashes, dash_offset=pen.dash_offset * unit)
        if look.style["vector-effect"] == "none" or (back := inverted(place.matrix)) is None:
            self._out.stroke(shape, ink, pen)
            return
        if isinstance(ink, Gradient | Pattern):
            ink = replace(ink, matrix=multiplied(place.matrix, ink.matrix))
        with self._out.group():
            self._out.transform(back)
            self._out.stroke(_mapped(place.matrix, shape), ink, pen)

    def _paint_markers(self, element: Element, shape: Shape, look: Look, place: Place) -> None:
        named = {name: named_by(element, look.value(name), "marker") for name in _MARKERS}
        if not any(named.values()):
            return
        viewport, width = place.viewport, look.pen(place.viewport).width
        for name, vertex in markers.vertices_of(data_of(shape)):
            marker = named[name]
            if marker is None or marker in place.around or self._uses >= _MOST_USES:
                continue
            self._uses += 1
            within = place._replace(outer=None, around=(*place.around, marker), context=look)
            with self._out.group():
                matrix = markers.placement(marker, name, vertex, width, viewport)
                area = 0.0, 0.0, *markers.size_of_marker(marker, viewport)
                self._paint_viewport(marker, self._transform(within, matrix), area)

    def _ink(
        self, element: Element, drawn: Shape | TextRun, look: Look, name: str, place: Place
    ) -> Paint | None:
        if place.is_clip:
            return BLACK if name == "fill" else None
        text, opacity = look.value(name), look.value(f"{name}-opacity")
        if text.startswith("context-") and place.context is not None:
            look, text = place.context, place.context.value(text.removeprefix("context-"))
        if text.startswith("url("):
            if server := named_by(element, text, "pattern"):
                return self._pattern(server, bounds_of(drawn), place, opacity)
            if server := named_by(element, text, "Gradient"):
                is_placed = server.attributes.get("gradientUnits") == "userSpaceOnUse"
                box = (0.0, 0.0, 1.0, 1.0) if is_placed else bounds_of(drawn)
                return gradient_of(server, box, place.viewport, opacity)
            text = tokens_of(text)[-1].text
        color = parse_color(look.value("color") if text == "currentcolor" else text)
        return color and faded(color, opacity)

    def _pattern(self, server: Element, box: Bounds, place: Place, opacity: float) -> Paint | None:
        templates, attributes = templates_of(server)
        sized = next((each for each in templates if "width" in each.attributes), server)
        area = place.viewport.area(sized)
        if attributes.get("patternUnits") != "userSpaceOnUse":
            area = mapped_bounds(unit_to(box), UNIT.area(sized))
        width, height = size_of(area)
        if width <= 0 or height <= 0 or server in place.around:
            return None
        inner = self._context.with_new_list()
        inner.out.transform(fitting(server, view_box(attributes), (0.0, 0.0, width, height)))
        if attributes.get("patternContentUnits") == "objectBoundingBox":
            inner.out.transform(unit_to((0.0, 0.0, *size_of(box))))
        within = place._replace(outer=None, around=(*place.around, server))
        holder = next((each for each in templates if any(child_elements(each))), server)
        with inner.out.group(Layer(opacity) if opacity < 1 else None):
            _Painter(inner, self._is_image).paint_children(holder, within)
        matrix = svg.transform_list(attributes.get("patternTransform", ""))
        corner = multiplied(matrix, translated(IDENTITY, area[0], area[1]))
        return Pattern(Drawing(width, height, inner.out.operations), corner)

    def _paint_text(self, element: Element, look: Look, place: Place) -> None:
        spans = list(spans_of(self._context, element, look, place))
        for part in (each for each in look.paint_order() if each != "markers"):
            for owner, own, run, matrix in spans:
                pen = own.pen(place.viewport) if part == "stroke" else None
                if own.value("visibility") != "visible" or (pen and pen.width <= 0):
                    continue
                if ink := self._ink(owner, run, own, part, place):
                    opacity = 1.0 if owner is element else own.style["opacity"]
                    with self._out.group():
                        if opacity < 1:
                            self._out.composite(opacity)
                        self._transform(place, matrix)
                        self._out.text(run, ink, pen)
                        if pen is None and own.style["text-decoration-line"] != "none":
                            paint_lines(self._out, own.style, run, font_of(own.style), ink)


def _is_simple(element: Element, style: Style) -> bool:
    """Whether it is a shape whose extent is quick to find."""
    is_short = len(element.attributes.get("d", "")) < _LONGEST_PATH_MEASURED
    return element.local_name in _SHAPES and is_short and "url(" not in style["filter"]


def _mapped(matrix: Matrix, shape: Shape) -> Path:
    a, b, c, d, e, f = matrix
    parts = (
        polyline(
            [(a * x + c * y + e, b * x + d * y + f) for x, y in corners],
            "Z" if corners[0] == corners[-1] else "",
        )
        for corners in outline_of(shape)
    )
    return Path("".join(each.data for each in parts))
