"""Pages that sleep, and tabs whose pages are lost."""

import sqlite3
import time

import pytest

from kitesurf.errors import CommandError
from tests.support.server import Server
from tests.support.site import Response

COUNTER = """<!doctype html><title>Counter</title><body style="height: 3000px">
    <input id=name><button>Count</button><output>0</output>
    <script>
      let count = 0;
      const output = document.querySelector("output");
      document.querySelector("button").onclick = () => (output.value = ++count);
    </script>"""


@pytest.fixture(scope="module")
def drowsy_server(sites, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), sites, {"KEEP_AWAKE_SECONDS": "0"}) as server:
        yield server


@pytest.fixture
def browser(drowsy_server, site):
    browser = drowsy_server.browser()
    yield browser
    browser.close(all=True)


def ref_of(browser, name):
    line = next(line for line in browser.snapshot().text.splitlines() if f'"{name}"' in line)
    return "@" + line.partition("ref=")[2].partition("]")[0]


def test_a_parser_goes_on_where_it_was(browser):
    browser.show("<p>Old")
    browser.eval("document.write('<table><td><b>a<i cla')")
    browser.eval("document.write('ss=x>b</b>c'); document.close()")
    assert browser.eval("document.querySelector('td').innerHTML") == (
        '<b>a<i class="x">b</i></b><i class="x">c</i>'
    )


def test_a_page_goes_on_where_it_was(browser, site):
    browser.show(COUNTER, "/counter")
    button = ref_of(browser, "Count")
    browser.click(button)
    browser.click(button)
    browser.fill("#name", "Ada")
    browser.scroll(amount=500)
    browser.eval("void setTimeout(() => (document.title = 'Late'), 200)")
    browser.wait_for_function("document.title === 'Late'")
    state = "[count, document.activeElement.value, scrollY]"
    assert browser.eval(state) == [2, "Ada", 500]
    assert len(site.requests) == 1


def test_styles_frames_workers_modules_and_blobs_survive(browser, site, other_site):
    site.file("/site.css", ".a { display: none }", "text/css")
    site.file(
        "/sum.js", "let sum = 0; onmessage = (e) => postMessage((sum += e.data))", "text/javascript"
    )
    site.file("/module.js", "export const token = {}", "text/javascript")
    frame = other_site.page(
        "/frame", "<button onclick='this.textContent = ++n'>0</button><script>n = 0</script>"
    )
    browser.show(f"""<link rel=stylesheet href=/site.css><p class=a>A</p><p class=b>B</p><p>C</p>
        <iframe src={frame}></iframe><iframe srcdoc="<script>inner = 3</script>"></iframe>""")
    browser.eval("""(async () => {
        document.styleSheets[0].insertRule(".b { display: none }");
        worker = new Worker("/sum.js");
        worker.onmessage = (event) => (sum = event.data);
        worker.postMessage(1);
        token = (await import("/module.js")).token;
        address = URL.createObjectURL(new Blob(["kept"]));
    })()""")
    requests = len(site.requests)
    browser.eval("worker.postMessage(2)")
    browser.click(ref_of(browser, "0"))
    browser.click(ref_of(browser, "1"))
    assert browser.get_text("body").text.strip() == "C"
    assert browser.eval("[sum, frames[1].inner]") == [3, 3]
    assert browser.eval("import('/module.js').then((module) => module.token === token)") is True
    assert browser.eval("fetch(address).then((response) => response.text())") == "kept"
    assert len(site.requests) == requests


def test_an_open_request_fails_and_is_not_sent_again(browser, site):
    def events():
        yield "."
        site.finished.wait(30)

    site.route("/stream", lambda _: Response(events(), "text/event-stream"))
    browser.show("""<script>
        fetch("/stream", { method: "POST" }).then((r) => r.text()).catch((e) => (failure = e.name));
        </script>""")
    assert browser.eval("failure") == "TypeError"
    assert len(site.requests_to("/stream")) == 1


def test_what_a_timer_starts_between_calls_is_not_lost(browser, site):
    site.page("/next", "<title>Next</title>")
    browser.show("<script>setTimeout(() => (location = '/next'), 400)</script>")
    time.sleep(0.5)
    assert browser.get_title().result == "Next"


def test_a_wait_reports_what_an_overdue_timer_did(browser):
    browser.show("<p><script>setTimeout(() => document.body.append('Later'), 400)</script>")
    time.sleep(0.5)
    assert "Later" in browser.wait_for_text("Later").text


def test_an_answer_that_is_about_to_come_is_waited_for_before_sleep(browser, site):
    site.route("/save", lambda _: time.sleep(0.3) or "saved")
    browser.show("<p>")
    browser.eval("""void (saving = setInterval(async () => {
        clearInterval(saving);
        document.title = await (await fetch("/save", { method: "POST" })).text();
    }, 100))""")
    browser.wait_ms(120)
    assert browser.get_title().result == "saved"


def test_a_get_that_sleep_broke_off_starts_over(browser, site):
    def poll(_):
        if len(site.requests_to("/poll")) == 1:
            site.finished.wait(30)
        return "news"

    site.route("/poll", poll)
    browser.show("""<script>
        const polling = setInterval(async () => {
          clearInterval(polling);
          document.title = await (await fetch("/poll")).text();
        }, 100);
        </script>""")
    browser.wait_ms(150)
    browser.wait_for_function("document.title === 'news'", waitTimeoutMs=5000)


def test_a_sleeping_tab_hears_what_other_tabs_broadcast(browser, site):
    browser.show("""<script>
        heard = [];
        onstorage = (event) => heard.push(event.newValue);
        new BroadcastChannel("news").onmessage = (event) => heard.push(event.data);
        </script>""")
    browser.tab_new(site.page("/other", "<p>"))
    browser.eval("localStorage.user = 'ada'; new BroadcastChannel('news').postMessage({ n: 1 })")
    browser.tab_switch("t1")
    assert browser.eval("heard") == browser.eval("heard") == ["ada", {"n": 1}]


def test_requests_beyond_the_allowance_wait_for_the_next_call(start_server, site):
    browser = start_server(KEEP_AWAKE_SECONDS="0", MAX_SUBREQUESTS="20").browser()
    site.file("/item", "", "text/plain")
    site.file("/last.js", "ran = true", "text/javascript")
    result = browser.show("""<script>
        done = 0;
        for (let i = 0; i < 30; i++) fetch(`/item?${i}`).then(() => done++);
        </script><script src=/last.js></script>""")
    assert "12 requests wait for the next call (MAX_SUBREQUESTS)" in result.text
    assert len(site.requests) == 20
    assert browser.eval("[done, ran]") == [30, True]

    for n in range(45):
        site.file(f"/{n}.js", f"import './{n + 1}.js'; document.title++", "text/javascript")
    site.file("/45.js", "document.title = 0", "text/javascript")
    assert "1 request waits" in browser.show("<script type=module src=/0.js></script>").text
    assert "1 request waits" in browser.get_title().text
    assert browser.get_title().text == "45"

    many = "Promise.all(Array.from({ length: 30 }, () => fetch('/item')))"
    assert "ran out of requests (MAX_SUBREQUESTS)" in browser.call("eval", script=many).text


def test_a_restart_keeps_the_page_and_a_kill_keeps_the_login(start_server, site):
    server = start_server()
    browser = server.browser()
    site.route(
        "/account",
        lambda request: Response(
            f"<title>{request.method} {request.headers['Cookie']}</title>{COUNTER}",
            headers=[("Set-Cookie", "sid=1; HttpOnly")],
        ),
    )
    browser.show("<form method=post action=/account><button>Sign in</button></form>")
    browser.click("button")
    button = ref_of(browser, "Count")
    browser.click(button)
    browser.eval("localStorage.a = sessionStorage.b = 'kept'")

    server.restart()
    assert browser.eval("count") == 1

    server.kill()
    server.start()
    result = browser.get_title()
    assert "reloaded by GET" in result.text
    assert result.result == "GET sid=1"
    assert browser.eval("[count, localStorage.a, sessionStorage.b]") == [0, "kept", "kept"]
    assert browser.call("click", selector=button).is_error
    assert ref_of(browser, "Count") != button
    browser.back()
    assert "Sign in" in browser.snapshot().text


def test_a_lost_page_is_tried_until_it_loads_unless_it_kills_the_browser(start_server, site):
    server = start_server()
    browser = server.browser()
    browser.show("<title>Mail</title>", "/mail")
    server.kill()
    server.start()
    site.route("/mail", lambda _: site.finished.wait(30) and "")
    assert browser.call("get_title", timeoutMs=500).is_error
    assert browser.tab_list().result["tabs"][0]["title"] == "Mail"

    site.route("/mail", lambda _: server.kill() or "")
    with pytest.raises(CommandError):
        browser.get_title()
    time.sleep(0.2)
    server.start()
    site.page("/mail", "<title>Mail</title>")
    for _ in range(2):
        assert "browser_reload" in browser.get_title().text
    assert len(site.requests_to("/mail")) == 3
    assert browser.reload().result["title"] == "Mail"


def databases(server):
    for path in server.state.rglob("*.sqlite"):
        with sqlite3.connect(path) as database:
            if database.execute("SELECT 1 FROM sqlite_master WHERE name = 'records'").fetchone():
                yield database
        database.close()


def test_a_damaged_or_foreign_checkpoint_reloads_the_tab(start_server, site):
    server = start_server(KEEP_AWAKE_SECONDS="0")
    browser = server.browser()
    damage = {
        "t1": "value = zeroblob(length(value)) WHERE kind = 'memory' AND part = 1",
        "t2": "value = substr(value, 1, length(value) - 9) WHERE kind = 'checkpoint'",
        "t3": """value = CAST('["old' || substr(value, 3) AS BLOB) WHERE kind = 'checkpoint'""",
    }
    for _ in damage:
        browser.tab_new(site.page("/counter", COUNTER))
    server.stop()
    for database in databases(server):
        for tab, statement in damage.items():
            update = f"UPDATE records SET {statement} AND tab = ?"
            assert database.execute(update, (tab,)).rowcount == 1
    server.start()
    for tab in damage:
        assert "reloaded by GET" in browser.tab_switch(tab).text + browser.get_title().text
        assert browser.eval("count") == 0


def test_the_alarm_deletes_a_session_that_has_expired(start_server):
    server = start_server()
    browser = server.browser()
    browser.show("<script>document.cookie = localStorage.a = 'a=1'</script>", session="old")
    server.stop()
    for database in databases(server):
        database.execute("""UPDATE records SET value =
            CAST(json_set(CAST(value AS TEXT), '$.used_at', 0) AS BLOB) WHERE kind = 'session'""")
    server.variables["RETENTION_DAYS"] = "0"
    server.start()
    browser.tab_list()
    time.sleep(1)
    assert browser.tab_list(session="old").result == {"tabs": []}


def test_rows_stay_small_and_closing_deletes_them(start_server, site):
    server = start_server(KEEP_AWAKE_SECONDS="0")
    browser = server.browser()
    browser.show(COUNTER)
    browser.eval("document.cookie = 'a=1'; void (localStorage.big = 'é'.repeat(3e6))")
    server.stop()
    sizes = [
        row[0]
        for db in databases(server)
        for row in db.execute("SELECT length(value) FROM records")
    ]
    assert 1_000_000 < max(sizes) < 2_000_000
    server.start()
    assert browser.eval("localStorage.big.length") == 3e6
    browser.close()
    server.stop()
    assert [db.execute("SELECT count(*) FROM records").fetchone() for db in databases(server)] == [
        (0,)
    ]
