import json
import re

import pytest

from tests.paint.shots import BLACK, BLUE, LIME, PRELUDE, RED, WHITE, Shot
from tests.support.pictures import png

SVG = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1">
    <path d="M0 0h1v1H0" fill="lime"/></svg>"""
GREY = 102, 102, 102

# The style and the content of a cell of 40x40, and its colours at (3, 3) and at (20, 20).
CELLS = [
    ("border: 5px solid blue; box-sizing: border-box; background: lime", "", BLUE, LIME),
    ("border-radius: 50%; background: blue", "", WHITE, BLUE),
    ("background: oklch(0.628 0.2577 29.23)", "", RED, RED),
    ("background: linear-gradient(to right, red 10px, blue 0)", "", RED, BLUE),
    ("background: radial-gradient(lime 10px, blue 0)", "", BLUE, LIME),
    (
        "background: conic-gradient(red 75%, blue 0)",
        "<p style='margin: 10px; height: 20px; background: lime'>",
        BLUE,
        LIME,
    ),
    ("background: url(/lime.png) center / 10px no-repeat, blue", "", BLUE, LIME),
    ("background: url(/lime.svg) 0 0 / 8px", "", LIME, LIME),
    ("box-shadow: inset 0 0 0 6px red", "", RED, WHITE),
    ("outline: 6px solid blue; outline-offset: -6px", "", BLUE, WHITE),
    ("background: black; opacity: 0.6", "", GREY, GREY),
    ("background: white; filter: invert(1)", "", BLACK, BLACK),
    ("background: red; transform: scale(0.5)", "", WHITE, RED),
    ("background: red; clip-path: circle(10px)", "", WHITE, RED),
    ("background: red; mask: url(/lime.svg) center / 10px no-repeat", "", WHITE, RED),
    ("background: red; visibility: hidden", "", WHITE, WHITE),
    (
        "overflow: hidden; border-radius: 50%",
        "<p style='margin: 0; height: 40px; background: red'>",
        WHITE,
        RED,
    ),
    (
        "overflow: hidden; height: 10px; margin-bottom: 30px",
        "<p style='margin: 0; height: 40px; background: red'>",
        RED,
        WHITE,
    ),
    (
        "background: blue; position: relative",
        "<p style='margin: 0; height: 40px; background: red; position: relative; z-index: -1'>",
        BLUE,
        BLUE,
    ),
    (
        "background: blue; isolation: isolate",
        "<p style='margin: 0; height: 40px; background: red; position: relative; z-index: -1'>",
        RED,
        RED,
    ),
    ("", "<img src=/lime.png style='width: 40px; height: 40px; object-fit: none'>", WHITE, LIME),
    ("", "<img srcset='/absent.png 2x, /lime.png 1x' width=40 height=40>", LIME, LIME),
    ("", "<img src=/lime.svg width=40>", LIME, LIME),
    (
        "color: blue",
        "<svg viewBox='0 0 4 4'>"
        "<defs>"
        "<circle id=c cx=2 cy=2 r=1 />"
        "</defs>"
        "<use href=#c fill=currentColor />",
        WHITE,
        BLUE,
    ),
    (
        "",
        "<iframe srcdoc='"
        "<body bgcolor=blue>' style='border: 0; width: 40px; height: 40px'>"
        "</iframe>",
        BLUE,
        BLUE,
    ),
    (
        "",
        "<canvas id=c width=40 height=40>"
        "</canvas>"
        "<script>document.querySelector('canvas').getContext('2d').fillRect(10, 10, 20, 20)"
        "</script>",
        WHITE,
        BLACK,
    ),
    (
        "",
        "<svg viewBox='0 0 4 4'><g transform='translate(1 0)'><foreignObject y=1 width=2 height=2>"
        "<p style='margin: 0; height: 9px; background: blue'></p></foreignObject></g></svg>",
        WHITE,
        BLUE,
    ),
    (
        "background: red",
        "<p style='margin: 9px; isolation: isolate'>"
        "<b style='display: block; height: 20px; background: blue; mix-blend-mode: screen'></b>",
        RED,
        BLUE,
    ),
    ("font: 40px/40px Arial; color: blue; text-align: center", "█", WHITE, BLUE),
]


def test_boxes_are_painted_as_css_says(browser, site):
    site.file("/lime.png", png(10, 10), "image/png")
    site.file("/lime.svg", SVG, "image/svg+xml")
    browser.show(
        f"{PRELUDE}<style>div {{ float: left; width: 40px; height: 40px }}</style>"
        + "".join(f'<div style="{style}">{content}</div>' for style, content, _, _ in CELLS)
    )
    assert not site.requests_to("/lime.png")
    shot = Shot(browser)
    assert (shot.text, shot.size) == ("Screenshot of the viewport, 1280x720.", (1280, 720))
    for index, (*cell, corner, middle) in enumerate(CELLS):
        found = *shot[40 * index + 3, 3], *shot[40 * index + 20, 20]
        assert found == pytest.approx((*corner, *middle), abs=2), cell


def test_it_shows_the_page_as_it_now_is(browser):
    browser.show(f"""{PRELUDE}<style>#a::before {{ content: ""; display: block; height: 9px;
        background: var(--c, red) }}</style><div style="height: 500px"></div>
        <div id=a style="height: 2000px; background: red"></div>
        <p style="position: fixed; top: 50px; margin: 0; width: 9px; height: 9px;
            background: #000">""")
    assert Shot(browser)[5, 505] == RED
    browser.eval(
        "a.style.background = 'blue'; a.style.setProperty('--c', 'lime'); scrollTo(0, 500)"
    )
    shot = Shot(browser)
    assert [shot[5, y] for y in (5, 20, 55)] == [LIME, BLUE, BLACK]


def test_the_rasteriser_is_counted_while_it_waits_and_goes_when_memory_is_short(start_server):
    def kept():
        held = browser.status().result["wasmMemoryBytes"]
        return held["browser"] - held["python"] - held["scripts"]

    browser = start_server(MAX_MEMORY_BYTES=str(72 * 2**20)).browser()
    browser.show(f"{PRELUDE}<p style='height: 99px; margin: 0; background: red'>First")
    assert Shot(browser)[200, 50] == RED
    assert 0 < kept() <= 10 * 2**20
    browser.show(f"{PRELUDE}Second")
    assert Shot(browser)[200, 50] == WHITE
    browser.eval("void (window.held = new ArrayBuffer(20 << 20))")
    assert kept() == 0


def test_an_element_the_full_page_and_jpeg(browser):
    browser.show(f"""{PRELUDE}<div style="height: 9000px; border-top: 1000px solid blue"></div>
        <p id=end style="width: 30px; height: 20px; background: lime"></p><p id=none hidden>""")
    whole = Shot(browser, fullPage=True)
    assert (whole.size, whole[0, 999], whole[0, 1000]) == ((1280, 8000), BLUE, WHITE)
    assert re.search(r"top left of 1280x100\d\d, and the rest is left out", whole.text)
    element = Shot(browser, selector="#end")
    assert (element.size, element[0, 0], element[29, 19]) == ((30, 20), LIME, LIME)
    jpeg = Shot(browser, format="jpeg", quality=50)
    assert (jpeg.mime_type, jpeg.file[:2]) == ("image/jpeg", b"\xff\xd8")
    assert "is hidden" in browser.call("screenshot", selector="#none").text


def test_images_that_cannot_be_shown_are_counted(browser, site):
    site.file("/vast.png", png(4000, 3000), "image/png")
    site.file("/cut.png", png(10, 10)[:40], "image/png")
    sources = ("/vast.png", "/cut.png", "/absent.png")
    browser.show(PRELUDE + "".join(f"<img src={src} width=50 height=50>" for src in sources))
    assert "3 images are not shown" in Shot(browser).text


def test_images_beyond_the_allowance_come_with_the_next_call(start_server, site):
    browser = start_server(MAX_SUBREQUESTS="50").browser()
    for number in range(60):
        site.file(f"/{number}.png", png(9, 9), "image/png")
    browser.show(PRELUDE + "".join(f"<img src=/{number}.png>" for number in range(60)))
    assert "10 images are not shown yet" in Shot(browser).text
    shot = Shot(browser)
    assert ("not shown" in shot.text, shot[59 * 9 + 4, 10]) == (False, LIME)


def test_a_very_large_document_is_laid_out_where_it_is_looked_at(browser):
    browser.show(
        PRELUDE + "<style>p { margin: 0; height: 9px; background: blue }</style>" + "<p></p>" * 9000
    )
    browser.eval("scrollTo(0, 12000)")
    shot = Shot(browser)
    assert [shot[5, y] for y in (0, 360, 719)] == [BLUE] * 3


def test_annotate_frames_the_controls_that_can_be_seen(browser):
    browser.show(f"""{PRELUDE}
        <style>button {{ position: absolute; width: 90px; height: 30px }}</style>
        <button style="inset: 50px">Seen</button>
        <div><button style="inset: 200px">Covered</button></div>
        <p style="position: absolute; inset: 150px; background: white">""")
    shot = Shot(browser, annotate=True)
    assert (shot[100, 80], shot[250, 230]) == ((215, 0, 64), WHITE)


def test_passwords_and_secrets_leave_no_trace(start_server, site):
    values = {"a": "iiiiiiiiiiiiiiii", "b": "WWWWWWWWWWWWWWWW"}
    secrets = {name: {"value": value, "origins": [site.url("/")]} for name, value in values.items()}
    browser = start_server(BROWSER_SECRETS=json.dumps(secrets)).browser()
    pictures = []
    for name, value in values.items():
        browser.show(f"""{PRELUDE}<pre><input type=password value={name * 5}>
            <input id=key><textarea>{value}</textarea>
            <p>Your key is {value[:8]}<b>{value[8:]}</b></p>
            <svg><text y=20>{value}</text>
            <text x="0 20 40" y=50>{value[:8]}<tspan>{value[8:]}</tspan></text></svg>
            <canvas id=c></canvas>
            <script>c.getContext("2d").fillText("{value}", 9, 9, 9999)</script>""")
        browser.fill_secret("#key", name)
        pictures.append(Shot(browser).file)
        printed = browser.files(name=browser.pdf().result["name"]).text
        assert "Your key is " + "•" * 16 in printed
    assert pictures[0] == pictures[1]


def test_svg_that_refers_to_itself_or_multiplies_is_drawn_in_part(browser):
    levels = "".join(f"<g id=a{n + 1}>" + f"<use href=#a{n} />" * 9 + "</g>" for n in range(9))
    browser.show(f"""{PRELUDE}<svg><defs><g id=a0 />{levels}</defs>
        <g id=loop><use href=#loop /><rect width=9 height=9 fill=blue stroke=url(#p) /></g>
        <pattern id=p width=1 height=1><use href=#loop /></pattern><use href=#a9 /></svg>""")
    assert Shot(browser)[4, 4] == BLUE


def test_what_reaches_up_from_far_below_is_painted(browser):
    square = "width: 20px; height: 20px; margin: 0; background: blue"
    styles = "position: relative; top: -3000px", "position: absolute; top: 0; left: 20px"
    far = "".join(f"<div><div><p style='{square}; {each}'></p></div></div>" for each in styles)
    browser.show(f"{PRELUDE}<div style='height: 3000px'></div>{far}")
    shot = Shot(browser)
    assert [shot[x, 10] for x in (10, 30, 50)] == [BLUE, BLUE, WHITE]
