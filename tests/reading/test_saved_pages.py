"""Real pages keep every sentence of the article that Readability's maintainers expect."""

import re

import pytest
from selectolax.lexbor import LexborHTMLParser

from browser_core.agent.reading.folding import as_shown
from browser_core.agent.reading.sections import without_links
from tests.reading.helpers import read_html
from tests.support.shared import SHARED, needs_shared

PAGES = sorted((SHARED / "data/saved-pages").glob("*/source.html"))


def letters(text):
    return "".join(re.findall(r"[^\W_]", as_shown(text)))


@needs_shared
@pytest.mark.parametrize("source", PAGES, ids=lambda path: path.parent.name)
def test_the_article_is_whole(source):
    read = letters(without_links(read_html(source.read_text())))
    article = LexborHTMLParser(source.with_name("expected.html").read_text())
    texts = [node.text() for node in article.root.traverse(include_text=True) if node.is_text_node]
    sentences = [sentence for text in texts for sentence in text.split(". ")]
    assert [sentence for sentence in sentences if letters(sentence) not in read] == []
