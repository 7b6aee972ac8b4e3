"""`browser_read`, `browser_find` and `browser_extract`, on the real server."""

import json
import re

import pytest

from tests.support.site import Response

MARKDOWN = "text/markdown; charset=utf-8"


def failure(browser, tool, **arguments):
    outcome = browser.call(tool, **arguments)
    assert outcome.is_error, outcome.text
    return outcome.text


def test_the_live_page_is_read_as_it_is_drawn(browser):
    browser.show("""<!doctype html><title>Tides</title>
        <style>.off { display: none } .ghost { visibility: hidden } b { display: block }</style>
        <nav>Menu</nav><main><h1>Tides</h1>
        <p class=off>Draft <p class=ghost>Ghost <span style="visibility: visible">Seen</span>
        <p hidden style="display: block">Shown <p>One<b>two</b>
        <p style="white-space: pre-line">a\nb</p>
        <details><summary>More</summary>Folded</details>
        <x-card>slotted<i slot=none>unslotted</i></x-card>
        <iframe srcdoc="<p>Framed"></iframe><input></main>
        <script>
          document.querySelector("x-card").attachShadow({ mode: "closed" }).innerHTML =
            "<h2>Card</h2><slot>fallback</slot>";
          document.querySelector("input").value = "typed";
        </script>""")
    outcome = browser.read()
    assert outcome.text == (
        "# Tides\n\nSeen\n\nShown\n\nOne\n**two**\n\na\nb\n\nMore\n\n## Card\n\nslotted\n\n"
        "Framed\n\ntyped\n\n[Left out: navigation. Read with all: true for everything.]"
    )
    assert "structuredContent" not in outcome.raw
    assert browser.read(outline=True).text.startswith("# Tides\n## Card\n\n[Left out: navigation.")
    assert "<nav>Menu</nav>" in browser.read(raw=True, outline=True).text
    assert "No section contains" in browser.read(filter="draft").text


@pytest.mark.parametrize(
    ("body", "content_type"),
    [('{"a":  "<b>é</b>"}', "application/json"), ("<a><b>é</b></a>", "application/xml")],
)
def test_data_is_read_as_it_is_whether_fetched_or_open(browser, site, body, content_type):
    url = site.file("/data", body, content_type)
    assert browser.read(url).text == body
    assert len(site.requests) == 1
    browser.open(url)
    assert browser.read().text == body


def test_a_fetch_has_no_cookies_or_scripts_and_leaves_the_tab_alone(browser, site):
    browser.open(site.page("/in", "<title>In</title>", headers={"Set-Cookie": "id=1"}))
    site.page("/page", "<title>Page</title><p>Still<script>document.body.remove()</script>")
    moved = site.page("/old", "", status=301, headers={"Location": "/page"})
    assert browser.read(moved).text == f"URL: {site.url('/page')}\n\nTitle: Page\n\nStill"
    (request,) = site.requests_to("/page")
    assert request.headers["Accept"] == "text/markdown, text/plain;q=0.9, text/html;q=0.8"
    assert "Cookie" not in request.headers
    assert browser.get_title().result == "In"


def test_markdown_is_sought_beside_the_page_and_then_in_llms_txt(browser, site):
    url = site.page("/docs/a/guide/", "<p>From HTML")
    site.page("/docs/a/llms.txt", "<p>A page for every path")
    assert browser.read(url).text == "From HTML"
    assert "no Markdown" in failure(browser, "read", url=url, requireMd=True)

    site.file("/docs/llms.txt", "- [Guide](a/guide.md?from=index): All", "text/plain")
    site.route(
        "/docs/a/guide.md",
        lambda request: Response("From the index", MARKDOWN) if request.query else "<p>No",
    )
    assert browser.read(url, requireMd=True).text.endswith("\n\nFrom the index")
    site.file("/docs/a/guide.md", "From beside", MARKDOWN)
    assert browser.read(url).text == f"URL: {site.url('/docs/a/guide.md')}\n\nFrom beside"
    assert browser.read(url, raw=True).text == "<p>From HTML"


def test_a_status_fails_only_when_there_is_no_markdown_either(browser, site):
    assert "status 404" in failure(browser, "read", url=site.url("/gone"))
    site.file("/gone.md", "Here", MARKDOWN)
    assert browser.read(site.url("/gone")).text.endswith("Here")


def test_the_llms_files(browser, site):
    assert "no llms.txt" in failure(browser, "read", url=site.url("/a/b"), llms="index")
    site.file("/llms.txt", "# Site\n- [Tides](/t.md): When\n- [Wind](w.md 'x')\n", "text/plain")
    site.file("/llms-full.txt", "# Tides\r\nHigh\r\n# Wind\r\nStrong", "text/plain")
    browser.show("<p>Any", "/a/b")
    tides, wind = f"- [Tides]({site.url('/t.md')})", f"- [Wind]({site.url('/w.md')})"
    assert browser.read(llms="index").text == f"{tides}\n{wind}"
    assert browser.read(llms="index", filter="W.MD").text == wind
    assert browser.read(llms="full", filter="strong").text.endswith("\n\n# Wind\nStrong")


def test_unlabelled_text_and_binary_files(browser, site):
    text = "имя,город\nИван,Москва\nРазработчик работает удалённо,Казань\n"
    assert browser.read(site.file("/a.csv", text.encode("cp1251"), None)).text.endswith(text)
    text = "名前,都市\n山田さん,東京\nこれはテストのファイルです,大阪\n"
    assert browser.read(site.file("/b.csv", text.encode("shift_jis"), None)).text.endswith(text)
    video = site.file("/a.mp4", bytes(9_000_000), "video/mp4")
    assert "video/mp4, 9000000 bytes" in browser.read(video).text


def test_a_fetch_obeys_its_limits(browser, site):
    stuck = site.route("/stuck", lambda _: site.finished.wait() and "")
    assert "readTimeoutMs" in failure(browser, "read", url=stuck, readTimeoutMs=200)
    assert "url" in failure(browser, "read", llms="index")
    refusal = failure(browser, "read", url=site.page("/a", "a"), allowedDomains=["k.example"])
    assert "allowedDomains" in refusal
    assert site.requests_to("/a") == []


def test_find_crosses_markup_and_case_and_gives_context(browser):
    browser.show("""<!doctype html><meta charset=utf-8><nav><a href=/a>Große Straße</a></nav>
        <h2>Roads</h2><p>Take the gro<b>ße</b>\n straße’s left lane.<p hidden>Große Straße
        <dl><dt>Große Straße<dd>A street.</dl>""")
    found = browser.find("GROSSE STRASSE")
    assert re.sub(r"=e\d+", "", found.text).splitlines() == [
        '3 matches for "GROSSE STRASSE":',
        '- text "Take the große straße’s left lane." [ref] under "Roads"',
        '- text "Große Straße: A street." [ref] under "Roads"',
        '- link "Große Straße" [ref]',
    ]
    assert found.result["count"] == 3
    assert browser.get_text(f"@{found.result['matches'][0]['ref']}").text.startswith("Take the")
    assert browser.find("straße's").result["count"] == 1
    assert browser.find("lane. Große").result == {"count": 0, "matches": []}
    assert "blank" in failure(browser, "find", text=" ")


def test_find_gives_controls_that_can_be_used_at_once(browser):
    browser.show("""<!doctype html><table><tr><th>Name<th>Action
        <tr><td>Ada<td><button onclick="document.title = 'ada'">Edit</button>
        <tr><td>Bo<td><button onclick="document.title = 'bo'">Edit</button></table>
        <p><label for=mail>Your mail</label><p><input id=mail>
        <p><input type=password value=hunter2><input placeholder="Search here">
        <iframe srcdoc="<button aria-label='Close frame'></button>"></iframe>""")
    browser.click("@" + re.search(r'button "Edit" \[ref=(e\d+)', browser.find("bo").text)[1])
    assert browser.get_title().result == "bo"
    mail = browser.find("your mail")
    assert mail.result["count"] == 1
    assert 'textbox "Your mail"' in mail.text
    assert "textbox" in browser.find("search here").text
    assert 'button "Close frame"' in browser.find("close").text
    assert browser.find("hunter2").result["count"] == 0


def test_find_shows_only_the_surroundings_in_a_long_passage(browser):
    browser.show(f"<p>{'sand ' * 2000}kite {'salt ' * 2000}kite")
    (match,) = browser.find("kite").result["matches"]
    assert re.fullmatch(r"…(sand )+kite (salt )+… (salt )+kite", match["text"])
    assert len(match["text"]) < 600


def test_extract(browser, site):
    browser.show("""<!doctype html><base href=/shop/><ul>
        <li data-id=1><a href=kite> Kite <i hidden>old</i></a><input value=1><img src=k.png>
        <li data-id=2><a>Board</a><input type=password value=secret></ul>
        <script>document.querySelector("input").value = 3</script>""")
    fields = {
        "id": {"attribute": "DATA-ID"},
        "name": {"selector": "a"},
        "url": {"selector": ":scope > a", "attribute": "href"},
        "image": {"selector": "img", "attribute": "src"},
        "amount": {"selector": "input", "attribute": "value"},
    }
    urls = {"url": site.url("/shop/kite"), "image": site.url("/shop/k.png")}
    records = [
        {"id": "1", "name": "Kite", **urls, "amount": "3"},
        {"id": "2", "name": "Board", "url": None, "image": None, "amount": None},
    ]
    extracted = browser.extract("li", fields)
    assert extracted.result == json.loads(extracted.text) == {"records": records}
    assert browser.extract("table", fields).result == {"records": []}
    assert '"bad"' in failure(browser, "extract", container="li", fields={"bad": {"selector": "["}})


def test_an_embedded_document_is_read_in_place_of_its_fallback(browser, site):
    site.page("/terms.html", "<p>The terms</p>")
    browser.show("<object data=/terms.html type=text/html>Fallback</object>")
    assert browser.read().text.strip() == "The terms"
