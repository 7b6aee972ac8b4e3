"""What applies to all that is painted within it: clips, and the effects of stacking contexts."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from browser_core.css.styles import Style
from browser_core.css.values.properties import mask_of
from browser_core.dom.nodes import Element
from browser_core.layout import box_model
from browser_core.layout.boxes import Bounds, Box
from browser_core.layout.clip_paths import clip_path_of
from browser_core.layout.matrices import IDENTITY, Matrix, inverted, translated, united
from browser_core.layout.shapes import Point, Shape, grown, plain, snapped
from browser_core.layout.stacking import Painted
from browser_core.layout.svg_viewports import Viewport
from browser_core.paint.backgrounds import paint_layers
from browser_core.paint.context import Context
from browser_core.paint.decorations import edges_of, owner_of
from browser_core.paint.display_list import DisplayList, Layer
from browser_core.paint.filters import filters_of, reach_of, repeat_by_luminance
from browser_core.paint.svg.filters import graph_of, region_of
from browser_core.paint.svg.painter import named_by, paint_stencil

_EFFECTS = mask_of(["clip", "clip-path", "filter", "mask-image", "mix-blend-mode", "opacity"])
_FAR = 1e6


def is_translation(matrix: Matrix) -> bool:
    return matrix[:4] == IDENTITY[:4]


@contextmanager
def placed(out: DisplayList, matrix: Matrix) -> Iterator[Point]:
    """Gives the corner of a box. Without a transform, its edges can then be put on pixels."""
    if is_translation(matrix):
        yield matrix[4:]
    else:
        with out.group():
            out.transform(matrix)
            yield 0.0, 0.0


class Scope:
    """Everything between `open` and `close` is in the viewport's coordinates."""

    def __init__(self, matrix: Matrix, shape: Shape | None) -> None:
        self._matrix = matrix
        self._shape = shape
        self.painted: Bounds | None = None

    def cover(self, bounds: Bounds) -> None:
        self.painted = united(self.painted, bounds)

    def open(self, context: Context) -> None:
        out, self.painted = context.out, None
        out.save()
        if self._shape is not None and self._matrix is IDENTITY:
            out.clip(self._shape)
        elif self._shape is not None:
            out.transform(self._matrix)
            out.clip(self._shape)
            out.transform(inverted(self._matrix) or IDENTITY)

    def close(self, context: Context) -> None:
        context.out.restore()


class Isolation(Scope):
    """https://drafts.fxtf.org/compositing/#isolatedgroups"""

    def __init__(self) -> None:
        super().__init__(IDENTITY, None)

    def open(self, context: Context) -> None:
        self.painted = None
        context.out.begin_layer(Layer())


class Shift(Scope):
    def __init__(self, down: float) -> None:
        super().__init__(translated(IDENTITY, 0.0, down), None)

    def open(self, context: Context) -> None:
        super().open(context)
        context.out.transform(self._matrix)


def overflow_clip(box: Box, style: Style, matrix: Matrix) -> Scope:
    """https://drafts.csswg.org/css-overflow/#corner-clipping"""
    (x, y), matrix = (matrix[4:], IDENTITY) if is_translation(matrix) else ((0.0, 0.0), matrix)
    if box.style.clips_x and box.style.clips_y:
        return Scope(matrix, plain(edges_of(box, style, x, y).named("padding-box")))
    left, top, right, bottom = snapped(box_model.padding_box(box), x, y)
    return Scope(
        matrix, (left, -_FAR, right, _FAR) if box.style.clips_x else (-_FAR, top, _FAR, bottom)
    )


class _Effects(Scope):
    def __init__(self, box: Box | None, style: Style, matrix: Matrix) -> None:
        super().__init__(matrix, _clip_of(box, style) if box else None)
        self._masked = box if style["mask-image"] != "none" else None
        self._style = style
        filters = filters_of(style, style["filter"])
        self._bounds = (0.0, 0.0, box.width, box.height) if box else (0.0, 0.0, 0.0, 0.0)
        self._stencils: list[Element] = []
        if box is not None and (owner := owner_of(box)) is not None:
            clip = named_by(owner, style["clip-path"], "clipPath")
            if (mask := named_by(owner, style["mask-image"], "mask")) is not None:
                self._masked = None
            self._stencils = [each for each in (clip, mask) if each is not None]
            if (found := named_by(owner, style["filter"], "filter")) is not None:
                filters.insert(0, graph_of(found, self._bounds))
                viewport = Viewport(box.width, box.height)
                self._shape = self._shape or region_of(found, self._bounds, viewport)
        self._layer = Layer(style["opacity"], style["mix-blend-mode"], filters)
        is_cut = self._masked is not None or bool(self._stencils)
        self._has_layer = is_cut or self._layer != Layer(1.0, "normal", [])
        self._index = 0

    def does_nothing(self) -> bool:
        return self._shape is None and not self._has_layer

    def open(self, context: Context) -> None:
        super().open(context)
        if self._has_layer:
            self._index = len(context.out.operations)
            context.out.begin_layer(self._layer)

    def close(self, context: Context) -> None:
        out = context.out
        if self._masked is not None:
            mask, start = Layer(blend="destination-in", bounds=self.painted), len(out.operations)
            with out.group(mask), placed(out, self._matrix) as corner:
                edges = edges_of(self._masked, self._style, *corner)
                paint_layers(context, self._style, "mask", edges)
            if self._style["mask-mode"] == "luminance":
                repeat_by_luminance(out, start)
        for stencil in self._stencils:
            with out.group():
                out.transform(self._matrix)
                paint_stencil(context, stencil, self._bounds)
        if self._has_layer:
            self.painted = self.painted and grown(self.painted, reach_of(self._layer.filters))
            out.operations[self._index] = "layer", self._layer._replace(bounds=self.painted)
            out.restore()
        super().close(context)


def _clip_of(box: Box, style: Style) -> Shape | None:
    """https://drafts.fxtf.org/css-masking/#clip-property"""
    clip = style["clip"]
    if clip == "auto" or not box.style.out_of_flow:
        return clip_path_of(style, box.width, box.height)
    automatic = 0.0, box.width, box.height, 0.0
    top, right, bottom, left = (automatic[i] if clip[i] == "auto" else clip[i] for i in range(4))
    return left, top, max(left, right), max(top, bottom)


def may_have_effects(style: Style) -> bool:
    return bool(style.cascade.mask & _EFFECTS)


def effects_of(painted: Painted, style: Style, matrix: Matrix) -> Scope | None:
    effects = _Effects(painted if isinstance(painted, Box) else None, style, matrix)
    return None if effects.does_nothing() else effects
