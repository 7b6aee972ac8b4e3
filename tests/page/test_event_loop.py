"""When an action ends, and the time that pages see."""

import time

from tests.support.site import Response


def test_tasks_microtasks_timers_and_frames_keep_their_order(browser):
    browser.show("""<script>
        log = [];
        setTimeout(() => log.push("late"), 20);
        setTimeout(() => (log.push("soon"), queueMicrotask(() => log.push("microtask"))));
        setTimeout(() => log.push("next"));
        clearTimeout(setTimeout(() => log.push("cleared")));
        </script>""")
    assert browser.eval("log") == ["soon", "microtask", "next", "late"]


def test_an_action_waits_for_a_finite_chain(browser, site):
    site.file("/step", "done", "text/plain")
    browser.show("""<button onclick="
        requestAnimationFrame(() => setTimeout(async () => {
          this.textContent = await (await fetch('/step')).text();
        }, 25))">Go</button>""")
    assert "done" in browser.click("button").text


def test_self_renewing_work_does_not_hold_an_action(browser, site):
    site.file("/poll", "", "text/plain")
    result = browser.show("""<script>
        setInterval(() => {}, 1);
        (function tick() { setTimeout(tick, 5) })();
        (function frame() { requestAnimationFrame(frame) })();
        (function poll() { fetch("/poll").then(poll) })();
        const { port1, port2 } = new MessageChannel();
        (port1.onmessage = () => port2.postMessage(0))();
        </script>""")
    assert "Still loading" not in result.text
    assert "MAX_WORK_MS" not in result.text


def test_an_open_stream_does_not_hold_an_action(browser, site):
    def events():
        yield "data: first\n\n"
        site.finished.wait(30)

    site.route("/events", lambda _: Response(events(), "text/event-stream"))
    result = browser.show("<script>new EventSource('/events')</script>")
    assert "Still loading" not in result.text


def test_an_overdue_interval_fires_once_at_the_next_call(browser):
    browser.show("<p>")
    browser.eval("ticks = 0; void setInterval(() => ticks++, 400)")
    time.sleep(1.3)
    assert browser.eval("ticks") == 1


def test_a_timer_never_fires_early_by_the_clock_of_the_page(browser):
    browser.show("<p>")
    script = """new Promise((resolve) => {
        const start = performance.now();
        setTimeout(() => resolve(performance.now() - start), 30);
    })"""
    assert browser.eval(script) >= 29


def test_a_failed_navigation_leaves_the_page_as_it_was(browser, site):
    browser.show("<title>Kept</title><script>state = 1</script>")
    result = browser.call("open", url=site.page("/nothing", "", status=204))
    assert result.is_error
    assert "answered 204" in result.text
    assert browser.eval("[document.title, state]") == ["Kept", 1]


def test_timers_keep_their_order_within_an_animation_that_is_skipped(browser):
    browser.show("""<button onclick="
        this.animate({ opacity: 0.5 }, 600).onfinish = () => (document.title += 'end');
        setTimeout(() => setTimeout(() => (document.title += 'timer-'), 100), 100)">Go</button>""")
    browser.click("button")
    assert browser.eval("document.title") == "timer-end"
