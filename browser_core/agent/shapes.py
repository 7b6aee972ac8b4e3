"""What a snapshot can tell of looks: boxes, and the shapes and swatches that have no role."""

import re
from collections.abc import Iterator

from browser_core.agent.refs import ref_for
from browser_core.agent.wording import clip, collapse, quote
from browser_core.css.styles import computed_style, is_visible
from browser_core.css.values.color_names import NAME_BY_HEX
from browser_core.dom.namespaces import SVG
from browser_core.dom.nodes import Document, Element
from browser_core.dom.traversal import shadow_including_elements, text_content
from browser_core.input.spots import Spot, point_of
from browser_core.layout.geometry import bounding_rect
from browser_core.page.page import Page

_SHAPES = frozenset(("circle", "ellipse", "line", "path", "polygon", "polyline", "rect", "text"))
_PICTURES = ("canvas", "img")
_MOST_SHAPES = 300
_SMALLEST_PX = 2
_FILE_NAME = re.compile(r'url\("?(?:data:|(?:[^"?#)]*/)?([^"?#)]*))')
_RGB = re.compile(r"rgba?\((\d+), (\d+), (\d+)(?:, ([\d.]+))?\)")


def box_of(page: Page, element: Element) -> str:
    """In the tab's viewport, as a click's position is."""
    box = bounding_rect(element)
    x, y = point_of(page, Spot(element, box.x, box.y))
    return f"[box={x:.0f},{y:.0f} {box.width:.0f}x{box.height:.0f}]"


def shape_lines(page: Page, root: Element | None) -> list[str]:
    lines: list[str] = []
    for element in _candidates(page, root):
        if (look := _look_of(element)) is None or not is_visible(element):
            continue
        if max((box := bounding_rect(element)).width, box.height) < _SMALLEST_PX:
            continue
        if len(lines) == _MOST_SHAPES:
            lines.append("[There are more shapes: give a selector.]")
            break
        lines.append(f"- {look} [ref={ref_for(page, element)}] {box_of(page, element)}")
    return ["Shapes:", *lines] if lines else []


def _candidates(page: Page, root: Element | None) -> Iterator[Element]:
    tops: list[Element] | list[Document] = [root] if root else page.documents()
    for top in tops:
        yield from shadow_including_elements(top)


def _look_of(element: Element) -> str | None:
    if element.namespace == SVG:
        if element.local_name not in _SHAPES:
            return None
        paints = (
            f"{name}={color}" for name in ("fill", "stroke") if (color := _color(element, name))
        )
        text = [quote(collapse(text_content(element)), 60)] * (element.local_name == "text")
        return " ".join([element.local_name, *text, *paints])
    if element.tag in _PICTURES:
        return element.tag
    is_empty = element.first_child is None or (
        element.first_child is element.last_child and not text_content(element).strip()
    )
    is_plain = element.tag not in ("body", "html", "input", "select", "textarea")
    if not (is_empty and is_plain):
        return None
    color = _color(element, "background-color")
    return _icon(element) or (f"swatch {color}" if color else None)


def _icon(element: Element) -> str | None:
    """An image that comes from a style. Its file and its place in a sprite tell it from others."""
    style = computed_style(element)
    if (found := _FILE_NAME.search(f"{style['content']} {style['background-image']}")) is None:
        return None
    x, y = (str(style[f"background-position-{axis}"]).partition(",")[0] for axis in "xy")
    place = f" at {x} {y}" if "-" in (x[0], y[0]) else ""
    return f"icon {quote(found[1] or '', 60)}{clip(place, 40)}"


def _color(element: Element, name: str) -> str:
    """Its name if it has one. Empty if nothing is painted."""
    style = computed_style(element)
    value = str(style["color"] if style[name] == "currentcolor" else style[name])
    if (match := _RGB.fullmatch(value)) is None:
        return "" if value in ("none", "transparent") else clip(value, 40)
    if match[4] is not None and float(match[4]) == 0:
        return ""
    digits = "".join(f"{int(each):02x}" for each in match.groups()[:3])
    return NAME_BY_HEX.get(digits, f"#{digits}")
