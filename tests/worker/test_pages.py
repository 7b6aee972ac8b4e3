"""The consent page and the owner's page, in Chromium."""

import os
import shutil
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import sync_playwright

CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs chromium on PATH, or CHROMIUM set")


@pytest.fixture(scope="module")
def chromium():
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=CHROMIUM)
        yield launched
        launched.close()


@pytest.fixture
def page(chromium, client):
    """A page without scripts, on which no content security policy may be violated."""
    address = {"cf-connecting-ip": client.http.headers["cf-connecting-ip"]}
    opened = chromium.new_page(java_script_enabled=False, extra_http_headers=address)
    opened.set_default_timeout(90_000)
    messages = []
    opened.on("console", lambda entry: messages.append(entry.text))
    yield opened
    opened.close()
    assert [text for text in messages if "Content Security Policy" in text] == []


def test_consent_leads_through_the_callback_s_own_redirect(page, client, server, site, other_site):
    done = other_site.page("/done", "<h1>Connected</h1>")
    callback = site.page("/callback", "", status=302, headers={"Location": done})
    client.register(client_name="Notes & <Co>", redirect_uris=[callback])
    page.goto(f"{server.origin}/authorize?{client.query()}")
    shown = page.get_by_role("main").inner_text()
    assert "Notes & <Co>" in shown
    assert f"127.0.0.1:{site.port}" in shown

    page.get_by_label("Owner key").fill("wrong")
    page.get_by_role("button", name="Approve").click()
    assert page.get_by_role("alert").inner_text() == "That is not the owner key."
    page.get_by_label("Owner key").fill(server.owner_key)
    page.keyboard.press("Enter")
    page.wait_for_url(done)
    (arrival,) = site.requests_to("/callback")
    assert "Referer" not in arrival.headers
    assert client.is_admitted(client.redeem(arrival.query["code"]).json())


def test_denial(page, client, server, site):
    client.register(redirect_uris=[site.page("/callback", "Back")])
    page.goto(f"{server.origin}/authorize?{client.query()}")
    page.get_by_role("button", name="Deny").click()
    page.wait_for_url("**/callback?*")
    assert dict(parse_qsl(urlsplit(page.url).query))["error"] == "access_denied"


def test_the_owner_revokes_one_client_and_then_all(page, start_server, new_client):
    server = start_server()
    first, second = new_client(server), new_client(server)
    first.register(client_name="First")
    first_tokens, second_tokens = first.sign_in(), second.sign_in()
    page.goto(server.origin)
    assert server.url in page.get_by_role("main").inner_text()
    page.get_by_label("Owner key").fill(server.owner_key)
    page.get_by_role("button", name="Show clients").click()

    page.get_by_role("button", name="Revoke First").click()
    page.get_by_role("status").wait_for()
    assert (first.is_admitted(first_tokens), second.is_admitted(second_tokens)) == (False, True)
    page.get_by_role("button", name="Revoke all").click()
    page.get_by_text("None is connected").wait_for()
    assert not second.is_admitted(second_tokens)
