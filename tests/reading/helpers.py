from browser_core.agent.reading.content import read_content
from browser_core.agent.reading.views import MarkupView
from browser_core.dom.nodes import DocumentHost, NodeTable
from browser_core.html.documents import create_document
from browser_core.html.parser import parse_document


def parsed(html):
    document = create_document(NodeTable(), DocumentHost(), "https://k.example/docs/page")
    parse_document(document, html, scripting=True)
    return document


def read_html(html):
    return read_content(parsed(html), MarkupView()).markdown
