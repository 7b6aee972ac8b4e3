"""A very large document is laid out in part."""

import pytest

from browser_core.css.selectors.queries import select
from browser_core.css.values.computed import Percentage
from browser_core.dom import mutation
from browser_core.html.parser import parse_fragment
from browser_core.layout import deferral
from browser_core.layout.boxes import Box
from browser_core.layout.geometry import bounding_rect
from browser_core.layout.hit_testing import element_at
from browser_core.layout.intersection import intersect
from browser_core.layout.scrolling import scroll_into_view, scroll_to
from tests.layout.pages import Page

SHAPES = {
    "table": "<table>" + "<tr><td>a<td><button>b</button></tr>" * 1000 + "</table>",
    "list": "<ul>" + "<li>a <button>b</button></li>" * 1000 + "</ul>",
    "tables": ("<table>" + "<tr><td>a<td><button>b</button>" * 20 + "</table>") * 50,
    "sections": ("<section>" + "<p>a <button>b</button></p>" * 100 + "</section>") * 10,
    "grid": "<div style='display: grid'>" + "<p>a <button>b</button></p>" * 1000 + "</div>",
}
COVER = "position: fixed; inset: 0"


@pytest.fixture(autouse=True)
def low_threshold(monkeypatch):
    monkeypatch.setattr(deferral, "MOST_BOXES", 500)


def meets(element):
    scroll_into_view(element, "center")
    x, y, width, height = bounding_rect(element)
    return element_at(element.document, x + width / 2, y + height / 2)


def laid_out(page):
    return sum(isinstance(button.box, Box) for button in select(page.document, "button"))


@pytest.mark.parametrize("html", SHAPES.values(), ids=SHAPES)
def test_only_what_is_asked_about_is_laid_out(html):
    page = Page(html)
    buttons = select(page.document, "button")
    for button in (buttons[700], buttons[0], buttons[-1]):
        assert meets(button) is button
    assert laid_out(page) < 600


def test_the_cover_is_found_wherever_its_markup_is_and_whenever_it_comes():
    page = Page(f"<p><i style='{COVER}'></i><u hidden style='{COVER}'></u></p>{SHAPES['list'][4:]}")
    button = select(page.document, "button")[700]
    assert meets(button) is page["i"]
    mutation.remove(page["i"])
    assert meets(button) is button
    mutation.remove_attribute(page["u"], "hidden")
    assert meets(button) is page["u"]
    item = select(page.document, "li")[300]
    mutation.insert(parse_fragment(item, f"<s style='{COVER}'></s>"), item)
    assert meets(button) is page["s"]


def test_what_is_scrolled_to_is_laid_out():
    page = Page(SHAPES["list"])
    scroll_to(page.document, 0, 6000)
    assert element_at(page.document, 45, 300).tag == "li"
    margin = [Percentage(0.0)] * 4
    seen = [e for e in select(page.document, "li") if intersect(e, None, margin).is_intersecting]
    assert 20 < len(seen) < 100
    assert laid_out(page) < 500


def test_deferral_starts_when_much_is_revealed_and_ends_when_it_goes():
    page = Page(f"<main hidden>{SHAPES['list']}</main>{'<p style=margin:0>a' * 200}")
    assert page.rect("body")[3] == 4000
    mutation.remove_attribute(page["main"], "hidden")
    assert meets(page["button"]) is page["button"]
    assert laid_out(page) < 300
    mutation.remove(page["main"])
    assert page.rect("body")[3] == 4000


def test_a_script_that_measures_everything_gets_the_exact_layout(monkeypatch):
    page = Page(SHAPES["table"])
    for row in select(page.document, "tr"):
        bounding_rect(row)
    found = page.rect("table")
    monkeypatch.undo()
    assert found == Page(SHAPES["table"]).rect("table")
