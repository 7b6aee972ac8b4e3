"""What agents type, where the tools expect a URL, a key, a ref or a formatted value."""

import pytest

from browser_core.agent.addresses import parse_address
from browser_core.agent.targets import ref_number
from browser_core.agent.values import typed_value
from browser_core.errors import BrowserError
from browser_core.input.keys import parse_chord


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("example.com", "https://example.com/"),
        (" <HTTP://Example.com/a b> ", "http://example.com/a%20b"),
        ("example.com:8443/a?b=c:d", "https://example.com:8443/a?b=c:d"),
        ("//example.com/a", "https://example.com/a"),
        ("localhost:3000", "http://localhost:3000/"),
        ("127.0.0.1:8000/admin", "http://127.0.0.1:8000/admin"),
        ("bücher.example", "https://xn--bcher-kva.example/"),
        ("/docs", "https://tab.example/docs"),
        ("About:Blank", "about:blank"),
    ],
)
def test_addresses(typed, url):
    assert parse_address(typed, "https://tab.example/page") == url


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("file:///etc/hosts", "only http and https"),
        ("javascript:alert(1)", "only http and https"),
        ("https://ada:secret@example.com", "credentials"),
        ("kite shops near me", "not a URL"),
        ("/docs", "not a URL"),
    ],
)
def test_refused_addresses(typed, cause):
    with pytest.raises(BrowserError, match=cause):
        parse_address(typed)


@pytest.mark.parametrize(
    ("typed", "modifiers", "key", "code"),
    [
        ("Enter", (), "Enter", "Enter"),
        ("return", (), "Enter", "Enter"),
        ("ESC", (), "Escape", "Escape"),
        ("Page Down", (), "PageDown", "PageDown"),
        ("down", (), "ArrowDown", "ArrowDown"),
        ("Space", (), " ", "Space"),
        (" ", (), " ", "Space"),
        ("+", (), "+", "Equal"),
        ("é", (), "é", ""),
        ("Control+A", ("Control",), "a", "KeyA"),
        ("ctrl-shift-z", ("Control", "Shift"), "Z", "KeyZ"),
        ("Cmd + +", ("Meta",), "+", "Equal"),
        ("Shift+Tab", ("Shift",), "Tab", "Tab"),
    ],
)
def test_keys(typed, modifiers, key, code):
    chord = parse_chord(typed)
    assert (chord.modifiers, chord.key.key, chord.key.code) == (modifiers, key, code)


@pytest.mark.parametrize("typed", ["hello", "Control+", "a+b"])
def test_what_is_no_key_is_refused(typed):
    assert parse_chord(typed) is None


def test_refs():
    assert {ref_number(typed) for typed in ("@e12", "e12", " [ref=e12] ", "ref=e12")} == {12}
    assert {ref_number(typed) for typed in ("#e12", "e12 a", "@e", "em")} == {None}


@pytest.mark.parametrize(
    ("kind", "typed", "value"),
    [
        ("date", "2031-05-17", "2031-05-17"),
        ("date", "2031/5/7", "2031-05-07"),
        ("date", "May 17th, 2031", "2031-05-17"),
        ("date", "7 Sept 2031", "2031-09-07"),
        ("date", "17.05.2031", "2031-05-17"),
        ("date", "05/17/2031", "2031-05-17"),
        ("month", "May 2031", "2031-05"),
        ("month", "2031-05", "2031-05"),
        ("week", "2031-w5", "2031-W05"),
        ("time", "9:05", "09:05"),
        ("time", "12 am", "00:00"),
        ("time", "2:30:15 P.M.", "14:30:15"),
        ("datetime-local", "2031-05-17T14:30", "2031-05-17T14:30"),
        ("datetime-local", "17 May 2031 at 2pm", "2031-05-17T14:00"),
        ("number", " +1,234.5 ", "1234.5"),
        ("color", "#F0a", "#ff00aa"),
        ("text", " 01/02 ", " 01/02 "),
    ],
)
def test_formatted_values(kind, typed, value):
    assert typed_value(kind, typed) == value


@pytest.mark.parametrize(
    ("kind", "typed"),
    [
        ("date", "01/02/2031"),
        ("date", "2031-02-30"),
        ("date", "tomorrow"),
        ("time", "25:00"),
        ("number", "1,234"),
        ("number", "three"),
        ("color", "red"),
    ],
)
def test_an_invalid_or_ambiguous_value_is_refused_with_the_format(kind, typed):
    with pytest.raises(BrowserError, match="Write it like"):
        typed_value(kind, typed)
