import random

import pytest

from browser_core.dom import mutation, range_contents, text
from browser_core.dom.ranges import Range, compare, node_length
from browser_core.dom.traversal import descendants, text_content
from browser_core.html.documents import body
from browser_core.html.serializer import inner_html


def test_extracting_splits_the_elements_at_both_ends(parse):
    root = body(parse("<p>one <b>two</b></p><hr><p>three</p>"))
    live = Range((root.first_child.last_child.first_child, 1), (root.last_child.first_child, 2))
    fragment = range_contents.extract_contents(live)
    assert inner_html(fragment) == "<p><b>wo</b></p><hr><p>th</p>"
    assert inner_html(root) == "<p>one <b>t</b></p><p>ree</p>"
    assert live.start == live.end == (root, 1)


def test_a_held_range_follows_splits_merges_and_removals(parse):
    root = body(parse("<p>abcdef</p>"))
    paragraph = root.first_child
    node = paragraph.first_child
    live = Range((node, 1), (node, 5))
    live.hold()
    rest = text.split(node, 3)
    assert (live.start, live.end) == ((node, 1), (rest, 2))
    text.normalize(root)
    assert (live.start, live.end) == ((node, 1), (node, 5))
    mutation.remove(paragraph)
    assert live.start == live.end == (root, 0)


@pytest.mark.parametrize("seed", range(30))
def test_the_text_of_a_range_is_that_of_its_copy_and_of_what_it_removes(parse, seed):
    choose = random.Random(seed)
    root = body(parse("a<p>bc<!--x--><b>d<i></i>ef</b></p>gh<ul><li>i<li>jk</ul>"))
    nodes = choose.choices([root, *descendants(root)], k=2)
    start, end = ((node, choose.randint(0, node_length(node))) for node in nodes)
    live = Range(start, end) if compare(start, end) <= 0 else Range(end, start)
    whole, inside = text_content(root), range_contents.text_between(live.start, live.end)
    assert text_content(range_contents.clone_contents(live)) == inside
    range_contents.delete_contents(live)
    assert text_content(root) == whole.replace(inside, "")
