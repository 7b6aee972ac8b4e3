"""What scripts ordinarily do, through the real playwright-core."""

import base64
import time
from base64 import b64decode

import pytest
from playwright.sync_api import Error, expect

from tests.paint.shots import RED, Picture
from tests.support.site import Response
from tests.support.sockets import serve_socket


def test_locators_fill_a_form_and_follow_its_navigation(page, site):
    site.page(
        "/",
        """<title>Order</title><form action=/done>
        <label>Name <input name=name></label>
        <label><input type=checkbox name=gift> Gift</label>
        <select name=size aria-label=Size><option>S<option>L</select>
        <button style="margin-top: 2000px">Send</button></form>""",
    )
    site.page("/done", "<h1>Thanks</h1>")
    assert page.goto(site.url()).status == 200
    assert page.title() == "Order"
    page.get_by_label("Name").fill("Ada")
    page.get_by_label("Name").press_sequentially(" L")
    page.get_by_role("checkbox", name="Gift").check()
    page.get_by_label("Size").select_option("L")
    assert '- checkbox "Gift" [checked]' in page.locator("form").aria_snapshot()
    page.get_by_role("button", name="Send").click()
    expect(page.get_by_role("heading")).to_have_text("Thanks")
    assert page.url == site.url("/done?name=Ada+L&gift=on&size=L")
    page.go_back()
    assert page.title() == "Order"
    page.evaluate("history.pushState(null, '', '/step')")
    assert page.url == site.url("/step")
    with pytest.raises(Error, match="ERR_BLOCKED_BY_CLIENT"):
        page.goto("http://127.0.0.1:9/")


def test_evaluation_handles_the_console_and_errors(page):
    said, thrown = [], []
    page.on("console", lambda message: said.append((message.type, message.text)))
    page.on("pageerror", lambda error: thrown.append(error.message))
    page.set_content("<p>Kite</p><script>setTimeout(() => { throw new Error('Late') })</script>")
    assert page.evaluate("([a, b]) => ({sum: a + b, big: 2n, no: undefined})", [1, 2]) == {
        "sum": 3,
        "big": 2,
        "no": None,
    }
    assert page.evaluate("new Promise(done => setTimeout(done, 20, 'later'))") == "later"
    handle = page.evaluate_handle("({list: [1, 2], node: document.querySelector('p')})")
    assert handle.get_property("list").json_value() == [1, 2]
    assert handle.get_properties()["node"].as_element().inner_text() == "Kite"
    with pytest.raises(Error, match="TypeError: Oh"):
        page.evaluate("() => { throw new TypeError('Oh') }")
    page.evaluate("console.warn('Wind', 7, {gust: 9})")
    assert (said, thrown) == ([("warning", "Wind 7 {gust: 9}")], ["Late"])


def test_locators_are_out_of_the_reach_of_a_page_that_breaks_the_built_ins(page, site):
    site.page(
        "/",
        """<button onclick="this.textContent = 'Done'">Go</button><script>
        Array.prototype.toJSON = () => 'no';
        Promise = Map = Set = JSON = requestAnimationFrame = null;
        Element.prototype.getBoundingClientRect = Element.prototype.querySelectorAll = null;
        var secret = (document.body.secret = 1)</script>""",
        headers={"Content-Security-Policy": "script-src 'unsafe-inline'"},
    )
    page.goto(site.url())
    page.get_by_role("button").click()
    expect(page.get_by_role("button")).to_have_text("Done")
    session = page.context.new_cdp_session(page)
    frame = session.send("Page.getFrameTree")["frameTree"]["frame"]["id"]
    world = session.send("Page.createIsolatedWorld", {"frameId": frame, "worldName": "own"})
    inside = {"contextId": world["executionContextId"]}

    def evaluate(script, **where):
        asked = {"expression": script, "returnByValue": True, "awaitPromise": True}
        return session.send("Runtime.evaluate", asked | where)["result"]["value"]

    script = """window.mine = document.body.mine = document.body.dataset.by = "world";
        new Promise((done) => {
          addEventListener("ping", { handleEvent: (event) => done([
            typeof secret, typeof event.target.secret, event.composedPath()[0] === document.body,
            document.defaultView === window, [...document.body.children][0] instanceof HTMLElement,
            event.detail.node.textContent, location.pathname]) });
          const detail = { node: document.querySelector("button") };
          document.body.dispatchEvent(new CustomEvent("ping", { bubbles: true, detail }));
        })"""
    assert evaluate(script, **inside) == ["undefined", "undefined", True, True, True, "Done", "/"]
    seen = "[typeof mine, typeof document.body.mine, document.body.dataset.by, secret].join()"
    assert evaluate(seen) == "undefined,undefined,world,1"


def test_requests_are_seen_mocked_changed_and_refused(page, site):
    site.page("/", "<script>setTimeout(() => fetch('/late'), 100)</script>")
    site.route("/old", lambda got: Response("", status=302, headers={"Location": "/"}))
    site.route("/echo", lambda got: got.headers["X-Kite"])
    site.page("/late", "")
    response = page.goto(site.url("/old"), wait_until="networkidle")
    assert response.request.redirected_from.url == site.url("/old")
    assert "setTimeout" in response.text()
    assert site.requests_to("/late")
    page.route("**/mock", lambda route: route.fulfill(json={"sent": route.request.post_data}))
    page.route("**/echo", lambda route: route.continue_(headers={"X-Kite": "red"}))
    page.route("**/gone", lambda route: route.abort())
    page.route("**/away", lambda route: route.continue_(url="http://127.0.0.1:9/"))
    get = "([url, init]) => fetch(url, init).then(r => r.text(), e => e.name)"
    post = {"method": "POST", "body": "a", "headers": {"X-Needs-Preflight": "1"}}
    assert page.evaluate(get, ["https://api.example/mock", post]) == '{"sent":"a"}'
    assert page.evaluate(get, ["/echo"]) == "red"
    assert page.evaluate(get, ["/gone"]) == "TypeError"
    with page.expect_event("requestfailed") as failed:
        page.evaluate(get, ["/away"])
    assert "BLOCKED_BY_CLIENT" in failed.value.failure


def test_a_page_may_make_more_requests_than_one_allowance(page, site):
    site.page("/one", "1")
    page.goto(site.url("/one"))
    many = (
        "Promise.all(Array.from({length: 130}, (_, i) => fetch('/one?' + i).then(r => r.text())))"
    )
    assert page.evaluate(many) == ["1"] * 130


def test_cookies_and_storage_state_move_between_contexts(remote, page, site):
    site.route("/", lambda got: f"<h1>{got.headers['Cookie']}</h1>")
    page.context.add_cookies([{"name": "id", "value": "7", "url": site.url(), "httpOnly": True}])
    page.goto(site.url())
    page.evaluate("localStorage.theme = 'dark'")
    other = remote.new_context(storage_state=page.context.storage_state()).new_page()
    other.goto(site.url())
    assert (other.inner_text("h1"), other.evaluate("localStorage.theme")) == ("id=7", "dark")
    page.context.clear_cookies()
    assert (len(page.context.cookies()), len(other.context.cookies())) == (0, 1)


def test_a_context_has_its_own_viewport_locale_and_credentials(remote, site):
    basic = "Basic " + base64.b64encode(b"ada:kite").decode()
    site.route(
        "/",
        lambda got: (
            f"<h1>{got.headers['User-Agent']} {got.headers['X-Team']}</h1>"
            if got.headers["Authorization"] == basic
            else Response("", status=401, headers={"WWW-Authenticate": "Basic realm=shop"})
        ),
    )
    page = remote.new_context(
        viewport={"width": 400, "height": 300},
        locale="de-DE",
        timezone_id="Asia/Tokyo",
        color_scheme="dark",
        user_agent="Robot",
        extra_http_headers={"X-Team": "blue"},
        http_credentials={"username": "ada", "password": "kite"},
    ).new_page()
    page.goto(site.url())
    assert page.inner_text("h1") == "Robot blue"
    assert page.evaluate("""[innerWidth, navigator.language, new Date(0).getHours(),
        matchMedia('(prefers-color-scheme: dark)').matches]""") == [400, "de-DE", 9, True]
    with pytest.raises(Error, match="does not support touch"):
        remote.new_context(has_touch=True).new_page()


def test_init_scripts_and_exposed_functions_reach_every_frame(page, site, other_site):
    page.add_init_script("window.early = 'yes'")
    page.expose_function("add", lambda a, b: a + b)
    site.page("/", f"<iframe src='{other_site.url()}' style='margin: 90px'></iframe>")
    other_site.page(
        "/", "<button onclick='add(1, 2).then(n => this.textContent = early + n)'>Go</button>"
    )
    page.goto(site.url())
    page.frame_locator("iframe").get_by_role("button").click()
    expect(page.frame_locator("iframe").get_by_role("button")).to_have_text("yes3")
    assert [frame.url for frame in page.frames] == [site.url(), other_site.url()]
    page.evaluate("document.querySelector('iframe').remove()")
    assert len(page.frames) == 1


def test_popups_dialogs_and_workers(page, site):
    site.page("/", """<a href=/popup target=_blank>Open</a>
        <button onclick="this.textContent = prompt('Name?')">Ask</button>""")  # fmt: skip
    site.page("/popup", "<title>Popup</title>")
    site.file("/worker.js", "self.answer = 42", "text/javascript")
    page.goto(site.url())
    with page.expect_popup() as opened:
        page.get_by_role("link").click()
    expect(opened.value).to_have_title("Popup")
    opened.value.close()
    assert page.context.pages == [page]
    page.once("dialog", lambda dialog: dialog.accept(dialog.message + " Ada"))
    page.get_by_role("button").click()
    expect(page.get_by_role("button")).to_have_text("Name? Ada")
    assert page.evaluate("confirm('Unheard?')") is False
    with page.expect_worker() as started:
        page.evaluate("void new Worker('/worker.js')")
    assert started.value.evaluate("self.answer") == 42


def test_a_warning_of_unsaved_work_waits_for_its_answer(page, site):
    site.page("/", "<title>Draft</title><body onbeforeunload='return 1'><a href=/next>Leave</a>")
    site.page("/next", "<title>Next</title>")
    page.goto(site.url())
    page.once("dialog", lambda dialog: dialog.dismiss())
    page.get_by_role("link").click()
    assert page.title() == "Draft"
    page.wait_for_load_state("networkidle")  # So that only the answer can set the page going.
    page.once("dialog", lambda dialog: (time.sleep(0.1), dialog.accept()))
    page.goto(site.url("/next"))
    assert page.title() == "Next"


def test_uploads_downloads_and_dragging(page, site):
    site.page(
        "/",
        """<input type=file><a href=/a.csv>Export</a><p draggable=true>Card</p>
        <h1 ondragover="return false" ondrop="this.textContent = 'Dropped'">Bin</h1>""",
    )
    site.file("/a.csv", "a,b", "text/csv", headers={"Content-Disposition": "attachment"})
    page.goto(site.url())
    with page.expect_file_chooser() as chooser:
        page.locator("input").click()
    chooser.value.set_files({"name": "n.txt", "mimeType": "text/plain", "buffer": b"Note"})
    assert page.locator("input").evaluate("input => input.files[0].text()") == "Note"
    session, begun = page.context.browser.new_browser_cdp_session(), []
    session.send(
        "Browser.setDownloadBehavior",
        {"behavior": "allow", "downloadPath": "/downloads", "eventsEnabled": True},
    )
    session.on("Browser.downloadWillBegin", lambda event: begun.append(event["guid"]))
    with page.expect_download() as download:
        page.get_by_role("link").click()
    assert (download.value.suggested_filename, download.value.failure()) == ("a.csv", "canceled")
    assert b64decode(session.send("IO.read", {"handle": begun[0]})["data"]) == b"a,b"
    page.locator("p").drag_to(page.locator("h1"))
    expect(page.locator("h1")).to_have_text("Dropped")


def test_screenshots_and_pdf(page):
    page.set_content("""<!doctype html>
        <div style="margin-top: 900px; width: 50px; height: 20px; background: red">""")
    part = Picture(page.locator("div").screenshot())
    assert (part.size, part[0, 0], part[49, 19]) == ((50, 20), RED, RED)
    assert Picture(page.screenshot(full_page=True)).size == (1280, 928)
    assert page.pdf().startswith(b"%PDF-")


def test_a_device_a_medium_and_being_offline_are_emulated(remote):
    page = remote.new_context(device_scale_factor=2, reduced_motion="reduce").new_page()
    page.set_content("""<style>@media print { p { color: red } }</style>
        <p style="width: 50px; height: 20px; background: currentcolor">
        <script>onoffline = () => (document.title = navigator.onLine)</script>""")
    query = "matchMedia('(min-resolution: 2x) and (prefers-reduced-motion)').matches"
    assert page.evaluate(f"[devicePixelRatio, {query}]") == [2, True]
    page.emulate_media(media="print")
    picture = Picture(page.locator("p").screenshot())
    assert (picture.size, picture[99, 39]) == ((100, 40), RED)
    assert Picture(page.screenshot(scale="css")).size == (1280, 720)
    page.context.set_offline(True)
    expect(page).to_have_title("false")


def test_the_frames_of_a_socket_and_the_type_of_a_request_are_told(page, site):
    url, _ = serve_socket(site, "/echo")
    page.goto(site.page("/", "<p>Chat"))
    with page.expect_websocket() as opened:
        page.evaluate(
            "url => new Promise((done) => ((ws = new WebSocket(url)).onopen = done))", url
        )
    with opened.value.expect_event("framereceived") as frame:
        page.evaluate("ws.send('Ahoy')")
    assert (opened.value.url, frame.value) == (url, "Ahoy")
    with page.expect_request("**/data") as request:
        page.evaluate("xhr = new XMLHttpRequest(); xhr.open('GET', '/data'); xhr.send()")
    assert request.value.resource_type == "xhr"


def test_a_long_result_arrives_whole(page):
    rows = page.evaluate("Array.from({length: 5000}, (_, n) => ({n, text: 'é😀\"}]\\ud800'}))")
    assert rows == [{"n": n, "text": 'é😀"}]\ud800'} for n in range(5000)]


def test_a_page_that_runs_out_of_memory_has_crashed(page, site):
    page.goto(site.page("/", "<p>Calm"))
    with page.expect_event("crash"), pytest.raises(Error):
        page.evaluate("{ const kept = []; for (;;) kept.push(new ArrayBuffer(1 << 20)) }")
    with pytest.raises(Error, match="crashed"):
        page.locator("p").inner_text()
