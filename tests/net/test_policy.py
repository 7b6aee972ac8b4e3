import pytest

from browser_core.errors import BrowserError
from browser_core.net import sites
from browser_core.net.messages import NetworkError
from browser_core.net.policy import Blocked
from browser_core.settings import SettingError
from tests.net.recording import Network, client

PAGE = client("http://site.example/")
LOCAL_HOSTS = """
    127.0.0.1 127.1 127.0.0.1. 2130706433 0x7f000001 0x7f.1 0177.0.0.1 %31%32%37.0.0.1
    １２７。０。０。１ ①②⑦.0.0.1 0 0.0.0.0 10.0.0.1 172.16.0.1 172.31.255.255 192.168.1.1 100.64.0.1
    169.254.169.254 2852039166 0251.0376.0251.0376 100.100.100.200 168.63.129.16 192.0.0.192
    198.18.0.1 224.0.0.1 255.255.255.255 127.0.0.1..
    [::] [::1] [0:0:0:0:0:0:0:1] [::ffff:127.0.0.1] [::ffff:a9fe:a9fe] [::127.0.0.1] [fe80::1]
    [fd00:ec2::254] [fec0::1] [ff02::1] [64:ff9b::7f00:1] [2002:7f00:1::] [2001:0:7f00:1::]
    localhost LOCALHOST localhost. ⓛocalhost app.localhost localhost.localdomain printer.local
    metadata metadata.google.internal metadata.google.internal. router.home.arpa
    site.example@127.0.0.1 127.0.0.1\\@site.example 127.0.0.1#@site.example
""".split()  # noqa: SIM905
KINDS = {
    "navigation": {"destination": "document", "mode": "navigate"},
    "frame": {"destination": "iframe", "mode": "navigate", "client": PAGE},
    "script": {"destination": "script", "client": PAGE},
    "style": {"destination": "style", "client": PAGE},
    "fetch with a preflight": {"mode": "cors", "method": "PUT", "client": PAGE},
}


@pytest.mark.parametrize("host", LOCAL_HOSTS)
def test_no_kind_of_request_reaches_a_local_host_at_first_or_by_redirect(host):
    for fields in KINDS.values():
        network = Network()
        target = f"http://{host}/"
        first = network.redirect("http://site.example/1", "/2", 307)
        second = network.redirect("http://site.example/2", target, 307)
        for url in (target, first):
            with pytest.raises(Blocked, match="ALLOWED_LOCAL_ORIGINS"):
                network.fetch(url, **fields)
        assert network.urls == [first, second]
        assert network.log.blocked == 2


@pytest.mark.parametrize("host", ["example.com", "8.8.8.8", "172.32.0.1", "[2606:4700::1]"])
def test_public_hosts_are_reached(host):
    assert Network().navigate(f"https://{host}/").ok


@pytest.mark.parametrize(
    "url", ["file:///etc/passwd", "ftp://site.example/", "ws://site.example/", "javascript:1"]
)
def test_only_http_is_fetched(url):
    network = Network()
    for start in (url, network.redirect("http://site.example/", url)):
        with pytest.raises(Blocked, match="only HTTP"):
            network.navigate(start)
    assert network.urls == ["http://site.example/"]


def test_a_redirect_cannot_lead_to_a_data_url():
    network = Network()
    with pytest.raises(Blocked):
        network.navigate(network.redirect("http://site.example/", "data:text/html,hello"))


def test_ports_of_other_protocols_are_refused():
    with pytest.raises(Blocked, match="port 25"):
        Network().navigate("http://site.example:25/")


def test_an_allowed_local_origin_is_exact():
    network = Network(allowed_local_origins=("http://127.0.0.1:8000/",))
    assert network.navigate("http://127.1:8000/page").ok
    for url in ("http://127.0.0.1:8001/", "https://127.0.0.1:8000/", "http://localhost:8000/"):
        with pytest.raises(Blocked):
            network.navigate(url)


@pytest.mark.parametrize("host", ["bücher.example", "XN--BCHER-KVA.example.", "a.b.Bücher.example"])
def test_a_blocked_domain_covers_its_spellings_and_subdomains(host):
    network = Network(blocked_domains=("BÜCHER.example",))
    with pytest.raises(Blocked, match="BLOCKED_DOMAINS"):
        network.navigate(network.redirect("https://site.example/", f"//{host}"))
    assert len(network.sent) == 1


@pytest.mark.parametrize(
    ("host", "allowed"),
    [
        ("a.example", True),
        ("a.example.", True),
        ("www.a.example", False),
        ("a.example.evil.example", False),
        ("cdn.b.example", True),
        ("b.example", False),
        ("notb.example", False),
    ],
)
def test_allowed_domains_hold_on_every_hop(host, allowed):
    network = Network()
    network.policy.allowed_domains = ["A.example", "*.b.example"]
    start = network.redirect("https://a.example/start", f"https://{host}/")
    if allowed:
        assert network.navigate(start).url == f"https://{host}/"
    else:
        with pytest.raises(Blocked, match="allowedDomains"):
            network.navigate(start)
        assert network.urls == [start]


def test_the_policy_holds_for_cached_responses_too():
    network = Network()
    url = network.answer("https://a.example/app.js", cache_control="max-age=60")
    network.fetch(url)
    network.policy.allowed_domains = ["b.example"]
    with pytest.raises(Blocked):
        network.fetch(url)


def test_malformed_rules_are_named():
    with pytest.raises(SettingError, match="ALLOWED_LOCAL_ORIGINS"):
        Network(allowed_local_origins=("localhost:8000",))
    with pytest.raises(SettingError, match="BLOCKED_DOMAINS"):
        Network(blocked_domains=("a.example/path",))
    with pytest.raises(BrowserError, match="'a b' in allowedDomains"):
        Network().policy.allowed_domains = ["a b"]


def test_an_invalid_url_is_named():
    with pytest.raises(NetworkError, match="not a valid URL"):
        Network().navigate("http://[")


def test_trackers_are_blocked_only_as_third_party_subresources(monkeypatch):
    monkeypatch.setattr(sites, "_TRACKERS", b"\ntracker.example\n")
    network, url = Network(), "http://pixel.tracker.example/t.js"
    with pytest.raises(Blocked, match="tracker"):
        network.fetch(url, destination="script", client=PAGE)
    assert (network.sent, network.log.blocked) == ([], 1)
    assert network.navigate(url, client=PAGE).ok
    assert network.fetch(url, client=client("http://www.tracker.example/")).ok


def test_an_https_page_loads_no_plain_http():
    network, secure = Network(), client("https://site.example/")
    with pytest.raises(Blocked, match="HTTPS page"):
        network.fetch("http://cdn.example/a.js", client=secure)
    assert network.navigate("http://cdn.example/", client=secure).ok
