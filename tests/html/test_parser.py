import pickle
import re

import html5lib
import pytest
from hypothesis import given
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from browser_core.dom.exceptions import DOMException
from browser_core.dom.mutation import insert, link
from browser_core.dom.nodes import Element
from browser_core.dom.traversal import ancestors, descendant_elements, descendants
from browser_core.html import forms
from browser_core.html.documents import base_url, body, resolve_url, title
from browser_core.html.parser import DocumentParser, parse_document, parse_fragment
from browser_core.html.resumable_parser import ResumableParser, encode_markup
from browser_core.html.scripts import ScriptState
from browser_core.html.serializer import inner_html, outer_html
from browser_core.html.sniffing import sniff_encoding
from browser_core.net.encoding import to_utf8
from tests.html.pages import Page, outline

# html5lib predates templates and today's select, and loses the second button of a table.
TAGS = "a b i nobr p div span ul li dl dd table tbody tr td caption h1 form br img style"
START_TAGS = [f"<{tag}>" for tag in TAGS.split()] + ["<a href='x&amp;y' ID=1 id=2>", "<b hidden>"]
END_TAGS = [f"</{tag}>" for tag in TAGS.split()]
PIECES = [
    *START_TAGS,
    *END_TAGS,
    "x",
    " ",
    "&lt;",
    "é",
    "<!-- c -->",
    "<svg><g/><desc>d</desc></svg>",
]


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_agrees_with_html5lib(markup):
    parser = html5lib.HTMLParser(tree=html5lib.getTreeBuilder("etree", fullTree=True))
    expected = parser.tree.testSerializer(parser.parse(f"<!doctype html>{markup}"))
    theirs = [line.lstrip("| ").replace("<html ", "<") for line in expected.splitlines()[1:]]
    ours = [line.lstrip("| ") for line in outline(Page(markup).document).splitlines()]
    assert ours == theirs


AWKWARD = [
    *("<script>1</script>", "<template>", "<template shadowrootmode=open>", "</template>", "<svg>"),
    *("<select>", "<option>", "<input name=a>", "<textarea>", "<frameset>", "<math><mi>", "<x-y>"),
    *("<!doctype a public 'b>", "<?a b?>", "<!--", "<", "</", "'", "\0", "\ud800", "<plaintext>"),
]
any_markup = st.lists(st.sampled_from(PIECES) | st.sampled_from(AWKWARD), max_size=12).map("".join)


@given(any_markup)
def test_pausing_at_scripts_builds_the_same_tree(markup):
    whole = Page()
    parse_document(whole.document, markup, scripting=True)
    page, parser = start_parsing(markup)
    while script := parser.advance():
        assert script.connected
    assert outline(page.document) == outline(whole.document)


@given(st.lists(any_markup, max_size=4))
def test_markup_gives_the_same_tree_however_it_is_cut(parts):
    page = Page()
    parser = DocumentParser(page.document, scripting=True)
    for part in parts:
        parser.receive(encode_markup(part))
        parser.advance()
    parser.parse_whole("")
    whole = Page()
    parse_document(whole.document, "".join(parts), scripting=True)
    assert outline(page.document) == outline(whole.document)


def test_markup_can_be_cut_at_any_character():
    markup = """<!doctype html><title>A < B</title><script>if (1<2) "<p>"</script>\r
        <!-- <b> --><h1 title="a > b">Fish &amp; chips &notit;</h1><table>x<tr><td><b>Bold</table>
        <textarea>\n<i></textarea><svg><![CDATA[a]]></svg><pre>\r\n\nCode</pre></body></html> """
    page = Page()
    parser = DocumentParser(page.document)
    for character in markup:
        parser.receive(encode_markup(character))
        parser.advance()
    assert "Code" in inner_html(page.document)
    parser.parse_whole("")
    assert outline(page.document) == outline(Page(markup).document)


@given(any_markup, st.lists(any_markup, max_size=3), any_markup)
def test_written_markup_acts_as_if_it_stood_after_its_script(before, writes, after):
    start = f"{before}<script>writer</script>"
    page, parser = start_parsing(start + after)
    written = ""
    while script := parser.advance():
        if inner_html(script) == "writer" and script.tag:
            written = run_writer(parser, writes)
    whole = Page()
    parse_document(whole.document, start + written + after, scripting=True)
    assert outline(page.document) == outline(whole.document)
    for node in descendants(page.document):
        assert node.connected
        assert node is (node.next.previous if node.next else node.parent.last_child)


SOUP = "a b i nobr p div li table tr td caption form input select option template svg body head"
tag_soup = st.lists(st.sampled_from([f"<{end}{tag}>" for tag in SOUP.split() for end in ("", "/")]))


@given(tag_soup)
def test_agrees_with_lexbors_own_tree_though_its_elements_are_freed_at_each_script(tags):
    markup = "x<script></script>".join(tags)
    assert inner_html(Page(markup).document) == LexborHTMLParser(f"<!doctype html>{markup}").html


def run_writer(parser, writes):
    with parser.insertion_point():
        for text in writes:
            parser.write(text)
            while parser.advance():
                pass
    return "".join(writes)


@given(any_markup, any_markup)
def test_a_parser_goes_on_from_a_checkpoint(first, second):
    parser = ResumableParser(scripting=True)
    parser.feed(first.encode(errors="surrogatepass"), 0)
    woken, rest = pickle.loads(pickle.dumps(parser)), second.encode(errors="surrogatepass")
    assert (woken.feed(rest, 0), woken.end()) == (parser.feed(rest, 0), parser.end())


def test_text_after_a_table_is_not_joined_to_the_text_that_it_pushed_out():
    assert inner_html(body(Page("<table>a</table>b").document)) == "a<table></table>b"


def test_nodes_made_inline_have_every_slot():
    page = Page("<p>one</p><p id=second>two</p>")
    for node in (page["second"], page["second"].first_child):
        slots = [name for kind in type(node).__mro__[:-1] for name in kind.__slots__]
        assert [name for name in slots if not hasattr(node, name)] == []
    assert all(page.document.table.nodes[node.id] is node for node in descendants(page.document))


@pytest.mark.parametrize(
    ("doctype", "mode"),
    [
        ("", "quirks"),
        ("<!-- <!doctype x> --> <!DOCTYPE html>", "no-quirks"),
        ('<!DOCTYPE html PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN">', "quirks"),
        ('<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.0 Transitional//EN" "x">', "limited-quirks"),
    ],
)
def test_the_doctype_selects_the_mode(doctype, mode):
    page = Page()
    parse_document(page.document, f"{doctype}<p>")
    assert page.document.mode == mode


def start_parsing(markup, max_nodes=1000):
    page = Page()
    parser = DocumentParser(page.document, is_live=True, max_nodes=max_nodes)
    parser.receive(encode_markup(markup))
    parser.close()
    return page, parser


def test_a_script_sees_only_what_precedes_it():
    page, parser = start_parsing("<div>a<script>1</script>b<script src=x></script></div><p>c")
    script = parser.advance()
    assert script.extra(ScriptState).parser_inserted
    assert inner_html(body(page.document)) == "<div>a<script>1</script></div>"
    assert parser.advance().attributes == {"src": "x"}
    assert parser.advance() is None
    assert inner_html(body(page.document)).endswith('b<script src="x"></script></div><p>c</p>')


def test_scripts_run_in_declarative_shadow_roots_and_not_in_templates():
    page, parser = start_parsing(
        "<template><script>0</script></template>"
        "<div id=host>"
        "<template shadowrootmode=open><script>1</script><slot></slot></template>x</div>"
    )
    assert inner_html(parser.advance()) == "1"
    assert parser.advance() is None
    assert inner_html(page["host"]) == "x"
    assert inner_html(page["host"].shadow_root) == "<script>1</script><slot></slot>"


@pytest.mark.parametrize(
    ("writes", "expected"),
    [
        (["a", "b"], "ab"),
        (["<div>", "<b>one", "</b>two", "</div>three"], "<div><b>one</b>two</div>three"),
        (["<a hr", "ef=x>y</a>"], '<a href="x">y</a>'),
        (["<table><tr>", "<td>1", "</table>"], "<table><tbody><tr><td>1</td></tr></tbody></table>"),
        (["<scr", "ipt>2</script>", "<i>x</i>"], "<script>2</script><i>x</i>"),
    ],
)
def test_written_markup_goes_after_its_script(writes, expected):
    page, parser = start_parsing("<body><script>1</script><hr>")
    parser.advance()
    run_writer(parser, writes)
    while parser.advance():
        pass
    assert inner_html(body(page.document)) == f"<script>1</script>{expected}<hr>"


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<p>[<a href=x>]mail</a> us</p>", '<p>[]<a href="x">mail</a> us</p>'),
        ("<div>[<div>]a</div>b</div>c", "<div>[]<div>a</div>b</div>c"),
        ("[<div>]a<p>b</p>[</div>c]d", "[]<div>a<p>b</p>[]</div>cd"),
        ("[<ul>]<li>a[<b>x</b>]<li>b[</ul>]c", "[]<ul><li>a[]<b>x</b></li><li>b[]</li></ul>c"),
        ("<!--<script>-->[<b>]a", "<!--<script>-->[]<b>a</b>"),
    ],
)
def test_written_elements_stay_open_after_their_script(markup, expected):
    """Brackets stand for a script, and what it writes."""
    writes = re.findall(r"\[(.*?)\]", markup)
    page, parser = start_parsing("<body>" + re.sub(r"\[.*?\]", "<script></script>", markup))
    while parser.advance():
        run_writer(parser, [writes.pop(0)])
    assert inner_html(body(page.document)).replace("<script></script>", "[]") == expected


def test_a_written_script_can_write():
    page, parser = start_parsing("<body><script>1</script>e")
    parser.advance()
    with parser.insertion_point():
        parser.write("a<script>2</script>c")
        assert inner_html(parser.advance()) == "2"
        run_writer(parser, ["b"])
        assert inner_html(body(page.document)).endswith("</script>b")
        parser.write("d")
    assert parser.advance() is None
    assert inner_html(body(page.document)) == "<script>1</script>a<script>2</script>bcde"


def test_what_a_script_in_the_head_writes_can_start_the_body():
    page, parser = start_parsing("<head><script></script></head><body class=a>b")
    parser.advance()
    run_writer(parser, ["<button>Go</button>"])
    parser.advance()
    assert outer_html(body(page.document)) == '<body class="a"><button>Go</button>b</body>'


def test_the_parser_follows_an_element_that_a_script_has_moved():
    page, parser = start_parsing("<p id=a></p><b><div id=b><script></script>x</b>y</div>")
    parser.advance()
    insert(page["b"], page["a"])
    parser.advance()
    assert inner_html(body(page.document)) == (
        '<p id="a"></p><b></b><div id="b"><b><script></script>x</b>y</div>'
    )


def test_a_document_is_cut_at_the_node_limit():
    page, parser = start_parsing("<p>x" * 500, max_nodes=100)
    parser.advance()
    assert parser.is_truncated
    assert len(list(descendants(page.document))) == 100


def test_a_fragment_over_the_node_limit_is_refused():
    with pytest.raises(DOMException, match="100,000 nodes"):
        parse_fragment(body(Page("").document), "<br>" * 100_001)


@pytest.mark.parametrize("depth", [600, 60_000])
def test_deep_markup_is_flattened(depth):
    page = Page("<div>" * depth + "<span id=last>end")
    assert len(list(ancestors(page["last"]))) <= 513
    assert sum(element.tag == "div" for element in descendant_elements(page.document)) == depth


@pytest.mark.parametrize("before", ["", '<a data-content="<form></form>">', "<xmp><form></xmp>"])
def test_a_form_in_a_table_owns_the_controls_after_it(before):
    page = Page(f"{before}<table><form id=f><tr><td><input id=a></tr></form></table><input id=b>")
    assert forms.form_owner(page["a"]) is page["f"]
    assert forms.form_owner(page["b"]) is None


def test_a_form_owns_the_controls_that_a_stray_end_tag_left_outside_it():
    page = Page(
        "<div><form id=f><!-- <button> --></div><input id=a name='a&amp;b'></form>"
        "<input id=b name='a&amp;b'><button id=c></button>"
    )
    assert [forms.form_owner(page[name]) for name in "abc"] == [page["f"], None, None]


def test_a_fragment_knows_the_form_and_the_mode_around_it():
    page = Page("<form><div id=a></div></form>")
    page.document.mode = "quirks"
    assert inner_html(parse_fragment(page["a"], "<form><p><table>")) == "<p><table></table></p>"


def test_fragments_keep_comments_whole_and_never_run_scripts():
    page = Page("<table><tbody id=rows></table>")
    fragment = parse_fragment(page["rows"], "<!-- a --><tr><td><script>1</script>")
    assert inner_html(fragment) == "<!-- a --><tr><td><script>1</script></td></tr>"
    assert list(descendant_elements(fragment))[-1].extra(ScriptState).already_started


def test_serialising_escapes_text_and_attributes_but_not_scripts():
    markup = (
        '<div id="d" title="&quot;&lt;&amp;&nbsp;">&lt;&amp;<br><script>a<b&c</script>'
        '<template><td>x</td></template><svg><use xlink:href="#a"></use></svg></div>'
    )
    assert outer_html(Page(markup)["d"]) == markup


def test_serialising_does_not_recurse():
    page = Page("<div id=top></div>")
    node = page["top"]
    for _ in range(5000):
        parent, node = node, Element(page.document, "b")
        link(node, parent)
    assert inner_html(page["top"]) == "<b>" * 5000 + "</b>" * 5000


def test_title_and_base_url():
    page = Page("<title> A \n title </title><base target=x><base href=/a/><base href=/b/>")
    assert title(page.document) == "A title"
    assert base_url(page.document) == "https://example.test/a/"
    assert resolve_url(page.document, "c?d") == "https://example.test/a/c?d"
    assert resolve_url(page.document, "http://[") is None


@pytest.mark.parametrize(
    ("data", "content_type", "expected"),
    [
        (b"\xff\xfe\xe9\x00", "text/html; charset=koi8-r", ("é", "UTF-16LE")),
        (b"<meta charset=utf-8>\xe9", "text/html; charset=latin1", ("é", "windows-1252")),
        (b"<meta charset=shift_jis>\x93\xfa", "text/html", ("日", "Shift_JIS")),
        (b"<?xml version='1.0' encoding='koi8-r'?>\xd1", None, ("я", "KOI8-R")),
        ("é".encode(), None, ("é", "UTF-8")),
        (b"\x80", None, ("€", "windows-1252")),
    ],
)
def test_sniffing_order(data, content_type, expected):
    name = sniff_encoding(data, content_type)
    assert (to_utf8(data, name).decode()[-1], name) == expected


def test_excess_attributes_are_dropped():
    attributes = " ".join(f"a{number}='>'" for number in range(50_000))
    page = Page(f"<p id=p {attributes}>kept</p><script>a<b {attributes}</script>")
    assert len(page["p"].attributes) == 1024
    assert inner_html(page["p"]) == "kept"
    assert inner_html(page["p"].next) == f"a<b {attributes}"


def test_unclosed_formatting_does_not_multiply_past_the_limit():
    markup = "".join(f"<b class={number}>" for number in range(500))
    page, parser = start_parsing(f"<p>{markup}{'<p>x' * 2000}", max_nodes=10_000)
    parser.advance()
    assert parser.is_truncated
    assert len(page.document.table.nodes) <= 10_001
