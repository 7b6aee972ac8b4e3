"""A script waits for its synchronous XMLHttpRequest, and nothing else runs meanwhile."""

import pytest

from tests.support.site import Response

GET = """<script>seen = [];
function get(url, body) {
  const xhr = new XMLHttpRequest();
  xhr.open(body ? "POST" : "GET", url, false);
  xhr.send(body);
  return xhr.responseText;
}</script>"""
FORM = """<form action="/sent" onsubmit="return get('/check', this.q.value) === 'good'">
<input name="q" value="bad"><button>Send</button></form>"""


@pytest.fixture(autouse=True)
def routes(site):
    site.route("/check", lambda request: Response(request.body or b"nothing", "text/plain"))
    site.page("/sent", "<title>Sent</title>")


def test_it_waits_in_scripts_timers_microtasks_and_workers(browser, site):
    site.route("/moved", lambda _: Response("", status=302, headers=[("Location", "/check")]))
    site.file("/large", "x" * 500_000, "text/plain")
    worker = GET.removeprefix("<script>").removesuffix("</script>")
    site.file("/worker.js", f'{worker} postMessage(get("/check", "worker"))', "text/javascript")
    browser.show(f"""{GET}<p></p><script>
        setTimeout(async () => {{
          seen.push(get("/check", "timer"));
          await null;
          seen.push(get("/check", "microtask"));
          new Worker("/worker.js").onmessage = (event) => seen.push(event.data);
        }});
        seen.push(get("/moved"), get("/large").length, document.querySelector("p").localName);
        </script>""")
    assert browser.eval("seen") == ["nothing", 500_000, "p", "timer", "microtask", "worker"]


def test_it_has_its_events_and_its_errors(browser, other_site):
    browser.show(GET)
    events = """const xhr = new XMLHttpRequest();
        xhr.open("GET", "/absent", false);
        for (const type of ["readystatechange", "loadstart", "progress", "load", "loadend"])
          xhr.addEventListener(type, () => seen.push(`${type} ${xhr.readyState}`));
        xhr.send();
        [xhr.status, ...seen]"""
    assert browser.eval(events) == [404, "readystatechange 4", "load 4", "loadend 4"]
    foreign = other_site.page("/secret", "Secret")
    assert browser.eval(f'try {{ get("{foreign}") }} catch (e) {{ e.name }}') == "NetworkError"


def test_the_budget_holds_after_the_wait(browser):
    browser.show(GET)
    script = (
        'get("/check"); for (const body = document.body; ; ) body.innerHTML = "<p>".repeat(500)'
    )
    assert "Stopped your script" in browser.call("eval", script=script).text


def test_a_submit_handler_checks_its_form_with_one(browser, site):
    browser.show(GET + FORM)
    browser.click("button")
    assert not site.requests_to("/sent")
    browser.eval('document.forms[0].q.value = "good"')
    browser.click("button")
    assert browser.eval("document.title") == "Sent"


def test_where_it_cannot_wait_it_says_so_and_the_form_is_not_sent(browser, site):
    browser.show(GET + FORM)
    browser.eval("document.forms[0].requestSubmit()")
    assert "cannot wait" in browser.console().text
    assert not site.requests_to("/check") + site.requests_to("/sent")
