"""Geometry as page scripts see it, in the real engine."""

import pytest

from tests.layout.pages import PRELUDE


def test_rectangles_and_metrics(browser):
    browser.show(PRELUDE + "<p id=p style='margin: 5px; border: 2px solid; width: 60px'>aaa bbb")
    assert browser.eval("p.getBoundingClientRect().toJSON()") == {
        "x": 5,
        "y": 5,
        "width": 64,
        "height": 44,
        "left": 5,
        "top": 5,
        "right": 69,
        "bottom": 49,
    }
    metrics = "[p.offsetTop, p.clientLeft, p.clientWidth, p.scrollHeight, innerHeight]"
    assert browser.eval(metrics) == [5, 2, 60, 40, 720]
    assert browser.eval("document.elementsFromPoint(9, 9).map(e => e.localName)") == [
        *("p", "body", "html")
    ]
    assert browser.eval("""(() => {
        const range = new Range();
        range.setStart(p.firstChild, 1);
        range.setEnd(p.firstChild, 6);
        return [...range.getClientRects()].map(r => [Math.round(r.x), Math.round(r.width)]);
    })()""") == [[19, 24], [7, 24]]


def test_scrolling_fires_one_event_and_tells_intersection_observers(browser):
    browser.show(
        PRELUDE
        + """<div style="height: 2000px"></div><p id=p>a</p><script>
        const log = [];
        onscroll = () => log.push(scrollY);
        new IntersectionObserver(([entry]) => log.push(entry.isIntersecting),
            { rootMargin: "100px" }).observe(p);
        </script>"""
    )
    browser.eval("scrollTo(0, 500), scrollBy({ top: 500 })")
    browser.eval("document.documentElement.scrollTop = 1250")
    assert browser.eval("log") == [False, 1000, 1250, True]


def test_resize_observers_hear_of_each_new_size(browser):
    browser.show(
        PRELUDE
        + """<p id=p style="width: 50px; padding: 3px">a</p><script>
        const log = [];
        new ResizeObserver(([{ contentRect, borderBoxSize }]) =>
            log.push([contentRect.width, borderBoxSize[0].blockSize])).observe(p);
        </script>"""
    )
    browser.eval("p.style.color = 'red'")
    browser.eval("p.style.width = '70px'")
    browser.eval("p.remove()")
    assert browser.eval("log") == [[50, 26], [70, 26], [0, 0]]


def test_matrices(browser):
    browser.show("")
    matrix = "new DOMMatrix('translate(10px, 20px)').rotate(90).scale(2)"
    assert browser.eval(f"String({matrix})") == "matrix(0, 2, -2, 0, 10, 20)"
    point = browser.eval(f"{matrix}.inverse().transformPoint({{ x: 6, y: 22 }}).toJSON()")
    assert point == {"x": 1, "y": 2, "z": 0, "w": 1}


def test_a_smooth_scroll_starts_later_and_ends_within_the_action(browser):
    browser.show(PRELUDE + "<style>html { scroll-behavior: smooth; height: 5000px }</style>")
    assert browser.eval("scrollTo(0, 800), scrollY") == 0
    assert browser.eval("scrollY") == 800
    assert browser.eval("scrollTo({ top: 5, behavior: 'instant' }), scrollY") == 5


def test_the_caret_goes_between_the_nearest_characters(browser):
    browser.show(PRELUDE + "<div style='width: 60px'>aaa bbb</div>")
    assert browser.eval("document.caretPositionFromPoint(22, 30).offset") == 6
    assert browser.eval("document.caretRangeFromPoint(55, 5).startOffset") == 3


@pytest.mark.parametrize("display", ["flex", "grid", "table-cell", "inline", "inline-block"])
def test_the_engine_survives_very_deep_boxes(browser, display):
    browser.show(PRELUDE + f"<style>i {{ display: {display} }}</style>")
    heights = browser.eval("""(() => {
        let parent = document.body;
        for (let depth = 0; depth < 700; depth++) {
          parent = parent.appendChild(document.createElement("i"));
          if (depth === 500) parent.append("a");
        }
        document.elementFromPoint(5, 5);
        const before = document.body.offsetHeight;
        document.body.replaceChildren();
        return [before, document.body.offsetHeight];
    })()""")
    assert heights == [20, 0]


def test_an_empty_editor_is_one_line_high(browser):
    browser.show("""<body style="line-height: 30px"><div contenteditable></div>
        <div contenteditable> </div><div id=late></div>""")
    heights = "[...document.querySelectorAll('div')].map((each) => each.offsetHeight)"
    assert browser.eval(heights) == [30, 30, 0]
    assert browser.eval(f"late.contentEditable = true; {heights}") == [30, 30, 30]
