"""`kitesurf harness` and `kitesurf stdio`."""

import asyncio
import json
import subprocess
import sys
from contextlib import ExitStack

import psutil
import pytest
from mcp import Client, StdioServerParameters

from kitesurf import paths
from tests.support.command import json_lines, kitesurf, parse_lines
from tests.support.server import ENVIRONMENT, KITESURF

COUNTER = "<button onclick='this.textContent++'>0</button>"


@pytest.fixture
def environment(tmp_path):
    """Keeps `stdio` out of the real home folder."""
    return {**ENVIRONMENT, "XDG_STATE_HOME": str(tmp_path / "state")}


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
def test_the_official_client_browses_over_stdio(site, tmp_path, environment, mode):
    command, *arguments = (*KITESURF, "stdio", "--allow-origin", site.origin)
    server = StdioServerParameters(command=command, args=arguments, env=environment, cwd=tmp_path)

    async def browse():
        async with Client(server, mode=mode) as client:
            await client.call_tool("browser_open", {"url": site.page("/", COUNTER)})
            await client.call_tool("browser_click", {"selector": "button"})
            return await client.call_tool("browser_get_text", {"selector": "button"})

    assert asyncio.run(browse()).content[0].text == "1"


def test_stdio_keeps_calls_in_order_and_passes_on_a_cancellation(site, tmp_path, environment):
    def hang(_request):
        cancellation = {"method": "notifications/cancelled", "params": {"requestId": 1}}
        relay.stdin.write(json_lines({"jsonrpc": "2.0", **cancellation}))
        relay.stdin.close()
        site.finished.wait()
        return "too late"

    command = [*KITESURF, "stdio", "--allow-origin", site.origin]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=tmp_path, env=environment, **pipes) as relay:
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


@pytest.fixture
def start_stdio(site, tmp_path, environment):
    """Each of its commands has `do(tool, **arguments)`, which gives the result's text."""
    with ExitStack() as stack:

        def start(*options):
            command = [*KITESURF, "stdio", "--allow-origin", site.origin, *options]
            pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
            relay = subprocess.Popen(command, cwd=tmp_path, env=environment, text=True, **pipes)

            def do(tool, **arguments):
                print(json.dumps(call(1, tool, **arguments)), file=relay.stdin, flush=True)
                return text_of(json.loads(relay.stdout.readline()))

            relay.do = do
            return stack.enter_context(relay)

        site.page("/login", "Welcome", headers={"Set-Cookie": "user=ada"})
        site.route("/me", lambda request: f"<title>{request.headers['Cookie']}</title>")
        yield start


def test_stdio_commands_share_their_logins_and_keep_them(start_stdio, site, tmp_path):
    def is_signed_in(relay):
        return "user=ada" in relay.do("open", url=site.url("/me"))

    first = start_stdio()
    first.do("open", url=site.url("/login"))
    second, third = start_stdio(), start_stdio()
    assert is_signed_in(second) and is_signed_in(third)
    second.do("eval", script="window.kept = 'in memory'")
    for process in [*psutil.Process(first.pid).children(recursive=True), first]:
        process.kill()
    third.communicate()
    assert "in memory" in second.do("eval", script="kept")
    second.communicate()
    assert (second.returncode, third.returncode) == (0, 0)

    state = tmp_path / "state/kitesurf"
    assert [path for path in (state, *state.rglob("*")) if path.stat().st_mode & 0o077] == []
    assert kitesurf("harness", "--state", state, cwd=tmp_path).returncode == 0
    together = start_stdio(), start_stdio()
    assert all(map(is_signed_in, together))


def test_stdio_never_runs_under_the_settings_of_another(start_stdio, site, tmp_path):
    assert "/login" in start_stdio().do("open", url=site.url("/login"))
    stricter = start_stdio("--var", "BLOCKED_DOMAINS=127.0.0.1")
    assert "BLOCKED_DOMAINS" in stricter.do("open", url=site.url("/me"))
    assert "keeps its logins apart" in stricter.communicate()[1]
    named = start_stdio("--var", "MAX_TABS=1", "--state", tmp_path / "state/kitesurf")
    assert "with other settings" in named.communicate()[1]


def test_stdio_says_why_its_server_did_not_start(start_stdio, server):
    relay = start_stdio("--state", server.state)
    assert "Another server is using" in relay.communicate()[1]
    assert relay.returncode == 1


@pytest.mark.parametrize(
    ("platform", "folder"), [("linux", ".local/state"), ("darwin", "Library/Application Support")]
)
def test_the_user_s_state_folder(monkeypatch, tmp_path, platform, folder):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_STATE_HOME", "relative")
    monkeypatch.setattr(sys, "platform", platform)
    assert paths.state_directory() == tmp_path / folder / "kitesurf"
