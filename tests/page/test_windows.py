"""Windows that script each other: popups and their openers, and a frame's one WindowProxy."""

import pytest

from tests.support.server import Server


@pytest.fixture(scope="module")
def sleepy_server(sites, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), sites, {"KEEP_AWAKE_SECONDS": "0"}) as server:
        yield server


@pytest.fixture(params=["server", "sleepy_server"])
def browser(request, site):
    server = request.getfixturevalue(request.param)
    conversation, logged = server.browser(), len(server.log)
    yield conversation
    conversation.call("close", all=True)
    assert "Traceback" not in server.log[logged:]


def test_a_frame_has_one_window_through_all_its_documents(browser, site, other_site):
    report = "<script>var page = '%s'; parent.postMessage(window === this, '*')</script>"
    site.page("/first", report % "first")
    site.page("/last", report % "last")
    site.page("/plain", "<title>No scripts</title>")
    foreign = other_site.page("/foreign", report % "foreign")
    browser.show("""<iframe id=frame src=/first></iframe><script>
        const held = frame.contentWindow, heard = [], notes = new WeakMap([[held, "kept"]]);
        onmessage = (event) => heard.push(event.data && event.source === held);
        const visit = (src) => new Promise((onload) => Object.assign(frame, { onload, src }));
        const look = (read) => { try { return read() } catch (error) { return error.name } };
        </script>""")
    browser.eval("oldPage = held.eval('() => page'); held.page")
    browser.eval(f"visit('{foreign}')")
    assert browser.eval("[look(() => held.page), held === frames[0]]") == ["SecurityError", True]
    browser.eval("visit('/plain')")
    assert browser.eval("[held.document.title, 'page' in held]") == ["No scripts", False]
    browser.eval("visit('/last')")
    state = "[held.page, oldPage(), held.globalThis === frames[0], notes.get(held), heard]"
    assert browser.eval(state) == ["last", "first", True, "kept", [True] * 3]


def test_a_popup_and_its_opener_script_each_other(browser, site):
    site.page("/ask", "<title>Ask</title><button onclick='opener.answer(secret); window.close()'>")
    browser.show("""<button onclick="popup = window.open('/ask'); popup.secret = 7">Go</button>
        <script>answer = (value) => (document.title = value)</script>""")
    browser.click("button")
    assert browser.eval("[popup.document.title, popup.opener === window]") == ["Ask", True]
    browser.eval("button = popup.document.querySelector('button'); 0")
    browser.tab_switch("t2")
    browser.click("button")
    assert browser.eval("[document.title, popup.closed, button.tagName]") == ["7", True, "BUTTON"]


def test_an_empty_popup_can_be_written_to(browser, site):
    site.file("/late.js", "opener.title = document.title", "text/javascript")
    browser.show("<body>")
    browser.eval("""popup = open(""); popup.document.write(
        "<title>Receipt</title><p>9.00</p><script src=/late.js></script>");
        popup.document.close()""")
    assert browser.eval("[title, popup.origin === origin]") == ["Receipt", True]
    browser.tab_switch("t2")
    assert browser.get_text("p").result == "9.00"
    browser.tab_close("t1")
    assert browser.eval("[document.title, opener?.closed ?? true]") == ["Receipt", True]


def test_a_popup_comes_back_from_another_origin_as_the_same_window(browser, site, other_site):
    back = site.page("/back", "<script>opener.finish(window)</script>")
    provider = other_site.page("/provider", f"<a href={back}>Allow</a>")
    site.page("/start", f"<a href={provider}>Sign in</a>")
    browser.show("<script>finish = (given) => (isSame = given === popup)</script>")
    browser.eval("popup = open('/start'); 0")
    browser.eval("kept = popup.document; 0")
    browser.tab_switch("t2")
    browser.click("a")
    browser.tab_switch("t1")
    peek = "try { popup.document } catch (error) { [error.name, kept.links.length] }"
    assert browser.eval(peek) == ["SecurityError", 1]
    browser.tab_switch("t2")
    browser.click("a")
    browser.tab_switch("t1")
    assert browser.eval("[isSame, popup.location.pathname]") == [True, "/back"]


def test_a_popup_reaches_the_next_page_of_its_opener(browser, site):
    site.page("/next", "<script>var page = 'next'</script>")
    browser.show("<script>var page = 'first'</script>")
    browser.eval("open('').eval('held = opener'); 0")
    browser.open(f"{site.origin}/next")
    browser.tab_switch("t2")
    assert browser.eval("[held.page, held === opener]") == ["next", True]


def test_a_script_can_wait_for_its_popup(browser, site):
    site.page("/slow", "<script>setTimeout(() => (sessionStorage.a = opener.done(1)), 60)</script>")
    browser.show("<script>onstorage = () => (heard = true)</script>")
    assert browser.eval("new Promise((resolve) => { done = resolve; open('/slow') })") == 1
    assert browser.eval("[sessionStorage.length, 'heard' in window]") == [0, False]


def test_a_popup_that_a_script_closes_is_told_first(browser):
    browser.show("""<button onclick="
        const popup = window.open('');
        popup.onbeforeunload = () => { document.title += 'told'; popup.close() };
        popup.close()">Go</button>""")
    browser.click("button")
    assert browser.eval("document.title") == "told"


def test_a_popup_left_open_does_not_keep_its_opener_in_a_full_vm(server, site):
    browser = server.browser()
    site.page("/popup", "<script>0</script>")
    site.page("/next", "<script>0</script>")
    browser.show("""<button onclick="open('/popup')">Open</button>""")
    browser.click("button")
    browser.tab_switch(tab="t1")
    browser.eval("new Uint8Array(46e6).fill(1).length")
    browser.open(site.url("/next"))
    browser.reload()
    assert browser.eval("""new Promise((resolve) => {
        const source = "postMessage(new Uint8Array(12e6).length)";
        new Worker(URL.createObjectURL(new Blob([source]))).onmessage = (e) => resolve(e.data);
    })""") == 12e6  # fmt: skip
    browser.call("close", all=True)
