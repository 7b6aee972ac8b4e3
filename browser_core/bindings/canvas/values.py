"""The CSS values that a context's attributes take."""

import json
import re

from browser_core.bindings.canvas.text import CanvasFont
from browser_core.bindings.host import PageHost
from browser_core.bindings.ops import op
from browser_core.css.cascade.style import EMPTY_CASCADE, FONT_SIZES, Environment, Inherited
from browser_core.css.styles import computed_style
from browser_core.css.syntax.tokens import Invalid, serialize_number, tokenize
from browser_core.css.values import calc
from browser_core.css.values.colors import computed_color
from browser_core.css.values.computing import COMPUTERS
from browser_core.css.values.grammar import CSS_WIDE_KEYWORDS
from browser_core.css.values.specified import expand
from browser_core.dom.nodes import Element
from browser_core.layout.svg_paths import flatten
from browser_core.paint.colors import BLACK, parse_color

_DEFAULT_SIZE = 10.0
_RELATIVE_SIZES = {"larger": 1.2, "smaller": 1 / 1.2}
_SUBSTITUTION = re.compile(r"\b(?:var|env|attr)\(", re.IGNORECASE)


def _specified(name: str, text: str) -> dict[str, str] | None:
    if _SUBSTITUTION.search(text) or text.strip().lower() in CSS_WIDE_KEYWORDS:
        return None
    return expand(name, text)


def _context(window: PageHost, canvas: Element | None, size: float = _DEFAULT_SIZE) -> Inherited:
    if canvas is not None and canvas.connected:
        return computed_style(canvas).inherited
    context = Inherited(EMPTY_CASCADE, None, Environment(window.viewport))
    context["font-size"] = size
    return context


@op
def parse_canvas_color(
    window: PageHost, text: str, canvas: Element | None
) -> tuple[str, int] | None:
    """https://html.spec.whatwg.org/multipage/canvas.html#serialisation-of-a-color"""
    if text.strip().lower() == "currentcolor":
        text = _context(window, canvas)["color"]
    try:
        (token,) = tokenize(text)
        shown = computed_color(token, dark=False)
    except (Invalid, ValueError):
        return None
    color = BLACK if (parsed := parse_color(shown)) is None else parsed
    return f"#{color & 0xFFFFFF:06x}" if shown.startswith("rgb(") else shown, color


@op
def parse_canvas_font(window: PageHost, text: str, canvas: Element | None) -> CanvasFont | None:
    """https://html.spec.whatwg.org/multipage/canvas.html#dom-context-2d-font"""
    if (values := _specified("font", text)) is None:
        return None
    context = _context(window, canvas)
    size = max(0.0, min(_font_size(values["font-size"], context), 10_000.0))
    weight = COMPUTERS["font_weight"](values["font-weight"], context)
    families = COMPUTERS["font_family"](values["font-family"], context)
    is_italic = values["font-style"] != "normal"
    words = [
        "italic" * is_italic,
        {400: "", 700: "bold"}.get(weight, serialize_number(weight)),
        "small-caps" * (values["font-variant-caps"] == "small-caps"),
        f"{serialize_number(size)}px",
        ", ".join(
            name if name.replace("-", "_").isidentifier() else json.dumps(name, ensure_ascii=False)
            for name in families
        ),
    ]
    return " ".join(filter(None, words)), families, size, weight, is_italic


def _font_size(text: str, context: Inherited) -> float:
    if text in FONT_SIZES:
        return float(FONT_SIZES[text])
    inherited: float = context["font-size"]
    if text in _RELATIVE_SIZES:
        return inherited * _RELATIVE_SIZES[text]
    return calc.evaluate(calc.parse(tokenize(text)[0], context.unit_size), inherited)


@op
def parse_canvas_spacing(window: PageHost, text: str, size: float) -> tuple[str, float] | None:
    length = (_specified("letter-spacing", text) or {}).get("letter-spacing", "normal")
    if length == "normal":
        return None
    value = calc.parse(tokenize(length)[0], _context(window, None, size).unit_size)
    return length, calc.evaluate(value)


@op
def parse_path_data(window: PageHost, text: str) -> list[str | float]:
    steps: list[str | float] = []
    for first, *others in flatten(text):
        is_closed = bool(others) and others[-1] == first
        steps += "M", *first
        for point in others[: len(others) - is_closed]:
            steps += "L", *point
        steps += "Z" * is_closed
    return steps
