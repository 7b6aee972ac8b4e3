"""What a release stored opens whole. `record.py` says what each folder was given."""

import socket

import pytest

from tests.support.server import Server
from tests.upgrade import dumps
from tests.upgrade.record import RELEASES, call_unnamed, serve_pages
from tests.worker.clients import OAuthClient


@pytest.mark.parametrize("written", ["de8adac/stopped", "de8adac/killed"])
def test_a_state_folder_opens_with_all_that_it_held(written, site, tmp_path):
    serve_pages(site)
    server = Server(tmp_path, [site])
    with socket.create_server(("127.0.0.1", 0)) as free:
        server.port = free.getsockname()[1]
    notes = dumps.restore(RELEASES / written, server.state, [server.origin, site.origin])
    with server:
        client = OAuthClient(server)
        client.id = notes["client_id"]
        assert client.is_admitted(notes["tokens"])
        tokens = client.refresh(notes["tokens"]).raise_for_status().json()
        assert call_unnamed(client, tokens, "get_title") == "shared"

        browser = server.browser("chat")
        tabs = browser.tab_list().result["tabs"]
        assert [(tab["url"], tab["title"], tab.get("label")) for tab in tabs] == [
            (site.url("/second"), "second", None),
            (site.url("/other"), "other", "notes"),
        ]
        selected = browser.get_title()
        assert selected.result == "other"
        assert "reloaded" in str(selected.raw["content"])
        assert site.requests_to("/other")[0].headers["Cookie"] == "visit=1; login=ada"

        browser.tab_switch(tabs[0]["id"])
        stored = browser.eval("[document.cookie, localStorage.draft, sessionStorage.step]")
        assert stored == ["visit=1", "Grüße 🪁", "2"]
        moves = (browser.forward, browser.back, browser.back)
        assert [move().result["title"] for move in moves] == ["third", "second", "first"]

        assert browser.eval("[document.title, document.cookie]", session="work") == ["work", ""]
        refused = browser.call("open", url=f"http://localhost:{site.port}/", session="work")
        assert refused.is_error
    assert site.requests_to("/login") == []
