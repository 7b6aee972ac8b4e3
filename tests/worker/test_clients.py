"""Registration and client ID metadata documents, against the real server."""

import json
import ssl

import pytest
import trustme

from tests.support.server import Server
from tests.support.site import Site
from tests.worker.clients import CALLBACK


@pytest.mark.parametrize(
    "uri",
    [
        "https://chatgpt.com/connector_platform_oauth_redirect",
        "https://chatgpt.com/connector/oauth/a1_B-2",
        "https://claude.ai/api/mcp/auth_callback",
        "https://claude.com/api/mcp/auth_callback",
        "cursor://anysphere.cursor-mcp/oauth/callback",
        "https://www.cursor.com/agents/mcp/oauth/callback",
        "https://vscode.dev/redirect",
        "http://127.0.0.1:33418/",
        "http://localhost/callback",
        "http://[::1]:6274/oauth/callback",
    ],
)
def test_well_known_callbacks_work_by_default(client, uri):
    assert client.register(redirect_uris=[uri]).status_code == 201
    assert client.decide().headers["location"].startswith(f"{uri}?code=")


@pytest.mark.parametrize(
    "uri",
    [
        "https://other.example/callback",
        "https://chatgpt.com/connector/oauth/../../share",
        "https://chatgpt.com.other.example/connector_platform_oauth_redirect",
        "http://localhost.other.example/",
        "http://localhost@other.example/",
        "http://localhost\\@other.example/",
        "http://localhost/callback#fragment",
        "http://localhost/\r\nset-cookie: a=b",
        "http://[/",
        "javascript://localhost/%0Aalert(1)",
    ],
)
def test_other_callbacks_are_refused(client, uri):
    reply = client.register(redirect_uris=[CALLBACK, uri])
    assert (reply.status_code, reply.json()["error"]) == (400, "invalid_redirect_uri")


@pytest.mark.parametrize(
    "body",
    [
        "",
        "[]",
        "[" * 60_000,
        '{"redirect_uris": []}',
        '{"redirect_uris": "http://localhost/"}',
        json.dumps({"redirect_uris": [CALLBACK] * 11}),
        json.dumps({"redirect_uris": [CALLBACK], "client_name": 5}),
        json.dumps({"redirect_uris": [CALLBACK], "grant_types": ["client_credentials"]}),
    ],
    ids=range(8),
)
def test_bad_metadata_is_refused(client, body):
    reply = client.http.post("/oauth/register", content=body)
    assert (reply.status_code, reply.json()["error"]) == (400, "invalid_client_metadata")


def test_a_client_s_name_stays_text(client):
    client.register(client_name="<script>x</script>\u202e\n{key_field}")
    page = client.consent_page(state='"><b>').text
    assert "&lt;script&gt;x&lt;/script&gt; {key_field}" in page
    assert "<b>" not in page


def test_registrations_are_limited_by_sender(client, new_client):
    assert [client.register().status_code for _ in range(21)] == [201] * 20 + [429]
    assert new_client().register().status_code == 201


@pytest.fixture(scope="module")
def publishing(tmp_path_factory):
    """An HTTPS site, and a server that trusts its certificate."""
    folder = tmp_path_factory.mktemp("publishing")
    authority = trustme.CA()
    authority.cert_pem.write_to_path(folder / "ca.pem")
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    with Site(context) as allowed, Site(context) as private:
        server = Server(folder, [allowed], environment={"SSL_CERT_FILE": str(folder / "ca.pem")})
        yield server.start(), allowed, private
        server.close()


def publish(site, path, /, **changes):
    document = {
        "client_id": site.url(path),
        "client_name": "Published client",
        "redirect_uris": ["http://127.0.0.1/callback", "https://other.example/callback"],
        "grant_types": ["authorization_code", "urn:ietf:params:oauth:grant-type:device_code"],
        "token_endpoint_auth_method": "private_key_jwt",
        "token_endpoint_auth_methods_supported": ["none", "private_key_jwt"],
    }
    return site.file(path, json.dumps(document | changes), "application/json")


def test_a_metadata_document_is_fetched_once(publishing, new_client):
    server, site, _ = publishing
    client = new_client(server)
    client.id = publish(site, "/client.json")
    assert f"As published by 127.0.0.1:{site.port}" in client.consent_page().text
    assert client.is_admitted(client.refresh(client.sign_in()).json())
    assert len(site.requests_to("/client.json")) == 1
    assert client.consent_page(redirect_uri="https://other.example/callback").status_code == 400


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"client_id": "https://chatgpt.com/oauth/client.json"}, "not its own URL"),
        ({"token_endpoint_auth_methods_supported": None}, "authentication method"),
        ({"padding": "x" * 20_000}, "larger than"),
    ],
)
def test_a_bad_document_is_refused(publishing, new_client, changes, reason):
    server, site, _ = publishing
    reply = new_client(server).consent_page(client_id=publish(site, "/bad.json", **changes))
    assert reply.status_code == 400
    assert reason in reply.text


def test_the_fetch_obeys_the_network_policy_and_follows_no_redirect(publishing, new_client):
    server, site, private = publishing
    client = new_client(server)
    hidden = publish(private, "/client.json")
    assert "ALLOWED_LOCAL_ORIGINS" in client.consent_page(client_id=hidden).text
    moved = site.page("/moved.json", "", status=302, headers={"Location": hidden})
    assert "status 302" in client.consent_page(client_id=moved).text
    assert private.requests == []
