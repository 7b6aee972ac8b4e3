"""Sign-in against the real server: what is granted, and each refusal."""

import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.worker.clients import CALLBACK, redirect_parameters


def error_of(reply):
    assert reply.status_code in (400, 401), reply.text
    return reply.json()["error"]


def test_approval_returns_a_code_with_state_and_issuer(client, server):
    answer = redirect_parameters(client.decide(state="a b&c=\r\n"))
    assert (answer["state"], answer["iss"]) == ("a b&c=\r\n", server.origin)
    tokens = client.redeem(answer["code"]).json()
    assert (tokens["scope"], tokens["expires_in"]) == ("browser:use", 3600)
    assert client.is_admitted(tokens)


def test_optional_parameters_may_be_left_out(client):
    code = client.code(scope=None, resource=None, redirect_uri=None, state=None)
    assert client.is_admitted(client.redeem(code, resource=None, redirect_uri=None).json())


def test_harmless_variations_are_tolerated(client, server):
    uri = "http://127.0.0.1:4999/callback"
    resource = server.url.replace("http", "HTTP") + "/"
    code = client.code(scope="offline_access browser:use", resource=resource, redirect_uri=uri)
    assert client.is_admitted(client.redeem(code, redirect_uri=uri).json())


@pytest.mark.parametrize(
    ("changes", "error"),
    [
        ({"code_challenge": None, "code_challenge_method": None}, "invalid_request"),
        ({"code_challenge_method": "plain"}, "invalid_request"),
        ({"code_challenge_method": None}, "invalid_request"),
        ({"code_challenge": "short"}, "invalid_request"),
        ({"scope": "browser:use admin"}, "invalid_scope"),
        ({"resource": "https://other.example/mcp"}, "invalid_target"),
        ({"response_type": "token"}, "unsupported_response_type"),
    ],
)
def test_a_bad_request_is_redirected_with_its_issuer(client, server, changes, error):
    for reply in (client.consent_page(**changes), client.decide(**changes)):
        answer = redirect_parameters(reply)
        assert (answer["error"], answer["state"]) == (error, "the state")
        assert answer["iss"] == server.origin
        assert "code" not in answer


@pytest.mark.parametrize(
    "changes",
    [
        {"client_id": None},
        {"client_id": "unknown"},
        {"redirect_uri": "https://claude.ai/api/mcp/auth_callback"},
        {"redirect_uri": f"{CALLBACK}/more"},
        {"redirect_uri": "http://127.0.0.1:4000@other.example/callback"},
        {"redirect_uri": "http://127.0.0.1:99999/callback"},
        {"response_type": '"é'},
    ],
)
def test_nothing_is_redirected_for_an_unproven_client(client, changes):
    for reply in (client.consent_page(**changes), client.decide(**changes)):
        assert reply.status_code == 400
        assert "location" not in reply.headers


def test_a_repeated_parameter_is_refused(client):
    assert client.http.get(f"/authorize?{client.query()}&state=again").status_code == 400


def test_denial_needs_no_key(client, server):
    answer = redirect_parameters(client.decide(key="", decision="deny"))
    assert (answer["error"], answer["iss"]) == ("access_denied", server.origin)


@pytest.mark.parametrize(
    "headers",
    [{"origin": "https://other.example"}, {"origin": "null"}, {"sec-fetch-site": "same-site"}],
)
def test_a_post_from_another_origin_is_refused_even_with_the_key(client, server, headers):
    assert client.decide(headers=headers).status_code == 403
    assert client.http.post("/", data={"key": server.owner_key}, headers=headers).status_code == 403


def test_wrong_keys_shut_out_their_sender_alone(client, new_client):
    statuses = [client.decide(key="wrong").status_code for _ in range(11)]
    assert statuses == [401] * 10 + [429]
    neighbour = {"cf-connecting-ip": client.http.headers["cf-connecting-ip"] + ":2"}
    refused = client.decide(headers=neighbour)
    assert (refused.status_code, refused.headers["retry-after"]) == (429, "60")
    assert client.http.post("/", data={"key": "wrong"}).status_code == 429
    assert new_client().code()


@pytest.mark.parametrize(
    ("changes", "error"),
    [
        ({"code_verifier": "x" * 43}, "invalid_grant"),
        ({"code_verifier": None}, "invalid_request"),
        ({"redirect_uri": "http://127.0.0.1:4001/callback"}, "invalid_grant"),
        ({"resource": "https://other.example/mcp"}, "invalid_target"),
        ({"client_id": "unknown"}, "invalid_client"),
        ({"grant_type": "client_credentials"}, "unsupported_grant_type"),
        ({"grant_type": "é"}, "unsupported_grant_type"),
    ],
)
def test_a_code_is_redeemed_only_as_it_was_issued(client, changes, error):
    assert error_of(client.redeem(client.code(), **changes)) == error


def test_another_client_can_use_neither_code_nor_tokens(client, new_client):
    other = new_client()
    other.register()
    code = client.code()
    assert error_of(other.redeem(code, code_verifier=client.verifier)) == "invalid_grant"
    tokens = client.redeem(code).json()
    assert error_of(other.refresh(tokens)) == "invalid_grant"
    assert error_of(other.revoke(tokens["access_token"])) == "invalid_grant"
    assert client.is_admitted(tokens)


def test_a_second_use_of_a_code_revokes_the_first(client):
    code = client.code()
    with ThreadPoolExecutor(4) as pool:
        (first,) = [reply for reply in pool.map(client.redeem, [code] * 4) if reply.is_success]
    assert not client.is_admitted(first.json())


def test_a_code_without_its_verifier_revokes_nothing(client):
    code = client.code()
    tokens = client.redeem(code).json()
    assert error_of(client.redeem(code, code_verifier="x" * 43)) == "invalid_grant"
    assert client.is_admitted(tokens)


def test_refresh_rotates_and_survives_a_lost_reply(client):
    first = client.sign_in()
    lost = client.refresh(first).json()
    second = client.refresh(first).json()
    assert error_of(client.refresh(lost)) == "invalid_grant"
    third = client.refresh(second).json()
    assert error_of(client.refresh(first)) == "invalid_grant"
    assert client.is_admitted(third)


def test_refresh_cannot_widen_a_grant(client):
    tokens = client.sign_in()
    assert error_of(client.refresh(tokens, scope="admin")) == "invalid_scope"
    assert error_of(client.refresh(tokens, resource="https://other.example")) == "invalid_target"


def test_one_kind_of_token_does_not_pass_for_the_other(client):
    tokens = client.sign_in()
    assert not client.is_admitted({"access_token": tokens["refresh_token"]})
    assert error_of(client.refresh({"refresh_token": tokens["access_token"]})) == "invalid_grant"


@pytest.mark.parametrize("kind", ["access_token", "refresh_token"])
def test_revocation_holds_at_once(client, kind):
    tokens = client.sign_in()
    assert client.is_admitted(tokens)
    assert client.revoke(tokens[kind]).status_code == 200
    assert not client.is_admitted(tokens)
    assert error_of(client.refresh(tokens)) == "invalid_grant"
    assert client.revoke(tokens[kind]).status_code == 200


def test_a_client_with_a_secret_must_show_it(client):
    registered = client.register(token_endpoint_auth_method="client_secret_basic").json()
    code = client.code()
    assert error_of(client.redeem(code)) == "invalid_client"
    assert error_of(client.redeem(code, client_secret="wrong")) == "invalid_client"
    client.http.auth = (client.id, registered["client_secret"])
    assert client.redeem(code).status_code == 200


def owner_cookie(client, key):
    reply = client.http.post("/", data={"key": key})
    assert "HttpOnly; SameSite=Strict" in reply.headers["set-cookie"]
    return reply.cookies["kitesurf-owner"]


def test_the_owner_s_pages_need_the_sign_in_and_their_forms_its_proof(client, server):
    tokens = client.sign_in()
    assert "Test client" not in client.http.get("/owner").text
    assert client.http.post("/owner/revoke", data={"id": "all"}).status_code == 401
    assert client.http.get("/owner/api/logins", headers={"authorization": "Bearer a"}).is_error
    ticket = owner_cookie(client, server.owner_key)
    listing = client.http.get("/owner").text
    assert "Test client" in listing
    assert server.owner_key not in listing
    ids = re.findall(r"revoke\?id=(\w+)", listing)
    proof = re.search(r'name="proof" value="(\w+)"', listing)[1]
    assert client.http.post("/owner/revoke", data={"id": ids}).status_code == 403
    foreign = {"origin": "https://evil.example"}
    assert client.http.post(
        "/owner/revoke", data={"id": ids, "proof": proof}, headers=foreign
    ).is_error
    assert client.is_admitted(tokens)
    client.http.post("/owner/sign-out", data={"proof": proof})
    old = {"cookie": f"kitesurf-owner={ticket}"}
    assert "Test client" not in client.http.get("/owner", headers=old).text


def test_signing_in_leads_nowhere_but_to_the_owner_s_pages(client, server):
    form = {"key": server.owner_key, "next": "//evil.example/owner"}
    assert client.http.post("/", data=form).headers["location"] == "/owner"


def test_secrets_are_stored_as_hashes_and_outlive_a_crash(start_server, new_client):
    server = start_server(ALLOWED_REDIRECT_URIS="https://app.example/callback")
    client = new_client(server)
    client.register(redirect_uris=["https://app.example/callback"]).raise_for_status()
    code = client.code()
    tokens = client.redeem(code).json()
    ticket = owner_cookie(client, server.owner_key)
    server.kill()
    files = [path for path in (server.state / "objects").rglob("*") if path.is_file()]
    stored = b"".join(path.read_bytes() for path in files)
    assert client.id.encode() in stored
    for secret in (server.owner_key, code, ticket, tokens["access_token"], tokens["refresh_token"]):
        assert secret.encode() not in stored

    server.variables = {"PUBLIC_ORIGIN": server.origin}
    server.start()
    assert client.is_admitted(tokens)
    assert "ALLOWED_REDIRECT_URIS" in client.consent_page().text
    assert client.http.get("/", headers={"host": f"localhost:{server.port}"}).status_code == 421


def test_what_has_expired_is_refused(start_server, new_client):
    server = start_server()
    client = new_client(server)
    code, tokens = client.code(), client.sign_in()
    assert client.is_admitted(tokens)
    server.stop()
    for path in (server.state / "objects").rglob("*.sqlite"):
        with closing(sqlite3.connect(path)) as database, database:
            if database.execute("SELECT 1 FROM sqlite_master WHERE name = 'grants'").fetchone():
                for table in ("codes", "access_tokens", "grants"):
                    database.execute(f"UPDATE {table} SET expires_at = expires_at - 31 * 86400")
    server.start()
    assert not client.is_admitted(tokens)
    assert error_of(client.refresh(tokens)) == "invalid_grant"
    assert error_of(client.redeem(code)) == "invalid_grant"


def test_tokens_are_bound_to_the_origin_that_issued_them(client, server):
    code, tokens = client.code(), client.sign_in()
    client.http.headers["host"] = f"localhost:{server.port}"  # The same store, another resource.
    assert not client.is_admitted(tokens)
    assert error_of(client.refresh(tokens, resource=None)) == "invalid_grant"
    assert error_of(client.redeem(code, resource=None)) == "invalid_grant"


def test_the_token_endpoint_takes_a_form_with_no_repeats(client):
    form = {"grant_type": "refresh_token", "refresh_token": ["a", "b"]}
    assert error_of(client.http.post("/oauth/token", data=form)) == "invalid_request"
    assert error_of(client.http.post("/oauth/token", json=form)) == "invalid_request"


def test_a_new_owner_key_ends_all_that_the_old_one_approved(start_server, new_client):
    server = start_server()
    client = new_client(server)
    tokens, code, old_key = client.sign_in(), client.code(), server.owner_key
    owner_cookie(client, old_key)
    server.owner_key_file.unlink()
    server.restart()
    assert not client.is_admitted(tokens)
    assert error_of(client.refresh(tokens)) == error_of(client.redeem(code)) == "invalid_grant"
    assert "Sign in as the owner" in client.http.get("/owner").text
    assert client.is_admitted(client.sign_in())
