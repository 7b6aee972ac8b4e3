import pytest

from oauth.settings import SettingsError, WorkerSettings

HASH = "ab" * 32


def test_a_401_leads_to_the_authorization_server(client, server):
    challenge = client.http.post("/mcp", json={}).headers["www-authenticate"]
    address = f"{server.origin}/.well-known/oauth-protected-resource/mcp"
    assert challenge == f'Bearer resource_metadata="{address}", scope="browser:use"'
    resource = client.http.get(address).json()
    assert resource == client.http.get("/.well-known/oauth-protected-resource").json()
    assert (resource["resource"], resource["authorization_servers"]) == (
        server.url,
        [server.origin],
    )
    metadata = client.http.get("/.well-known/oauth-authorization-server").json()
    assert metadata["issuer"] == server.origin
    assert metadata["code_challenge_methods_supported"] == ["S256"]
    assert "private_key_jwt" not in metadata["token_endpoint_auth_methods_supported"]


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [
        ("GET", "/health", 200),
        ("HEAD", "/", 200),
        ("GET", "/nothing", 404),
        ("GET", "/oauth/token", 405),
        ("PROPFIND", "/authorize", 405),
        ("GET", "/mcp", 401),
    ],
)
def test_every_reply_is_private_and_unframed(client, method, path, status):
    reply = client.http.request(method, path)
    assert reply.status_code == status
    assert "no-store" in reply.headers["cache-control"]
    assert reply.headers["x-frame-options"] == "DENY"
    assert reply.headers["x-content-type-options"] == "nosniff"


def test_only_discovery_and_the_token_routes_are_open_to_other_origins(client):
    preflight = client.http.options("/oauth/token", headers={"origin": "http://localhost:6274"})
    assert (preflight.status_code, preflight.headers["access-control-allow-origin"]) == (204, "*")
    for path in ("/mcp", "/authorize", "/"):
        assert "access-control-allow-origin" not in client.http.options(path).headers


def test_a_rebound_host_name_is_refused(mcp):
    assert mcp.send("ping", {"host": "rebound.example"}).status_code == 421


@pytest.mark.parametrize("path", ["/oauth/register", "/oauth/token", "/authorize", "/"])
def test_a_large_form_is_refused(client, path):
    assert client.http.post(path, content=b"x" * 65_537).status_code == 413


def test_nothing_is_served_without_a_usable_key_hash(start_server, new_client):
    http = new_client(start_server(OWNER_KEY_HASH="not a hash")).http
    for path in ("/mcp", "/authorize", "/oauth/register"):
        reply = http.post(path)
        assert reply.status_code == 503
        assert "OWNER_KEY_HASH" in reply.json()["error_description"]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("OWNER_KEY_HASH", ""),
        ("PUBLIC_ORIGIN", "browser.example"),
        ("PUBLIC_ORIGIN", "http://browser.example"),
        ("PUBLIC_ORIGIN", "https://browser.example/mcp"),
        ("ALLOWED_REDIRECT_URIS", "http://app.example/callback"),
        ("ALLOWED_REDIRECT_URIS", "https://app.example/#callback"),
        ("MAX_REQUEST_BYTES", "1 MiB"),
        ("MAX_REQUEST_BYTES", "0"),
    ],
)
def test_a_bad_setting_is_named(name, value):
    with pytest.raises(SettingsError, match=name):
        WorkerSettings.read({"OWNER_KEY_HASH": HASH, name: value})


def test_settings_are_read_as_people_type_them():
    typed = {
        "OWNER_KEY_HASH": f" {HASH.upper()}\n",
        "PUBLIC_ORIGIN": "https://Browser.example:443/",
        "ALLOWED_REDIRECT_URIS": "https://a.example/cb, app://b/cb,",
        "MAX_REQUEST_BYTES": "4096",
    }
    uris = frozenset({"https://a.example/cb", "app://b/cb"})
    expected = WorkerSettings(HASH, "https://browser.example", uris, 4096)
    assert WorkerSettings.read(typed) == expected


def test_without_a_public_origin_plain_http_is_for_loopback_alone():
    settings = WorkerSettings(HASH)
    assert settings.serves("https://any.example")
    assert settings.serves("http://localhost:8787")
    assert not settings.serves("http://localhost.rebound.example")
