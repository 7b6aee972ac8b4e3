"""The browser is told who makes each call."""

import json

import pytest

from oauth.http import HttpRequest
from tests.worker.clients import message, stateless
from worker.mcp.framing import parse_exchange


def exchange(body, headers):
    request = HttpRequest("POST", "https://kitesurf.test", "/mcp", "", headers, json.dumps(body))
    return parse_exchange(request, "grant-1", "client-1")


def caller_of(body, headers):
    (call,) = exchange(body, headers).steps
    return json.loads(call.payload)["caller"]


@pytest.mark.parametrize("version", ["2025-03-26", "2025-06-18", "2025-11-25"])
def test_each_handshake_starts_a_connection_of_its_own(version):
    first, second = (exchange(message("initialize", protocolVersion=version), {}) for _ in "12")
    assert first.headers != second.headers
    caller = caller_of(message("tools/call", name="browser_status"), first.headers)
    assert caller == {"grant": "grant-1", "connection": first.headers["mcp-session-id"]}


@pytest.mark.parametrize(
    ("sent", "connection"),
    [(None, None), ("never-issued", "never-issued"), ("", None), ("a b", None), ("x" * 129, None)],
)
def test_no_call_is_refused_for_its_session_id(sent, connection):
    headers = {} if sent is None else {"mcp-session-id": sent}
    caller = caller_of(message("tools/call", name="browser_status"), headers)
    assert caller == {"grant": "grant-1", "connection": connection}


def test_the_stateless_revision_has_no_connections():
    call, headers = stateless("tools/call", {}, name="browser_status")
    caller = caller_of(call, headers | {"mcp-session-id": "left-over"})
    assert caller == {"grant": "grant-1", "connection": None}
