"""Navigations that meet other navigations, and what one origin may learn of another."""

import threading
import time

import pytest

from browser_core.net.enforcement.framing import allows_framing
from browser_core.net.messages import Response as Answer
from tests.support.site import Response

JS = "text/javascript"


def slowly(site, path, html):
    return site.route(path, lambda _: time.sleep(0.3) or html)


def test_a_link_to_a_fragment_leaves_its_listener_s_navigation_alone(browser, site):
    site.page("/next", "<title>Next</title>")
    browser.show("""<a href=# onclick="location.href = '/next'">Go</a>""")
    assert browser.click("a").result["title"] == "Next"


@pytest.mark.parametrize("script", ["location = '/trap'", "stop()", "location.reload()"])
def test_the_old_page_cannot_cancel_the_agent_s_navigation(browser, site, script):
    browser.show("<p>")
    browser.eval(f"void setInterval(() => {{ {script} }}, 200)")
    assert (
        browser.open(slowly(site, "/wanted", "<title>Wanted</title>")).result["title"] == "Wanted"
    )


def test_an_unloading_page_cannot_navigate(browser, site):
    browser.show("<script>onpagehide = () => (location = '/trap')</script>")
    assert browser.show("<title>Wanted</title>").result["title"] == "Wanted"
    assert site.requests_to("/trap") == []


def test_a_redirect_keeps_the_fragment(browser, site):
    site.page("/old", "", 302, {"Location": site.page("/new", "<p id=part>")})
    assert browser.open(site.url("/old#part")).result["url"] == site.url("/new#part")
    assert browser.eval("document.querySelector(':target').id") == "part"


def test_a_reload_that_redirects_leaves_the_entry_s_state_behind(browser, site, other_site):
    browser.show("<title>App</title>", "/app")
    browser.eval("history.pushState('private', '', '/inbox')")
    site.page("/inbox", "", 302, {"Location": other_site.page("/login", "<title>Login</title>")})
    browser.reload()
    assert browser.eval("[document.title, history.state]") == ["Login", None]
    assert browser.back().result["title"] == "App"


def test_back_and_forward_go_through_a_frame_s_entries(browser, site):
    site.page("/one", "One")
    site.page("/two", "Two")
    browser.show("<iframe src=/one></iframe>")
    browser.eval("void (frames[0].location = '/two')")
    browser.eval("history.pushState(0, '', '?later')")
    place = "[location.search, frames[0].location.pathname, history.length]"
    browser.back()
    assert browser.eval(place) == ["", "/two", 3]
    browser.back()
    assert browser.eval(place) == ["", "/one", 3]
    browser.eval("history.go(2)")
    assert browser.eval(place) == ["?later", "/two", 3]


def test_a_blob_opens_in_a_new_tab(browser):
    browser.show("<p>")
    blob = "new Blob(['<title>Made</title>'], { type: 'text/html' })"
    browser.eval(f"void open(URL.createObjectURL({blob}))")
    assert browser.tab_list().result["tabs"][1]["title"] == "Made"


@pytest.mark.parametrize("query", ["", "?("])
def test_errors_of_another_origin_s_script_are_muted(browser, other_site, query):
    url = other_site.file("/token", "hunter2", "text/plain")
    browser.show(f"""<script>heard = []; onerror = (...all) => heard.push(all)</script>
        <script src="{url}{query}"></script><script>own</script>""")
    muted, own = browser.eval("heard")
    assert muted == ["Script error.", "", 0, 0, None]
    assert "own" in own[0]
    assert "hunter2" in browser.console().text


def test_a_worker_cannot_import_another_origin_s_data(browser, site, other_site):
    url = other_site.file("/token", "hunter2", "text/plain")
    site.file("/w.js", f"try {{ importScripts('{url}') }} catch (e) {{ postMessage(e.name) }}", JS)
    script = "new Promise((done) => (new Worker('/w.js').onmessage = (e) => done(e.data)))"
    browser.show("<p>")
    assert browser.eval(script) == "NetworkError"


@pytest.mark.parametrize(
    ("sources", "ancestors", "allowed"),
    [
        ("'self'", ["https://bank.test"], True),
        ("'self'", ["https://bank.test", "https://evil.test"], False),
        ("'none'", ["https://bank.test"], False),
        ("*.shop.test", ["https://www.shop.test"], True),
        ("*.shop.test", ["https://evilshop.test"], False),
        ("shop.test", ["http://shop.test"], False),
        ("https://shop.test", ["https://shop.test:8443"], False),
        ("https://shop.test:*", ["https://shop.test:8443"], True),
        ("*", ["null"], False),
    ],
)
def test_frame_ancestors(sources, ancestors, allowed):
    headers = [("content-security-policy", f"img-src *; frame-ancestors {sources}")]
    assert allows_framing(Answer("https://bank.test/", 200, "", headers), ancestors) is allowed


def test_many_endless_scripts_end_within_the_memory_for_a_few(start_server, site):
    browser = start_server().browser()
    site.route("/endless.js", lambda _: Response((b" " * 65536 for _ in range(200)), JS))
    result = browser.show("".join(f"<script src=/endless.js?{n}></script>" for n in range(16)))
    assert "MAX_RESPONSE_BYTES" in result.text
    assert browser.status().result["wasmMemoryBytes"]["python"] < 100 * 2**20


def test_a_beacon_outlives_its_page(browser, site):
    browser.show("<script>onpagehide = () => navigator.sendBeacon('/bye', 'draft')</script>")
    browser.show("<p>")
    assert [request.body for request in site.requests_to("/bye")] == [b"draft"]


def test_a_page_knows_how_it_was_reached(browser):
    browser.show("<script>document.title = performance.navigation.type</script>")
    assert browser.reload().result["title"] == "1"
    browser.show("<p>")
    assert browser.back().result["title"] == "2"


def test_a_slow_document_can_be_used_as_far_as_it_has_come(browser, site):
    clicked = threading.Event()
    site.route("/click", lambda _: clicked.set() or "")

    def body():
        yield "<!doctype html><main><p>Early</p><script>runs = (window.runs ?? 0) + 1</script>"
        yield "<button onclick=fetch('/click')>More</button><scr"
        clicked.wait(30)
        yield "ipt>late = true</script><p>Late</p></main>"

    browser.show("<p>")
    browser.eval(f"void setTimeout(() => (location = '{site.url('/slow')}'), 100)")
    site.route("/slow", lambda _: Response(body()))
    assert "Still loading" in browser.wait_for_text("Early").text
    browser.click("button")
    browser.wait_for_load("load")
    assert browser.eval("[runs, late, document.querySelectorAll('main > p').length]") == [
        1,
        True,
        2,
    ]


def test_a_javascript_url_that_gives_a_string_replaces_the_document(browser):
    browser.show("""<iframe id=f src="javascript:'<p>Framed'"></iframe>
        <a id=quiet href="javascript:void 0">Stay</a> <a id=go href="javascript:'<p>New'">Go</a>""")
    assert browser.eval("f.contentDocument.body.innerText") == "Framed"
    assert "Nothing changed" in browser.click("#quiet").text
    before = browser.eval("[location.href, history.length]")
    assert 'text "New"' in browser.click("#go").text
    assert browser.eval("[location.href, history.length]") == before
