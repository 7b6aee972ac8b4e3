"""MCP framing against the real server."""

import base64
import json
import socket
import struct
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from browser_core.json_depth import MAX_DEPTH
from oauth.untrusted_json import parse_json
from tests.worker.clients import STATELESS, message, stateless

VERSION = "io.modelcontextprotocol/protocolVersion"
CAPABILITIES = "io.modelcontextprotocol/clientCapabilities"


def failure_of(reply):
    return reply.status_code, reply.json()["error"]["code"]


@pytest.mark.parametrize("authorization", [None, "Bearer", "Bearer wrong", "Basic YTpi"])
def test_only_a_valid_token_is_admitted(mcp, authorization):
    reply = mcp.send("tools/list", {"authorization": authorization})
    assert reply.status_code == 401
    names_error = 'error="invalid_token"' in reply.headers["www-authenticate"]
    assert names_error == (authorization == "Bearer wrong")


def test_the_owner_key_is_not_a_token(mcp, server):
    assert mcp.send("ping", {"authorization": f"Bearer {server.owner_key}"}).status_code == 401


def test_only_our_own_origin_may_call(mcp, server):
    assert mcp.send("ping", {"origin": server.origin}).json()["result"] == {}
    for origin in ("https://other.example", "null"):
        assert mcp.send("ping", {"origin": origin}).status_code == 403


def test_only_json_posts_are_taken(mcp):
    assert mcp.send("ping", {"content-type": "text/plain"}).status_code == 415
    for method in ("GET", "DELETE"):
        assert mcp.http.request(method, "/mcp", headers=mcp.headers).status_code == 405


@pytest.mark.parametrize(
    ("asked", "agreed"),
    [
        ("2025-03-26", "2025-03-26"),
        ("2025-06-18", "2025-06-18"),
        ("2025-11-25", "2025-11-25"),
        ("2024-11-05", "2025-11-25"),
        (STATELESS, "2025-11-25"),
    ],
)
def test_the_handshake(mcp, asked, agreed):
    result = mcp.send("initialize", protocolVersion=asked).json()["result"]
    assert (result["protocolVersion"], result["capabilities"]) == (agreed, {"tools": {}})
    assert "untrusted" in result["instructions"]
    notified = mcp.post({"jsonrpc": "2.0", "method": "notifications/initialized"})
    assert (notified.status_code, notified.content) == (202, b"")


def test_discovery_and_the_tool_list(mcp):
    discovered = mcp.send_stateless("server/discover").json()["result"]
    assert discovered["supportedVersions"][0] == STATELESS
    listed = mcp.send_stateless("tools/list").json()["result"]
    assert (listed["resultType"], listed["cacheScope"]) == ("complete", "private")
    assert mcp.send("tools/list").json()["result"] == {"tools": listed["tools"]}
    assert "browser_open" in [tool["name"] for tool in listed["tools"]]
    for tool in listed["tools"]:
        assert tool["title"]
        assert {"readOnlyHint", "destructiveHint", "openWorldHint"} <= tool["annotations"].keys()
        schemes = [{"type": "oauth2", "scopes": ["browser:use"]}]
        assert tool["securitySchemes"] == tool["_meta"]["securitySchemes"] == schemes


def test_errors_after_a_handshake(mcp):
    assert failure_of(mcp.send("resources/list")) == (200, -32601)
    assert failure_of(mcp.send("tools/call", name="browser_fly")) == (200, -32602)
    assert failure_of(mcp.send("tools/call", name=["browser_open"])) == (200, -32602)
    unnamed = mcp.send("tools/call", name="browser_status", _meta={"openai/session": ""})
    assert failure_of(unnamed) == (200, -32602)
    assert failure_of(mcp.send("ping", {"mcp-protocol-version": "2020-01-01"})) == (400, -32022)


@pytest.mark.parametrize(
    ("method", "headers", "meta", "failure"),
    [
        ("ping", {}, {}, (404, -32601)),
        ("initialize", {}, {}, (404, -32601)),
        ("tools/list", {}, {VERSION: None}, (400, -32602)),
        ("tools/list", {}, {CAPABILITIES: None}, (400, -32602)),
        ("tools/list", {"mcp-protocol-version": None}, {}, (400, -32020)),
        ("tools/list", {"mcp-protocol-version": "2025-11-25"}, {}, (400, -32020)),
        ("tools/list", {"mcp-method": None}, {}, (400, -32020)),
        ("tools/list", {"mcp-method": "tools/call"}, {}, (400, -32020)),
        ("tools/list", {"mcp-protocol-version": "2099"}, {VERSION: "2099"}, (400, -32022)),
    ],
)
def test_errors_of_the_stateless_revision(mcp, method, headers, meta, failure):
    assert failure_of(mcp.send_stateless(method, headers, meta=meta)) == failure


def test_a_stateless_call_names_its_tool_in_a_header(mcp):
    def call(header):
        return mcp.send_stateless("tools/call", {"mcp-name": header}, name="browser_status")

    result = call(f"=?base64?{base64.b64encode(b'browser_status').decode()}?=").json()["result"]
    assert result["resultType"] == "complete"
    assert not result.get("isError")
    for header in (None, "browser_open", "=?base64?!?="):
        assert failure_of(call(header)) == (400, -32020)


def test_batches_belong_to_the_first_revision(mcp):
    notification = {"jsonrpc": "2.0", "method": "notifications/initialized"}
    batch = [message("ping"), notification, 7, message("tools/call", name="browser_status")]
    pong, invalid, status = mcp.post(batch).json()
    assert (pong["id"], invalid["error"]["code"]) == (batch[0]["id"], -32600)
    assert "content" in status["result"]
    assert mcp.post([notification]).status_code == 202
    assert failure_of(mcp.post(batch, {"mcp-protocol-version": "2025-06-18"})) == (400, -32600)


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ("", -32700),
        ('{"jsonrpc":', -32700),
        ("[" * 500_000, -32700),
        ('{"a":' * 100_000, -32700),
        ('"' + '\\"[' * 200_000, -32700),
        ("9" * 100_000, -32700),
        ('{"jsonrpc":"2.0","id":NaN,"method":"ping"}', -32700),
        ("[]", -32600),
        ("[" + "1," * 100 + "1]", -32600),
        ("null", -32600),
        ('{"id":1,"method":"ping"}', -32600),
        ('{"jsonrpc":"2.0","id":1,"method":5}', -32600),
        ('{"jsonrpc":"2.0","id":null,"method":"ping"}', -32600),
        ('{"jsonrpc":"2.0","id":1,"method":"ping","params":[]}', -32602),
    ],
    ids=range(14),
)
def test_a_malformed_message_harms_nothing(mcp, body, code):
    assert failure_of(mcp.post(body)) == (400, code)
    assert mcp.send("ping").status_code == 200


def test_odd_ids_come_back_as_they_were_sent(mcp):
    for request_id in ("\ud800\n", "", 0, 2**70):
        assert mcp.post(message("ping") | {"id": request_id}).json()["id"] == request_id
    assert mcp.post(b'{"\xff"}').status_code == 400


@pytest.mark.parametrize("chunked", [False, True])
def test_an_oversized_message_names_the_limit(mcp, chunked):
    body = json.dumps(message("ping")).encode().ljust(1024 * 1024)
    assert mcp.post(iter([body]) if chunked else body).status_code == 200
    reply = mcp.post(iter([body, body]) if chunked else body + body)
    assert reply.status_code == 413
    assert "MAX_REQUEST_BYTES" in reply.text
    assert mcp.send("ping").status_code == 200


@given(st.text('[]{}"\\ é'), st.integers(MAX_DEPTH - 2, MAX_DEPTH + 2))
def test_depth_is_measured_outside_strings(text, depth):
    value = text
    for _ in range(depth):
        value = [text, value]
    if depth <= MAX_DEPTH:
        assert parse_json(json.dumps(value)) == value
    else:
        with pytest.raises(ValueError, match="nested"):
            parse_json(json.dumps(value))


@pytest.fixture
def stuck_open(site, browser):
    """The parameters of a call that never ends by itself, and an event set once it has begun."""
    begun = threading.Event()
    browser.show("<title>Before</title>")
    url = site.route("/stuck", lambda _: (begun.set(), site.finished.wait(), "")[-1])
    return {"name": "browser_open", "arguments": {"url": url}}, begun


def test_a_notification_cancels_its_own_client_s_call(mcp, browser, stuck_open):
    params, begun = stuck_open
    call = message("tools/call", _meta={"openai/session": browser.name}, **params)
    cancel = {"jsonrpc": "2.0", "method": "notifications/cancelled"}
    cancel["params"] = {"requestId": call["id"]}
    with ThreadPoolExecutor() as pool:
        pending = pool.submit(mcp.post, call, {"mcp-session-id": "mine"})
        assert begun.wait(60)
        assert mcp.post(cancel, {"mcp-session-id": "another"}).status_code == 202
        with pytest.raises(TimeoutError):
            pending.result(0.3)
        mcp.post(cancel, {"mcp-session-id": "mine"})
        assert "cancel" in pending.result(60).json()["result"]["content"][0]["text"]
    assert browser.get_title().result == "Before"


@pytest.mark.parametrize("reset", [False, True])
def test_a_dropped_connection_cancels_a_stateless_call(mcp, server, browser, stuck_open, reset):
    params, begun = stuck_open
    call, headers = stateless("tools/call", {"openai/session": browser.name}, **params)
    body = json.dumps(call)
    headers |= mcp.headers | {"host": f"127.0.0.1:{server.port}", "content-length": len(body)}
    head = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
    with socket.create_connection(("127.0.0.1", server.port)) as connection:
        connection.sendall(f"POST /mcp HTTP/1.1\r\n{head}\r\n{body}".encode())
        assert begun.wait(60)
        if reset:
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        else:
            connection.recv(65_536)  # Closing with unread data would be a reset too.
    # Left alone, the stuck call would hold the queue for 20 s.
    assert browser.get_title(timeoutMs=12_000).result == "Before"


def test_a_slow_stateless_call_is_still_json(mcp, browser):
    browser.show("<title>Slow</title>")
    params = {"name": "browser_wait_ms", "arguments": {"ms": 1200}}
    reply = mcp.send_stateless("tools/call", meta={"openai/session": browser.name}, **params)
    assert reply.json()["result"]["structuredContent"]["result"]["title"] == "Slow"
