import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from browser_core.errors import BrowserError
from browser_core.tools.inspection import SnapshotArguments
from browser_core.tools.paging import first_part, next_part

MORE = re.compile(r'\[more: cursor="([^"]+)"\]\Z')


class Store(dict):
    put_text, get_text = dict.__setitem__, dict.get


@given(st.text("ab \n😀", min_size=200, max_size=600), st.integers(50, 199))
def test_parts_fit_and_concatenate_to_the_whole(text, limit):
    store, arguments = Store(), SnapshotArguments(maxChars=limit)
    parts = [first_part(store, "tool", arguments, text)]
    while parts[-1].cursor:
        parts.append(next_part(store, "tool", arguments, parts[-1].cursor))
    assert "".join(MORE.sub("", str(part)) for part in parts) == text
    assert all(len(str(part)) <= limit for part in parts)
    assert all(part.text.endswith("\n") or "\n" not in part.text for part in parts[:-1])


def test_a_cursor_belongs_to_its_call():
    store = Store()
    cursor = first_part(store, "tool", SnapshotArguments(maxChars=60, depth=2), "x" * 500).cursor
    assert next_part(store, "tool", SnapshotArguments(), cursor).cursor is None
    for tool, other in [("tool", {"depth": 3}), ("tool", {"session": "b"}), ("another", {})]:
        with pytest.raises(BrowserError, match="other arguments"):
            next_part(store, tool, SnapshotArguments(**other), cursor)


@pytest.mark.parametrize("cursor", ["nonsense", "0000.5", ".", "a.²"])
def test_an_unknown_cursor_has_expired(cursor):
    with pytest.raises(BrowserError, match="expired"):
        next_part(Store(), "tool", SnapshotArguments(), cursor)


def test_a_cursor_reads_a_frozen_copy(browser):
    browser.show("<pre>" + "".join(f"line {number}\n" for number in range(40)) + "</pre>")
    first = browser.get_text("pre", maxChars=200)
    cursor = first.raw["structuredContent"]["cursor"]
    assert first.text == f'{first.result}[more: cursor="{cursor}"]'
    browser.eval("document.querySelector('pre').remove()")
    rest = browser.get_text("pre", cursor=cursor)
    assert (first.result + rest.result).split() == " ".join(f"line {n}" for n in range(40)).split()
