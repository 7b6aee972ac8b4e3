"""Web Storage is written a piece at a time."""

import json

from hypothesis import example, given
from hypothesis import strategies as st

from browser_core.session.records import encode_texts


@given(st.dictionaries(st.text(), st.text()))
@example({"a": '😀"' + "x" * 70_000 + "ж" * 70_000 + "\ud800", "": ""})
def test_texts_are_read_back_as_they_were(items):
    assert json.loads(encode_texts(items).decode(errors="surrogatepass")) == items
