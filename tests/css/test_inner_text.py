"""Each expected text is Chromium's."""

import pytest

from browser_core.css.inner_text import inner_text
from tests.css.pages import Page


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("  a \n <b> b </b> c ", "a b c"),
        ("a <div> b </div> c<p>d</p><p>e</p>", "a\nb\nc\n\nd\n\ne"),
        ("a <br> b<br>", "a\nb\n"),
        ("<pre> a\n  b</pre>", " a\n  b"),
        ("<span style='white-space: pre-line'>a  \n  b   c</span>", "a\nb c"),
        ("a<span hidden>b</span><script>c</script><i style='visibility: hidden'>d</i>e", "ae"),
        ("<span style='text-transform: capitalize'>it's <b>a</b>b c</span>", "It's Ab C"),
        ("<table><thead><tr><th>a<th>b<tbody><tr><td> c <td>d</table>", "a\tb\nc\td"),
        ("<div style='display: flex'><span>a</span><span>b</span></div>", "a\nb"),
        ("a <img> b <button> c </button> d<textarea>e</textarea>", "a  b c d"),
        ("<select><option>a<option>b</select>", "a\nb"),
        ("<details><summary>a</summary>b<p>c</p></details>", "a"),
    ],
)
def test_inner_text(html, expected):
    assert inner_text(Page(f"<main>{html}</main>")["main"]) == expected


def test_an_element_that_is_not_rendered_gives_its_text_content():
    assert inner_text(Page("<main hidden> a <p>b</p></main>")["main"]) == " a b"
