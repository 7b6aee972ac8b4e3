import random
from xml.etree import ElementTree

import cssselect2
import pytest

from browser_core.css.selectors.keys import element_keys, quick_keys
from browser_core.css.selectors.model import serialize_selectors
from browser_core.css.selectors.parser import parse_selectors
from browser_core.css.selectors.queries import closest, matches, select
from browser_core.dom.exceptions import DOMException
from tests.css.generators import random_markup, random_selector
from tests.css.pages import Page


def ids(page, selector):
    return " ".join(each.attributes["id"] for each in select(page.document, selector))


@pytest.mark.parametrize("seed", range(12))
def test_matches_what_cssselect2_matches(seed):
    chance = random.Random(seed)
    body = f"<body id='body'>{random_markup(chance, 40)}</body>"
    markup = f"<html id='html'><head id='head'></head>{body}</html>"
    page = Page(markup)
    oracle = cssselect2.ElementWrapper.from_xml_root(ElementTree.fromstring(markup))
    for _ in range(60):
        selector = random_selector(chance, portable=True)
        expected = " ".join(each.id for each in oracle.query_all(selector))
        assert ids(page, selector) == expected, selector


@pytest.mark.parametrize("seed", range(4))
def test_every_match_has_a_key_that_its_rule_is_indexed_by(seed):
    chance = random.Random(seed)
    page = Page(random_markup(chance, 40))
    for _ in range(150):
        selector = f"{random_selector(chance)}, {random_selector(chance)}"
        if keys := quick_keys(selector):
            assert all(element_keys(each) & set(keys) for each in select(page.document, selector))


@pytest.mark.parametrize(
    ("selector", "expected"),
    [
        (":has(> b)", "a"),
        ("p:has(+ p i)", "a"),
        ("p:has(~ p > i):not(:has(i))", "a"),
        (":nth-child(2 of .x)", "d"),
        ("p:nth-last-of-type(-n + 2)", "c d"),
        (".md\\:w-1\\/2", "c"),
        ("[title='A B' i]", "b"),
        ("i:lang(de)", "i"),
        ("svg foreignObject[viewBox]", "f"),
        (":is(p, :unknown, ::before).x", "a d"),
        ("p::before", ""),
    ],
)
def test_selects(selector, expected):
    page = Page(
        """<p id=a class=x><b id=b title="a b"></b></p>
        <p id=c class="md:w-1/2" lang=de-CH><i id=i></i></p><p id=d class=x></p>
        <svg><foreignObject id=f viewBox=""/></svg>"""
    )
    assert ids(page, selector) == expected


def test_scope_is_the_element_that_is_asked():
    page = Page("<div id=a><div id=b><div id=c></div></div></div>")
    assert select(page["#a"], ":scope > div") == [page["#b"]]
    assert matches(page["#b"], ":scope")
    assert closest(page["#c"], "div:has(> :scope)") is page["#b"]


def test_quirks_mode_ignores_the_case_of_classes_and_ids():
    assert ids(Page("<p id=A class=B>", doctype=""), "#a.b") == "A"
    assert ids(Page("<p id=A class=B>"), "#a, .b") == ""


@pytest.mark.parametrize(
    "selector",
    ["", "a,", "a >", "#1", ":nope", "::nope", "a::before b", "x|a", ":has(:has(a))", "[a=1]"],
)
def test_an_invalid_selector_is_a_syntax_error(selector):
    with pytest.raises(DOMException, match="SyntaxError"):
        select(Page("").document, selector)


@pytest.mark.parametrize(
    ("written", "serialized"),
    [
        ("A>*.b:nth-child( odd )", "a > .b:nth-child(2n+1)"),
        ("[a=b i]:before", '[a="b" i]::before'),
        (".\\31 0,#\\-", ".\\31 0, #\\-"),
        (":host(.a)::part(b  c):hover", ":host(.a)::part(b c):hover"),
    ],
)
def test_serializes(written, serialized):
    assert serialize_selectors(parse_selectors(written)) == serialized
