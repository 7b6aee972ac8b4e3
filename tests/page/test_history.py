"""Session history, fragments and refreshes."""

from tests.support.site import Response


def test_same_document_entries_keep_their_state(browser, site):
    browser.show("<script>onpopstate = (event) => (popped = event.state)</script>", "/app")
    browser.eval("history.pushState({ n: 1 }, '', '?one'); history.pushState(2, '', '?two')")
    browser.back()
    assert browser.eval("[location.search, popped, history.length]") == ["?one", {"n": 1}, 3]
    assert len(site.requests_to("/app")) == 1


def test_an_entry_of_another_origin_is_refused(browser):
    browser.show("<p>")
    script = "try { history.pushState(0, '', 'https://example.test/') } catch (e) { e.name }"
    assert browser.eval(script) == "SecurityError"


def test_a_fragment_link_scrolls_and_going_back_returns(browser):
    browser.show("""<!doctype html><body style="margin: 0"><a href=#end>End</a>
        <p id=end style="position: absolute; top: 2000px; height: 900px; margin: 0">There</p>
        <script>changes = 0; onhashchange = () => changes++</script>""")
    browser.click("a")
    assert browser.eval("[scrollY, document.querySelector(':target').id, changes]") == [
        2000,
        "end",
        1,
    ]
    browser.back()
    assert browser.eval("[scrollY, changes]") == [0, 2]


def test_a_refresh_replaces_the_entry(browser, site):
    site.page("/new", "<title>New</title>")
    browser.show("<meta http-equiv=refresh content='0; URL=/new'>")
    assert browser.eval("[document.title, history.length]") == ["New", 1]


def test_a_post_is_never_sent_again(browser, site):
    site.route("/order", lambda request: Response(f"<title>{request.method}</title>"))
    browser.show("<form method=post action=/order><button>Buy</button></form>")
    browser.click("button")
    assert "never sent again" in browser.reload().text
    assert [request.method for request in site.requests_to("/order")] == ["POST", "GET"]


def test_text_and_json_are_shown_as_text(browser, site):
    browser.open(site.file("/data", '{"tag": "<b>é</b>"}', "application/json"))
    assert browser.get_text("body").text == '{"tag": "<b>é</b>"}'


def test_going_to_a_fragment_scrolls_at_once(browser):
    browser.show("""<body style="margin: 0"><div style="height: 2000px"></div>
        <div id=end style="height: 2000px"></div>""")
    script = "[(location.hash = 'end', scrollY), (location.hash = 'top', scrollY)]"
    assert browser.eval(script) == [2000, 0]
