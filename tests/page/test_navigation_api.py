ROUTER = """<a href=/next>Next</a><a href=/never>Never</a>
    <form method=post action=/save><input name=a value=1><button>Save</button></form><script>
    const heard = [];
    navigation.onnavigate = (event) => {
      const { pathname } = new URL(event.destination.url);
      if (pathname === "/never") return event.preventDefault();
      heard.push([event.navigationType, pathname, event.userInitiated, event.formData?.get("a")]);
      const handler = async () => (document.title = await (await fetch("/title")).text());
      event.intercept({ handler });
    };</script>"""


def test_a_router_takes_over_links_forms_and_going_back(browser, site):
    site.file("/title", "Routed", "text/plain")
    browser.show(ROUTER, "/first")
    browser.click("[href='/next']")
    assert browser.eval("[location.pathname, document.title]") == ["/next", "Routed"]
    browser.click("[href='/never']")
    browser.click("button")
    browser.back()
    assert browser.eval("heard") == [
        ["push", "/next", True, None],
        ["push", "/save", True, "1"],
        ["traverse", "/next", True, None],
    ]
    paths = "navigation.entries().map((entry) => new URL(entry.url).pathname)"
    assert browser.eval(paths) == ["/first", "/next", "/save"]


def test_a_later_navigation_aborts_an_unfinished_one(browser):
    browser.show("<script>navigation.onnavigate = (event) => event.intercept()</script>")
    script = """
        const results = ["?1", "?2"].map((url) => navigation.navigate(url).finished);
        const [first, second] = await Promise.allSettled(results);
        [first.reason.name, second.value === navigation.currentEntry, navigation.transition]"""
    assert browser.eval(script) == ["AbortError", True, None]


def test_entries_keep_their_state_and_stop_at_another_origin(browser, site, other_site):
    site.page("/next", "<p>")
    browser.open(other_site.page("/private", "<p>"))
    browser.show("<p>")
    key = browser.eval("navigation.currentEntry.key")
    browser.eval("void navigation.navigate('/next', { state: { a: 1 } })")
    script = """[navigation.entries().length, navigation.currentEntry.getState(),
        navigation.activation.from.key]"""
    assert browser.eval(script) == [2, {"a": 1}, key]
    browser.eval(f"void navigation.traverseTo('{key}')")
    assert browser.eval("[navigation.currentEntry.key, navigation.canGoBack]") == [key, False]
