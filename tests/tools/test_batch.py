"""Several steps in one call, and reports that leave out what is known."""


def step(tool, **arguments):
    return {"tool": tool, "arguments": arguments}


def test_a_batch_gives_one_report_and_what_its_steps_read(browser, site):
    site.route("/found", lambda request: f"<title>Found</title><h1>{request.query['q']}</h1>")
    url = site.page("/", "<form action=/found><input name=q><button>Go</button></form>")
    result = browser.batch(
        steps=[
            step("open", url=url),
            step("browser_fill", selector="input", text="kite"),
            step("click", selector="button"),
            step("get_text", selector="h1"),
        ]
    )
    assert result.text.splitlines() == [
        "Did 4 steps.",
        "4. get_text: kite",
        f"url: {site.url('/found?q=kite')}",
        "title: Found",
        "status: 200",
        '- heading "kite"',
    ]
    assert result.result["steps"][3] == "kite"


def test_a_batch_stops_at_its_first_failure_and_says_what_was_done(browser):
    browser.show("<input id=a><input id=b>")
    fills = [step("fill", selector=name, text="x") for name in ("#a", "#missing", "#b")]
    result = browser.call("batch", steps=fills)
    assert result.is_error
    assert result.text.startswith("Step 2 (browser_fill) failed, after 1 step done. No element")
    assert 'value="x"' in result.text
    assert browser.eval("[a.value, b.value]") == ["x", ""]


def test_a_batch_with_a_bad_step_runs_none(browser):
    browser.show("<input>")
    for bad in (step("fill"), step("batch"), step("get_url", session="other")):
        result = browser.call("batch", steps=[step("fill", selector="input", text="x"), bad])
        assert result.text.startswith("No step was run, because of step 2.")
    assert browser.get_text("input").text == ""


def test_a_report_spends_its_characters_on_news(browser, site):
    header = "<header><a href=/a>Home</a> <a href=/b>Docs</a> <a href=/c>Blog</a></header>"
    days = "".join(f"<button>{day}</button>" for day in range(1, 31))
    browser.show(f"{header}<main>First</main>")
    opened = browser.show(f"""<title>Book</title>{header}<main>
        <select><option>Small<option>Large</select><div id=days hidden>{days}</div>
        <button id=pick onclick="days.hidden = false; setTimeout(() => {{}}, 3000)"
          >Pick</button>""")
    assert '- 3 controls as on the last page, "Home" to "Blog" [ref=e' in opened.text
    chosen = browser.select("select", ["Large"])
    assert "url:" not in chosen.text
    assert "options=" not in chosen.text
    assert chosen.result["title"] == "Book"
    lines = browser.click("#pick").text.splitlines()
    assert lines[:2] == ["Appeared:", '- button "1" to "30" [ref=e9 to e38]']
    assert lines[2].startswith("A timer is due in ")


def test_less_of_a_page_is_shown_once_it_is_read_or_has_answered_a_form(browser, site):
    fields = "".join(f"<label>Field number {number} <input></label>" for number in range(50))
    form = f"<form method=post><button>Save</button>{fields}</form>"
    answers = ["<p role=alert>Saved</p>", "<p role=alert>Too short</p><input aria-invalid=true>"]
    url = site.route("/", lambda got: (answers.pop(0) if got.method == "POST" else "") + form)
    found = browser.batch(steps=[step("open", url=url), step("find", text="number 49")]).text
    assert "Field number 49" in found
    assert len(found) < 1000
    saved, refused = (browser.click("button").text for _ in range(2))
    assert 'alert "Saved"' in saved
    assert len(saved) < 900 < 1500 < len(refused)


def test_a_batch_tells_of_the_pages_that_it_has_left(browser, site):
    url = site.page("/", """<button onclick="this.after('Card declined')">Pay</button>""")
    opens = [step("open", url=each) for each in (site.url("/missing"), url)]
    text = browser.batch(steps=[*opens, step("click", selector="button"), step("tab_new")]).text
    assert "1. open: status: 404" in text
    assert "Card declined" in text


def test_a_batch_that_runs_out_of_time_says_what_was_done(browser):
    browser.show("<input>")
    steps = [step("get_url"), step("wait_ms", ms=9000)]
    result = browser.call("batch", steps=steps, timeoutMs=1000)
    assert result.text.startswith(
        "Step 2 (browser_wait_ms) failed, after 1 step done. It timed out"
    )
