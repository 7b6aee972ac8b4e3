import pytest

from browser_core.dom.nodes import DocumentHost, NodeTable
from browser_core.html.documents import create_document
from browser_core.html.parser import parse_document


@pytest.fixture
def parse():
    def parse(markup):
        document = create_document(NodeTable(), DocumentHost())
        parse_document(document, f"<!doctype html>{markup}")
        return document

    return parse
