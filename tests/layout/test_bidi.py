"""Text of both directions. The order is Chromium's, and every letter is 12 px wide."""

import pytest

from browser_core.layout.bidi import levels_of
from browser_core.layout.geometry import client_rects
from browser_core.layout.hit_testing import element_at
from tests.layout.pages import Page, assert_boxes


@pytest.mark.parametrize(
    ("text", "base", "levels"),
    [
        ("a אב b", 0, "001100"),
        ("א 1,5% b", 0, "11222200"),
        ("ع 1,5%", 0, "112220"),
        ("a (b) א", 1, "2222211"),
        ("א (b) c", 1, "1112112"),
        ("א \u2066a!\u2069 1", 0, "11122112"),
        ("\u202ea1\u202c b", 0, "111100"),
        ("א\tב", 0, "101"),
    ],
)
def test_levels(text, base, levels):
    assert "".join(map(str, levels_of(text, base))) == levels


def test_a_run_is_ordered_across_elements():
    assert_boxes("""
        <div>a אב <b box="96 -2 24 23">גד</b> <i box="60 -2 24 23">12</i> הו
          <u box="168 -2 12 23">b</u></div>
    """)


def test_latin_text_and_isolates_keep_their_order_in_a_right_to_left_line():
    assert_boxes("""
        <div dir=rtl style="width: 300px">אב
          <b box="204 -2 24 23" style="margin-left: 9px">cd</b> <i box="240 -2 24 23">ef</i>
          (<bdi box="135 -2 36 23">1 ג</bdi>) <img box="101 5 10 10" width=10 height=10></div>
    """)


def test_lines_break_in_logical_order_and_an_override_turns_latin_text():
    assert_boxes("""
        <div style="width: 100px">אבג <b box="0 -2 36 43">דהו זחט</b>
          <bdo dir=rtl><i box="60 18 12 23">a</i>b</bdo></div>
    """)


def test_an_element_that_reordering_splits_has_a_rectangle_for_each_part():
    page = Page("<div><b>a א</b>ב</div>")
    assert [(round(x), round(width)) for x, _, width, _ in client_rects(page["b"])] == [
        (0, 24),
        (36, 12),
    ]
    assert element_at(page.document, 30, 10) is page["div"]
    assert element_at(page.document, 42, 10) is page["b"]


def test_controls_may_nest_without_end():
    text = "\u2067\u202a" * 5000 + "a"
    assert max(levels_of(text, 0)) <= 126
