"""What `browser_read` returns, for the live page and for a fetched URL."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from browser_core.agent.omissions import omissions
from browser_core.agent.reading import llms, sections
from browser_core.agent.reading.content import read_content
from browser_core.agent.reading.folding import fold
from browser_core.agent.reading.formats import Format
from browser_core.agent.reading.long_texts import (
    join_bounded,
    lines_of,
    stretches_of,
    with_line_feeds,
)
from browser_core.agent.reading.negotiation import Fetched
from browser_core.agent.reading.views import MarkupView, PageView
from browser_core.agent.wording import clip, quote
from browser_core.dom.nodes import Document, DocumentHost, NodeTable
from browser_core.dom.traversal import document_element, text_content
from browser_core.dom.xml_serializer import serialize_xml
from browser_core.html import documents
from browser_core.html.parser import DocumentParser
from browser_core.html.serializer import inner_html

if TYPE_CHECKING:
    from browser_core.page.page import Page

_NO_TEXT = "The page shows no text."
_NEEDS_SCRIPTS = "The page has no text until its scripts run: use browser_open, then read it."


@dataclass(frozen=True, slots=True)
class Wanted:
    """`raw` overrides the others."""

    raw: bool = False
    outline: bool = False
    filter: str | None = None
    everything: bool = False

    @property
    def is_whole(self) -> bool:
        return self.raw or not (self.outline or self.filter)


def read_page(page: Page, wanted: Wanted) -> str:
    document = page.document
    if not document.is_html and (wanted.raw or "xhtml" not in document.content_type):
        return _selected(serialize_xml(document, well_formed=False), wanted)
    if "html" not in document.content_type and (root := document_element(document)):
        return _selected(text_content(documents.body(document) or root) or _NO_TEXT, wanted)
    if wanted.raw:
        return _selected(inner_html(document), wanted)
    content = read_content(document, PageView(page), everything=wanted.everything)
    text = _titled(document, content.markdown or _NO_TEXT, wanted)
    return _with_notes(text, [content.note, *omissions(page)])


def read_fetched(fetched: Fetched, address: str, wanted: Wanted, max_nodes: int) -> str:
    content, url = fetched.content, fetched.response.url
    notes = [content.note] if content.note else []
    if content.format is Format.BINARY:
        text = content.text
    elif wanted.raw:
        return "\n\n".join([*notes, join_bounded(stretches_of(content.source))])
    elif content.format is Format.HTML:
        text, was_truncated = _read_markup(content.text, url, wanted, max_nodes)
        if was_truncated:
            notes.append(f"Note: the page was cut at {max_nodes:,} nodes (MAX_NODES).")
    else:
        text = _selected(content.source, wanted) or "The response is empty."
    if url.partition("#")[0] != address.partition("#")[0]:
        notes.insert(0, f"URL: {url}")
    return "\n\n".join([*notes, text])


def read_index(fetched: Fetched, wanted: Wanted) -> str:
    """The links of an `llms.txt`."""
    if wanted.raw:
        return join_bounded(stretches_of(fetched.content.source))
    needle = fold(wanted.filter or "")
    lines = [
        f"- [{link.title}]({link.url.href})"
        for link in llms.links(fetched.content.text, fetched.response.url)
        if needle in fold(link.title) or needle in fold(link.url.href)
    ]
    return "\n".join(lines) or f"{fetched.response.url} lists no {'such ' * bool(needle)}link."


def _read_markup(markup: str, url: str, wanted: Wanted, max_nodes: int) -> tuple[str, bool]:
    table = NodeTable()
    try:
        document = documents.create_document(table, DocumentHost(), url)
        parser = DocumentParser(document, scripting=True, max_nodes=max_nodes)
        parser.parse_whole(markup)
        # Some pages hide everything until a script shows it.
        for view in (MarkupView(), MarkupView(shows_hidden=True)):
            content = read_content(document, view, everything=wanted.everything)
            if content.markdown:
                break
        empty = _NEEDS_SCRIPTS if "<script" in markup else _NO_TEXT
        text = _with_notes(_titled(document, content.markdown or empty, wanted), [content.note])
        return text, parser.is_truncated
    finally:
        table.free(list(table.nodes.values()))


def _with_notes(text: str, notes: list[str]) -> str:
    return "\n\n".join(filter(None, [text, "\n".join(filter(None, notes))]))


def _titled(document: Document, markdown: str, wanted: Wanted) -> str:
    title, text = documents.title(document), _selected(markdown, wanted)
    if not wanted.is_whole or title in markdown[: len(title) + 200]:
        return text
    return f"Title: {clip(title, 300)}\n\n{text}"


def _selected(source: str | bytes, wanted: Wanted) -> str:
    stretches = with_line_feeds(stretches_of(source))
    if wanted.is_whole:
        return join_bounded(stretches)
    if selection := sections.select(
        lines_of(stretches), outline=wanted.outline, text=wanted.filter
    ):
        return selection
    if not wanted.filter:
        return "There are no headings. Read it without outline."
    what = "heading" if wanted.outline else "section"
    return f"No {what} contains {quote(wanted.filter, 100)}. Try other words, or leave out filter."
