"""The policies that sites set, against a transport that only records."""

import base64
import hashlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from browser_core.net.enforcement.framing import allows_framing
from browser_core.net.messages import NetworkError, Refused, Response
from browser_core.net.policy import Blocked
from browser_core.net.security import csp
from browser_core.net.security.container import NO_POLICIES
from browser_core.net.security.integrity import parse_metadata
from browser_core.net.security.sandbox import parse_sandbox
from browser_core.net.storage import StorageKey
from browser_core.net.url import parse_url
from tests.net.recording import Network, client

PAGE = "https://shop.example/cart"


@pytest.fixture
def network():
    return Network()


def under(policy, url=PAGE, header="content-security-policy"):
    page = client(url)
    page.policies = NO_POLICIES.for_response(parse_url(url), [(header, policy)], NO_POLICIES)
    return page


def digest(content, name="sha256"):
    return f"{name}-{base64.b64encode(hashlib.new(name, content).digest()).decode()}"


@pytest.mark.parametrize(
    ("sources", "allowed", "refused"),
    [
        ("*", "http://a.example/ wss://a.example:8/", "data:, blob:https://shop.example/1"),
        ("'none' a.example", "https://a.example/", "https://shop.example/"),
        (
            "'SELF'",
            "https://shop.example/a wss://shop.example/",
            "http://shop.example/ ws://shop.example/ https://shop.example:8/ "
            "https://a.shop.example/ blob:https://shop.example/1",
        ),
        ("http: DATA:", "http://a.example/ https://a.example:8/ data:,", "ws://a.example/"),
        ("A.example", "https://a.example/x", "http://a.example/ https://a.example:8/"),
        ("http://a.example:80", "http://a.example/ https://a.example/", "http://a.example:81/"),
        ("a.example:443", "https://a.example/", "https://a.example:444/"),
        ("*.example:*", "https://a.b.example:8/", "https://example/ https://anexample/"),
        ("https://*", "https://a.example/", "http://a.example/"),
        ("a.example/js/", "https://a.example/js/x/y.js", "https://a.example/js https://a.example/"),
        ("a.example/%7Ea.js?v", "https://a.example/~a.js?w", "https://a.example/~a.js/b"),
        ("a.*.example self", "https://self/", "https://a.b.example/ https://shop.example/"),
        ("", "", "https://shop.example/"),
    ],
)
def test_source_lists(sources, allowed, refused):
    policies = under(f"default-src {sources}").policies.csp
    urls = allowed.split() + refused.split()
    passing = [url for url in urls if not csp.check_url(policies, "img-src", parse_url(url))]
    assert passing == allowed.split()


@pytest.mark.parametrize(
    ("policy", "directive", "governing"),
    [
        ("default-src a; script-src a; child-src a", "worker-src", "child-src"),
        ("default-src a; script-src a", "worker-src", "script-src"),
        ("default-src a; script-src a", "frame-src", "default-src"),
        ("default-src a; script-src-elem a", "script-src", "default-src"),
        ("Style-Src a; default-src a", "style-src-attr", "style-src"),
        ("default-src a", "font-src", "default-src"),
        ("default-src a", "form-action", None),
        ("default-src a", "base-uri", None),
    ],
)
def test_fallbacks(policy, directive, governing):
    found = under(policy).policies.csp[0].governing(directive)
    assert (found and found.name) == governing


@pytest.mark.parametrize(
    ("keyword", "passing"),
    [("'unsafe-eval'", ["eval", "wasm-eval"]), ("'wasm-unsafe-eval'", ["wasm-eval"]), ("*", [])],
)
def test_compiling(keyword, passing):
    policies = under(f"script-src {keyword}").policies.csp
    assert [k for k in ("eval", "wasm-eval") if not csp.check_compilation(policies, k)] == passing


@given(st.lists(st.sampled_from([*"';,:*/. %é\t", "img-src ", "a", "'nonce-", "'sha256-", "80"])))
def test_whatever_a_report_only_policy_says_it_blocks_nothing(pieces):
    policies = under("".join(pieces), header="content-security-policy-report-only").policies.csp
    assert not csp.blocks(csp.check_url(policies, "img-src", parse_url("https://a/")))


def test_every_hop_is_checked_but_only_the_first_for_its_path(network):
    page = under("connect-src a.example/start b.example/only")
    network.redirect("https://a.example/start", "https://b.example/other")
    network.redirect("https://b.example/other", "https://c.example/secret")
    violations = []
    with pytest.raises(Blocked, match="connect-src"):
        network.fetch("https://a.example/start", client=page, violations=violations)
    assert network.urls == ["https://a.example/start", "https://b.example/other"]
    assert [each.resource for each in violations] == ["https://a.example/start"]


@pytest.mark.parametrize(
    ("fields", "url", "sent"),
    [
        ({}, "http://a.example:8080/x", "https://a.example:8080/x"),
        ({"destination": "iframe"}, "http://a.example/", "https://a.example/"),
        ({"destination": "document"}, "http://shop.example/", "https://shop.example/"),
        ({"destination": "document"}, "http://a.example/", "http://a.example/"),
        (
            {"destination": "document", "navigation_policies": {"form-action": ()}},
            "http://a.example/",
            "https://a.example/",
        ),
    ],
)
def test_insecure_requests_are_upgraded_but_for_links_to_other_hosts(network, fields, url, sent):
    network.fetch(url, client=under("upgrade-insecure-requests"), **fields)
    assert network.urls == [sent]


def test_a_sandboxed_page_loads_no_mixed_content_either(network):
    page = under("sandbox allow-scripts")
    page.origin = page.top_origin = "null"
    with pytest.raises(Blocked, match="plain HTTP"):
        network.fetch("http://a.example/", client=page)
    assert network.urls == []


@pytest.mark.parametrize(
    ("metadata", "passes"),
    [
        (digest(b"right"), True),
        (digest(b"wrong"), False),
        (f"{digest(b'wrong')}\n{digest(b'right')}?option", True),
        (f"{digest(b'wrong')} {digest(b'right', 'sha384')}", True),
        (f"{digest(b'right')} {digest(b'wrong', 'sha512')}", False),
        (digest(b"right", "sha512").replace("+", "-").replace("/", "_").strip("="), True),
        (digest(b"wrong", "md5"), True),
    ],
)
def test_integrity(network, metadata, passes):
    url = network.answer("https://shop.example/a.js", b"right")
    fields = {"client": client(PAGE), "integrity": parse_metadata(metadata)}
    if passes:
        assert network.fetch(url, **fields).content == b"right"
    else:
        with pytest.raises(Refused, match="integrity"):
            network.fetch(url, **fields)


@pytest.mark.parametrize(
    ("policy", "url", "mode", "passes"),
    [
        ("same-origin", "https://shop.example/a", "no-cors", True),
        ("same-origin", "https://cdn.shop.example/a", "no-cors", False),
        ("same-origin", "https://a.example/a", "cors", True),
        ("same-origin", "https://a.example/a", "navigate", True),
        ("same-site", "https://cdn.shop.example/a", "no-cors", True),
        ("same-site", "https://a.example/a", "no-cors", False),
        ("cross-origin", "https://a.example/a", "no-cors", True),
        ("Same-Origin", "https://a.example/a", "no-cors", True),
    ],
)
def test_resource_policy(network, policy, url, mode, passes):
    network.answer(url, b"x", cross_origin_resource_policy=policy, access_control_allow_origin="*")
    fields = {"client": client(PAGE), "mode": mode, "credentials": "omit"}
    if passes:
        assert network.fetch(url, **fields).content == b"x"
    else:
        with pytest.raises(Refused, match="Cross-Origin-Resource-Policy"):
            network.fetch(url, **fields)


def test_clearing_takes_the_sites_cookies_and_the_origins_cache_and_storage(network):
    for url in ("https://a.shop.example/", "https://shop.example/", "https://other.example/"):
        network.fetch(network.answer(url, set_cookie="id=1", cache_control="max-age=99"))
    network.navigate(network.redirect("https://shop.example/out", "/in", clear_site_data='"*"'))
    assert [cookie.domain for cookie in network.jar] == ["other.example"]
    assert network.cleared == [StorageKey("https://shop.example")]
    network.sent.clear()
    network.fetch("https://other.example/")
    network.fetch("https://shop.example/")
    assert network.urls == ["https://shop.example/"]


@pytest.mark.parametrize(
    ("url", "value", "credentials"),
    [
        ("http://shop.example/", '"*"', "include"),
        ("https://shop.example/", "storage", "include"),
        ("https://shop.example/", '"*"', "omit"),
    ],
)
def test_clearing_needs_https_quotes_and_credentials(network, url, value, credentials):
    network.fetch(network.answer(url, clear_site_data=value), credentials=credentials)
    assert network.cleared == []


def test_a_foreign_response_clears_only_its_partition(network):
    url = network.answer("https://a.example/", clear_site_data='"storage"')
    network.fetch(url, client=client(PAGE))
    assert network.cleared == [StorageKey("https://a.example", "https://shop.example")]


def test_a_key_is_partitioned_below_any_foreign_document():
    top = StorageKey("https://www.shop.example")
    foreign = top.for_frame("https://a.example")
    assert str(top.for_frame("https://pay.shop.example:8")) == "https://pay.shop.example:8"
    assert str(foreign) == "https://a.example in https://shop.example"
    assert foreign.for_frame(top.origin) == StorageKey(top.origin, "https://shop.example")


@pytest.mark.parametrize(
    ("options", "passes"),
    [("DENY", False), ("sameorigin, SameOrigin", True), ("sameorigin, x", False), ("x", True)],
)
def test_frame_options(options, passes):
    response = Response(PAGE, 200, headers=[("x-frame-options", options)])
    assert allows_framing(response, ["https://shop.example"]) is passes


def test_a_sandbox_gives_back_only_what_it_names():
    withheld = parse_sandbox("") - parse_sandbox(" Allow-Forms\nallow-navigation scripts")
    assert withheld == {"forms"}


def test_a_blob_url_that_names_nothing_fails(network):
    with pytest.raises(NetworkError, match="names no blob"):
        network.fetch("blob:https://shop.example/1", client=client(PAGE))
