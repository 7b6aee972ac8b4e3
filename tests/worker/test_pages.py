"""The consent page and the owner's page, in Chromium."""

from urllib.parse import parse_qsl, urlsplit

import pytest

from tests.support.chromium import press, sign_in
from tests.support.server import Server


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


@pytest.fixture(scope="module")
def owned(sites, tmp_path_factory):
    """A server on which every client may be revoked."""
    with Server(tmp_path_factory.mktemp("server"), sites) as private:
        yield private


@pytest.fixture
def connect(owned, new_client):
    """`connect("Name")` signs a client in, and gives a function that says if it still gets in."""

    def signed_in(name):
        client = new_client(owned)
        client.register(client_name=name)
        tokens = client.sign_in()
        return lambda: client.is_admitted(tokens)

    return signed_in


def test_the_owner_revokes_one_client_and_then_all_and_is_asked_first(page, owned, connect):
    first, second = connect("First"), connect("Second")
    page.goto(owned.origin)
    assert owned.url in page.get_by_role("main").inner_text()
    sign_in(page, owned)
    press(page, "Revoke all")
    press(page, "Cancel")
    press(page, "Revoke First")
    assert page.get_by_role("listitem").locator("strong").all_inner_texts() == ["First"]
    assert (first(), second()) == (True, True)

    press(page, "Yes, revoke")
    assert page.get_by_role("status").inner_text() == "Revoked First."
    assert (first(), second()) == (False, True)
    press(page, "Revoke all")
    press(page, "Yes, revoke")
    assert "None is connected" in page.get_by_role("main").inner_text()
    assert not second()


def test_reloading_and_going_back_spare_the_clients_that_were_not_shown(page, owned, connect):
    shown = connect("Shown")
    sign_in(page, owned)
    press(page, "Revoke all")
    meanwhile = connect("Meanwhile")
    press(page, "Yes, revoke")
    since = connect("Since")
    page.reload()
    page.go_back()
    page.reload()
    assert page.get_by_role("heading").inner_text().startswith("Revoke these")
    assert (shown(), meanwhile(), since()) == (False, True, True)


@pytest.mark.parametrize("width", [280, 400, 1280])
def test_the_second_half_of_a_double_click_can_never_revoke(page, owned, connect, width):
    def spans(name):
        found = page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name))
        boxes = [button.bounding_box() for button in found.all()]
        return [(box["x"], box["x"] + box["width"]) for box in boxes]

    clients = [connect(f"Client {width} {number}") for number in range(3)]
    page.set_viewport_size({"width": width, "height": 900})
    sign_in(page, owned)
    asking = spans("Revoke")
    press(page, f"Revoke Client {width} 1")
    ((_, destroying_ends),) = spans("Yes, revoke")
    assert destroying_ends < min(start for start, _ in asking)

    box = page.get_by_role("button", name="Yes, revoke").bounding_box()
    press(page, "Yes, revoke")
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    assert [is_admitted() for is_admitted in clients] == [True, False, True]


def test_revoking_a_client_takes_the_code_that_it_has_not_exchanged(page, owned, new_client):
    client = new_client(owned)
    client.register(client_name="Hoarder")
    client.sign_in()
    sign_in(page, owned)
    code = client.code()
    press(page, "Revoke Hoarder")
    press(page, "Yes, revoke")
    assert client.redeem(code).json()["error"] == "invalid_grant"

    approved_again = client.code()
    page.reload()
    assert client.is_admitted(client.redeem(approved_again).json())


def test_a_client_that_connects_while_the_owner_is_asked_is_revoked(page, owned, new_client):
    client = new_client(owned)
    client.register(client_name="Slow")
    code = client.code()
    sign_in(page, owned)
    press(page, "Revoke Slow")
    assert "It has yet to connect." in page.get_by_role("listitem").inner_text()
    tokens = client.redeem(code).json()
    press(page, "Yes, revoke")
    assert not client.is_admitted(tokens)


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("\u3164\u200b", "its name is invisible"),
        (" ", "Unnamed client"),
        ("a" * 99, "… (cut short)"),
    ],
)
def test_an_odd_name_is_shown_as_such(client, name, shown):
    client.register(client_name=name)
    assert shown in client.consent_page().text


def test_a_wrong_path_has_a_way_home_which_offers_chatgpt_no_loopback_address(page, server):
    assert page.goto(f"{server.origin}/nothing").status == 404
    press(page, "home page")
    assert "They cannot reach this computer" in page.get_by_role("main").inner_text()
