"""`kitesurf harness` and `kitesurf stdio`."""

import asyncio
import json
import subprocess

import pytest
from mcp import Client, StdioServerParameters

from tests.support.command import json_lines, kitesurf, parse_lines
from tests.support.server import ENVIRONMENT, KITESURF

COUNTER = "<button onclick='this.textContent++'>0</button>"


def chat(name, tool, **arguments):
    return {"chat": name, "method": "tools/call", "name": f"browser_{tool}", "arguments": arguments}


def call(request_id, tool, **arguments):
    params = {"name": f"browser_{tool}", "arguments": arguments}
    return {"jsonrpc": "2.0", "id": request_id, "method": "tools/call", "params": params}


def text_of(answer):
    return answer["result"]["content"][0]["text"]


def test_the_harness_keeps_chats_apart_and_across_a_reconnect(site, tmp_path):
    url = site.page("/", COUNTER)
    lines = json_lines(
        {"chat": "a", "method": "tools/list"},
        chat("a", "open", url=url),
        chat("b", "open", url=url),
        chat("a", "click", selector="button"),
        {"chat": "a", "method": "reconnect"},
        chat("a", "get_text", selector="button"),
        chat("b", "get_text", selector="button"),
    )
    saved_on_windows = "\ufeff" + lines.replace("\n", "\r\n\r\n")
    options = ("--trace", "--allow-origin", site.origin)
    outcome = kitesurf("harness", *options, cwd=tmp_path, input=saved_on_windows)
    answers = parse_lines(outcome.stdout)
    assert outcome.returncode == 0, outcome
    assert "browser_open" in [tool["name"] for tool in answers[0]["result"]["tools"]]
    assert [(answer["chat"], text_of(answer)) for answer in answers[5:]] == [("a", "1"), ("b", "0")]
    assert "> POST" in outcome.stderr and "< 200" in outcome.stderr
    assert list(tmp_path.iterdir()) == []


def test_the_harness_reads_on_after_a_failure_and_then_fails(site, tmp_path):
    lines = "{not json\n[]\n" + "[" * 100_000 + "\n"
    lines += json_lines(
        {"chat": "a", "method": "dance"},
        {"chat": "", "method": "tools/list"},
        {"chat": "a", "method": "tools/call", "args": {}},
        chat("a", "no_such_tool"),
        chat("a", "open", url=site.url()),
        {"chat": "\ud800", "method": "reconnect"},
    )
    outcome = kitesurf("harness", cwd=tmp_path, input=lines)
    *refused, not_allowed, last = parse_lines(outcome.stdout)
    assert outcome.returncode == 1
    assert [answer["line"] for answer in refused if answer["error"]] == [1, 2, 3, 4, 5, 6, 7]
    assert not_allowed["result"]["isError"] and site.requests == []
    assert (last["chat"], "serverInfo" in last["result"]) == ("\ud800", True)


@pytest.mark.parametrize("mode", ["legacy", "2026-07-28"])
def test_the_official_client_browses_over_stdio(site, tmp_path, mode):
    command, *arguments = (*KITESURF, "stdio", "--allow-origin", site.origin)
    server = StdioServerParameters(command=command, args=arguments, env=ENVIRONMENT, cwd=tmp_path)

    async def browse():
        async with Client(server, mode=mode) as client:
            await client.call_tool("browser_open", {"url": site.page("/", COUNTER)})
            await client.call_tool("browser_click", {"selector": "button"})
            return await client.call_tool("browser_get_text", {"selector": "button"})

    assert asyncio.run(browse()).content[0].text == "1"


def test_stdio_keeps_calls_in_order_and_passes_on_a_cancellation(site, tmp_path):
    def hang(_request):
        cancellation = {"method": "notifications/cancelled", "params": {"requestId": 1}}
        relay.stdin.write(json_lines({"jsonrpc": "2.0", **cancellation}))
        relay.stdin.close()
        site.finished.wait()
        return "too late"

    command = [*KITESURF, "stdio", "--allow-origin", site.origin]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=tmp_path, env=ENVIRONMENT, **pipes) as relay:
        calls = json_lines(
            call(1, "open", url=site.route("/hang", hang)),
            call(2, "open", url=site.page("/", COUNTER)),
            call(3, "click", selector="button"),
            call(4, "get_text", selector="button"),
        )
        relay.stdin.write(f"not json\n{calls}")
        relay.stdin.flush()
        answers = {answer["id"]: answer for answer in map(json.loads, relay.stdout)}
    assert relay.returncode == 0
    assert list(answers) == [None, 2, 3, 4]
    assert answers[None]["error"]["code"] == -32700
    assert text_of(answers[4]) == "1"
