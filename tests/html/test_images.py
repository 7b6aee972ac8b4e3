"""Images are fetched when they matter, and tell the truth."""

import struct

import pytest

from browser_core.html.images.formats import read_image_file
from browser_core.net.buffers import Buffer
from browser_core.net.messages import Response
from tests.support.pictures import png


@pytest.fixture(autouse=True)
def pictures(site):
    for width in (30, 60, 120):
        site.file(f"/{width}.png", png(width, 20), "image/png")


def fetched(site):
    return [path for path in ("/30.png", "/60.png", "/120.png") for _ in site.requests_to(path)]


def test_an_image_that_nobody_asks_about_is_not_fetched(browser, site):
    browser.show("<img src=/30.png alt=Logo><script>new Image().src = '/60.png'</script>")
    assert browser.eval("document.images[0].complete") is True
    assert fetched(site) == []


def test_listeners_hear_the_truth_before_the_page_loads(browser, site):
    browser.show("""<script>heard = []; onload = () => heard.sort().push("window")</script>
        <img src=/30.png onload="heard.push(`${this.naturalWidth} ${this.offsetHeight}`)">
        <img src=/30.png onload="heard.push(`again ${this.complete}`)">
        <img src=/absent.png onerror="heard.push(`error ${this.naturalWidth}`)">
        <p id=gallery><img src=/60.png></p>
        <script>
        gallery.addEventListener("load", (e) => heard.push(`${e.target.width}`), true)</script>""")
    assert browser.eval("heard") == ["30 20", "60", "again true", "error 0", "window"]
    assert fetched(site) == ["/30.png", "/60.png"]


def test_a_script_that_asks_after_the_load_gets_the_size_at_once(browser):
    browser.show("""<img id=a src=/30.png><img id=b src=/absent.png>
        <script>
        onload = () => (sizes = [a.naturalWidth, a.height, b.naturalWidth, b.complete])</script>""")
    assert browser.eval("sizes") == [30, 20, 0, True]


def test_the_source_is_chosen_as_for_this_screen(browser):
    browser.show("""
        <img src=/30.png srcset="/60.png 2x"><img srcset="/60.png 2x,/120.png 3x">
        <img srcset="/30.png 30w, /60.png 60w, /120.png 120w" sizes="(max-width: 9px) 9px, 50px">
        <picture>
          <source type=image/jxl srcset=/30.png><source media="(max-width: 9px)" srcset=/60.png>
          <source srcset=/120.png><img src=/30.png>
        </picture>""")
    assert browser.eval(
        "[...document.images].map((it) => [it.currentSrc.split('/').pop(), it.naturalWidth])"
    ) == [["30.png", 30], ["60.png", 30], ["60.png", 50], ["120.png", 120]]


def test_a_lazy_image_waits_to_be_scrolled_near(browser, site):
    browser.show("""<img loading=lazy src=/30.png onload="0"><div style="height: 9000px"></div>
        <img id=far loading=lazy src=/60.png onload="document.title = 'Near'">""")
    assert fetched(site) == ["/30.png"]
    browser.eval("far.scrollIntoView()")
    browser.wait_for_function("document.title === 'Near'")


def test_images_leave_requests_for_what_the_page_needs_more(browser, site):
    site.file("/many.png", png(1, 1), "image/png")
    site.file("/late.js", "document.title = 'Loaded'", "text/javascript")
    images = "".join(f"<img src=/many.png?{number} onerror=0>" for number in range(200))
    result = browser.show(f"""{images}<script>onload = () =>
        document.body.append(Object.assign(document.createElement("script"), {{ src: "/late.js" }}))
        </script>""")
    assert "Loaded" in result.text
    assert "request" not in result.text


def _jpeg(*segments):
    frame = b"\xff\xc2" + struct.pack(">HBHH", 17, 8, 20, 30)
    return b"\xff\xd8" + b"".join(segments) + frame


_TURNED = b"\xff\xe1\0\x1cExif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06"
_WEBP = b"RIFF\0\0\0\0WEBPVP8"


@pytest.mark.parametrize(
    ("header", "size"),
    [
        (b"GIF89a\x1e\0\x14\0", (30, 20)),
        (_jpeg(b"\xff\xe2\xff\xff" + bytes(65533)), (30, 20)),
        (_jpeg(_TURNED), (20, 30)),
        (_WEBP + b"X" + bytes(8) + b"\x1d\0\0\x13\0\0", (30, 20)),
        (_WEBP + b"L" + bytes(5) + struct.pack("<I", 29 | 19 << 14), (30, 20)),
        (_WEBP + b" " + bytes(10) + b"\x1e\0\x14\0", (30, 20)),
        (b"BM" + bytes(16) + struct.pack("<ii", 30, -20), (30, 20)),
        (b"\0\0\1\0\1\0\0\x14" + bytes(14), (256, 20)),
        (png(30, 20)[:18], None),
        (b"<!doctype html>", None),
    ],
    ids=lambda value: str(value[:16]) if value else "",
)
def test_sizes_are_read_from_headers(header, size):
    file = read_image_file(Response("", 200), Buffer([header]))
    assert (file and (file.width, file.height)) == size


def test_a_font_is_loaded_only_if_it_is_there(browser, site):
    site.file("/icons.woff2", b"wOF2" + bytes(44), "font/woff2")
    browser.show("""<style>
        @font-face { font-family: "Icons"; src: url(/absent.woff), url(/icons.woff2) }
        @font-face { font-family: Absent; src: url(/absent.woff) }</style>""")
    assert site.requests_to("/icons.woff2") == []
    assert browser.eval("""Promise.all([
        document.fonts.check("1em Icons"),
        document.fonts.load("1em Icons").then(([face]) => [face.family, face.status]),
        document.fonts.load("1em Absent").catch((error) => error.name),
        new FontFace("Junk", new Uint8Array(9)).status,
    ])""") == [False, ["Icons", "loaded"], "NetworkError", "error"]


def test_a_picture_shares_its_images_with_scripts(browser, site):
    browser.show("<img id=a src=/30.png onload=0><img id=b src=/60.png>")
    browser.screenshot()
    assert browser.eval("[a.offsetWidth, b.offsetWidth, b.naturalWidth]") == [30, 60, 60]
    assert fetched(site).count("/30.png") == 1


def test_measuring_an_image_fetches_it_if_its_size_depends_on_that(browser, site):
    browser.show("""<img id=a src=/30.png><img id=b src=/60.png style="width: 120px">
        <img id=c src=/120.png width=6 height=1>""")
    sizes = "[getComputedStyle(a).width, b.getBoundingClientRect().height, c.offsetWidth]"
    assert browser.eval(sizes) == ["30px", 40, 6]
    assert fetched(site) == ["/30.png", "/60.png"]


def test_image_buttons_and_images_in_svg_tell_how_they_load(browser):
    browser.show("""<script>heard = []</script>
        <input type=image src=/absent.png onerror="heard.push('button')">
        <svg><image href=/30.png onload="heard.push('svg')"/></svg>""")
    assert browser.eval("heard.sort()") == ["button", "svg"]


def test_a_point_on_an_image_map_meets_its_area(browser):
    browser.show("""<body style="margin: 10px"><img id=i usemap=#m src=/30.png width=200 height=200>
        <map name=m><area id=a shape=circle coords=50,50,20 href=#a>
        <area id=b shape=poly coords=100,100,200,100,200,200 href=#b>
        <area id=c coords=20,120,0,100></map>""")
    points = [[60, 60], [200, 120], [120, 200], [20, 120]]
    ids = browser.eval(f"{points}.map((point) => document.elementFromPoint(...point).id)")
    assert ids == ["a", "b", "i", "c"]
