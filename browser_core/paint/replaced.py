"""The content of replaced elements. https://drafts.csswg.org/css-images/#the-object-fit"""

from browser_core.css.styles import Style
from browser_core.dom import namespaces
from browser_core.dom.nodes import Element
from browser_core.html import forms
from browser_core.html.images.selection import Candidate, select_source
from browser_core.layout.boxes import Bounds, Box, Paragraph
from browser_core.layout.generated_content import image_address
from browser_core.layout.replaced import Natural, natural_of
from browser_core.layout.shapes import Edges, grown, plain, size_of, snapped
from browser_core.layout.style import resolve
from browser_core.paint.context import Context
from browser_core.paint.controls import paint_control
from browser_core.paint.decorations import look_of, owner_of
from browser_core.paint.display_list import Pen
from browser_core.paint.images import source_of
from browser_core.paint.svg.painter import paint_svg
from browser_core.paint.text import font_of, paint_label

_CONTROLS = ("input", "meter", "progress", "select", "textarea")
_PLACEHOLDER_BORDER, _PLAYER = 0xFFC0C0C0, 0xFF333333


def paint_replaced(context: Context, element: Element, style: Style, edges: Edges) -> None:
    out, tag, content = context.out, element.tag, edges.named("content-box")
    if tag in _CONTROLS and forms.input_type(element) != "image":
        paint_control(context, element, style, edges)
        return
    with out.group():
        if element.namespace != namespaces.SVG or style["overflow-x"] != "visible":
            out.clip(plain(content._replace(bounds=snapped(content.bounds))))
        if element.namespace == namespaces.SVG:
            paint_svg(context, element, content.bounds)
        elif tag in ("img", "input"):
            url, density = shown_source(element, style)
            if not _paint_image(context, element, style, url, density, content.bounds):
                _paint_placeholder(context, element, style, content.bounds)
        elif tag == "canvas":
            source = context.canvas_in(context, element)
            if source is not None and source.width and source.height:
                natural = Natural(source.width, source.height, source.width / source.height)
                out.image(source, fitted(style, natural, content.bounds))
        elif tag in ("embed", "object"):
            url = element.attributes.get("src" if tag == "embed" else "data", "")
            _paint_image(context, element, style, url, 1.0, content.bounds)
        elif tag in ("audio", "video"):
            url = element.attributes.get("poster", "")
            has_poster = _paint_image(context, element, style, url, 1.0, content.bounds)
            if not has_poster and "controls" in element.attributes:
                out.fill(content.bounds, _PLAYER)


def shown_source(image: Element, style: Style) -> Candidate:
    address = image_address(style)
    return Candidate(address) if address else select_source(image)


def paint_generated_image(context: Context, box: Box, x: float, y: float) -> None:
    holder = box.inline or box.parent
    while isinstance(holder, Paragraph):
        holder = holder.parent
    if holder is None or (owner := owner_of(holder)) is None:
        return
    address = image_address(look_of(holder))
    if address and (image := context.image(address, owner)):
        if box.detail != natural_of(image):
            context.needs.outdated.append(owner)
        area = snapped((0.0, 0.0, box.width, box.height), x, y)
        if min(size_of(area)) > 0 and (source := source_of(context, image, *size_of(area))):
            context.out.image(source, area)


def _paint_image(
    context: Context, element: Element, style: Style, url: str, density: float, area: Bounds
) -> bool:
    if (image := context.image(url, element)) is None:
        return False
    to = fitted(style, natural_of(image, density), area)
    if min(size_of(to)) > 0 and (source := source_of(context, image, *size_of(to))):
        is_smooth = style["image-rendering"] not in ("crisp-edges", "pixelated")
        context.out.image(source, to, smooth=is_smooth)
    return True


def fitted(style: Style, natural: Natural, area: Bounds) -> Bounds:
    fit, (width, height) = style["object-fit"], size_of(area)
    if fit == "fill" or not natural.ratio:
        return snapped(area)
    across = (max if fit == "cover" else min)(width, height * natural.ratio)
    if fit == "none" or (fit == "scale-down" and natural.width < across):
        across = natural.width
    down, (x, y) = across / natural.ratio, style["object-position"]
    corner = area[0] + resolve(x, width - across), area[1] + resolve(y, height - down)
    return snapped((0.0, 0.0, across, down), *corner)


def _paint_placeholder(context: Context, element: Element, style: Style, area: Bounds) -> None:
    context.out.stroke(grown(snapped(area), -0.5), _PLACEHOLDER_BORDER, Pen(1))
    if text := context.conceal(element.attributes.get("alt", ""))[:200]:
        paint_label(context, style, text, area[0] + 3, area[1] + 2 + font_of(style).ascent)
