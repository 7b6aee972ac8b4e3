"""What to draw, as plain data. `durable_object/painter/scene.d.ts` is its other reader."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeAlias

from browser_core import work
from browser_core.layout.boxes import Bounds
from browser_core.layout.matrices import IDENTITY, Matrix
from browser_core.layout.shapes import Shape
from browser_core.layout.typesetter import FontChoice
from browser_core.net.buffers import Buffer

_WORK_PER_OPERATION = 12

Color: TypeAlias = int
"""0xAARRGGBB in sRGB, not premultiplied."""
Operation = tuple[Any, ...]


@dataclass(frozen=True, eq=False)
class Bitmap:
    width: int
    height: int
    data: Buffer
    is_encoded: bool = True
    """Whether `data` is an image file, rather than rows of RGBA that is not premultiplied."""


@dataclass(frozen=True, eq=False)
class Drawing:
    """Operations that stand for an image: they start from transparency, and end at its edges."""

    width: float
    height: float
    operations: Sequence[Operation]


Source: TypeAlias = Bitmap | Drawing


@dataclass(frozen=True)
class Gradient:
    kind: Literal["linear", "radial", "conic"]
    geometry: Sequence[float]
    """Two points; two circles as x, y and radius; or a centre, and the degrees clockwise from the
    x axis at which the offsets 0 and 1 lie."""
    offsets: Sequence[float]
    colors: Sequence[Color]
    spread: Literal["pad", "repeat", "reflect"] = "pad"
    matrix: Matrix = IDENTITY
    premultiplied: bool = False
    """How colours are interpolated: CSS does so, and SVG and canvases do not."""


@dataclass(frozen=True)
class Pattern:
    source: Source
    matrix: Matrix = IDENTITY
    repeats_x: bool = True
    repeats_y: bool = True
    smooth: bool = True


Paint: TypeAlias = Color | Gradient | Pattern


class Pen(NamedTuple):
    width: float
    cap: str = "butt"
    join: str = "miter"
    miter_limit: float = 4.0
    dashes: Sequence[float] = ()
    dash_offset: float = 0.0


@dataclass(slots=True)
class TextRun:
    """Part of one line, in logical order. The rasteriser shapes it."""

    text: str
    x: float
    """Its left end."""
    y: float
    """Its baseline."""
    font: FontChoice
    width: float | None = None
    """What its glyphs are spaced to fill."""
    is_rtl: bool = False
    stretch: float = 0.0
    """What justification adds to each space."""
    has_one_direction: bool = False
    """Whether layout has ordered it. If not, `is_rtl` is only where bidirectional text starts."""


@dataclass(frozen=True)
class Blur:
    sigma: float


@dataclass(frozen=True)
class DropShadow:
    x: float
    y: float
    sigma: float
    color: Color
    alone: bool = False
    """Whether what casts it is left out."""


@dataclass(frozen=True)
class ColorMatrix:
    values: Sequence[float]
    """https://drafts.fxtf.org/filter-effects/#feColorMatrixElement"""


@dataclass(frozen=True)
class Offset:
    dx: float
    dy: float


@dataclass(frozen=True)
class Flood:
    flood: Color


@dataclass(frozen=True)
class Dilation:
    radius: float
    """A negative one erodes."""


@dataclass(frozen=True)
class Noise:
    frequency: tuple[float, float]
    octaves: int
    is_fractal: bool


@dataclass(frozen=True)
class Gamma:
    to_linear: bool


@dataclass(frozen=True)
class Blend:
    """Puts its second input on its first."""

    mode: str


Primitive: TypeAlias = (
    Blur | DropShadow | ColorMatrix | Offset | Flood | Dilation | Noise | Gamma | Blend
)


@dataclass(frozen=True)
class Graph:
    """An SVG filter. A step's inputs are the indices of earlier ones, or -1 for the source."""

    steps: Sequence[tuple[Primitive, Sequence[int]]]
    output: int


Filter: TypeAlias = Blur | DropShadow | ColorMatrix | Graph


class Layer(NamedTuple):
    opacity: float = 1.0
    blend: str = "source-over"
    """A value of `globalCompositeOperation` or `mix-blend-mode`, or `clear`."""
    filters: Sequence[Filter] = ()
    bounds: Bounds | None = None
    """Around what it holds. Without them it takes as much memory as the surface."""
    backdrop: Sequence[Filter] = ()
    """With any, it starts as what lies under it, so filtered."""


class Scene(NamedTuple):
    """A display list as it crosses to the host. Its JSON names buffers by their index."""

    json: str
    buffers: list[Buffer]


class DisplayList:
    def __init__(self) -> None:
        self.operations: list[Operation] = []

    def _add(self, *operation: object) -> None:
        work.charge(_WORK_PER_OPERATION)
        self.operations.append(operation)

    def save(self) -> None:
        """Keeps the transform, the clip and the compositing until `restore`."""
        self._add("save")

    def begin_layer(self, layer: Layer) -> None:
        """Like `save`, but all that is drawn until `restore` is composited as one."""
        self._add("layer", layer)

    def restore(self) -> None:
        self._add("restore")

    @contextmanager
    def group(self, layer: Layer | None = None) -> Iterator[None]:
        self.begin_layer(layer) if layer else self.save()
        yield
        self.restore()

    def transform(self, matrix: Matrix) -> None:
        self._add("transform", matrix)

    def clip(self, shape: Shape, *, outside: bool = False) -> None:
        self._add("clip", shape, outside)

    def composite(self, opacity: float, blend: str = "source-over") -> None:
        """For each later fill, stroke, image and text, within its own shape."""
        self._add("composite", opacity, blend)

    def fill(self, shape: Shape, paint: Paint, blur: float = 0.0) -> None:
        """`blur` is a standard deviation."""
        self._add("fill", shape, paint, blur)

    def stroke(self, shape: Shape, paint: Paint, pen: Pen) -> None:
        self._add("stroke", shape, paint, pen)

    def image(
        self, source: Source, to: Bounds, part: Bounds | None = None, *, smooth: bool = True
    ) -> None:
        self._add("image", source, to, part or (0, 0, source.width, source.height), smooth)

    def text(self, run: TextRun, paint: Paint, pen: Pen | None = None, blur: float = 0.0) -> None:
        """Filled, or with a pen stroked."""
        self._add("text", run, paint, pen, blur)

    def link(self, bounds: Bounds, url: str) -> None:
        """Only a PDF has links."""
        self._add("link", bounds, url)

    def scene(
        self, area: Bounds, conceal: Callable[[str], str] = str, *, is_opaque: bool = False
    ) -> Scene:
        """The part of the plane to draw. All its text passes through `conceal`."""
        buffers: dict[Buffer, int] = {}
        shared: dict[FontChoice | Source, int] = {}
        table: list[FontChoice | Source] = []

        def plain(value: Any) -> object:
            if isinstance(value, TextRun):
                font = shared.get(value.font) or plain(value.font)
                where = value.x, value.y, font, value.width, value.is_rtl, value.stretch
                return conceal(value.text), *where, value.has_one_direction
            if isinstance(value, Buffer):
                return buffers.setdefault(value, len(buffers))
            if isinstance(value, (FontChoice, Bitmap, Drawing)):
                if shared.setdefault(value, len(table)) == len(table):
                    table.append(value)
                return shared[value]
            return vars(value)

        encode = json.JSONEncoder(separators=(",", ":"), check_circular=False, default=plain).encode
        operations = encode(self.operations)
        entries = ",".join(encode(vars(each)) for each in table)  # It grows as it goes.
        head = f'"area":{encode(area)},"is_opaque":{encode(is_opaque)}'
        return Scene(f'{{{head},"operations":{operations},"table":[{entries}]}}', list(buffers))
