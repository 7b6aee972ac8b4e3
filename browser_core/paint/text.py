"""A run of text, with its shadows and decorations. https://drafts.csswg.org/css-text-decor/"""

from collections.abc import Sequence
from dataclasses import replace
from math import floor

from browser_core.css.cascade.engine import takes_decorations
from browser_core.css.styles import Style, computed_style
from browser_core.css.token_values import number_of
from browser_core.css.values import calc
from browser_core.css.values.computing import tokens_of
from browser_core.dom.nodes import Element, Node
from browser_core.dom.slots import flat_parent
from browser_core.layout.boxes import Bounds
from browser_core.layout.fonts import Font
from browser_core.layout.matrices import IDENTITY, multiplied, translated
from browser_core.layout.shapes import Path, polyline, size_of, snap
from browser_core.layout.style import digest
from browser_core.paint.borders import dashed_pen
from browser_core.paint.colors import BLACK, color_of
from browser_core.paint.context import Context
from browser_core.paint.display_list import Color, DisplayList, Gradient, Paint, Pen, TextRun
from browser_core.paint.gradients import gradient_of
from browser_core.paint.values import shadows_of

BULLET = "\N{BULLET}"


def font_of(style: Style) -> Font:
    return digest(style).text.font


def decorators_of(element: Node | None, known: dict[Node, list[Style]]) -> list[Style]:
    """The styles whose lines run through the element's text, outermost first."""
    unknown: list[Element] = []
    while isinstance(element, Element) and element not in known:
        unknown.append(element)
        element = flat_parent(element)
    found = [] if element is None else known.get(element, [])
    while unknown:
        style = computed_style(each := unknown.pop())
        if found and not takes_decorations(style):
            found = []
        found = known[each] = found if style["text-decoration-line"] == "none" else [*found, style]
    return found


def paint_label(context: Context, style: Style, text: str, x: float, baseline: float) -> None:
    """For text that layout has not placed."""
    font = font_of(style)
    run = TextRun(
        text, x, snap(baseline), font.choice, font.measure(text), style["direction"] == "rtl"
    )
    paint_run(context, style, run, ())


def paint_run(
    context: Context,
    style: Style,
    run: TextRun,
    decorators: Sequence[Style],
    under: Paint | None = None,
) -> None:
    """`under` is a background that is clipped to the text."""
    out = context.out
    context.characters_in(style).update(run.text)
    for shadow in shadows_of(style, "text-shadow"):
        cast = replace(run, x=run.x + shadow.x, y=run.y + shadow.y)
        out.text(cast, shadow.color, blur=shadow.blur / 2 or 0.01)
    for decorator in decorators:
        paint_lines(
            out, decorator, run, font_of(style), color_of(decorator, "text-decoration-color")
        )
    is_stroke_first = style["paint-order"].startswith("stroke")
    if is_stroke_first:
        _paint_stroke(out, style, run)
    if not run.text.isspace():
        if under is not None:
            out.text(run, under)
        if (color := color_of(style, "-webkit-text-fill-color")) >> 24 or under is None:
            out.text(run, color)
    if not is_stroke_first:
        _paint_stroke(out, style, run)


def plain_color_of(style: Style, decorators: Sequence[Style]) -> Color | None:
    """That of text which is only filled, and with an opaque colour."""
    is_bare = style["text-shadow"] == "none" and style["-webkit-text-stroke-width"] == "0px"
    color = color_of(style, "-webkit-text-fill-color")
    return color if is_bare and not decorators and color >> 24 == 0xFF else None


def _paint_stroke(out: DisplayList, style: Style, run: TextRun) -> None:
    if (width := style["-webkit-text-stroke-width"]) != "0px":
        pen = Pen(number_of(style, tokens_of(width)[0]))
        out.text(run, color_of(style, "-webkit-text-stroke-color"), pen)


def clipped_background(style: Style, area: Bounds) -> Paint:
    """What `background-clip: text` fills glyphs with. An image stands in as the text's colour."""
    paint = gradient_of(style, tokens_of(style["background-image"])[0], *size_of(area))
    if isinstance(paint, Gradient):
        return replace(paint, matrix=multiplied(translated(IDENTITY, *area[:2]), paint.matrix))
    return paint or color_of(style, "background-color") or color_of(style, "color") | BLACK


def paint_lines(out: DisplayList, style: Style, run: TextRun, font: Font, color: Paint) -> None:
    size, given = style["font-size"], tokens_of(style["text-decoration-thickness"])[0]
    exact = number_of(style, given, size) if calc.is_numeric(given) else size / 10
    thickness, offset = max(floor(exact), 1), style["text-underline-offset"]
    tops = {
        "underline": run.y + (offset if isinstance(offset, float) else max(snap(exact / 2), 1)),
        "overline": run.y - font.ascent,
        "line-through": run.y - font.ascent / 3 - thickness / 2,
    }
    kind = style["text-decoration-style"]
    left, right = run.x, run.x + (run.width or 0.0)
    for top in (snap(tops[name]) for name in style["text-decoration-line"].split() if name in tops):
        middle = top + thickness / 2
        if kind in ("dashed", "dotted"):
            out.stroke(
                polyline([(left, middle), (right, middle)]), color, dashed_pen(kind, thickness)
            )
        elif kind == "wavy":
            step = 2 + 2 * thickness
            waves = f"t{step} 0" * min(int((right - left) / step) - 1, 2000)
            path = Path(f"M{left} {middle + 1}q{step / 2} {step} {step} 0{waves}")
            out.stroke(path, color, Pen(thickness))
        else:
            for y in (top, top + thickness + 1) if kind == "double" else (top,):
                out.fill((left, y, right, y + thickness), color)
