"""Answers for the layers below styles and layout, which cannot import them."""

from browser_core.css.styles import is_visible
from browser_core.dom.nodes import DocumentHost, Element
from browser_core.layout.geometry import content_size


class RenderingHost(DocumentHost):
    def is_visible(self, element: Element) -> bool:
        return is_visible(element)

    def content_size(self, element: Element) -> tuple[float, float] | None:
        return content_size(element)
