"""A session's profile, and its headers and credentials for single origins."""

import hashlib
import re

import pytest

from tests.support.site import Response

STATE = """[innerWidth, screen.width, navigator.language, (1234.5).toLocaleString(),
    new Date("2031-07-01T12:00Z").getHours(), new Date(2031, 0, 1).toISOString(),
    Intl.DateTimeFormat().resolvedOptions().timeZone,
    getComputedStyle(box).color, box.offsetWidth]"""
PAGE = """<style>body { margin: 0 } @media (prefers-color-scheme: dark) and (width < 500px) {
    #box { color: red } }</style><div id=box></div><script>heard = [];
    onresize = () => heard.push("resize");
    matchMedia("(prefers-color-scheme: dark)").onchange = () => heard.push("dark")</script>"""
GERMAN = [400, 400, "de-DE", "1.234,5", 14, "2030-12-31T23:00:00.000Z", "Europe/Berlin"]


def test_a_profile_reaches_the_open_page_the_next_and_requests(browser, site):
    browser.show(PAGE)
    assert browser.eval(STATE)[:5] == [1280, 1280, "en-US", "1,234.5", 12]
    browser.configure(
        viewport={"width": 400, "height": 700},
        locale="de_de",
        timezone="europe/berlin",
        colorScheme="dark",
        userAgent="Kite/1",
    )
    assert browser.eval(STATE) == [*GERMAN, "rgb(255, 0, 0)", 400]
    assert sorted(browser.eval("heard")) == ["dark", "resize"]
    browser.reload()
    assert browser.eval(STATE) == [*GERMAN, "rgb(255, 0, 0)", 400]
    headers = site.requests[-1].headers
    assert (headers["Accept-Language"], headers["User-Agent"]) == ("de-DE,de;q=0.9", "Kite/1")
    assert "Sec-CH-UA" not in headers


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"timezone": "Mars/Olympus"}, "is no time zone"),
        ({"locale": "not a locale"}, "is no locale"),
        ({"headers": {"a": "b"}}, "need the origin"),
        ({"origin": "https://a.test", "headers": {"a": "b\r\nc: d"}}, "HTTP does not allow"),
        ({"origin": "https://a.test", "username": "a", "secret": "none"}, "has no secret"),
    ],
)
def test_a_bad_setting_is_named_and_changes_nothing(browser, arguments, cause):
    assert cause in browser.call("configure", colorScheme="dark", **arguments).text
    assert browser.configure().result["colorScheme"] == "light"


def test_headers_and_credentials_go_to_their_origin_alone(browser, site, other_site):
    def guarded(request):
        if request.headers["Authorization"] != "Basic YWRhOnNlc2FtZQ==":
            return Response("No", status=401, headers={"WWW-Authenticate": 'Basic realm="a, b"'})
        return Response(status=302, headers={"Location": other_site.page("/next", "<h1>In")})

    url = site.route("/", guarded)
    assert "wants HTTP credentials. Give browser_configure" in browser.open(url).text
    browser.configure(origin=site.origin, username="ada", password="wrong")
    assert "refused the HTTP credentials" in browser.reload().text
    browser.configure(origin=url, username="ada", password="sesame", headers={"X-Key": "7"})
    assert 'heading "In"' in browser.reload().text
    assert site.requests[-1].headers["X-Key"] == "7"
    (onward,) = other_site.requests
    assert not {"Authorization", "X-Key"} & {name.title() for name in onward.headers}


@pytest.mark.parametrize("algorithm", ["MD5", "SHA-256"])
def test_digest_authentication(browser, site, algorithm):
    def digest(text):
        return hashlib.new(algorithm.replace("-", ""), text.encode()).hexdigest()

    def guarded(request):
        sent = dict(re.findall(r'(\w+)="?([^",]*)', request.headers["Authorization"] or ""))
        key, target = digest("ada:port:sesame"), digest(f"GET:{request.target}")
        proof = digest(f"{key}:n1:{sent.get('nc')}:{sent.get('cnonce')}:auth:{target}")
        if sent.get("response") == proof:
            return "<h1>In"
        offer = f'Negotiate, Digest realm="port", nonce="n1", qop="auth", algorithm={algorithm}'
        return Response("No", status=401, headers={"WWW-Authenticate": offer})

    browser.configure(origin=site.origin, username="ada", password="sesame")
    assert 'heading "In"' in browser.open(site.route("/a", guarded) + "?b=1").text
