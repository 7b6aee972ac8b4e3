"""Pages laid out in CPython. An element's `box` attribute is its rectangle in Chromium."""

import pytest

from browser_core.css.cascade import sheets
from browser_core.css.selectors.queries import select, select_first
from browser_core.dom.nodes import NodeTable
from browser_core.html.documents import create_document
from browser_core.html.parser import parse_document
from browser_core.layout.geometry import bounding_rect
from browser_core.layout.host import RenderingHost

PRELUDE = "<!doctype html><style>body { margin: 0; font: 20px/20px monospace }</style>"
"""Each character is 12 px wide."""


class Window(RenderingHost):
    def shows(self, document):
        return True


class Page:
    def __init__(self, html, prelude=PRELUDE):
        self.document = create_document(NodeTable(), Window())
        sheets.install(self.document)
        parse_document(self.document, prelude + html)

    def __getitem__(self, selector):
        return select_first(self.document, selector)

    def rect(self, selector):
        return tuple(round(length) for length in bounding_rect(self[selector]))


def assert_boxes(html):
    elements = select(Page(html).document, "[box]")
    assert elements
    for element in elements:
        expected = tuple(map(float, element.attributes["box"].split()))
        assert tuple(bounding_rect(element)) == pytest.approx(expected, abs=0.6), element
