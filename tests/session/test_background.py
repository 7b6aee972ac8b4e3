"""Pages run between calls, and neither sleep nor closing loses what they have started."""

import queue
import threading
import time

import pytest

from browser_core.tools.waits import PauseArguments
from tests.support.server import Server
from tests.support.site import Response

AUTOSAVE = """<textarea oninput="clearTimeout(window.timer); timer = setTimeout(async () => {
    const token = await (await fetch('/token')).text();
    fetch('/save', {method: 'POST', body: token + this.value});
  }, 500)"></textarea>
  <script>
    for (const type of ["pagehide", "visibilitychange"])
      addEventListener(type, () => navigator.sendBeacon("/" + type, document.visibilityState));
  </script>"""


@pytest.fixture(scope="module")
def sleepy_server(sites, tmp_path_factory):
    variables = {"KEEP_AWAKE_SECONDS": "0", "MAX_SUBREQUESTS": "10"}
    with Server(tmp_path_factory.mktemp("server"), sites, variables) as server:
        yield server


@pytest.fixture
def sleepy(sleepy_server, site):
    return sleepy_server.browser()


@pytest.fixture
def autosave(site):
    site.file("/token", "t:", "text/plain")
    return site.page("/editor", AUTOSAVE)


def bodies(site, path, count=1):
    deadline = time.monotonic() + 15
    while len(site.requests_to(path)) < count and time.monotonic() < deadline:
        time.sleep(0.05)
    return [request.body.decode() for request in site.requests_to(path)]


def test_a_delayed_save_is_sent_though_no_call_follows(browser, site, autosave):
    browser.open(autosave)
    browser.fill("textarea", "draft")
    assert bodies(site, "/save") == ["t:draft"]


def test_sleep_does_not_cancel_a_drag_by_keyboard(sleepy):
    sleepy.show("""<script>onkeydown = () => {
        window.card = "lifted";
        addEventListener("visibilitychange", () => (card = "put back"));
      }</script>""")
    sleepy.press("Space")
    assert sleepy.eval("card") == "lifted"


def test_sleep_waits_for_a_result_that_is_streamed_after_a_write(sleepy, site):
    def progress():
        yield "data: working\n\n"
        time.sleep(1)
        yield "data: done\n\n"

    site.file("/jobs", "", "text/plain")
    site.route("/progress", lambda _: Response(progress(), "text/event-stream"))
    sleepy.show("""<button onclick="fetch('/jobs', {method: 'POST'})
        .then(() => fetch('/progress')).then((r) => r.text()).then((text) => (heard = text))">""")
    sleepy.click("button")
    assert "done" in sleepy.eval("heard")


def test_a_delayed_save_is_sent_before_sleep(sleepy, site, autosave):
    sleepy.open(autosave)
    sleepy.fill("textarea", "draft")
    assert bodies(site, "/save") == ["t:draft"]
    assert bodies(site, "/visibilitychange", 3) == ["hidden", "visible", "hidden"]
    assert sleepy.eval("document.visibilityState") == "visible"
    assert not site.requests_to("/pagehide")


@pytest.mark.parametrize("tool", ["tab_close", "close"])
def test_a_tab_that_is_closed_saves_first(browser, site, autosave, tool):
    browser.open(autosave)
    browser.fill("textarea", "draft")
    browser.do(tool)
    assert bodies(site, "/save") == ["t:draft"]
    assert len(bodies(site, "/pagehide")) == 1


def test_a_sleeping_tab_is_told_that_it_closes(sleepy, site, autosave):
    sleepy.open(autosave)
    sleepy.tab_close()
    assert bodies(site, "/pagehide") == ["hidden"]


def test_a_post_outlives_its_call_and_puts_off_sleep(sleepy, site):
    answer = threading.Event()
    site.route("/order", lambda _: answer.wait(30) and "<h1>Order 7<script src=/seen></script>")
    sleepy.show("<form method=post action=/order><button>Buy</button></form>")
    result = sleepy.call("click", selector="button", timeoutMs=300)
    assert "what it had sent goes on" in result.text
    answer.set()
    bodies(site, "/seen")
    result = sleepy.get_text("h1")
    assert "Order 7" in result.text
    assert "the page has gone to" in result.text
    assert "did not happen" not in result.text
    assert len(site.requests_to("/order")) == 1


def test_writes_past_the_allowance_are_sent_though_no_call_follows(sleepy, site):
    sleepy.show("""<button onclick="for (let n = 0; n < 15; n++)
        fetch('/save', {method: 'POST', body: n})">Save</button>""")
    sleepy.click("button")
    assert sorted(map(int, bodies(site, "/save", 15))) == list(range(15))


def test_an_open_stream_puts_off_sleep(start_server, site):
    lines = queue.Queue()
    site.route("/events", lambda _: Response(iter(lines.get, None), "text/event-stream"))
    browser = start_server(KEEP_AWAKE_SECONDS="1").browser()
    browser.show("""<p>Quiet</p><script>
        const source = new EventSource("/events"), p = document.querySelector("p");
        source.onerror = () => (p.textContent = "Connection Error");
        source.onmessage = ({data}) => ((p.textContent = data), fetch("/heard"));
        </script>""")
    time.sleep(2)
    lines.put("data: News\n\n")
    bodies(site, "/heard")
    assert "News" in browser.wait_for_text("News").text
    assert len(site.requests_to("/events")) == 1
    lines.put(None)


def test_a_popup_runs_while_the_agent_waits_on_its_opener(browser, site):
    site.page("/popup", "<script>setTimeout(close, 1200)</script>")
    browser.show("""<button onclick="const popup = window.open('/popup');
        setInterval(() => popup.closed && (this.textContent = 'Signed in'), 100)">Go</button>""")
    browser.click("button")
    assert "Signed in" in browser.wait_for_text("Signed in", waitTimeoutMs=8000).text
    assert [tab["id"] for tab in browser.tab_list().result["tabs"]] == ["t1"]


@pytest.mark.parametrize("which", ["browser", "sleepy"])
def test_the_next_report_says_what_happened_meanwhile(request, site, which):
    browser = request.getfixturevalue(which)
    browser.show("""<button>Idle</button><script>
        setTimeout(() => (document.body.append("Payment declined"), fetch("/done")), 600);
        </script>""")
    bodies(site, "/done")
    before, _, own = browser.click("button").text.partition("Before this call:")[2].partition("\nN")
    assert "Payment declined" in before
    assert own == "othing else changed."


def test_a_long_poll_does_not_hold_an_action(browser, site):
    messages = queue.Queue()
    site.route("/poll", lambda _: messages.get(timeout=60))
    site.route("/say", lambda request: messages.put(request.body.decode()) or "")
    opened = browser.show("""<button onclick="fetch('/say', {method: 'POST', body: 'Hi ' + ++n})">
        Say</button><script>n = 0; (async () => { for (let since = 0; ; since++)
          document.body.append(await (await fetch("/poll?since=" + since)).text()) })()</script>""")
    assert "Still loading" in opened.text
    for number in (1, 2):
        result = browser.click("button", timeoutMs=10_000)
        assert f"Hi {number}" in result.text
        assert "Still loading" not in result.text
    browser.tab_close()
    messages.put("")


def test_a_wait_gets_the_time_that_it_states():
    assert PauseArguments(ms=10).time_allowed_ms == 50_000
    assert PauseArguments(ms=70_000).time_allowed_ms == 75_000
    assert PauseArguments(ms=70_000, timeoutMs=500).time_allowed_ms == 500
