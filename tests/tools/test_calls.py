import pytest

from tests.agent.reading import refusal


def test_snapshot_gives_text_alone_and_other_tools_a_result_too(browser):
    browser.show("<title>Kites</title>")
    assert "structuredContent" not in browser.snapshot().raw
    assert browser.get_title().raw["structuredContent"] == {"result": "Kites"}
    nothing = browser.do("eval", script="undefined")
    assert (nothing.text, nothing.raw["structuredContent"]) == ("null", {"result": None})


@pytest.mark.parametrize(
    "script",
    ["await (Promise.resolve(1))", "await [1][0]", "(async () => await (1))()", "await +1"],
)
def test_eval_awaits_what_could_be_read_as_a_call(browser, script):
    browser.show("<p>")
    assert browser.eval(script) == 1


def test_eval_calls_a_bare_function(browser):
    browser.show("")
    scripts = ["() => 1", "async () => { return 2 };", "function () { return 3 }", "(() => 4)()"]
    assert [browser.eval(script) for script in scripts] == [1, 2, 3, 4]


def test_timeouts_leave_the_tab_open(browser):
    browser.show("<title>Still here</title>")
    assert "timeoutMs" in refusal(browser, "wait_ms", ms=5000, timeoutMs=50)
    assert "waitTimeoutMs" in refusal(browser, "wait_for_selector", selector="p", waitTimeoutMs=20)
    assert "invalid selector" in refusal(browser, "wait_for_selector", selector="p:has-text(a)")
    assert browser.get_title().result == "Still here"


def test_tabs(browser, site):
    assert browser.status().result == {"open": False}
    site.page("/b", "<title>B</title>")
    browser.show("<title>A</title><a href=/b>B</a><p>Text")
    assert "not a link" in refusal(browser, "click", selector="p", newTab=True)
    assert browser.click("a", newTab=True).result["title"] == "B"
    browser.tab_new(label="spare")
    tabs = browser.tab_close("spare").result["tabs"]
    assert [(tab["id"], tab["title"], tab["selected"]) for tab in tabs] == [
        ("t1", "A", False),
        ("t2", "B", True),
    ]
    assert browser.close().result == {"open": False}
    assert browser.tab_list().result == {"tabs": []}


def test_set_content_runs_scripts_without_an_origin(browser):
    report = browser.set_content("<p id=out></p><script>out.append(origin)</script>")
    assert '- text "null"' in report.text


def test_a_dialog_answer_is_used_once(browser):
    browser.show("<button onclick='document.title = prompt(`Name?`)'>Ask</button>")
    browser.dialog(True, "Ada")
    assert [browser.click("button").result["title"] for _ in range(2)] == ["Ada", "null"]


def test_the_console_is_read_and_cleared(browser):
    browser.show("<script>console.warn('Low', 1); throw new Error('Broken')</script>")
    warning, error = browser.console(clear=True).result["messages"]
    assert warning["text"] == "Low 1"
    assert "Broken" in error["text"]
    assert browser.console().text == "The console is empty."


def test_a_request_is_shown_with_its_bodies_and_without_credentials(browser, site):
    site.file("/api", '{"left": 7}', "application/json")
    browser.show("<script>document.cookie = 'sid=cookie-value'</script>")
    browser.eval(
        "fetch('/api', {method: 'PUT', body: 'n=2', headers: {Authorization: 'token-value'}})"
        ".then(response => response.text())"
    )
    (request,) = browser.network(filter="put").result["requests"]
    shown = browser.network(requestId=request["requestId"])
    assert (shown.result["requestBody"], shown.result["responseBody"]) == ("n=2", '{"left": 7}')
    assert '{"left": 7}' in shown.text
    assert "-value" not in str(shown.raw)
