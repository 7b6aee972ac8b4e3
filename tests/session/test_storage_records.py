"""Web Storage is written a piece at a time."""

from hypothesis import example, given
from hypothesis import strategies as st

from browser_core.net.storage import in_pieces
from browser_core.session.storage_records import decode_area, encode_area


@given(st.dictionaries(st.text(), st.text()))
@example({"a": '😀"' + "x" * 70_000 + "ж" * 70_000 + "\ud800", "": ""})
def test_texts_are_read_back_as_they_were(items):
    pieces = {key: in_pieces(value) for key, value in items.items()}
    assert decode_area(b"".join(encode_area(pieces)).splitlines()) == pieces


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


def test_megabytes_survive_a_restart_and_so_does_their_shrinking(start_server):
    server = start_server()
    browser = server.browser()
    browser.show("<p>Storage")
    for count in (400_000, 3):
        value = f"'😀\\nж'.repeat({count})"
        browser.eval(f"localStorage[{value}.slice(0, 4e5)] = ''; localStorage.long = {value}; 0")
        server.restart()
        assert browser.eval(f"localStorage.long === {value}")
        assert browser.eval(f"localStorage[{value}.slice(0, 4e5)]") == ""
