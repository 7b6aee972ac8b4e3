import pytest

from browser_core.dom import mutation
from browser_core.layout.metrics import offset_parent, offsets, scroll_size
from browser_core.layout.scrolling import scroll_into_view, scroll_position, scroll_range, scroll_to
from browser_core.layout.tree import LayoutTree
from tests.layout.pages import Page

PANE = """
    <div style="height: 1000px"></div>
    <main style="height: 100px; overflow: auto; padding: 10px; position: relative">
      <h1 style="position: sticky; top: 0; margin: 0; height: 20px"></h1>
      <div style="height: 300px"></div><p style="margin: 0">a</p>
    </main>
    <footer style="position: fixed; top: 5px; height: 1000px">b</footer>
"""


def test_scrolling_moves_content_but_not_fixed_or_stuck_boxes():
    page = Page(PANE)
    scroll_to(page.document, 0, 9999)
    scroll_to(page["main"], 0, 50)
    assert scroll_position(page.document) == (0, 400)
    assert [page.rect(each)[1] for each in ("main", "h1", "p", "footer")] == [600, 610, 880, 5]
    assert offset_parent(page["p"]) is page["main"]
    assert offsets(page["p"]) == (10, 330, 1260, 20)


def test_the_range_includes_padding():
    page = Page(PANE)
    assert scroll_size(page["main"]) == (1280, 360)
    assert scroll_range(page["main"]) == (0, 240)


@pytest.mark.parametrize(
    ("style", "text", "size"),
    [
        ("", "a", (100, 20)),
        ("margin-right: -30px", "a", (130, 20)),
        ("translate: 30px 30px", "a", (130, 50)),
        ("position: relative; top: 30px", "a", (100, 50)),
        ("padding: 0 60px", "a", (120, 20)),
        ("text-indent: 90px", "a", (102, 20)),
        ("white-space: nowrap", "aaaa bbbb cc", (144, 20)),
        ("max-height: 5px", "a<br>b", (100, 40)),
    ],
)
def test_what_spills_from_deep_inside_can_be_scrolled_to(style, text, size):
    page = Page(f"""<main style="width: 100px; height: 20px; overflow: auto"><div><div>
        <p style="margin: 0; {style}">{text}</p></div></div></main>""")
    assert scroll_size(page["main"]) == size


def test_scrolling_into_view_scrolls_every_container():
    page = Page(PANE)
    scroll_into_view(page["p"], "nearest")
    assert scroll_position(page["main"]) == (0, 230)
    assert page.rect("p")[1] == 700


def test_an_offset_shrinks_with_the_content():
    page = Page(PANE)
    scroll_to(page["main"], 0, 200)
    mutation.set_attribute(page["main div"], "style", "height: 100px")
    assert scroll_position(page["main"]) == (0, 40)


def test_reversed_flows_scroll_to_negative_offsets():
    page = Page("<div dir=rtl style='overflow: auto; width: 50px'><p style='width: 80px'>a</div>")
    scroll_to(page["div"], -99, 0)
    assert scroll_position(page["div"]) == (-30, 0)


def test_reading_an_unscrolled_offset_does_no_layout():
    page = Page(PANE)
    assert scroll_position(page.document) == scroll_position(page["main"]) == (0, 0)
    assert page.document.find_extra(LayoutTree) is None
