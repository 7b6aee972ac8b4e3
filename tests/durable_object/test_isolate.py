"""What the objects of one isolate share, under workerd's own Python loader."""

import threading
from concurrent.futures import ThreadPoolExecutor

from browser_core.settings import MIB, Settings
from kitesurf.client.http import request

# Each task is short, and the page is never without one.
BUSY = """<script>
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => { for (let i = 0; i < 1e5; i++); port2.postMessage(++turns); };
  let turns = 0;
  function begin() { fetch("/begun"); port2.postMessage(0); return new Promise(() => {}); }
</script>"""


def test_a_busy_page_obeys_the_timeout_and_lets_other_requests_in(browser, server, site):
    begun = threading.Event()
    site.route("/begun", lambda _: (begun.set(), "")[-1])
    browser.show(BUSY)
    with ThreadPoolExecutor() as pool:
        call = pool.submit(browser.call, "eval", script="begin()", timeoutMs=1500)
        assert begun.wait(60)
        assert request(f"{server.origin}/health").status == 200
        assert not call.done()
        # A loop that never yielded would run on until it had used up MAX_WORK_MS.
        assert "timeoutMs" in call.result().text
        assert "MAX_WORK_MS" not in call.result().text
    assert browser.eval("port1.onmessage = null; turns") > 1


def test_conversations_may_wake_a_cold_isolate_together(start_server, site):
    site.page("/frame", "<script>parent.heard = 'from the frame'</script>")
    url = site.page("/", "<iframe src=/frame></iframe>")
    server = start_server()
    assert server.token
    server.restart()

    def visit(browser):
        browser.open(url)
        return browser.eval("heard")

    with ThreadPoolExecutor(4) as pool:
        heard = list(pool.map(visit, [server.browser() for _ in range(4)]))
    assert [*heard, visit(server.browser())] == ["from the frame"] * 5


def test_python_at_rest_leaves_most_of_the_budget_to_pages(start_server):
    browser = start_server().browser()
    browser.show("<p>")
    assert Settings().max_memory_bytes == 100 * MIB
    assert browser.status().result["wasmMemoryBytes"]["python"] <= 41 * MIB
