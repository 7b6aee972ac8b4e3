"""Replaced elements. https://drafts.csswg.org/css-images/#natural-dimensions"""

from __future__ import annotations

import re
from typing import NamedTuple

from browser_core.css.values.computed import Percentage
from browser_core.dom import namespaces
from browser_core.dom.nodes import Element
from browser_core.html.canvas import canvas_size
from browser_core.html.images import formats, loading
from browser_core.html.images.formats import pixel_length
from browser_core.html.media.loading import video_size
from browser_core.layout.boxes import Box, Frame, Mode, Result, Widths
from browser_core.layout.flow import VERTICAL
from browser_core.layout.style import BoxStyle

_SMALLEST_VIEW = 1e-30
NUMBER = re.compile(r"[-+]?(?:\d{1,9}(?:\.\d*)?|\.\d+)(?:[eE](?:-\d+|\+?\d\d?))?")

_DEFAULT_WIDTH, _DEFAULT_HEIGHT = 300.0, 150.0


class Natural(NamedTuple):
    """A content size that does not come from layout."""

    width: float
    height: float
    ratio: float | None = None
    is_known: bool = False
    """Whether the ratio is the content's own, and no stand-in."""
    fills: bool = False
    """Whether, having a ratio but no size, it takes the available width."""
    baseline: float | None = None
    """How far it lies below the middle of the content box."""

    def turned(self, flow: int) -> Natural:
        if not flow & VERTICAL:
            return self
        ratio = self.ratio and 1 / self.ratio
        return self._replace(width=self.height, height=self.width, ratio=ratio)


_DEFAULT = Natural(_DEFAULT_WIDTH, _DEFAULT_HEIGHT)
_ICON = Natural(16.0, 16.0, 1.0)  # The size of Chromium's placeholder.
_PHOTO = Natural(640.0, 360.0, 16 / 9)
_PHOTO_FORMAT = re.compile(r"\.(?:jpe?g|webp|avif)\b", re.IGNORECASE)


def _sized(width: float, height: float, *, is_known: bool = True) -> Natural:
    ratio = width / height if width and height else None
    return Natural(float(width), float(height), ratio, is_known and ratio is not None)


def view_box(attributes: dict[str, str]) -> list[float] | None:
    numbers = [float(number) for number in NUMBER.findall(attributes.get("viewBox", ""))]
    return numbers if len(numbers) == 4 and min(numbers[2:]) > _SMALLEST_VIEW else None


def svg_natural(attributes: dict[str, str]) -> Natural:
    width, height = pixel_length(attributes, "width"), pixel_length(attributes, "height")
    if width is not None and height is not None:
        return _sized(width, height)
    if (view := view_box(attributes)) is None:
        return Natural(width or _DEFAULT_WIDTH, height or _DEFAULT_HEIGHT)
    ratio = view[2] / view[3]
    if width is None and height is None:
        return Natural(_DEFAULT_WIDTH, _DEFAULT_WIDTH / ratio, ratio, is_known=True, fills=True)
    width = (height or 0.0) * ratio if width is None else width
    return Natural(width, width / ratio, ratio, is_known=True)


def natural_of(found: formats.ImageFile, density: float = 1.0) -> Natural:
    if found.size is None:
        return svg_natural(found.svg_attributes or {})
    return _sized(found.size[0] / density, found.size[1] / density)


def image(element: Element, style: BoxStyle) -> Natural:
    attributes = element.attributes
    if shown := loading.shown_file(element):
        return natural_of(*shown)
    header = formats.data_url_header(attributes.get("src", "").lstrip())
    if size := formats.bitmap_size(header):
        return _sized(*size)
    if (root := formats.svg_attributes(header)) is not None:
        return svg_natural(root)
    width, height = pixel_length(attributes, "width"), pixel_length(attributes, "height")
    if width and height:
        return _sized(width, height, is_known=False)
    if (alt := attributes.get("alt")) and loading.failed_in_a_picture(element):
        text = style.text
        return Natural(_ICON.width + text.font.measure(alt[:200]), text.above + text.below)
    source = attributes.get("src") or attributes.get("srcset")
    return _stand_in(source or "", style) if source or attributes.get("alt") else Natural(0.0, 0.0)


def _stand_in(source: str, style: BoxStyle) -> Natural:
    """A guess at an image of unknown size: an icon, unless its style suggests something larger."""
    if style.height != "auto" or isinstance(style.width, float):
        return _ICON
    if isinstance(style.width, Percentage):
        return _PHOTO
    limits = [limit for limit in (style.max_width, style.max_height) if isinstance(limit, float)]
    if limits:
        return _sized(min(limits), min(limits), is_known=False)
    is_fluid = isinstance(style.max_width, Percentage)
    return _PHOTO if is_fluid and _PHOTO_FORMAT.search(source) else _ICON


def natural_size(element: Element, style: BoxStyle) -> Natural | None:
    """None for an element that is not replaced."""
    match element.tag:
        case "img":
            return image(element, style)
        case "iframe" | "embed" | "frame":
            return _DEFAULT
        case "object" if "data" in element.attributes:
            return _DEFAULT
        case "video":
            if size := video_size(element):
                return _sized(*size)
            return _sized(_DEFAULT_WIDTH, _DEFAULT_HEIGHT, is_known=False)
        case "audio":
            return Natural(_DEFAULT_WIDTH, 54.0)
        case "canvas":
            return _sized(*canvas_size(element))
    if element.local_name == "svg" and element.namespace == namespaces.SVG:
        return svg_natural(element.attributes)
    return None


def _arrange(box: Box, frame: Frame) -> Result:
    natural: Natural = box.detail.turned(box.style.flow)
    height = frame.height_for(natural.height)
    result = frame.result(height)
    if natural.baseline is not None:
        result.baseline = result.last_baseline = frame.top + height / 2 + natural.baseline
    return result


def _content_widths(box: Box, height: float | None) -> Widths:
    width = box.detail.turned(box.style.flow).width
    return width, width


REPLACED = Mode(_arrange, _content_widths)
