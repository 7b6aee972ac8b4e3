"""Where a shape's markers go. https://svgwg.org/svg2-draft/painting.html#Markers"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from browser_core.css.styles import computed_style
from browser_core.dom.nodes import Element
from browser_core.layout.matrices import IDENTITY, Matrix, mapped_bounds, multiplied, translated
from browser_core.layout.replaced import view_box
from browser_core.layout.svg_paths import Point, segments
from browser_core.layout.svg_viewports import Viewport, fitting


@dataclass
class Vertex:
    point: Point
    arriving: float | None = None
    leaving: float | None = None

    @property
    def angle(self) -> float:
        angles = [each for each in (self.arriving, self.leaving) if each is not None]
        return math.atan2(sum(map(math.sin, angles)), sum(map(math.cos, angles)))


def vertices_of(data: str) -> Iterator[tuple[str, Vertex]]:
    """Each with the property that names its marker."""
    found: list[Vertex] = []
    first = 0
    for command, points in segments(data):
        if command == "M":
            first = len(found)
            found.append(Vertex(points[0]))
            continue
        line = [found[-1].point, *points]
        found[-1].leaving = _direction(line[0], line[1], found[-1].arriving)
        found.append(Vertex(line[-1], _direction(line[-2], line[-1], found[-1].leaving)))
        if command == "Z":
            found[first].arriving, found[-1].leaving = found[-1].arriving, found[first].leaving
    yield from (("marker-start", each) for each in found[:1])
    yield from (("marker-mid", each) for each in found[1:-1])
    yield from (("marker-end", each) for each in found[-1:])


def _direction(start: Point, end: Point, previous: float | None) -> float | None:
    return previous if start == end else math.atan2(end[1] - start[1], end[0] - start[0])


def size_of_marker(marker: Element, viewport: Viewport) -> Point:
    return viewport.length(marker, "markerWidth", "3"), viewport.length(marker, "markerHeight", "3")


def placement(
    marker: Element, name: str, vertex: Vertex, stroke_width: float, viewport: Viewport
) -> Matrix:
    """From the marker's own viewport to the shape's coordinates."""
    orient = marker.attributes.get("orient", "0")
    if orient.startswith("auto"):
        angle = vertex.angle + math.pi * (orient != "auto" and name == "marker-start")
    else:
        angle = math.radians(viewport.measure(computed_style(marker), orient))
    scale = 1.0 if marker.attributes.get("markerUnits") == "userSpaceOnUse" else stroke_width
    cos, sin = scale * math.cos(angle), scale * math.sin(angle)
    area = 0.0, 0.0, *size_of_marker(marker, viewport)
    reference = viewport.length(marker, "refX"), viewport.length(marker, "refY")
    inside = fitting(marker, view_box(marker.attributes), area)
    x, y, _, _ = mapped_bounds(inside, (*reference, *reference))
    return multiplied((cos, sin, -sin, cos, *vertex.point), translated(IDENTITY, -x, -y))
