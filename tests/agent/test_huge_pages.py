"""Documents whose boxes would not fit in memory."""


def test_a_link_and_a_field_can_be_used_without_layout(start_server, site):
    browser = start_server().browser()  # Python never gives back the memory that this takes.
    site.page("/next", "<title>Next</title>")
    browser.show("<!doctype html><input><a href=/next>Next</a>" + "<p>Row</p>" * 24_000)
    assert 'value="Ada"' in browser.fill("input", "Ada").text
    result = browser.click("a")
    assert "too large to lay out" in result.text
    assert result.result["title"] == "Next"
