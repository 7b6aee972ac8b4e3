"""Calls take turns within a conversation, and not across conversations."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest


@pytest.fixture
def slow(site):
    """A page that answers when the test lets it."""
    asked, release = threading.Event(), threading.Event()

    def answer(_):
        asked.set()
        release.wait(30)
        return "<title>Slow</title>"

    yield site.route("/slow", answer), asked, release
    release.set()


def test_a_call_waits_for_the_one_before_it_but_not_for_another_conversation(browser, server, slow):
    url, asked, release = slow
    with ThreadPoolExecutor() as pool:
        opening = pool.submit(browser.open, url)
        assert asked.wait(30)
        title = pool.submit(browser.get_title)
        other = server.browser()
        other.show("<title>Quick</title>")
        assert other.get_title().text == "Quick"
        assert not opening.done()
        assert not title.done()
        release.set()
        assert title.result().text == "Slow"
    other.close()


def test_a_timeout_frees_the_queue_and_leaves_the_tab(browser, slow):
    url, _, release = slow
    browser.show("<title>Before</title>")
    result = browser.call("open", url=url, timeoutMs=200)
    assert result.is_error
    assert "timeoutMs" in result.text
    release.set()
    browser.wait_ms(100)
    assert browser.get_title().text == "Before"


def test_a_promise_that_never_settles_ends_with_the_timeout(browser):
    browser.show("<script>state = 1</script>")
    assert browser.call("eval", script="new Promise(() => {})", timeoutMs=200).is_error
    assert browser.eval("state") == 1
