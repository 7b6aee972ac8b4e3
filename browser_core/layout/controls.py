"""The content sizes of form controls, as measured in Chromium.

https://html.spec.whatwg.org/multipage/rendering.html#form-controls
"""

from math import ceil

from browser_core.css.styles import pseudo_style
from browser_core.dom.nodes import Element
from browser_core.dom.traversal import descendant_elements, text_content
from browser_core.html.microsyntaxes import parse_integer
from browser_core.layout import replaced
from browser_core.layout.fonts import Font
from browser_core.layout.replaced import Natural
from browser_core.layout.style import NO_SIDES, BoxStyle

_SCROLLBAR = 15
_MENU_BUTTON = 20
_PICKER_BUTTON = 39
_FAMILIES_SIZED_BY_ZERO = ("courier", "geneva", "helvetica", "lucida grande", "monaco", "times")
BUTTON_LABELS = {"submit": "Submit", "reset": "Reset", "button": ""}
DATE_PATTERNS = {
    "date": "mm/dd/yyyy",
    "time": "--:--:-",
    "month": "September yyyy",
    "week": "Week ww, yyyy",
    "datetime-local": "mm/dd/yyyy, --:-- --",
}


def natural_size(element: Element, style: BoxStyle) -> Natural | None:
    """None for an element that is no such control."""
    match element.tag:
        case "input" if not (pseudo_style(element, "before") or pseudo_style(element, "after")):
            return _input(element, style)
        case "select":
            return _select(element, style)
        case "textarea":
            return _textarea(element, style)
        case "progress":
            return Natural(10 * style.text.size, style.text.size)
        case "meter":
            return Natural(5 * style.text.size, style.text.size)
    return None


def used_style(element: Element, style: BoxStyle) -> BoxStyle:
    """A native checkbox or radio button has no padding and no border."""
    is_toggle = element.attributes.get("type", "").lower() in ("checkbox", "radio")
    if is_toggle and style.edges != NO_SIDES and style.source["appearance"] != "none":
        return style.changed(padding=NO_SIDES, border=NO_SIDES)
    return style


def _count(element: Element, name: str, default: int) -> int:
    count = parse_integer(element.attributes.get(name, ""))
    return count if count is not None and 0 < count < 2**31 else default


def _character_widths(style: BoxStyle) -> tuple[float, float]:
    """The average and the widest."""
    font = style.text.font
    if style.source["font-family"][0].lower() in _FAMILIES_SIZED_BY_ZERO:
        return font["0"], font["0"]
    average = font.face.average_width * font.scale
    return max(average, round(average)), round(font.face.widest * font.scale)


def _one_line(width: float, height: float, font: Font) -> Natural:
    ascent = font.ascent + (height - font.ascent - font.descent) // 2
    return Natural(float(width), height, baseline=ascent - height / 2)


def _input(element: Element, style: BoxStyle) -> Natural:
    kind = element.attributes.get("type", "").lower()
    text = style.text
    font, line = text.font, text.above + text.below
    if kind in ("checkbox", "radio"):
        side = 0.0 if style.source["appearance"] == "none" else 13.0
        return Natural(side, side, baseline=side / 2)
    if kind == "range":
        return Natural(129.0, 16.0, baseline=8.0)
    if kind == "image":
        return replaced.image(element, style)
    if kind == "color":
        return Natural(44.0, 23.0, baseline=7.5)
    if kind == "file":
        return _one_line(ceil(34 * font["0"]), line + 6, font)
    if kind in BUTTON_LABELS:
        label = element.attributes.get("value", BUTTON_LABELS[kind])
        label = label.upper() if text.transform == "uppercase" else label
        return _one_line(font.measure(label), line, font)
    if kind in DATE_PATTERNS:
        return _one_line(font.measure(DATE_PATTERNS[kind]) + _PICKER_BUTTON, line + 2, font)
    average, widest = _character_widths(style)
    width = ceil(average * (_count(element, "size", 20) - 1) + widest)
    return _one_line(width, max(line, font.line_height), font)


def _textarea(element: Element, style: BoxStyle) -> Natural:
    text = style.text
    width = ceil(_character_widths(style)[0] * _count(element, "cols", 20)) + _SCROLLBAR
    return Natural(float(width), (text.above + text.below) * _count(element, "rows", 2))


def _select(element: Element, style: BoxStyle) -> Natural:
    font = style.text.font
    labels = [
        option.attributes.get("label") or " ".join(text_content(option).split())
        for option in descendant_elements(element)
        if option.tag == "option"
    ]
    widest = max(map(font.measure, labels), default=0.0)
    is_multiple = "multiple" in element.attributes
    rows = _count(element, "size", 4 if is_multiple else 1)
    if rows > 1 or is_multiple:
        return Natural(widest + 4, rows * (max(font.line_height, style.text.size * 1.2) + 1))
    if style.source["appearance"] == "none":
        return _one_line(ceil(widest), style.text.above + style.text.below, font)
    return _one_line(ceil(widest) + _MENU_BUTTON, font.line_height + 2, font)
