"""No action lands on a page that its caller has not been shown."""

import json
import re

import pytest

from kitesurf.client.mcp import Connection, ToolResult, messages_in
from tests.worker.clients import message

DELETE = "<title>Account</title><form method=post action=/delete><button>Delete account</button>"
TRANSFER = "<form method=post action=/pay><input name=sum value=1000><button>Pay</button></form>"


class Client:
    """One connection of a client that names no conversation."""

    def __init__(self, connection, name):
        self.connection = connection
        self.headers = {"Mcp-Session-Id": name} if name else {}

    def call(self, tool, **arguments):
        body = message("tools/call", name=f"browser_{tool}", arguments=arguments)
        reply = self.connection.post(json.dumps(body).encode(), self.headers)
        return ToolResult(messages_in(reply)[-1]["result"])


@pytest.mark.parametrize("shared", ["nothing", "a grant"])
def test_a_click_never_lands_on_the_page_of_another_caller(server, site, shared):
    first = Client(server.connection, "first" if shared == "a grant" else None)
    other_grant = Connection(server.url, server.owner_key)
    second = Client(server.connection, "second") if first.headers else Client(other_grant, None)
    first.call("open", url=site.page("/news", "<button>Next</button>"))
    second.call("open", url=site.page("/account", DELETE))

    refused = first.call("click", selector="button")
    assert refused.is_error
    assert refused.text.startswith("Nothing was done")
    assert 'button "Delete account"' in refused.text
    assert not site.requests_to("/delete")

    assert not first.call("click", selector="button").is_error
    assert len(site.requests_to("/delete")) == 1
    assert "not the one that you last saw" in second.call("get_title").text
    assert not second.call("press", key="Tab").is_error
    first.call("close")


def test_a_client_that_connects_for_each_call_is_never_refused(server, site):
    url = site.page("/", "<a href=/next>Next</a>")
    site.page("/next", "<input>")
    calls = [("open", {"url": url}), ("click", {"selector": "a"}), ("click", {"selector": "input"})]
    for number, (tool, arguments) in enumerate([*calls, ("close", {})]):
        assert not Client(server.connection, f"fresh-{number}").call(tool, **arguments).is_error


def test_the_first_action_after_a_reload_is_refused(start_server, site):
    server = start_server()
    browser = server.browser()
    browser.show(TRANSFER)
    browser.fill("input", "5")
    server.kill()
    server.start()
    refused = browser.call("click", selector="button")
    assert refused.is_error
    assert '"1000"' in refused.text
    assert "was reloaded" in refused.text
    assert not site.requests_to("/pay")
    browser.fill("input", "5")
    browser.click("button")
    assert [request.form for request in site.requests_to("/pay")] == [{"sum": "5"}]


def test_a_ref_names_one_element_in_the_whole_session(browser, site):
    def ref(result):
        return "@" + re.search(r"\be\d+\b", result.text)[0]

    first = ref(browser.show("<button>Next</button>"))
    second = ref(browser.tab_new(site.page("/account", DELETE)))
    assert browser.call("click", selector=first).is_error
    browser.tab_close()
    third = ref(browser.tab_new(site.url("/account")))
    assert len({first, second, third}) == 3
    assert not site.requests_to("/delete")


def test_every_result_says_that_the_scripts_are_stopped(start_server, site):
    browser = start_server(MAX_WORK_MS="600").browser()
    browser.show("<input><button onclick='for (;;);'>Spin</button>")
    browser.click("button")
    assert "no longer run" in browser.click("button").text
    assert "scripts were stopped" in browser.fill("input", "a").text
    assert "scripts were stopped" in browser.click("button").text
    waited = browser.call("wait_for_text", text="Saved")
    assert "in vain" in waited.text
    assert "scripts were stopped" in waited.text
    browser.reload()
    assert "stopped" not in browser.fill("input", "a").text
