"""Web Storage is written a piece at a time."""

import json

from hypothesis import example, given
from hypothesis import strategies as st

from browser_core.net.storage import StorageArea
from browser_core.session.records import encode_texts


@given(st.dictionaries(st.text(), st.text()))
@example({"a": '😀"' + "x" * 70_000 + "ж" * 70_000 + "\ud800", "": ""})
def test_texts_are_read_back_as_they_were(items):
    area = StorageArea(1_000_000, items)
    stored = json.loads(encode_texts(area.items).decode(errors="surrogatepass"))
    assert {key: "".join(value) for key, value in StorageArea(1, stored).items.items()} == items


def test_a_long_value_comes_back_whole_wherever_it_was_cut(browser):
    browser.show("<iframe></iframe><script>frames[0].onstorage = (e) => (heard = e)</script>")
    assert (
        browser.eval("""[0, 16383, 16384, 32768, 99999].map((length) => {
        const value = "x".repeat(length) + (length % 2 ? "😀ж".repeat(9000) : "");
        localStorage.long = value;
        return localStorage.getItem("long") === value;
    })""")
        == [True] * 5
    )
    assert browser.eval("[heard.oldValue.length, heard.newValue === localStorage.long]") == [
        32768,
        True,
    ]
    too_much = "localStorage.long = 'x'.repeat(6e6)"
    assert "QuotaExceededError" in browser.call("eval", script=too_much).text
    assert browser.eval(
        "localStorage.short = 'a'; [localStorage.short, localStorage.long.length]"
    ) == [
        "a",
        126999,
    ]
