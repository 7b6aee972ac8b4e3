import pickle

import pytest

from browser_core.net.allowance import AllowanceSpent
from browser_core.net.headers import settable_headers, visible_headers
from browser_core.net.log import MAX_ENTRIES, MAX_LOG_BYTES
from browser_core.net.messages import NetworkError
from tests.net.recording import Network, client

SITE, API = "https://site.example", "https://api.example"
PAGE = client(f"{SITE}/page?q#top")
CORS = {"mode": "cors", "credentials": "same-origin", "client": PAGE}


@pytest.fixture
def network():
    return Network()


@pytest.mark.parametrize(
    ("status", "method", "body"),
    [(301, "GET", None), (302, "GET", None), (303, "GET", None), (307, "POST", b"a=1")],
)
def test_a_redirected_post(network, status, method, body):
    url = network.redirect(f"{SITE}/login", "/home", status, set_cookie="session=1")
    headers = [("content-type", "text/plain")]
    response = network.navigate(f"{url}#part", method="POST", body=b"a=1", headers=headers)
    last = network.sent[-1]
    assert (last.method, last.body, last.headers["cookie"]) == (method, body, "session=1")
    assert ("content-type" in last.headers) == (body is not None)
    assert (response.url, response.method) == (f"{SITE}/home#part", method)


def test_a_redirect_loop_ends_at_its_limit(network):
    with pytest.raises(NetworkError, match="MAX_REDIRECTS"):
        network.navigate(network.redirect(f"{SITE}/", "/"))
    assert len(network.sent) == 21


def test_authorization_does_not_follow_a_redirect_to_another_origin(network):
    network.answer(f"{API}/", access_control_allow_origin="*")
    url = network.redirect(f"{SITE}/", API)
    network.fetch(url, headers=[("authorization", "Bearer secret")], **CORS)
    assert ["authorization" in sent.headers for sent in network.sent] == [True, False]
    assert "secret" not in repr(network.log.entries)


def test_credentials_in_a_url_become_a_header(network):
    assert network.navigate("https://ann:p%40ss@site.example/").url == f"{SITE}/"
    assert network.sent[0].headers["authorization"] == "Basic YW5uOnBAc3M="


@pytest.mark.parametrize(
    ("target", "policy", "referrer"),
    [
        (SITE, "", f"{SITE}/page?q"),
        (API, "", f"{SITE}/"),
        ("http://api.example", "", None),
        (SITE, "no-referrer", None),
        (SITE, "origin", f"{SITE}/"),
        (API, "same-origin", None),
        ("http://api.example", "unsafe-url", f"{SITE}/page?q"),
    ],
)
def test_referrers(network, target, policy, referrer):
    network.navigate(target, client=PAGE, referrer_policy=policy)
    assert network.sent[0].headers.get("referer") == referrer


def test_a_form_post_says_where_it_is_from(network):
    network.navigate(f"{SITE}/", method="POST", client=PAGE)
    headers = network.sent[0].headers
    assert (headers["origin"], headers["sec-fetch-site"]) == (SITE, "same-origin")


@pytest.mark.parametrize(
    ("origin", "allows_credentials", "credentials", "readable"),
    [
        ([], [], "omit", False),
        ("*", [], "omit", True),
        (SITE, [], "omit", True),
        ("https://other.example", [], "omit", False),
        ([SITE, SITE], [], "omit", False),
        ("*", "true", "include", False),
        (SITE, [], "include", False),
        (SITE, "true", "include", True),
    ],
)
def test_the_cors_check(network, origin, allows_credentials, credentials, readable):
    url = network.answer(
        f"{API}/",
        access_control_allow_origin=origin,
        access_control_allow_credentials=allows_credentials,
    )
    fields = {**CORS, "credentials": credentials}
    if readable:
        assert network.fetch(url, **fields).type == "cors"
    else:
        with pytest.raises(NetworkError, match="CORS"):
            network.fetch(url, **fields)


def test_a_refused_preflight_keeps_the_request_from_being_sent(network):
    url = network.answer(f"{API}/", access_control_allow_origin="*")
    with pytest.raises(NetworkError, match="lacks DELETE"):
        network.fetch(url, method="DELETE", **CORS)
    with pytest.raises(NetworkError, match="lacks content-type"):
        network.fetch(url, method="POST", headers=[("content-type", "application/json")], **CORS)
    assert [sent.method for sent in network.sent] == ["OPTIONS", "OPTIONS"]


def test_a_preflight_is_remembered_for_its_max_age(network):
    url = network.answer(
        f"{API}/",
        access_control_allow_origin="*",
        access_control_allow_methods="PUT",
        access_control_max_age="60",
    )
    for wait in (0, 59, 2):
        network.time += wait
        network.fetch(url, method="PUT", **CORS)
    assert [sent.method for sent in network.sent] == ["OPTIONS", "PUT", "PUT", "OPTIONS", "PUT"]


def test_coming_back_from_another_origin_does_not_clear_the_taint(network):
    network.navigate(network.answer(f"{SITE}/private", set_cookie="session=1"))
    url = network.redirect(f"{API}/", f"{SITE}/private", access_control_allow_origin="*")
    assert network.fetch(url, client=PAGE).type == "opaque"
    with pytest.raises(NetworkError, match="CORS"):
        network.fetch(url, **CORS)
    assert network.sent[-1].headers["origin"] == "null"
    assert "cookie" not in network.sent[-1].headers


def test_what_a_script_sees_of_headers(network):
    url = network.answer(
        f"{API}/",
        access_control_allow_origin="*",
        access_control_expose_headers="X-Shown",
        content_type="text/plain",
        x_shown="1",
        x_hidden="2",
        set_cookie="a=1",
    )
    seen = visible_headers(network.fetch(url, **CORS), credentialed=False)
    assert dict(seen) == {"content-type": "text/plain", "x-shown": "1"}
    assert visible_headers(network.fetch(url, client=PAGE), credentialed=True) == []


def test_what_a_script_may_set():
    asked = [("Cookie", "a"), ("Host", "b"), ("Sec-Fetch-Site", "c"), ("X-Split", "d\r\nCookie: e")]
    asked += [("X-HTTP-Method", "get, trace"), ("X-A", "1"), ("x-a", "2"), ("Accept", "*/*")]
    assert settable_headers(asked, "cors") == [("x-a", "1, 2"), ("accept", "*/*")]
    assert settable_headers(asked, "no-cors") == [("accept", "*/*")]


def test_every_hop_is_counted_and_a_request_that_must_wait_is_not_sent():
    network = Network(max_subrequests=2)
    network.navigate(network.redirect(f"{SITE}/", "/next"))
    with pytest.raises(AllowanceSpent, match="MAX_SUBREQUESTS"):
        network.fetch(f"{SITE}/later", method="POST")
    assert len(network.sent) == len(network.log.entries) == 2
    network.allowance.refill()
    assert network.fetch(f"{SITE}/later").ok


def test_a_post_that_runs_out_half_way_is_not_kept_for_later():
    network = Network(max_subrequests=1)
    with pytest.raises(NetworkError, match="MAX_SUBREQUESTS") as failure:
        network.fetch(network.redirect(f"{SITE}/pay", "/done"), method="POST")
    assert not isinstance(failure.value, AllowanceSpent)


def test_an_endless_body_ends_at_the_limit_and_is_closed():
    class Endless:
        closed = False

        async def read(self):
            return b"x" * 1000

        def close(self):
            self.closed = True

    network, body = Network(max_response_bytes=10_000), Endless()
    with pytest.raises(NetworkError, match=r"10,000 bytes \(MAX_RESPONSE_BYTES\)"):
        network.fetch(network.answer(f"{SITE}/", body, cache_control="max-age=60"))
    assert body.closed
    assert network.cache.size == 0


@pytest.mark.parametrize(
    ("headers", "requests"),
    [
        ({"cache_control": "max-age=60"}, 1),
        ({"cache_control": "max-age=60", "age": "55"}, 2),
        ({"cache_control": "max-age=60, no-store"}, 2),
        ({"cache_control": "max-age=60", "vary": "*"}, 2),
        ({"expires": "Fri, 01 Jan 2100 00:00:00 GMT"}, 1),
        ({"expires": "0", "last_modified": "Sat, 01 Jan 2000 00:00:00 GMT"}, 2),
        ({"last_modified": "Sat, 01 Jan 2000 00:00:00 GMT"}, 1),
        ({}, 2),
    ],
)
def test_freshness(network, headers, requests):
    url = network.answer(f"{SITE}/app.js", b"code", **headers)
    network.fetch(url)
    network.time += 10
    assert network.fetch(url).content == b"code"
    assert len(network.sent) == requests == network.allowance.limit - network.allowance.remaining


def test_a_stale_response_is_revalidated(network):
    url = network.answer(f"{SITE}/app.js", b"code", etag='"1"', content_type="text/javascript")
    network.fetch(url)
    network.answer(url, status=304, cache_control="max-age=60")
    responses = [network.fetch(url), network.fetch(url)]
    assert [(each.status, each.content) for each in responses] == [(200, b"code")] * 2
    assert [sent.headers.get("if-none-match") for sent in network.sent] == [None, '"1"']


def test_the_cache_follows_vary_and_forgets_what_a_post_changed(network):
    url = network.answer(f"{SITE}/me", cache_control="max-age=60", vary="Cookie", set_cookie="a=1")
    for method in ("GET", "GET", "GET", "POST", "GET"):
        network.fetch(url, method=method)
    assert [sent.method for sent in network.sent] == ["GET", "GET", "POST", "GET"]


def test_the_cache_and_the_log_are_bounded(network):
    for number in range(MAX_ENTRIES + 10):
        network.fetch(network.answer(f"{SITE}/{number}", b"x" * 50_000, cache_control="max-age=60"))
    assert network.cache.capacity / 2 < network.cache.size <= network.cache.capacity
    assert len(pickle.dumps(network.log)) < MAX_LOG_BYTES * 1.2
    assert network.log.entries[-1].response_body == b"x" * 50_000
    assert network.log.requests == MAX_ENTRIES + 10


@pytest.mark.parametrize(
    ("url", "content_type", "content"),
    [
        ("data:,a%20b#c", "text/plain;charset=US-ASCII", b"a b"),
        ("data:;charset=utf-8,é", "text/plain;charset=utf-8", "é".encode()),
        ("data:text/HTML; BASE64,aG k", "text/html", b"hi"),
    ],
)
def test_data_urls(network, url, content_type, content):
    response = network.fetch(url)
    assert (response.headers, response.content) == ([("content-type", content_type)], content)
