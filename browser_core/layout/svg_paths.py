"""Path data as straight lines. https://svgwg.org/svg2-draft/paths.html#PathData"""

import math
import re
from collections.abc import Iterator
from itertools import pairwise

from browser_core import work
from browser_core.layout.replaced import NUMBER

Point = tuple[float, float]
Outline = list[list[Point]]
"""The corners of each subpath."""

_CURVE_STEPS = 16
_ARC_STEP = math.pi / 32
_MAX_POINTS = 50_000
_COMMAND = re.compile(r"([MLHVCSQTAZ])([^MLHVCSQTAZ]*)", re.IGNORECASE)
_ARGUMENT_COUNTS = {"M": 2, "L": 2, "H": 1, "V": 1, "C": 6, "S": 4, "Q": 4, "T": 2, "A": 7}
# An arc's two flags need no separator.
_ARC = re.compile(r"[\s,]*+".join(["", *[f"((?>{NUMBER.pattern}))"] * 3, "([01])", "([01])"]))
_SMOOTH_AFTER = {"S": "CS", "T": "QT"}


def numbers_in(text: str) -> list[float]:
    work.charge(1 + len(text) // 4)
    return [max(-1e30, min(float(number), 1e30)) for number in NUMBER.findall(text)]


def _arguments(command: str, text: str) -> list[list[float]]:
    count = _ARGUMENT_COUNTS[command]
    if command != "A":
        numbers = numbers_in(text)
        return [numbers[at : at + count] for at in range(0, len(numbers) - count + 1, count)]
    arcs, at = [], 0
    while (head := _ARC.match(text, at)) and (x := NUMBER.search(text, head.end())):
        if (y := NUMBER.search(text, x.end())) is None:
            break
        arcs.append(numbers_in(" ".join((*head.groups(), x[0], y[0]))))
        at = y.end()
    return arcs


def _curve(controls: list[Point]) -> list[Point]:
    """De Casteljau's algorithm, for a Bézier curve of any degree."""
    points = []
    for step in range(1, _CURVE_STEPS + 1):
        row = controls
        while len(row) > 1:
            row = [_between(a, b, step / _CURVE_STEPS) for a, b in pairwise(row)]
        points += row
    return points


def _between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _arc(start: Point, end: Point, shape: list[float]) -> list[Point]:
    """https://svgwg.org/svg2-draft/implnote.html#ArcConversionEndpointToCenter"""
    across, down, degrees, is_large, is_clockwise = abs(shape[0]), abs(shape[1]), *shape[2:]
    if min(across, down, math.dist(start, end)) < 1e-9:
        return [end]
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    half_x, half_y = (start[0] - end[0]) / 2, (start[1] - end[1]) / 2
    # In the space where the ellipse is a unit circle, with the chord's middle at the origin.
    x, y = (cos * half_x + sin * half_y) / across, (cos * half_y - sin * half_x) / down
    growth = max(1.0, math.hypot(x, y))
    x, y, across, down = x / growth, y / growth, across * growth, down * growth
    offset = math.sqrt(max(0.0, 1 / (x * x + y * y) - 1)) * (-1 if is_large == is_clockwise else 1)
    centre_x, centre_y = offset * y, -offset * x
    first = math.atan2(y - centre_y, x - centre_x)
    turn = (math.atan2(-y - centre_y, -x - centre_x) - first) % math.tau
    turn -= 0 if is_clockwise else math.tau
    steps, middle = math.ceil(abs(turn) / _ARC_STEP - 1e-9), _between(start, end, 0.5)
    points = []
    for step in range(1, steps):
        angle = first + turn * step / steps
        u, v = (centre_x + math.cos(angle)) * across, (centre_y + math.sin(angle)) * down
        points.append((middle[0] + cos * u - sin * v, middle[1] + sin * u + cos * v))
    return [*points, end]


def segments(data: str) -> Iterator[tuple[str, list[Point]]]:
    """Each command, with the points that it passes after the one at which it starts."""
    here = start = control = (0.0, 0.0)
    previous, count = "", 0
    for letter, text in _COMMAND.findall(data):
        command = letter.upper()
        if not count and command != "M":
            return
        if command == "Z":
            here, previous = start, command
            yield command, [start]
            continue
        for step in _arguments(command, text):
            x, y = here if letter.islower() else (0.0, 0.0)
            if command in "HV":
                points = [(x + step[0], here[1]) if command == "H" else (here[0], y + step[0])]
            else:
                pairs = step[5:] if command == "A" else step
                points = [(x + pairs[at], y + pairs[at + 1]) for at in range(0, len(pairs), 2)]
            if command in _SMOOTH_AFTER:
                is_smooth = previous in tuple(_SMOOTH_AFTER[command])
                points.insert(0, _between(control, here, 2) if is_smooth else here)
            if command == "A":
                points = _arc(here, points[0], step[:5])
            elif len(points) > 1:
                control, points = points[-2], _curve([here, *points])
            work.charge(3 * len(points))
            yield command, points
            if command == "M":
                start, command = points[0], "L"
            here, previous, count = points[-1], command, count + len(points)
            if count > _MAX_POINTS:
                return


def flatten(data: str) -> Outline:
    outline: Outline = []
    for command, points in segments(data):
        if command == "M":
            outline.append([])
        outline[-1] += points
    return outline


def walk(outline: Outline, distance: float = math.inf) -> tuple[Point, float]:
    """The point at a distance along the outline, or its end, and how far along that is."""
    point, covered = outline[0][0] if outline else (0.0, 0.0), 0.0
    for start, point in (line for corners in outline for line in pairwise(corners)):
        length = math.dist(start, point)
        if length and covered + length >= distance:
            return _between(start, point, max(0.0, distance - covered) / length), distance
        covered += length
    return point, covered
