"""Layout after a change equals layout afresh, and costs little."""

import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from browser_core import work
from browser_core.css.selectors.queries import select
from browser_core.dom import mutation
from browser_core.dom.nodes import Element, Text
from browser_core.dom.slots import attach_shadow
from browser_core.dom.traversal import is_inclusive_ancestor
from browser_core.errors import LimitExceeded
from browser_core.html.parser import parse_fragment
from browser_core.html.serializer import inner_html
from browser_core.layout.geometry import bounding_rect, client_rects
from browser_core.layout.hit_testing import elements_at
from browser_core.layout.metrics import scroll_size
from browser_core.layout.tree import current_tree
from tests.layout.pages import Page

DISPLAYS = "block inline inline-block flex grid none contents table table-row table-cell"
DISPLAYS += " table-column table-column-group table-caption"
DECLARATIONS = [f"display: {display}" for display in DISPLAYS.split()] + [
    *("float: left", "clear: both", "margin: 7px", "padding: 5%", "border: 3px solid"),
    *("position: absolute", "position: relative", "position: fixed", "top: 9px", "right: 10%"),
    *("width: 60px", "width: min-content", "height: 50px", "height: 50%", "overflow: auto"),
    *("flex: 1", "flex-direction: column", "align-items: baseline", "grid: auto / 1fr auto"),
    *("font-size: 30px", "direction: rtl", "writing-mode: vertical-rl", "scale: 2"),
    *("color: red", "visibility: hidden", "z-index: 1", "opacity: 0.5", "translate: 9px"),
    *("position: sticky", "margin: -9px", "width: 200px", "text-indent: 20%", "text-align: end"),
    *("border-collapse: collapse", "white-space: pre", "content-visibility: hidden", "columns: 2"),
]
styles = st.lists(st.sampled_from(DECLARATIONS), max_size=3).map("; ".join)
texts = st.sampled_from(["", " ", "a", "bb cc dd", " eeeeeeee "])
markup = st.recursive(
    texts,
    lambda inner: st.builds(
        '<div style="{}">{}</div>'.format, styles, st.lists(inner, max_size=3).map("".join)
    ),
    max_leaves=10,
)
changes = st.tuples(
    st.sampled_from(["style", "text", "insert", "remove", "move"]),
    st.integers(0, 50),
    st.integers(0, 50),
    styles,
    texts,
)


def geometry(page):
    elements = select(page.document, "*")
    found = [(client_rects(element), scroll_size(element)) for element in elements]
    return found, [elements.index(each) for each in elements_at(page.document, 15, 15)]


def apply(page, kind, first, second, style, text):
    elements = select(page.document, "main, main *")
    element, other = elements[first % len(elements)], elements[second % len(elements)]
    if kind == "style":
        mutation.set_attribute(element, "style", style)
    elif kind == "text" and isinstance(element.first_child, Text):
        mutation.set_data(element.first_child, text)
    elif kind == "insert":
        mutation.insert(parse_fragment(element, f'<div style="{style}">{text}</div>'), element)
    elif kind == "remove" and element.tag != "main":
        mutation.remove(element)
    elif kind == "move" and not is_inclusive_ancestor(element, other):
        mutation.pre_insert(element, other, other.first_child)


@settings(max_examples=100)
@given(st.lists(markup, min_size=2, max_size=4), st.lists(changes, min_size=1, max_size=5))
def test_incremental_layout_equals_layout_afresh(parts, steps):
    page = Page(f'<main style="width: 150px">{"".join(parts)}</main>')
    for step in steps:
        geometry(page)
        apply(page, *step)
    assert geometry(page) == geometry(Page(inner_html(page["body"])))


def test_slotted_content_follows_its_slot():
    page = Page("<div><p slot='a'>x</p></div>")
    assert page.rect("p")[3] == 20
    shadow = attach_shadow(page["div"], "open")
    assert page.rect("p") == (0, 0, 0, 0)
    slot = "<div style='width: 50px'><slot name='a'></slot></div>"
    mutation.insert(parse_fragment(page["div"], slot), shadow)
    assert page.rect("p")[2] == 50
    mutation.set_attribute(page["p"], "slot", "b")
    assert page.rect("p") == (0, 0, 0, 0)


@pytest.fixture
def meter():
    selected = work.Meter()
    work.select(selected)
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(20_000)
    yield selected
    sys.setrecursionlimit(limit)
    work.select(work.Meter())


def cost(meter, element):
    before = meter.spent
    bounding_rect(element)
    return meter.spent - before


def test_a_change_costs_a_small_part_of_the_first_layout(meter):
    page = Page(f"<section>{'<p>some <b>words</b></p>' * 40}</section>" * 40)
    first = cost(meter, page["body"])
    mutation.set_attribute(page["p"], "style", "height: 99px")
    assert cost(meter, page["body"]) < first / 100
    assert cost(meter, page["body"]) == 0


def test_a_restyle_that_affects_no_layout_rebuilds_no_box():
    page = Page("<style>.on { color: red; background: blue; cursor: pointer }</style><p>a <b>b</b>")
    generation = current_tree(page.document).generation
    mutation.set_attribute(page["body"], "class", "on")
    assert current_tree(page.document).generation == generation
    mutation.set_attribute(page["body"], "style", "font-size: 40px")
    assert page.rect("b")[2] == 24


@pytest.mark.parametrize("change", ["scale: 3", "opacity: 0.5", "position: relative; z-index: 1"])
def test_a_restyle_that_affects_only_stacking_lays_nothing_out(meter, change):
    page = Page(f"<p style='scale: 2'>{'<b>some words</b> ' * 500}</p>")
    first = cost(meter, page["p"])
    mutation.set_attribute(page["p"], "style", f"scale: 2; {change}")
    assert cost(meter, page["p"]) < first / 50
    assert page.rect("p")[2] == 1280 * (3 if change == "scale: 3" else 2)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("position: relative; top: 9px", "position: sticky; top: 9px"),
        ("top: 9px", "position: relative; top: 9px"),
        ("", "position: relative"),
        ("", "translate: 2000px"),
        ("position: absolute", "position: fixed"),
        ("position: absolute", "position: absolute; justify-self: center"),
    ],
)
def test_a_change_of_positioning_moves_what_it_should(before, after):
    html = """<main style="position: relative; margin: 50px"><div><div style="{}">a
        <i style="position: absolute; left: 0; top: 0">b</i></div></div><p>c</p></main>"""
    page = Page(html.format(before))
    geometry(page)
    mutation.set_attribute(page["div div"], "style", after)
    assert geometry(page) == geometry(Page(html.format(after)))


def test_a_change_that_keeps_the_size_of_its_block_lays_out_nothing_around_it(meter):
    def cost_among(count):
        page = Page(f"<main>{'<p>a</p>' * count}</main>")
        page.rect("body")
        mutation.set_data(page["p"].first_child, "b")
        return cost(meter, page["body"])

    assert cost_among(1000) == cost_among(10)


def test_a_box_that_its_insets_place_comes_without_laying_out_its_siblings():
    page = Page(f"<main>{'<p>a</p>' * 1000}</main>")
    page.rect("body")
    overlay = "<aside style='position: absolute; top: 5px; left: 2000px'>b</aside>"
    before = page["main"].box.arranged
    mutation.insert(parse_fragment(page["main"], overlay), page["main"])
    assert page.rect("aside") == (2000, 5, 12, 20)
    assert page["main"].box.arranged is before
    mutation.set_attribute(page["aside"], "style", "position: absolute")
    assert page.rect("aside") == (0, page.rect("p:last-of-type")[1] + 40, 12, 20)


def test_the_text_of_an_absolute_box_costs_nothing_until_it_is_asked_about(meter):
    html = "<main><p style='position: absolute; margin: 0; white-space: pre'>{}</p></main>"
    page = Page(html.format("a" * 8000))
    assert cost(meter, page["main"]) < cost(meter, Page(html.format("a"))["main"]) + 100
    assert page.rect("p") == (0, 0, pytest.approx(8000 * 12, rel=0.01), 20)


def test_a_cell_of_blocks_follows_its_span():
    page = Page("<table><td><div>a</div><tr><td>bb<td>cc</table>")
    geometry(page)
    mutation.set_attribute(page["td"], "colspan", "2")
    assert geometry(page) == geometry(Page(inner_html(page["body"])))


CLAMP = "display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 2"


@pytest.mark.parametrize("around", ["", "float: left", "overflow: auto; width: 40px", CLAMP])
@pytest.mark.parametrize("own", ["", "height: 40px", "white-space: nowrap"])
@pytest.mark.parametrize(
    "added",
    [
        "b",
        "b" * 200,
        " bb" * 50,
        "<br>b",
        "<i style='position: absolute; left: 2000px'>b</i>",
        "<i style='float: left; width: 9px; height: 90px'></i>",
        "<div style='margin: 30px'></div>",
    ],
)
def test_what_is_around_a_block_follows_its_content(around, own, added):
    page = Page(f"<main style='{around}'><div><section style='{own}'>a</section></div>c</main>d")
    geometry(page)
    mutation.insert(parse_fragment(page["section"], added), page["section"])
    assert geometry(page) == geometry(Page(inner_html(page["body"])))


def test_an_orthogonal_span_is_inline_again_once_its_parent_turns():
    html = "<p style='{}'>a<span style='writing-mode: vertical-rl'>b<br>c</span></p>"
    page = Page(html.format(""))
    assert len(client_rects(page["span"])) == 1
    mutation.set_attribute(page["p"], "style", "writing-mode: vertical-rl")
    assert len(client_rects(page["span"])) > 1


def test_content_that_does_not_wrap_is_not_laid_out_again_for_another_width(meter):
    page = Page(f"<main><ul>{'<li><b>some</b> words' * 500}</ul></main>")
    first = cost(meter, page["main"])
    mutation.set_attribute(page["main"], "style", "width: 161px")
    assert cost(meter, page["main"]) < first / 100
    assert page.rect("li:last-child") == (40, 10_000, 121, 20)
    mutation.set_attribute(page["main"], "style", "width: 159px")
    assert page.rect("li:last-child") == (40, 19_980, 119, 40)


def test_lines_that_cannot_wrap_are_not_laid_out_again_when_they_overflow(meter):
    page = Page(f"<main style='overflow: auto'>{'<p><b>unbreakable</b>' * 500}</main>")
    first = cost(meter, page["main"])
    mutation.set_attribute(page["main"], "style", "overflow: auto; width: 50px")
    assert cost(meter, page["main"]) < first / 5
    assert scroll_size(page["main"])[0] == 132


def test_ten_times_the_content_costs_at_most_twelve_times_the_work(meter):
    part = "<div style='display: flex'><p>a <b>b</b><table><td>c</table></div>"
    small, large = (cost(meter, Page(part * count)["body"]) for count in (30, 300))
    assert large <= 12 * small


@pytest.mark.parametrize(
    "level",
    [
        "<div style='display: flex; padding: 1px'><i>a</i>"
        "<div style='display: flex; flex-direction: column; align-items: start'>b",
        "<div style='display: grid; grid-template-columns: auto 1fr; padding: 1px'><i>a</i>",
        "<table><tr><td>a<br>b<td>",
        "<div style='float: left'>a</div><div style='margin: 3px; overflow: hidden'>",
    ],
)
def test_nesting_does_not_cost_exponentially(meter, level):
    shallow, deep = (cost(meter, Page(level * depth)["body"]) for depth in (12, 24))
    assert deep < 5 * shallow


def test_content_beyond_the_depth_limit_has_no_box(meter):
    page = Page("<p>a</p>")
    parent = page["p"]
    for _ in range(2000):
        mutation.insert(child := Element(page.document, "div"), parent)
        parent = child
    assert client_rects(parent) == []
    assert page.rect("p")[3] == 20


def test_layout_recovers_from_a_spent_budget(meter):
    page = Page("<p style='margin: 0'>a</p>" * 100)
    meter.limit = meter.spent + 3000
    with pytest.raises(LimitExceeded):
        page.rect("body")
    meter.limit = float("inf")
    assert page.rect("body") == (0, 0, 1280, 2000)
