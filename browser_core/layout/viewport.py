"""What the root element and the body hand over to the viewport."""

from browser_core.css.styles import computed_style
from browser_core.dom.nodes import Document, Element
from browser_core.dom.traversal import child_elements, document_element
from browser_core.layout.style import BoxStyle, digest


def principal_body(document: Document) -> Element | None:
    root = document_element(document)
    if root is None or root.tag != "html":
        return None
    return next((child for child in child_elements(root) if child.tag == "body"), None)


def used_style(element: Element, style: BoxStyle) -> BoxStyle:
    """https://drafts.csswg.org/css-overflow/#overflow-propagation, and
    https://drafts.csswg.org/css-writing-modes/#principal-flow
    """
    body = principal_body(element.document)
    if element.parent is element.document:
        flow = style.flow if body is None else digest(computed_style(body)).flow
        style = style.seen_from(flow).changed(flow=flow, independent=True)
        # https://drafts.fxtf.org/filter-effects/#FilterProperty
        if style.source["filter"] != "none":
            style.contains_fixed = bool(style.transforms)
    elif element is body and isinstance(element.parent, Element):
        root = digest(computed_style(element.parent))
        if root.clips_x or root.clips_y:
            return _filling(element, style)
    else:
        return style
    return _filling(element, style.changed(scrolls=False, clips_x=False, clips_y=False))


def _filling(element: Element, style: BoxStyle) -> BoxStyle:
    """https://quirks.spec.whatwg.org/#the-html-element-fills-the-viewport-quirk"""
    if element.document.mode != "quirks" or style.out_of_flow or style.floated:
        return style
    is_automatic = style.height == style.min_height == "auto"
    return style.changed(min_height="stretch") if is_automatic else style
