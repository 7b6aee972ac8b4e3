import pytest

from browser_core.layout.hit_testing import element_at
from tests.layout.pages import Page

COVER = "position: absolute; inset: 0"


@pytest.mark.parametrize(
    "html",
    [
        "<div><a id=hit>aaaa</a></div>",
        f"<i id=hit style='{COVER}'></i><div>aaaa</div>",
        f"<i style='{COVER}; z-index: -1'></i><div id=hit>aaaa</div>",
        f"<i style='{COVER}; pointer-events: none'></i><div id=hit>aaaa</div>",
        f"<i style='{COVER}; visibility: hidden'></i><div id=hit>aaaa</div>",
        f"<i inert style='{COVER}'></i><div id=hit>aaaa</div>",
        f"<i id=hit style='{COVER}; z-index: 2'></i><i style='{COVER}; z-index: 1'></i>",
        f"<div style='opacity: .5'><i style='{COVER}; z-index: 9'></i></div>"
        f"<i id=hit style='{COVER}'></i>",
        f"<i style='{COVER}'></i><a style='position: relative'><b id=hit>aaaa</b></a>",
        "<div id=hit>aaaa</div><div style='margin-top: -20px; height: 20px'></div>",
        "<div style='height: 1px; overflow: hidden'><a>aaaa</a></div>"
        "<div id=hit style='height: 50px'></div>",
        f"<div style='height: 1px; overflow: hidden'><i id=hit style='{COVER}'></i></div>",
        "<div id=hit style='margin-top: 99px; height: 20px; translate: 0 -99px'></div>",
        f"<style>a::after {{ content: ''; {COVER} }}</style><div>aaaa</div><a id=hit></a>",
        "<svg><circle id=hit cx=20 cy=10 r=5 /></svg>",
    ],
)
def test_the_topmost_element_is_hit(html):
    page = Page(html)
    assert element_at(page.document, 20, 10) is page["#hit"]


def test_the_root_is_hit_where_there_is_nothing_and_nothing_outside_the_viewport():
    page = Page("<p>a</p>")
    assert element_at(page.document, 500, 500) is page["html"]
    assert element_at(page.document, 500, 721) is None
