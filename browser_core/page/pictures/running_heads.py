"""What is printed in the top or the bottom margin of every page."""

import re
from collections.abc import Mapping
from dataclasses import replace
from html import escape

from browser_core.css.cascade import sheets
from browser_core.css.selectors.queries import select
from browser_core.css.syntax.tokens import tokenize
from browser_core.dom.mutation import replace_all
from browser_core.dom.nodes import Document, DocumentHost, NodeTable, Text
from browser_core.html.documents import body, create_document
from browser_core.html.parser import parse_document
from browser_core.layout.geometry import bounding_rect
from browser_core.layout.matrices import IDENTITY, translated
from browser_core.paint.context import Context
from browser_core.paint.painter import paint_page

_FRAME = '<!doctype html><body style="display: flex; margin: 0; font: 10px sans-serif">'
_COUNTERS = {"page": "pageNumber", "pages": "totalPages"}
_READ_IN_A_BOX = re.compile(r"color|font.*|letter-spacing|text-transform")


class _Margin(DocumentHost):
    def __init__(self, width: float) -> None:
        self._width = width

    def shows(self, document: Document) -> bool:
        return True

    def viewport(self) -> tuple[float, float]:
        return self._width, 0


class RunningHead:
    """A template, in which elements of certain classes take the page's number and the like."""

    def __init__(self, template: str, width: float, values: Mapping[str, object]) -> None:
        self._document = create_document(NodeTable(), _Margin(width))
        sheets.install(self._document)
        parse_document(self._document, _FRAME + template)
        self._fill(values)
        content = body(self._document)
        self.height = bounding_rect(content).height if content else 0.0

    def _fill(self, values: Mapping[str, object]) -> None:
        for name, value in values.items():
            for element in select(self._document, f".{name}"):
                replace_all(Text(self._document, str(value)), element)

    def paint(self, context: Context, top: float, values: Mapping[str, object]) -> None:
        self._fill(values)
        with context.out.group():
            context.out.transform(translated(IDENTITY, 0, top))
            area = 0, 0, self._document.host.viewport()[0], self.height
            paint_page(replace(context, document=self._document, omits_backgrounds=False), area)


def template_of(
    boxes: Mapping[str, Mapping[str, str]], edge: str, left: float, right: float
) -> str:
    """For the margin boxes of `@page` along the top or the bottom."""
    row = {place: boxes.get(f"{edge}-{place}", {}) for place in ("left", "center", "right")}
    if not any(row.values()):
        return ""
    cells = "".join(_cell(place, declarations) for place, declarations in row.items())
    style = f"display: flex; flex: 1; margin: 0 {right}px 0 {left}px; font: 16px serif"
    return f'<div style="{style}">{cells}</div>'


def _cell(place: str, declarations: Mapping[str, str]) -> str:
    content = ""
    for token in tokenize(declarations.get("content", "")):
        if token.kind == "string":
            content += escape(token.value)
        elif token.lower == "counter" and token.items and token.items[0].value in _COUNTERS:
            content += f'<span class="{_COUNTERS[token.items[0].value]}"></span>'
    own = "".join(f"{k}: {v};" for k, v in declarations.items() if _READ_IN_A_BOX.fullmatch(k))
    style = f"flex: 1; white-space: pre; text-align: {place}; {own}"
    return f'<div style="{escape(style)}">{content}</div>'
