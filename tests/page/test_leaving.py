"""Leaving a page, and coming back to it."""

import pytest

FORM = """<form action=/price>
  <input name=town><input name=pin type=password><input name=code autocomplete=off>
  <textarea name=note>Default</textarea>
  <select name=size><option>small<option>large</select>
  <input type=checkbox name=gift checked>
  <input type=radio name=day value=1 checked><input type=radio name=day value=2>
  </form><a href=/other>Other</a>
  <script>heard = []; onchange = (event) => heard.push(event.target.name)</script>"""
VALUES = "new URLSearchParams(new FormData(document.forms[0])).toString()"


def test_going_back_restores_what_was_entered_but_for_secrets(browser, site):
    site.page("/other", "<h1>Other</h1>")
    browser.show(FORM)
    entered = {"town": "Ely", "pin": "1234", "code": "99", "note": "a\nb", "size": "large"}
    fields = [{"selector": f"[name={name}]", "value": value} for name, value in entered.items()]
    fields += [
        {"selector": "[name=gift]", "value": False},
        {"selector": "[value='2']", "value": True},
    ]
    browser.fill_form(fields)
    browser.click("a")
    browser.back()
    assert browser.eval(VALUES) == "town=Ely&pin=&code=&note=a%0Ab&size=large&day=2"
    assert {"town", "size", "gift"} <= set(browser.eval("heard"))
    browser.reload()
    assert browser.eval(VALUES) == "town=&pin=&code=&note=Default&size=small&gift=on&day=1"


@pytest.mark.parametrize(
    "objection",
    [
        "addEventListener('beforeunload', (event) => event.preventDefault())",
        "addEventListener('beforeunload', (event) => { event.returnValue = 'Stay' })",
        "onbeforeunload = () => 'Stay'",
    ],
)
def test_beforeunload_is_a_dialog(browser, site, objection):
    other = site.page("/other", "<title>Other</title>")
    browser.show(f"<title>Draft</title><a href=/other>Go</a><script>{objection}</script>")
    assert "Dialog: beforeunload" in (result := browser.click("a")).text
    assert "was dismissed" in result.text
    assert "unsaved changes" in browser.call("open", url=other).text
    assert not site.requests_to("/other")
    browser.dialog(True)
    assert browser.click("a").result["title"] == "Other"


def test_an_untouched_page_is_left_unasked_and_told_in_order(browser, site):
    browser.show("""<script>
        for (const type of ["beforeunload", "pagehide", "visibilitychange", "unload"])
          addEventListener(type, (event) => {
            event.preventDefault();
            if (type === "beforeunload") localStorage.log = "";
            localStorage.log += ` ${type}:${document.hidden}`;
          });
        </script>""")
    assert "Dialog" not in browser.show("<p>").text
    log = browser.eval("localStorage.log").split()
    assert [each.partition(":")[0] for each in log[:2]] == ["beforeunload", "pagehide"]
    assert log[-1] == "unload:true"
