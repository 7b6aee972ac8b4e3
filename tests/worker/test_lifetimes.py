"""Expiry, purging and floods: the authorization service on SQLite, with a clock that tests move."""

import asyncio
import json
import sqlite3
from types import SimpleNamespace

import httpx2
import pytest

from oauth.credentials import digest
from oauth.http import HttpRequest
from oauth.registration import DocumentUnavailable
from oauth.service import AuthorizationService
from oauth.settings import WorkerSettings
from oauth.store import MAX_UNAPPROVED_CLIENTS, MIGRATIONS, Store
from tests.worker.clients import CALLBACK, OAuthClient

MINUTE, HOUR, DAY = 60, 3600, 86_400
SERVER = SimpleNamespace(origin="https://k.example", url="https://k.example/mcp", owner_key="key")
DOCUMENT = "https://app.example/client.json"


class Deployment:
    def __init__(self):
        self.now = 1_800_000_000
        self.documents = {}
        self.database = sqlite3.connect(":memory:")
        self.database.row_factory = sqlite3.Row
        self.database.executescript(";".join(MIGRATIONS))
        self.store = Store(self, lambda: self.now)
        self.service = AuthorizationService(self.store, WorkerSettings(digest("key")), self.fetch)

    def execute(self, statement, *parameters):
        return [dict(row) for row in self.database.execute(statement, parameters)]

    def transaction(self, work):
        return work()

    async def fetch(self, url):
        if url not in self.documents:
            raise DocumentUnavailable("its server answered with status 404")
        return json.dumps(self.documents[url])

    def answer(self, sent):
        url, body = sent.url, sent.read().decode()
        parts = (SERVER.origin, url.path, url.query.decode(), dict(sent.headers), body)
        reply = asyncio.run(self.service.handle(HttpRequest(sent.method, *parts)))
        return httpx2.Response(reply.status, headers=reply.headers, text=reply.body)

    def client(self):
        return OAuthClient(SERVER, httpx2.MockTransport(self.answer))

    def admits(self, tokens):
        return self.store.admit(digest(tokens["access_token"]), SERVER.url) is not None

    def rows(self):
        tables = [row["name"] for row in self.execute("SELECT name FROM sqlite_schema")]
        counts = {table: len(self.execute(f"SELECT * FROM {table}")) for table in tables}
        return {table: count for table, count in counts.items() if count}


@pytest.fixture
def deployment():
    made = Deployment()
    yield made
    made.database.close()


def test_a_code_lasts_five_minutes(deployment):
    client = deployment.client()
    code = client.code()
    deployment.now += 5 * MINUTE
    assert client.redeem(code).json()["error"] == "invalid_grant"


def test_an_access_token_lasts_an_hour(deployment):
    tokens = deployment.client().sign_in()
    deployment.now += HOUR - 1
    assert deployment.admits(tokens)
    deployment.now += 1
    assert not deployment.admits(tokens)


def test_a_grant_lapses_after_thirty_idle_days_and_its_client_stays(deployment):
    client = deployment.client()
    tokens = client.sign_in()
    for _ in range(5):
        deployment.now += 29 * DAY
        tokens = client.refresh(tokens).raise_for_status().json()
    deployment.now += 30 * DAY
    assert client.refresh(tokens).json()["error"] == "invalid_grant"
    assert deployment.admits(client.sign_in())


def test_what_has_expired_is_purged(deployment):
    client = deployment.client()
    client.sign_in()
    client.decide(key="wrong")
    deployment.store.save_ticket("ticket")
    deployment.client().register()
    assert len(deployment.rows()) == 6
    deployment.now += 30 * DAY
    client.http.get("/authorize")
    assert deployment.rows() == {"clients": 1}


def test_a_lock_out_ends_after_a_minute(deployment):
    client = deployment.client()
    for _ in range(10):
        client.decide(key="wrong")
    assert client.decide().status_code == 429
    deployment.now += MINUTE
    assert client.code()


def test_where_senders_cannot_be_told_apart_the_right_key_always_works(deployment):
    client = deployment.client()
    del client.http.headers["cf-connecting-ip"]
    assert [client.decide(key="wrong").status_code for _ in range(11)][-1] == 429
    assert client.code()


def test_approved_clients_do_not_count_against_their_sender(deployment):
    client = deployment.client()
    for _ in range(25):
        assert client.register().status_code == 201
        client.code()


def test_a_flood_neither_fills_the_store_nor_displaces_the_owner(deployment):
    approved, waiting = deployment.client(), deployment.client()
    tokens = approved.sign_in()
    waiting.register()
    for _ in range(15):
        deployment.now += 1
        stranger = deployment.client()
        for _ in range(20):
            stranger.register().raise_for_status()
    assert deployment.rows()["clients"] == MAX_UNAPPROVED_CLIENTS + 1
    assert approved.refresh(tokens).status_code == 200
    assert deployment.admits(waiting.sign_in())


def test_a_stale_document_is_fetched_again_and_the_last_good_copy_serves(deployment):
    client = deployment.client()
    client.id = DOCUMENT
    assert "status 404" in client.consent_page().text
    document = {"client_id": DOCUMENT, "client_name": "First", "redirect_uris": [CALLBACK]}
    deployment.documents[DOCUMENT] = document
    tokens = client.sign_in()
    document["client_name"] = "Second"
    assert "First" in client.consent_page().text
    deployment.now += HOUR
    assert "Second" in client.consent_page().text
    deployment.documents.clear()
    deployment.now += 2 * DAY
    assert "Second" in client.consent_page().text
    assert client.refresh(tokens).status_code == 200
