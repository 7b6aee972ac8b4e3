"""Answers for the layers below styles and layout, which cannot import them."""

from contextlib import suppress

from browser_core.css.cascade.conditions import Media, media_matches
from browser_core.css.cascade.style import EMPTY_CASCADE, Environment, Inherited
from browser_core.css.computed_text import computed_text
from browser_core.css.styles import computed_style, is_rendered, is_visible
from browser_core.css.syntax.tokens import Invalid, split, tokenize
from browser_core.css.values import calc
from browser_core.dom.nodes import DocumentHost, Element
from browser_core.layout.geometry import bounding_rect, content_size

_LAZY_LOAD_MARGIN = 1250
"""As in Chromium."""


class RenderingHost(DocumentHost):
    def is_visible(self, element: Element) -> bool:
        return is_visible(element)

    def style_value(self, element: Element, name: str) -> str:
        return computed_text(computed_style(element), name)

    def content_size(self, element: Element) -> tuple[float, float] | None:
        return content_size(element)

    def is_near_viewport(self, element: Element) -> bool:
        if not is_rendered(element):
            return False
        left, top, right, bottom = bounding_rect(element).bounds
        width, height = self.viewport()
        return max(-right, -bottom, left - width, top - height) <= _LAZY_LOAD_MARGIN

    def matches_media(self, queries: str) -> bool:
        return media_matches(queries, Media(self.viewport, self.profile()))

    def source_size(self, sizes: str) -> float:
        """https://html.spec.whatwg.org/multipage/images.html#parsing-a-sizes-attribute"""
        units = Inherited(EMPTY_CASCADE, None, Environment(self.viewport)).unit_size
        for *condition, length in filter(None, split(tokenize(sizes))):
            with suppress(Invalid):
                value = calc.parse(length, units)
                query = " ".join(token.text for token in condition)
                if value.type == "length" and self.matches_media(query):
                    return calc.evaluate(value)
        return super().source_size(sizes)
