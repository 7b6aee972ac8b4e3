import pytest

from browser_core.net.cookies import MAX_COOKIES_PER_SITE, MAX_JAR_BYTES, CookieJar
from browser_core.net.sites import registrable_domain
from browser_core.net.url import parse_url
from tests.net.recording import Network, client

SITE = parse_url("https://www.site.example/")
OTHER = client("https://other.example/")


@pytest.fixture
def jar():
    return CookieJar(lambda: 1_800_000_000)


@pytest.mark.parametrize(
    ("host", "site"),
    [
        ("a.b.example.com", "example.com"),
        ("a.example.co.uk", "example.co.uk"),
        ("ann.github.io", "ann.github.io"),
        ("a.b.c.ck", "b.c.ck"),
        ("a.www.ck", "www.ck"),
        ("a.b.xn--55qx5d.cn", "b.xn--55qx5d.cn"),
        ("www.example.com.", "example.com."),
        ("co.uk", "co.uk"),
        ("8.8.8.8", "8.8.8.8"),
    ],
)
def test_registrable_domains(host, site):
    assert registrable_domain(host) == site


@pytest.mark.parametrize(
    ("url", "header"),
    [
        ("https://shop.co.uk/", "a=1; Domain=co.uk"),
        ("https://ann.github.io/", "a=1; Domain=github.io"),
        ("https://a.example/", "a=1; Domain=b.example"),
        ("https://8.8.8.8/", "a=1; Domain=8.8"),
        ("http://a.example/", "a=1; Secure"),
        ("https://a.example/", "a=1; SameSite=None"),
        ("https://a.example/", "__Secure-a=1"),
        ("https://a.example/", "__Host-a=1; Secure; Path=/; Domain=a.example"),
        ("https://a.example/", "=__Host-a=1; Secure; Path=/"),
        ("https://a.example/", "a=1\r\nX-Injected: 1"),
        ("https://a.example/", "a=" + "x" * 4096),
    ],
)
def test_refused_cookies(jar, url, header):
    jar.store(parse_url(url), header)
    assert (list(jar), jar.changed) == ([], False)


def test_scripts_can_neither_read_nor_replace_an_http_only_cookie(jar):
    jar.store(SITE, "session=1; HttpOnly")
    for header in ("session=2", "session=; Max-Age=0", "other=1; HttpOnly"):
        jar.store(SITE, header, from_script=True)
    for number in range(MAX_COOKIES_PER_SITE * 2):
        jar.store(SITE, f"flood{number}=1", from_script=True)
    assert jar.header(SITE).startswith("session=1; flood")
    assert "session" not in jar.header(SITE, for_script=True)
    assert len(list(jar)) == MAX_COOKIES_PER_SITE


def test_plain_http_neither_gets_nor_replaces_a_secure_cookie(jar):
    plain = parse_url("http://www.site.example/")
    jar.store(SITE, "a=1; Secure")
    jar.store(plain, "a=2; Domain=site.example")
    assert (jar.header(SITE), jar.header(plain)) == ("a=1", "")


def test_same_site():
    network = Network()
    cookies = ["strict=1; SameSite=Strict", "lax=1; SameSite=Lax", "unsaid=1"]
    network.navigate(
        network.answer(SITE.href, set_cookie=[*cookies, "none=1; SameSite=None; Secure"])
    )
    url = f"{SITE}page"

    def sent_by(send, **fields):
        send(url, **fields)
        return network.sent[-1].headers.get("cookie", "").replace("=1", "")

    assert sent_by(network.navigate) == "strict; lax; unsaid; none"
    assert (
        sent_by(network.fetch, client=client("https://site.example")) == "strict; lax; unsaid; none"
    )
    assert sent_by(network.navigate, client=OTHER) == "lax; unsaid; none"
    assert sent_by(network.navigate, client=OTHER, method="POST") == "unsaid; none"
    assert sent_by(network.fetch, client=OTHER) == "none"
    assert sent_by(network.fetch, client=client(SITE.href, top=OTHER.url)) == "none"
    assert sent_by(network.fetch, credentials="omit") == ""
    network.time += 121
    assert sent_by(network.navigate, client=OTHER, method="POST") == "none"


def test_another_site_can_cause_only_same_site_none_cookies_to_be_set():
    network = Network()
    url = network.answer(SITE.href, set_cookie=["a=1", "b=1; SameSite=None; Secure"])
    network.fetch(url, client=OTHER)
    assert network.jar.header(SITE) == "b=1"


def test_setting_the_same_cookie_again_needs_no_write(jar):
    jar.store(SITE, "a=1")
    jar.changed = False
    jar.store(SITE, "a=1")
    assert not jar.changed


def test_the_stored_format(jar):
    text = (
        '[{"name":"a","value":"\\u00e9","domain":"site.example","host_only":false,"path":"/",'
        '"created":1.5,"expires":null,"secure":true,"http_only":true,"same_site":"lax"}]'
    )
    jar.load(text)
    assert (jar.header(SITE), jar.dump()) == ("a=é", text)


def test_a_full_jar_drops_the_sites_that_were_used_longest_ago(jar):
    jar.store(SITE, "session=1")
    for number in range(400):
        jar.store(parse_url(f"https://site{number}.example/"), "a=" + "é" * 2000)
        assert jar.header(SITE) == "session=1"
    assert len(jar.dump()) <= MAX_JAR_BYTES
