"""SVG, effects and generated content. Each cell is 40 pixels square."""

import pytest

from tests.agent.reading import ref
from tests.paint.shots import BLACK, BLUE, LIME, PRELUDE, RED, WHITE, Shot
from tests.support.pictures import png

# The content of a cell, and its colours at (3, 3) and at (20, 20).
DRAWINGS = [
    (
        "<marker id=m markerWidth=9 markerHeight=9 refY=2 orient=auto>"
        "<rect width=5 height=4 fill=context-stroke /></marker>"
        "<path d='M22 0v14' stroke=blue stroke-width=2 marker-end=url(#m) />",
        WHITE,
        BLUE,
    ),
    (
        "<filter id=f x=0 y=0 width=9 height=9><feFlood flood-color=lime />"
        "<feComposite in2=SourceAlpha operator=in /><feOffset dx=16 dy=16 />"
        "<feMerge><feMergeNode /><feMergeNode in=SourceGraphic /></feMerge></filter>"
        "<rect width=9 height=9 fill=red filter=url(#f) />",
        RED,
        LIME,
    ),
    (
        "<path d='M0 .5h1' transform=scale(40) stroke=red stroke-width=4"
        " vector-effect=non-scaling-stroke />",
        WHITE,
        RED,
    ),
    (
        "<path d='M0 20h40' stroke=red stroke-width=40 pathLength=4 stroke-dasharray='1 3' />",
        RED,
        WHITE,
    ),
    (
        "<rect x=9 y=9 width=20 height=20 fill=red stroke=blue stroke-width=30"
        " paint-order=stroke />",
        BLUE,
        RED,
    ),
    (
        "<symbol id=s viewBox='0 0 4 4'><rect width=1 height=1 /></symbol>"
        "<use xlink:href=#s fill=red />",
        RED,
        WHITE,
    ),
    (
        "<linearGradient id=t><stop stop-color=blue /></linearGradient>"
        "<linearGradient id=u xlink:href=#t /><rect width=9 height=9 fill=url(#u) />",
        BLUE,
        WHITE,
    ),
    (
        "<mask id=h><rect width=9 height=9 fill=white opacity=.5 /></mask>"
        "<rect width=40 height=40 fill=red mask=url(#h) />",
        (255, 127, 127),
        WHITE,
    ),
    ("<rect width=9 height=9 fill=red transform='matrix(1 6e-17 -6e-17 1 15 15)' />", WHITE, RED),
    ("<image href=/wide.svg width=40 height=40 preserveAspectRatio=none />", RED, BLUE),
    (
        "<pattern id=v width=1 height=1><rect width=9 height=9 fill=red /></pattern>"
        "<pattern id=w href=#v /><rect width=40 height=40 fill=url(#w) fill-opacity=.5 />",
        (255, 127, 127),
        WHITE,
    ),
    (
        "<text y=30 font-size=30 font-family=Courier fill=blue xml:space=preserve>"
        " <tspan opacity=.5>█</tspan></text>",
        WHITE,
        (127, 127, 255),
    ),
    ("<circle style='cx: 50%; cy: 20px; r: 5px' fill=blue />", WHITE, BLUE),
    (
        "<linearGradient id=g><stop offset=.4 stop-color=red /><stop offset=.4 stop-color=blue />"
        "</linearGradient><rect width=100% height=100% fill=url(#g) />",
        RED,
        BLUE,
    ),
    ("<text x=18 y=22 font-size=4 fill=none stroke=blue stroke-width=8>█</text>", WHITE, BLUE),
    (
        "<path id=p d='M12 12v28' /><text font-size=24 fill=blue><textPath href=#p>█</textPath>",
        WHITE,
        BLUE,
    ),
    ("<text x='0 15' y='8 25' font-size=16 fill=blue>██</text>", BLUE, BLUE),
]
BOXES = [
    ("<p style='background: red; clip-path: xywh(25% 9px 20px 50%)'>", WHITE, RED),
    ("<img src=/wide.svg width=40 height=40>", RED, BLUE),
    (
        "<input type=button value=██████ style='all: unset; width: 40px; height: 40px;"
        " font: 40px Arial; text-indent: -999px'>",
        WHITE,
        WHITE,
    ),
    ("<p style='border: 4px groove red'>", RED, WHITE),
    ("<table background=/lime.png width=40 height=40><tr><td></table>", LIME, LIME),
    ("<p style='border: 8px solid; border-image: linear-gradient(red, red) 1'>", RED, WHITE),
    ("<p style='border: 8px solid; border-image: url(/lime.png) 3 fill'>", LIME, LIME),
    (
        "<p style='background: blue'><b style='margin: 9px; backdrop-filter: invert(1)'></b>",
        BLUE,
        (255, 255, 0),
    ),
    (
        "<p style='background: linear-gradient(red, red), blue; background-blend-mode: multiply'>",
        BLACK,
        BLACK,
    ),
    (
        "<p style='padding: 8px; background: red; mask: linear-gradient(red, red) content-box"
        " exclude, linear-gradient(red, red)'>",
        RED,
        WHITE,
    ),
    (
        "<svg style='position: absolute'><clipPath id=c clipPathUnits=objectBoundingBox>"
        "<circle cx=.5 cy=.5 r=.3 /></clipPath></svg>"
        "<p style='background: red; clip-path: url(#c)'>",
        WHITE,
        RED,
    ),
    (
        "<svg style='position: absolute'><mask id=n><rect width=9 height=9 fill=white /></mask>"
        "</svg><p style='background: red; mask: url(#n)'>",
        RED,
        WHITE,
    ),
    (
        "<p style='background: red; mask: linear-gradient(#000 9px, #fff 0) luminance'>",
        WHITE,
        RED,
    ),
    (
        "<p style='background: linear-gradient(in hsl longer hue to right, red 4px, red 52px)'>",
        RED,
        (0, 255, 16),
    ),
    ("<p style='color: blue; background: rgb(from currentColor b g r)'>", RED, RED),
    (
        "<p style='font: 66px/40px Arial; color: transparent;"
        " background: linear-gradient(90deg, red 25%, blue 0) text'><span>█</span>",
        RED,
        BLUE,
    ),
    (
        "<style>#i::before { content: url(/lime.png) }</style><p id=i style='font-size: 0'>",
        LIME,
        WHITE,
    ),
    (
        "<style>#k::before { content: ''; display: block; height: 30px; background: blue }</style>"
        "<input id=k type=checkbox style='appearance: none; margin: 0; width: 40px'>",
        BLUE,
        BLUE,
    ),
]
WIDE_SVG = """<svg xmlns="http://www.w3.org/2000/svg" width="75pt" height="7.5pt">
    <rect width="25" height="10" fill="red" /><rect x="25" width="50" height="10" fill="blue" />
</svg>"""
STYLE = """<style>div { float: left } p { margin: 0; box-sizing: border-box }
    div, p, svg { width: 40px; height: 40px }
    b { float: left; width: 22px; height: 22px }</style>"""


def test_drawings_and_effects(browser, site):
    site.file("/lime.png", png(10, 10), "image/png")
    site.file("/wide.svg", WIDE_SVG, "image/svg+xml")
    cells = [(f"<svg>{content}</svg>", *colors) for content, *colors in DRAWINGS] + BOXES
    browser.show(PRELUDE + STYLE + "".join(f"<div>{content}</div>" for content, _, _ in cells))
    shot = Shot(browser)
    for index, (content, corner, middle) in enumerate(cells):
        x, y = 40 * (index % 32), 40 * (index // 32)
        found = *shot[x + 3, y + 3], *shot[x + 20, y + 20]
        assert found == pytest.approx((*corner, *middle), abs=2), content


def test_a_filter_on_the_root_takes_in_the_background_of_the_page(browser):
    browser.show(f"""{PRELUDE}
        <style>html {{ filter: invert(1) }} body {{ background: white; height: 900px }}</style>
        <div style="position: fixed; z-index: -1; padding: 9px; background: yellow"></div>""")
    browser.eval("scrollTo(0, 100)")
    shot = Shot(browser)
    assert (shot[3, 3], shot[600, 600]) == (BLUE, BLACK)


def printed(browser):
    return browser.files(name=browser.pdf().result["name"]).text


def test_counters_are_shown_as_they_now_are(browser):
    browser.show("""<style>body { counter-reset: step } p { counter-increment: step }
        p::before { content: counter(step, upper-roman) ". " }</style><p id=a>Moor<p>Unload""")
    assert "II. Unload" in printed(browser)
    browser.eval("a.before(a.cloneNode(true))")
    assert "III. Unload" in printed(browser)


def test_a_counter_that_hides_its_parents_ends_with_its_element(browser):
    browser.show("""<style>body, b { counter-reset: n }
        i::before { counter-increment: n; content: "[" counters(n, ".") "]" }</style>
        <i></i><b><i></i></b><i></i>""")
    assert "[1][1.1][2]" in printed(browser)


def test_the_frames_of_a_frameset_are_shown_and_can_be_used(browser, site):
    site.page("/menu", "<body bgcolor=red><a href=/next target=main>Next</a>")
    site.page("/first", "<body bgcolor=blue>")
    site.page("/next", "<body bgcolor=lime>")
    browser.show("<frameset cols=200,*><frame src=/menu><frame src=/first name=main></frameset>")
    assert (Shot(browser)[100, 700], Shot(browser)[700, 700]) == (RED, BLUE)
    browser.click(ref(browser.snapshot(), 'link "Next"'))
    assert Shot(browser)[700, 700] == LIME


def test_text_that_is_cut_says_so(browser):
    browser.show("""<pre style="width: 9ch; white-space: normal">north&shy;bound<pre style="
        display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 1;
        overflow: hidden; white-space: normal; font: inherit">one two three</pre></pre>
        <img src=/absent.png alt="The harbour">""")
    text = printed(browser)
    assert "one two…" in text
    assert "three" not in text
    assert "The harbour" in text


def test_a_photo_too_large_to_decode_whole_is_decoded_smaller(browser, site, chromium):
    camera = chromium.new_page(viewport={"width": 4000, "height": 3000})
    camera.set_content("<html style='background: linear-gradient(90deg, red 25%, blue 0)'>")
    photo = camera.screenshot(type="jpeg")
    camera.close()
    turned = b"\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0\6" + bytes(6)
    site.file("/wide.jpg", photo, "image/jpeg")
    site.file("/tall.jpg", photo[:2] + turned + photo[2:], "image/jpeg")
    browser.show(f"{PRELUDE}<img src=/wide.jpg height=600><img src=/tall.jpg height=600>")
    shot = Shot(browser)
    assert "not shown" not in shot.text
    found = *shot[190, 300], *shot[210, 300], *shot[1000, 140], *shot[1000, 160]
    assert found == pytest.approx((*RED, *BLUE) * 2, abs=4)


def test_capitalize_changes_only_the_first_letter_of_each_word(browser):
    browser.show("<p style='text-transform: capitalize'>don't e-mail the 1st API<!---->s")
    assert "Don't E-Mail The 1st APIs" in printed(browser)
