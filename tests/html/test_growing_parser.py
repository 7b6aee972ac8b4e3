"""Markup that arrives in parts gives the tree that it gives whole, wherever it is cut."""

import pytest

from browser_core.dom.nodes import DocumentHost, NodeTable
from browser_core.html.documents import create_document
from browser_core.html.growing_parser import GrowingParser
from browser_core.html.parser import DocumentParser
from browser_core.html.serializer import inner_html

MARKUP = """<!doctype html><html lang=en><head><title>A < B</title><script>if (1<2) "<p>"</script>
</head> <body class=a><!-- <b> --><h1 title="a > b">Fish &amp; chips</h1><ul><li>One<li>Two</ul>
<table><tr><td>Cell<td><b>Bold</b></table><template><p>Inert</p></template><textarea><i></textarea>
<svg><g><text>Words</text></g></svg><select><option>A<option>B</select><script>2</script>
<pre>
Code</pre></body></html>
"""


def scripts_of(parser):
    return list(iter(parser.advance, None))


def new_document():
    return create_document(NodeTable(), DocumentHost(), "https://example.test/")


@pytest.mark.parametrize("step", [1, 7, 50, len(MARKUP)])
def test_parts_give_the_same_tree_and_each_script_once(step):
    whole, grown = new_document(), new_document()
    scripts_of(DocumentParser(whole, MARKUP, 1000))
    parser = GrowingParser(grown, "", 1000)
    scripts = []
    for end in range(step, len(MARKUP) + 1, step):
        parser.extend(MARKUP[:end], is_complete=False)
        scripts += scripts_of(parser)
    assert "Fish" in inner_html(grown)
    parser.extend(MARKUP, is_complete=True)
    scripts += scripts_of(parser)
    assert (inner_html(grown), grown.mode, len(scripts)) == (inner_html(whole), whole.mode, 2)
