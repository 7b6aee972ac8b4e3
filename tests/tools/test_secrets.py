import html
import json
from urllib.parse import quote, quote_plus

import pytest

from browser_core.agent import wording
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
