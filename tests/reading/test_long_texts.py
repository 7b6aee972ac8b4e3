from hypothesis import given
from hypothesis import strategies as st

from browser_core.agent.reading import long_texts
from browser_core.agent.reading.sections import select


@given(st.lists(st.text("a\r\n", min_size=1)))
def test_line_ends_are_found_across_stretches(stretches):
    expected = "".join(stretches).replace("\r\n", "\n").replace("\r", "\n").split("\n")
    assert list(long_texts.lines_of(long_texts.with_line_feeds(stretches))) == expected


def test_characters_are_decoded_across_stretches():
    text = "a" + "🙂é" * 50_000
    assert "".join(long_texts.stretches_of(text.encode("utf-8-sig"))) == text


def test_a_long_file_is_cut_aloud_and_a_filter_still_reaches_its_end():
    body = (f"# Part\n{'🙂 word ' * 999}\n" * 200 + "# Last\nThe end").encode()
    whole = long_texts.join_bounded(long_texts.stretches_of(body))
    assert len(whole) * 4 < long_texts.MAX_BYTES_HELD + 400
    assert "Reading stops here" in whole[-100:]
    lines = long_texts.lines_of(long_texts.stretches_of(body))
    assert select(lines, outline=False, text="the end") == "# Last\nThe end"
