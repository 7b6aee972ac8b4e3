import base64
import html
import json
from urllib.parse import quote, quote_plus

import pytest
from hypothesis import given
from hypothesis import strategies as st

from browser_core.agent import wording
from browser_core.net.encoding import encode
from browser_core.settings import Secret
from browser_core.tools.masking import Mask

VALUE = 'p&ss  "wörd"/\\9'
MASK = Mask({"login": Secret(VALUE, ())})


@pytest.mark.parametrize(
    "spelling",
    [
        VALUE,
        quote(VALUE),
        quote_plus(VALUE),
        quote_plus(VALUE).lower(),
        quote(quote(VALUE)),
        json.dumps(VALUE)[1:-1],
        json.dumps(VALUE, ensure_ascii=False)[1:-1].replace("/", "\\/"),
        json.dumps(json.dumps(VALUE)[1:-1])[1:-1],
        html.escape(VALUE),
        wording.quote(VALUE)[1:-1],
    ],
)
def test_every_usual_spelling_is_masked(spelling):
    assert MASK.text(f"a={spelling};") == "a=[secret:login];"


def masked(value, text):
    return Mask({"s": Secret(value, ())}).text(text)


@pytest.mark.parametrize("value", ["Schön's-Tag", "пароль №1", "表ソ~ 秘密", "5€ & 😀!"])
@pytest.mark.parametrize(
    "charset", ["utf-8", "latin1", "koi8-r", "cp1251", "sjis", "gbk", "euc-kr", "iso-2022-jp"]
)
def test_a_form_s_url_is_masked_in_every_charset(value, charset):
    query = quote_plus(encode(value, charset))
    assert masked(value, f"?a={query}&b={quote(query)}") == "?a=[secret:s]&b=[secret:s]"


@pytest.mark.parametrize(
    "spelling",
    [
        "Sch&ouml;n&#39;s-Tag",
        "Sch&#xF6;n&apos;s&#045;Tag",
        "Sch&amp;ouml;n&amp;#x27;s-Tag",
        "&#83;&#99;&#104;&#246;&#110;&#39;&#115;&#45;&#84;&#97;&#103;",
        r"Sch\xf6n\x27s\-Tag",
        r"Sch\u{F6}n\u0026#39;s-Tag",
        r"Sch\xc3\xb6n\'s-Tag",
        "Sch%5Cu00f6n%27s-Tag",
        "Sch%u00F6n''s-Tag",
        "Scho\u0308n's-Tag",
        "Sch\ufffdn's-Tag",
        "SchÃ¶n's-Tag",
        "SCHÖN'S-TAG",
        "Schön's-Tag".encode().hex(),
    ],
)
def test_escapes_are_masked_however_they_are_mixed(spelling):
    assert masked("Schön's-Tag", f"<{spelling}>") == "<[secret:s]>"


ESCAPES = [quote, quote_plus, html.escape, lambda text: json.dumps(text)[1:-1], str]


@given(
    st.text("ab1 %25&#;\\\"'<+/ö€😀", min_size=1, max_size=12).map("k{}z".format),
    st.sampled_from(ESCAPES),
    st.sampled_from([quote, ESCAPES[3], str]),
)
def test_any_value_is_masked_under_two_escapes(value, inner, outer):
    assert masked(value, f"({outer(inner(value))})") == "([secret:s])"


@pytest.mark.parametrize("user", ["", "a:", "ab:", "abc:", "a" * 50 + ":"])
@pytest.mark.parametrize("charset", ["utf-8", "latin-1"])
@pytest.mark.parametrize(
    "to_base64",
    [
        base64.b64encode,
        base64.urlsafe_b64encode,
        base64.encodebytes,
        lambda data: quote(base64.b64encode(data), safe="").encode(),
    ],
)
def test_base64_is_masked_wherever_the_secret_starts(user, charset, to_base64):
    value = "Schön's???>>>Tag"
    before, after = masked(value, to_base64(f"{user}{value}".encode(charset)).decode()).split(
        "[secret:s]"
    )
    assert len(before) <= len(user) * 4 / 3 + 1
    assert len(after.replace("%3D", "").strip("=\n")) <= 1


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("correct%20h…", "[secret:s]…"),
        ("correct%2…", "[secret:s]…"),
        ("correct ho...", "[secret:s]..."),
        ("…battery staple is it", "…[secret:s] is it"),
        ("…horse battery … and", "…[secret:s] … and"),
        ("correct horse batt|", "[secret:s]|"),
        ("Y29ycmVjdCBo…", "[secret:s]…"),
        ("correct horses, cor… and …a staple", "correct horses, cor… and …a staple"),
    ],
)
def test_what_is_left_of_a_secret_is_masked_if_it_tells(text, expected):
    assert masked("correct horse battery staple", text) == expected


def test_a_long_key_is_masked_with_its_line_breaks_in_any_form():
    key = base64.encodebytes(bytes(range(256)) * 8).decode().strip()
    for text in (quote(key.replace("\n", "\r\n")), json.dumps(key)[1:-1], key.replace("\n", "")):
        assert masked(key, text) == "[secret:s]"


def test_of_secrets_that_overlap_nothing_is_left():
    mask = Mask({"a": Secret("hunter", ()), "b": Secret("hunter22", ()), "c": Secret("22-x", ())})
    assert mask.text("hunter hunter22-x.") == "[secret:a] [secret:b]."


def test_a_clipped_secret_is_masked():
    assert MASK.text(wording.clip(VALUE, 11)) == "[secret:login]…"


def test_keys_and_nested_values_are_masked():
    assert MASK.value({VALUE: [VALUE, 1, None]}) == {"[secret:login]": ["[secret:login]", 1, None]}


def test_lone_surrogates_are_mended():
    assert Mask({}).text("a\ud83d b\ud83d\ude00") == "a\ufffd b😀"


def test_a_secret_is_typed_on_its_origins_only_and_never_shown(start_server, site, other_site):
    secrets = {"login": {"value": VALUE, "origins": [site.url("/")]}}
    browser = start_server(BROWSER_SECRETS=json.dumps(secrets)).browser()
    form = '<meta charset=utf-8><form action="/sent"><input name=key aria-label=Key></form>'
    site.page("/sent", "<p>Thanks")

    browser.show(f'{form}<iframe src="{other_site.page("/frame", form)}"></iframe>')
    own, framed = (
        line.split("ref=")[1].split("]")[0] for line in browser.snapshot().text.splitlines()
    )
    assert (
        "not allowed on the origin"
        in browser.call("fill_secret", selector=framed, name="login").text
    )
    assert "Use one of: login" in browser.call("fill_secret", selector=own, name="other").text

    results = [browser.fill_secret(own, "login"), browser.snapshot()]
    results.append(browser.do("eval", script="console.log(key = document.forms[0].key.value), key"))
    results += [browser.console(), browser.press("Enter"), browser.network(), browser.status()]
    assert site.requests_to("/sent")[0].query == {"key": VALUE}
    assert results[2].result == "[secret:login]"
    assert not any(
        "ss" + mark in json.dumps(r.raw) for r in results for mark in ("  ", "++", " \\")
    )


def test_no_result_shows_what_a_latin_1_site_makes_of_a_secret(start_server, site):
    value = "Schön's-Tag"
    secrets = {"s": {"value": value, "origins": [site.origin]}}
    browser = start_server(BROWSER_SECRETS=json.dumps(secrets)).browser()
    echo = "Sch&ouml;n&#39;s-Tag"
    site.page("/sent", f"<title>{echo}</title><p>Hello {echo}")
    browser.show("""<form action=/sent accept-charset=latin1><input name=key oninput="
        fetch('/sent', {method: 'POST', body: btoa('ada:' + value)})"></form>""")
    results = [browser.fill_secret("input", "s"), browser.press("Enter"), browser.read()]
    results += [browser.snapshot(), browser.status(), browser.network()]
    results += [browser.network(requestId=f"r{number}") for number in (2, 3)]
    results.append(browser.call("eval", script="throw new Error(escape(document.title))"))
    shown = json.dumps([each.raw for each in results])
    assert site.requests_to("/sent")[0].body == base64.b64encode(f"ada:{value}".encode("latin1"))
    assert "?key=[secret:s]" in shown and "YWRhOl[secret:s]" in shown
    assert "Sch" not in shown and "Tag" not in shown
