"""https://drafts.csswg.org/css-backgrounds/#border-images"""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product

from browser_core.css.styles import Style
from browser_core.css.syntax.tokens import Token
from browser_core.css.token_values import number_of, url_of
from browser_core.css.values.computing import tokens_of
from browser_core.layout.replaced import natural_of
from browser_core.layout.shapes import Edges, size_of
from browser_core.paint.context import Context
from browser_core.paint.display_list import Drawing, Source
from browser_core.paint.gradients import gradient_of
from browser_core.paint.images import source_of

_MOST_TILES = 40
"""Along one side. More are stretched."""

_Span = tuple[float, float]


def paint_border_image(context: Context, style: Style, edges: Edges) -> bool:
    """False if there is none, and the border is to be drawn by its styles."""
    if style["border-image-source"] == "none":
        return False
    outsets = _lengths(style, "border-image-outset", edges.borders, (0.0, 0.0))
    x, y, right, bottom = edges.outer.bounds
    area = x - outsets[0], y - outsets[2], right + outsets[1], bottom + outsets[3]
    if min(size := size_of(area)) <= 0 or (source := _source(context, style, *size)) is None:
        return False
    slices = _lengths(style, "border-image-slice", (1.0,) * 4, (source.width, source.height))
    widths = _lengths(style, "border-image-width", edges.borders, size, slices)
    sums = widths[0] + widths[1], widths[2] + widths[3]
    shrink = min([1.0, *(side / total for side, total in zip(size, sums, strict=True) if total)])
    widths = [each * shrink for each in widths]
    rules = style["border-image-repeat"].split()
    to = _thirds(area[0], area[2], *widths[:2]), _thirds(area[1], area[3], *widths[2:])
    parts = _thirds(0.0, source.width, *slices[:2]), _thirds(0.0, source.height, *slices[2:])
    for column, row in product(range(3), repeat=2):
        across, down, part_x, part_y = to[0][column], to[1][row], parts[0][column], parts[1][row]
        is_hollow = column == row == 1 and "fill" not in style["border-image-slice"]
        if is_hollow or min(map(_size, (across, down, part_x, part_y))) <= 0:
            continue
        ratio = _size(part_x) / _size(part_y)
        columns = _tiles(across, _size(down) * ratio, rules[0] if column == 1 else "stretch")
        rows = _tiles(down, _size(across) / ratio, rules[-1] if row == 1 else "stretch")
        for (left, right), (top, bottom) in product(columns, rows):
            part = part_x[0], part_y[0], part_x[1], part_y[1]
            context.out.image(source, (left, top, right, bottom), part)
    return True


def _source(context: Context, style: Style, width: float, height: float) -> Source | None:
    token = tokens_of(style["border-image-source"])[0]
    if (url := url_of(token)) is None:
        paint = gradient_of(style, token, width, height)
        fill = "fill", (0.0, 0.0, width, height), paint, 0
        return None if paint is None else Drawing(width, height, [fill])
    if (image := context.image(url)) is None:
        return None
    natural = natural_of(image)
    return source_of(context, image, *((width, height) if natural.fills else natural[:2]))


def _lengths(
    style: Style,
    name: str,
    units: Sequence[float],
    size: tuple[float, float],
    automatic: Sequence[float] = (0.0,) * 4,
) -> list[float]:
    """Left, right, top and bottom. A bare number counts `units`."""
    given = [each for each in tokens_of(style[name]) if each.keyword != "fill"]
    top, right, bottom, left = ([*given, given[1]] if len(given) == 3 else given * 4)[:4]

    def length(side: int, token: Token) -> float:
        if token.kind == "number":
            return token.number * units[side]
        return automatic[side] if token.keyword else number_of(style, token, size[side // 2])

    return [length(side, token) for side, token in enumerate((left, right, top, bottom))]


def _thirds(start: float, end: float, first: float, last: float) -> list[_Span]:
    return list(pairwise((start, min(start + first, end), max(end - last, start), end)))


def _size(span: _Span) -> float:
    return span[1] - span[0]


def _tiles(span: _Span, natural: float, rule: str) -> Iterator[_Span]:
    """`repeat` and `space` are drawn as `round`."""
    count = 1 if rule == "stretch" else min(max(round(_size(span) / natural), 1), _MOST_TILES)
    return pairwise(span[0] + _size(span) * index / count for index in range(count + 1))
