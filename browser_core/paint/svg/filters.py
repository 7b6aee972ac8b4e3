"""https://drafts.fxtf.org/filter-effects/#FilterElement

Lighting, convolution, displacement and tiling pass their input on, and subregions are ignored.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice

from browser_core.css.styles import computed_style
from browser_core.dom.nodes import Element
from browser_core.dom.traversal import child_elements
from browser_core.layout.boxes import Bounds
from browser_core.layout.matrices import mapped_bounds
from browser_core.layout.svg_paths import numbers_in
from browser_core.layout.svg_viewports import Viewport
from browser_core.paint import filters
from browser_core.paint.colors import color_of, faded
from browser_core.paint.display_list import (
    Blend,
    Blur,
    Color,
    ColorMatrix,
    Dilation,
    DropShadow,
    Flood,
    Gamma,
    Graph,
    Noise,
    Offset,
    Primitive,
)
from browser_core.paint.svg.gradients import UNIT, unit_to

_MOST_PRIMITIVES = 64
_MOST_OCTAVES = 6
_SOURCE = -1
_ALPHA_ALONE = ColorMatrix((0,) * 18 + (1, 0))
_REGION = {"x": "-10%", "y": "-10%", "width": "120%", "height": "120%"}
_OPERATORS = {name: f"source-{name}" for name in ("over", "in", "out", "atop")}
_OPERATORS |= {"xor": "xor", "lighter": "lighter"}
_SUMS: dict[tuple[float, ...], str] = {
    (0, 1, 1, 0): "lighter",
    (0, -1, 1, 0): "destination-out",
    (0, 1, -1, 0): "source-out",
    (1, 0, 0, 0): "modulate",
}
"""The arithmetic that a blend mode can stand for."""
_BLEND_MODES = ("multiply", "screen", "darken", "lighten", "overlay", "difference", "soft-light")


def region_of(element: Element, box: Bounds, viewport: Viewport) -> Bounds:
    """https://drafts.fxtf.org/filter-effects/#FilterEffectsRegion"""
    is_relative = element.attributes.get("filterUnits") != "userSpaceOnUse"
    basis = UNIT if is_relative else viewport
    x, y, width, height = (basis.length(element, *each) for each in _REGION.items())
    area = x, y, x + width, y + height
    return mapped_bounds(unit_to(box), area) if is_relative else area


def graph_of(element: Element, box: Bounds) -> Graph:
    is_relative = element.attributes.get("primitiveUnits") == "objectBoundingBox"
    builder = _Builder(max(box[2] - box[0], box[3] - box[1]) if is_relative else 1.0)
    for child in islice(child_elements(element), _MOST_PRIMITIVES):
        if child.local_name.startswith("fe"):
            builder.add(child)
    return Graph(builder.steps, builder.latest)


def _numbers(element: Element, name: str, default: float = 0.0) -> list[float]:
    return numbers_in(element.attributes.get(name, "")) or [default]


def _flood_color(element: Element) -> Color:
    style = computed_style(element)
    return faded(color_of(style, "flood-color"), style["flood-opacity"])


class _Builder:
    def __init__(self, unit: float) -> None:
        self._unit = unit
        self._results: dict[str, int] = {"SourceGraphic": _SOURCE}
        self.steps: list[tuple[Primitive, Sequence[int]]] = []
        self.latest = _SOURCE

    def add(self, element: Element) -> None:
        self.latest = self._output(element, self._input(element, "in"))
        if name := element.attributes.get("result"):
            self._results[name] = self.latest

    def _step(self, primitive: Primitive, *inputs: int) -> int:
        self.steps.append((primitive, inputs))
        return len(self.steps) - 1

    def _input(self, element: Element, attribute: str) -> int:
        name = element.attributes.get(attribute, "")
        if name == "SourceAlpha" and name not in self._results:
            self._results[name] = self._step(_ALPHA_ALONE, _SOURCE)
        return self._results.get(name, self.latest)

    def _output(self, element: Element, source: int) -> int:
        def length(name: str, default: float = 0.0) -> float:
            return max(_numbers(element, name, default)) * self._unit

        def sigma(default: float) -> float:
            return max(0.0, min(length("stdDeviation", default), filters.WIDEST_BLUR))

        kind, attributes = element.local_name, element.attributes
        primitive: Primitive | None = None
        match kind:
            case "feGaussianBlur" if sigma(0):
                primitive = Blur(sigma(0))
            case "feDropShadow":
                primitive = DropShadow(
                    length("dx", 2), length("dy", 2), sigma(2), _flood_color(element)
                )
            case "feOffset":
                primitive = Offset(length("dx"), length("dy"))
            case "feFlood":
                primitive = Flood(_flood_color(element))
            case "feMorphology":
                radius = max(0.0, min(length("radius"), filters.WIDEST_BLUR))
                primitive = Dilation(radius if attributes.get("operator") == "dilate" else -radius)
            case "feTurbulence":
                frequency = [max(each, 0.0) for each in _numbers(element, "baseFrequency")]
                octaves = int(max(0, min(_numbers(element, "numOctaves", 1)[0], _MOST_OCTAVES)))
                is_fractal = attributes.get("type") == "fractalNoise"
                primitive = Noise((frequency[0], frequency[-1]), octaves, is_fractal)
            case "feColorMatrix":
                return self._recolored(element, _color_matrix(element), source)
            case "feComponentTransfer":
                return self._recolored(element, _transfer_matrix(element), source)
            case "feBlend" | "feComposite":
                return self._step(Blend(_blend_mode(element)), self._input(element, "in2"), source)
            case "feMerge":
                nodes = islice(child_elements(element), _MOST_PRIMITIVES)
                source, *above = [self._input(each, "in") for each in nodes] or [source]
                for each in above:
                    source = self._step(Blend("source-over"), source, each)
        return source if primitive is None else self._step(primitive, source)

    def _recolored(self, element: Element, matrix: ColorMatrix | None, source: int) -> int:
        if matrix is None:
            return source
        if computed_style(element)["color-interpolation-filters"] != "linearrgb":
            return self._step(matrix, source)
        linear = self._step(matrix, self._step(Gamma(to_linear=True), source))
        return self._step(Gamma(to_linear=False), linear)


def _blend_mode(element: Element) -> str:
    operator, mode = element.attributes.get("operator", ""), element.attributes.get("mode")
    if operator == "arithmetic":
        factors = tuple(_numbers(element, f"k{number}")[0] for number in (1, 2, 3, 4))
        return _SUMS.get(factors, "source-over")
    return _OPERATORS.get(operator) or (mode if mode in _BLEND_MODES else "source-over")


def _color_matrix(element: Element) -> ColorMatrix | None:
    values = numbers_in(element.attributes.get("values", ""))
    match element.attributes.get("type", "matrix"):
        case "saturate" if values:
            return filters.saturation(values[0])
        case "hueRotate" if values:
            return filters.hue_rotation(values[0])
        case "luminanceToAlpha":
            return filters.LUMINANCE_TO_ALPHA
    return ColorMatrix(values) if len(values) == 20 else None


def _transfer_matrix(element: Element) -> ColorMatrix:
    """A table is taken as the line between its ends."""
    functions = {each.local_name: each for each in child_elements(element)}
    values = [0.0] * 20
    for index, channel in enumerate("RGBA"):
        slope, intercept = 1.0, 0.0
        if (function := functions.get(f"feFunc{channel}")) is not None:
            if function.attributes.get("type") == "linear":
                slope, intercept = (
                    _numbers(function, "slope", 1)[0],
                    _numbers(function, "intercept")[0],
                )
            elif table := numbers_in(function.attributes.get("tableValues", "")):
                slope, intercept = table[-1] - table[0], table[0]
        values[6 * index], values[5 * index + 4] = slope, intercept
    return ColorMatrix(values)
