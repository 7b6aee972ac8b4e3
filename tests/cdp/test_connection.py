"""The socket itself, and the tool that sends one command."""

import json
import time

import httpx2
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from browser_core.cdp.connection import MAX_MESSAGE_CHARACTERS
from kitesurf.client.mcp import ToolError
from tests.cdp import reference
from tests.worker.clients import OAuthClient


def opened(server, token=None, **options):
    headers = {"Authorization": f"Bearer {token or server.token}"}
    return connect(server.cdp_url, additional_headers=headers, max_size=None, **options)


def send(socket, method, session=None, **params):
    envelope = {"sessionId": session} if session else {}
    socket.send(json.dumps({"id": 1, "method": method, "params": params, **envelope}))
    while "id" not in (reply := json.loads(socket.recv(30))):
        pass
    return reply.get("result") or reply.get("error") or {}


def test_it_takes_a_token_and_no_foreign_origin(server):
    assert httpx2.get(f"{server.origin}/json/version").status_code == 401
    for options, status in (({"token": "wrong"}, 401), ({"origin": "https://other.example"}, 403)):
        with pytest.raises(InvalidStatus, match=str(status)):
            opened(server, **options)


def test_revoking_the_token_closes_it(server):
    client = OAuthClient(server)
    client.register()
    token = client.sign_in()["access_token"]
    with opened(server, token) as socket:
        assert "product" in send(socket, "Browser.getVersion")
        client.revoke(token)
        time.sleep(2.1)
        with pytest.raises(ConnectionClosed, match="revoked"):
            send(socket, "Browser.getVersion")


def test_bad_messages_are_named_and_one_too_large_ends_it(server):
    with opened(server) as socket:
        for text in ("{", "[]", '{"id": 1}', "[" * 5000):
            socket.send(text)
            assert "A message must" in json.loads(socket.recv(30))["error"]["message"]
        assert send(socket, "Tracing.start")["message"] == "'Tracing.start' wasn't found"
        assert "url: It is missing" in send(socket, "Target.createTarget")["message"]
        with pytest.raises(ConnectionClosed, match="may have"):
            send(socket, "Browser.getVersion", padding="x" * MAX_MESSAGE_CHARACTERS)


def test_a_connection_reaches_only_its_own_contexts(server, site):
    with opened(server) as first, opened(server) as second:
        context = send(first, "Target.createBrowserContext")
        target = send(first, "Target.createTarget", url="about:blank", **context)
        session = send(first, "Target.attachToTarget", flatten=True, **target)["sessionId"]
        assert send(second, "Target.getTargets") == {"targetInfos": []}
        assert (
            "No target" in send(second, "Target.attachToTarget", flatten=True, **target)["message"]
        )
        assert "Failed to find" in send(second, "Storage.getCookies", **context)["message"]
        assert "not found" in send(second, "Runtime.evaluate", session, expression="1")["message"]
        assert "invalid URL" in send(first, "Page.navigate", session, url="file:///etc")["message"]
        endless = send(first, "Runtime.evaluate", session, expression="for (;;);")
        assert "terminated" in endless["message"]
        assert send(first, "Runtime.evaluate", session, expression="1")["result"]["value"] == 1


def test_a_dropped_connection_ends_its_pages(server, site):
    site.page("/", "<script>setInterval(() => fetch('/beat'), 50)</script>")
    with opened(server) as socket:
        send(socket, "Target.createTarget", url=site.url())
        deadline = time.monotonic() + 20
        while len(site.requests_to("/beat")) < 3 and time.monotonic() < deadline:
            time.sleep(0.05)
    time.sleep(1)
    beats = len(site.requests_to("/beat"))
    time.sleep(0.5)
    assert len(site.requests_to("/beat")) == beats >= 3


def test_the_tool_sends_one_command_and_shows_no_cookie(browser):
    browser.show("<button onclick='this.textContent = `Done`' style='width: 99px'>Go</button>")

    def cdp(method, **params):
        return browser.do("cdp", method=method, params=params).result

    held = cdp("Runtime.evaluate", expression="document.querySelector('button')")["result"]
    (quad,) = cdp("DOM.getContentQuads", objectId=held["objectId"])["quads"]
    for kind in ("mousePressed", "mouseReleased"):
        where = {"x": quad[0] + 5, "y": quad[1] + 5, "button": "left", "clickCount": 1}
        cdp("Input.dispatchMouseEvent", type=kind, **where)
    later = "new Promise(done => setTimeout(done, 10, document.body.textContent))"
    assert cdp("Runtime.evaluate", expression=later, awaitPromise=True)["result"]["value"] == "Done"
    for method in ("Network.getCookies", "Storage.getCookies", "Page.captureScreenshot"):
        with pytest.raises(ToolError, match=f"{method} is refused"):
            cdp(method)


def test_the_manual_lists_the_methods():
    assert reference.PAGE.read_text() == reference.regenerated()


def test_an_isolated_world_has_its_own_view_of_styles_and_collections(server, site):
    site.page("/", "<p id=p style='top: 1px' data-a=1>a<b></b><script>p.note = 1</script>")
    script = """(() => {
        const p = document.querySelector("p"), style = getComputedStyle(p);
        p.style.left = "2px";
        delete p.dataset.a;
        p.dataset.b = 2;
        const thrown = (() => { try { p.append(p) } catch (error) { return error } })();
        return [
            style instanceof CSSStyleDeclaration, style.left, style.getPropertyValue("top"),
            p.childNodes[1] === p.children[0], Object.keys(p.dataset), "note" in p,
            thrown instanceof DOMException, new Range() instanceof Range,
        ];
    })()"""
    with opened(server) as socket:
        target = send(socket, "Target.createTarget", url="about:blank")
        session = send(socket, "Target.attachToTarget", flatten=True, **target)["sessionId"]
        frame = send(socket, "Page.navigate", session, url=site.url())["frameId"]
        world = send(socket, "Page.createIsolatedWorld", session, frameId=frame, worldName="w")
        given = {"contextId": world["executionContextId"], "returnByValue": True}
        found = send(socket, "Runtime.evaluate", session, expression=script, **given)
    assert found["result"]["value"] == [True, "2px", "1px", True, ["b"], False, True, True]
