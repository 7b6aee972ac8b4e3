"""What lies below a picture is passed over, unless it may reach into it."""

import pytest

from browser_core.layout.horizon import Horizon
from browser_core.layout.tree import current_tree
from tests.layout.pages import Page

HIGH = "<p style='height: 900px; margin: 0'>a</p>"


def is_passed_over(content, style=""):
    page = Page(f"{HIGH}<main style='{style}'><div>{content}</div></main>")
    tree = current_tree(page.document)
    return page["main"].box not in Horizon(720).children_of(tree, page["body"].box)


@pytest.mark.parametrize(
    "content",
    [
        "a",
        "<table><td>a<td>b</table>",
        "<p style='float: right'>a</p>",
        "<p style='position: relative'>a<i style='position: absolute; top: 0; right: 0'>b</i>",
    ],
)
def test_content_that_stays_down_is_passed_over(content):
    assert is_passed_over(content)


@pytest.mark.parametrize(
    "content",
    [
        "a<p style='margin-top: -400px'>b",
        "<p style='position: relative; top: -400px'>a",
        "<p style='translate: 0 -400px'>a",
        "<p style='position: absolute; top: 0'>a",
        "<p style='position: relative'><i style='position: fixed; top: 0'>a</i>",
        "<p style='position: relative'><i style='position: absolute; top: -400px'>a</i>",
        "<p style='position: relative'><i style='position: absolute; bottom: 400px'>a</i>",
        "<p style='position: relative'><i style='position: absolute; top: 0'>"
        "<b style='display: block; margin-top: -400px'>a</b></i>",
        "<div style='display: flex; height: 0; align-items: end'>" + HIGH,
        "<p style='writing-mode: vertical-rl; direction: rtl; height: 0'>" + "a" * 40,
    ],
)
def test_content_that_may_rise_is_looked_at(content):
    assert not is_passed_over(content)


def test_a_sticky_box_is_looked_at():
    assert not is_passed_over("a", "position: sticky; bottom: 0")
