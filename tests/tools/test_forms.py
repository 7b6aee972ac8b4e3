import re

import pytest

from tests.agent.reading import news, refusal

FORM = """
    <form><label>Name <input name=name></label><input name=age type=number>
    <input name=day type=date><input name=gift type=checkbox><input name=code readonly>
    <input name=size type=radio value=s checked><input name=size type=radio value=m>
    <input name=stuck type=checkbox onclick="return false">
    <select name=city><option value=osl>Oslo<option value=rom>Rome<option disabled>Bern</select>
    <select name=extras multiple><option>bike<option>spa</select></form>
"""
SENT = "new URLSearchParams(new FormData(document.forms[0])).toString()"


def test_fill_form_sets_every_kind_and_gives_each_outcome(browser):
    browser.show(FORM)
    fields = {
        "label": "Ada",
        "[name=age]": 36,
        "[name=day]": "17 May 2031",
        "[name=gift]": "true",
        "#absent": "x",
        "[value=m]": True,
        "[name=city]": "rome",
        "[name=extras]": ["bike", "spa"],
    }
    report = browser.fill_form([{"selector": key, "value": value} for key, value in fields.items()])
    assert [field["ok"] for field in report.result["fields"]] == [
        key != "#absent" for key in fields
    ]
    assert "Set 7 of 8 fields" in report.text
    assert "#absent failed: No element matches" in report.text
    assert browser.eval(SENT) == (
        "name=Ada&age=36&day=2031-05-17&gift=on&code=&size=m&city=rom&extras=bike&extras=spa"
    )


def test_refusals_name_the_cause_and_change_nothing(browser):
    browser.show(FORM)
    before = browser.eval(SENT)
    for tool, name, arguments, cause in [
        ("fill", "code", {"text": "x"}, "is read-only"),
        ("fill", "age", {"text": "old"}, "number field"),
        ("fill", "gift", {"text": "x"}, "is not editable. Use browser_check"),
        ("fill", "city", {"text": "Oslo"}, "Use browser_select"),
        ("check", "name", {}, "is not a checkbox"),
        ("check", "stuck", {}, "did not change"),
        ("uncheck", "size][value=s", {}, "radio button"),
        ("select", "city", {"values": ["Paris"]}, 'Choose from "Oslo", "Rome", "Bern".'),
        ("select", "city", {"values": ["Bern"]}, "is disabled"),
        ("select", "city", {"values": ["osl", "rom"]}, "single select"),
        ("upload", "name", {"files": []}, "not a file input"),
    ]:
        assert cause in refusal(browser, tool, selector=f"[name={name}]", **arguments)
    assert browser.eval(SENT) == before


def test_select_gives_the_values_and_check_is_idempotent(browser):
    browser.show(FORM)
    assert browser.select("[name=city]", ["Rome"]).result["values"] == ["rom"]
    browser.check("[name=gift]")
    assert news(browser.check("[name=gift]"))[0] == "It was already checked."


@pytest.mark.parametrize("field", ["maxlength=3", "oninput='value = value.slice(0, 3)'"])
def test_fill_says_when_the_field_holds_something_else(browser, field):
    browser.show(f"<input {field}>")
    assert 'The field holds "abc"' in browser.fill("input", "abcdef").text


def test_fill_fires_input_and_change_once(browser):
    browser.show("<input oninput='title += 1' onchange='title += 2'><button>Away</button>")
    browser.fill("input", "x")
    browser.click("button")
    assert browser.eval("document.querySelector('input').title") == "12"


def test_upload_sets_a_hidden_input(browser):
    browser.show(
        "<label>Attach<input type=file multiple hidden onchange='got = [...files]'></label>"
    )
    files = [
        {"name": "a.csv", "text": "é"},
        {"name": "b", "mimeType": "image/png", "base64": "aGk"},
    ]
    browser.upload("label", files)
    script = "Promise.all(got.map(async file => [file.name, file.type, await file.text()]))"
    assert browser.eval(script) == [["a.csv", "text/csv", "é"], ["b", "image/png", "hi"]]
    bad = [{"name": "c", "base64": "no!"}]
    assert "not valid" in refusal(browser, "upload", selector="input", files=bad)


def test_a_long_number_keeps_its_digits(browser):
    browser.show("<input>")
    browser.fill_form([{"selector": "input", "value": 6011000990139424123}])
    assert browser.get_text("input").text == "6011000990139424123"


def test_a_draft_is_saved_before_the_agent_leaves_its_page(browser, site):
    browser.show("""<input
        oninput="setTimeout(() => fetch('/save', {method: 'POST', body: this.value}), 1800)">""")
    browser.fill("input", "Dear Ada")
    browser.reload()
    assert [request.body for request in site.requests_to("/save")] == [b"Dear Ada"]


def test_going_back_restores_the_fields_of_frames(browser, site):
    site.page("/field", "<input>")
    opened = browser.show("<iframe src=/field></iframe><iframe src=/field></iframe>")
    browser.fill(re.findall(r"ref=(e\d+)", opened.text)[-1], "second")
    browser.show("Elsewhere")
    browser.back()
    values = "[0, 1].map((at) => frames[at].document.querySelector('input').value)"
    assert browser.eval(values) == ["", "second"]
