import time

from tests.agent.reading import news, plain, ref


def test_a_new_page_shows_its_messages_then_its_main_content(browser, site):
    url = site.page(
        "/form",
        """<title>Sign in</title><nav><a href=/>Home</a> Slogan</nav>
        <main><h1>Welcome</h1><label>User <input></label>
        <p class=errorlist>Wrong password</main>""",
        status=401,
    )
    report = browser.open(url)
    assert plain(report) == [
        *(f"url: {url}", "title: Sign in", "status: 401"),
        *('- alert "Wrong password"', '- heading "Welcome"', '- textbox "User"', '- link "Home"'),
        '- text "Slogan"',
    ]
    changes = report.text.split("\n", 3)[3]
    assert report.result == {"url": url, "title": "Sign in", "status": 401, "changes": changes}


def test_a_report_is_at_most_2000_characters(browser):
    links = "".join(f"<p>{'Text ' * 80}<a href=/{n}>Link {n}</a>" for n in range(500))
    opened = browser.show(
        f"<button onclick='more.hidden = false'>More</button><div id=more hidden>{links}</div>"
    )
    for report in (browser.click(ref(opened, "More")), browser.show(links)):
        assert len(report.text) <= 2000
        assert "Link 9" in report.text
        assert report.text.endswith("more in browser_snapshot or browser_read")


def test_a_long_list_leaves_room_for_what_follows_it(browser):
    report = browser.show(
        f"<ul>{'<li>Kite' * 7}<li>Eighth{'<li>Board' * 30}</ul><a href=/>Next</a>"
    )
    assert news(report)[-3:-1] == ['- text "Eighth"', '- link "Next"']


def test_an_action_that_does_nothing_says_so(browser):
    browser.show("<button>Dead</button>")
    assert news(browser.click("button")) == ["Nothing changed."]


def test_what_appeared_changed_and_went(browser):
    browser.show("""
        <button id=go aria-expanded=false>Show</button><p id=old>Old news</p><div id=out></div>
        <script>go.onclick = () => {
          go.textContent = "Hide"; go.ariaExpanded = true; old.remove();
          out.innerHTML = `<h2>Details</h2><p>Ships <b>today</b></p>
            <button onclick="this.remove()">Buy</button>`;
        }</script>
    """)
    report = browser.click("#go")
    assert news(report) == [
        *("Changed:", '- button "Hide" [expanded] [focused]'),
        *("Appeared:", '- heading "Details"', '- text "Ships today"', '- button "Buy"'),
        'Gone: text "Old news"',
    ]
    assert news(browser.click(ref(report, "Buy"))) == ['Gone: button "Buy"']


def test_sorting_is_a_change(browser):
    browser.show("""<button onclick="list.append(list.firstChild)">Sort</button>
        <ul id=list><li>Pear<li>Apple</ul>""")
    assert news(browser.click("button")) == ["Reordered, now:", '- text "Apple"', '- text "Pear"']


def test_what_a_dialog_covered_is_no_news_when_it_closes(browser):
    browser.show("""
        <p>Servers</p><p id=out></p><button id=add onclick="ask.showModal()">Add</button>
        <dialog id=ask>
        <button id=yes onclick="ask.close(); out.append('Added')">Yes</button></dialog>
    """)
    assert news(browser.click("#add")) == ["Appeared:", "- dialog", '- button "Yes" [focused]']
    assert news(browser.click("#yes"))[:3] == ["Appeared:", '- text "Added"', "The dialog closed."]


def test_dialogs_errors_tabs_and_failed_requests_are_reported(browser, site):
    site.page("/other", "<title>Other</title>")
    browser.show("""
        <button id=ask onclick="alert('Saved'); missing()">Ask</button>
        <button id=send onclick="fetch('/nowhere', {method: 'POST'})">Send</button>
        <a href=/other target=_blank>Other</a>
    """)
    report = browser.click("#ask").text
    assert "Saved" in report
    assert "missing is not defined" in report
    assert f"Request: POST {site.url('/nowhere')} 404" in browser.click("#send").text
    assert 'New tab t2: "Other"' in browser.click("a").text


def test_a_page_whose_script_was_stopped_is_still_reported(start_server):
    browser = start_server(MAX_WORK_MS="600").browser()
    browser.show("""<button>Go</button><p id=out></p><script>
        document.querySelector("button").onclick = () => { out.append("Begun"); for (;;); };
        setInterval(() => { while (out.firstChild); });
    </script>""")
    report = browser.click("button")
    assert "MAX_WORK_MS" in report.text
    assert '- text "Begun"' in news(report)


def test_a_wait_reports_what_came_due_between_calls(browser):
    browser.show("<p id=p><script>setTimeout(() => p.append('Later'), 200)</script>")
    time.sleep(0.3)
    assert '- text "Later"' in news(browser.wait_for_text("Later"))


def test_a_wait_reports_what_it_waited_for(browser):
    browser.show(
        "<p id=p><script>setTimeout(() => p.innerHTML = '<a href=/>Ready</a>', 400)</script>"
    )
    assert '- link "Ready"' in news(browser.wait_for_text("Ready"))
