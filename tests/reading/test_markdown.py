"""Markup in, Markdown out, as for a fetched page."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from browser_core.agent.reading import markdown
from browser_core.agent.reading.content import read_content
from browser_core.agent.reading.views import MarkupView
from browser_core.dom.mutation import link
from browser_core.dom.nodes import Element, Text
from browser_core.html.documents import body
from tests.reading.helpers import parsed, read_html

CASES = {
    "paragraphs": ("<p>One\n  two<p>Three<br>four<br><br>five", "One two\n\nThree\nfour\n\nfive"),
    "blocks": ("<div>a<div>b</div>c</div><span>d</span><span>e</span>", "a\nb\nc\nde"),
    "headings": (
        "<h1>A <b>b</b><br>c<a href=#a>¶</a></h1><h2></h2><div role=heading aria-level=3>D</div>",
        "# A b c\n\n### D",
    ),
    "emphasis": ("a<b> b <em>c</em> </b>d<b></b> <del>9</del>", "a **b *c*** d ~~9~~"),
    "adjacent emphasis": ("<b>a</b><b>b</b> <em>c</em>", "**ab** *c*"),
    "emphasis over blocks": ("<b><p>a<p>b</b>", "**a**\n\n**b**"),
    "links": (
        "<a href='x y'>a [1]</a> <a href=#top>b</a> <a href=#/c>c</a> <a href=javascript:0>d</a>",
        "[a \\[1\\]](https://k.example/docs/x%20y) b [c](https://k.example/docs/page#/c) d",
    ),
    "parentheses in URLs": (
        "<a href='/A_(b)'>a</a> <a href='/:)'>b</a>",
        "[a](https://k.example/A_(b)) [b](https://k.example/:%29)",
    ),
    "base": ("<base href=//b.example/><a href=x>a</a>", "[a](https://b.example/x)"),
    "icon link": ("<a href=/ aria-label=Home><svg></svg></a>", "[Home](https://k.example/)"),
    "card": ("<a href=/c><h2>Title</h2><p>Text</p></a>", "## [Title](https://k.example/c)\n\nText"),
    "images": (
        "<img src=/a alt='A [x]'> <img src=/b alt=''> <img src='data:,' alt=C>",
        "![A \\[x\\]](https://k.example/a) ![C]()",
    ),
    "image link": ("<a href=/><img src=/a alt=Logo></a>", "[Logo](https://k.example/)"),
    "lists": (
        "Before<ol start=9><li><p>a<li>b<ul><li>c<li></ul><li value=20>d</ol>After",
        "Before\n\n9. a\n10. b\n    - c\n20. d\n\nAfter",
    ),
    "tasks": ("<ul><li><input type=checkbox checked>a<li><input type=radio>b", "- [x] a\n- [ ] b"),
    "definitions": ("<dl><dt>a<dd><p>b<p>c<dt>d<dd>e</dl>", "a\n: b\n\n  c\n\nd\n: e"),
    "quotation": (
        "a<blockquote><p>b<p>c</p><footer>Who</footer></blockquote>d",
        "a\n\n> b\n>\n> c\n>\n> Who\n\nd",
    ),
    "code": ("<code>a  <b>b</b></code> <kbd>`</kbd>", "`a b` `` ` ``"),
    "code in a heading": ("<h1>API <pre> 1.4 </pre></h1>", "# API `1.4`"),
    "code block": (
        "<pre><code class=language-py>if a:\n    <i>b</i>\n\n```<br>c</code></pre>",
        "````py\nif a:\n    b\n\n```\nc\n````",
    ),
    "code lines as blocks": ("<pre><div>a</div>\n<div> b</div></pre>", "```\na\n b\n```"),
    "code in a list": ("<ul><li>a<pre>b\nc</pre><li>d", "- a\n\n  ```\n  b\n  c\n  ```\n- d"),
    "directory index": (
        "<pre><a href=/a>a</a>   1K\n<a href=/b>b</a>   2K\n</pre>",
        "[a](https://k.example/a) 1K\n[b](https://k.example/b) 2K",
    ),
    "table": (
        "<table><caption>C<tr><th>a<th><th>b<tr><td>x|y<td><td><p>1<p>2</table>",
        "C\n\n| a | b |\n| --- | --- |\n| x\\|y | 1<br>2 |",
    ),
    "cells are not blocks": (
        "<table><tr><th>#<th>b<tr><td>-<td>1.",
        "| # | b |\n| --- | --- |\n| - | 1. |",
    ),
    "spans": (
        "<table><tr><th>a<th>b<th>c<tr><td rowspan=2>1<td>2<td rowspan=2>3<tr><td>4"
        "<tr><td colspan=2>5<td>6",
        "| a | b | c |\n| --- | --- | --- |\n| 1 | 2 | 3 |\n| 1 | 4 | 3 |\n| 5 |  | 6 |",
    ),
    "table without a header": (
        "<table><tr><th>a<td>1<tr><th>b<td>2",
        "|  |  |\n| --- | --- |\n| a | 1 |\n| b | 2 |",
    ),
    "ARIA table": (
        "<div role=grid><p role=row><i role=columnheader>a</i><i role=columnheader>b</i>"
        "<p role=row><i role=gridcell>1</i><i role=gridcell>2</i></div>",
        "| a | b |\n| --- | --- |\n| 1 | 2 |",
    ),
    "layout table": ("<table><tr><td>Side<td><h1>A</h1><p>b</table>", "Side\n\n# A\n\nb"),
    "text that looks like structure": (
        "<p># a<p>1. b<p>- c<p>```<p>[d](e) f_g*h",
        "\\# a\n\n1\\. b\n\n\\- c\n\n\\```\n\n[d\\](e) f_g*h",
    ),
    "notation": (
        "10<sup>3</sup> 1<sup>st</sup> <math alttext='x^2'><mi>x</mi></math> "
        "<ruby>凧<rp>(<rt>たこ<rp>)</ruby> co&shy;op",
        "10^3 1st $x^2$ 凧(たこ) coop",
    ),
    "controls": (
        "<input value=a><input type=password value=p><input type=hidden value=h>"
        "<select><option>b<option selected>c</select><button>d</button><button>e</button>",
        "a c d e",
    ),
    "never read": (
        "a<script>s</script><style>t</style><noscript>n</noscript><template>t</template>"
        "<p hidden>h<p style='display: none'>d</p><dialog>c</dialog><nav>n</nav><footer>f</footer>",
        "a",
    ),
    "declarative shadow tree": (
        "<div><template shadowrootmode=open>a <slot></slot></template>b<i slot=none>c</i></div>",
        "a b",
    ),
    "main": ("<p>Menu<main hidden>Old</main><div role=main>New</div><p>Ad", "New"),
    "empty main": ("<main></main><p>Text", "Text"),
    "title outside main": ("<h1>Title</h1><p>Menu<main>Text</main>", "# Title\n\nText"),
    "alert outside main": ("<main>Text</main><p role=alert>Saved", "Saved\n\nText"),
    "one article": ("<aside>Ad</aside><article>The story</article>", "The story"),
    "answers beside an article": ("<article>Is it so?</article><p>Yes", "Is it so?\n\nYes"),
    "several articles": ("<article>a</article><article>b</article>", "a\n\nb"),
    "a teaser": ("<p>The whole long story</p><article>Ad</article>", "The whole long story\n\nAd"),
    "unmarked menus": (
        "<ul id=topMenu><li><a href=/>Home</a></ul><p class=menu>Soup of <a href=#>the</a> day",
        "Soup of the day",
    ),
    "only navigation": ("<nav>Home</nav>", "Home"),
}


@pytest.mark.parametrize(("html", "expected"), CASES.values(), ids=CASES)
def test_markdown(html, expected):
    assert read_html(html) == expected


@pytest.mark.parametrize("tag", ["div", "b", "a", "li", "blockquote", "table", "code", "h1", "dd"])
def test_a_script_may_nest_elements_to_any_depth(tag):
    document = parsed("")
    parent = body(document)
    for _ in range(3000):
        link(child := Element(document, tag, attributes={"href": "/"}), parent)
        link(Text(document, "word "), parent := child)
    text = read_content(document, MarkupView()).markdown
    assert text.count("word") == 3000
    assert len(text) < 3000 * 60


def test_output_is_bounded_and_says_so(monkeypatch):
    monkeypatch.setattr(markdown, "MAX_CHARS", 10_000)
    cells = f"<td rowspan=9999>{'x' * 80}" * 60
    text = read_html(f"<table><tr><th>a<th>b<tr>{cells}{'<tr>' * 50}")
    assert len(text) < 20_000
    assert text.endswith(markdown.CUT_NOTICE)


TAGS = "p|div|b|em|a|ul|ol|li|dl|dt|dd|blockquote|pre|code|h2|table|tr|td|th|br|figure"


@given(st.lists(st.from_regex(f"</?({TAGS}) href=/>", fullmatch=True) | st.none(), max_size=40))
def test_every_word_survives_once_and_parses_back(tokens):
    words = [f"w{index}w" for index, token in enumerate(tokens) if token is None]
    html = "".join(token or f" w{index}w " for index, token in enumerate(tokens))
    rendered = MarkdownIt("commonmark").enable("table").render(read_html(html))
    assert [word for word in words if rendered.count(word) != 1] == []
