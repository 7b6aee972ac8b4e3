"""Kitesurf and Playwright MCP behind one interface, each driven as an agent would drive it."""

import itertools
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from benchmarks import measuring
from benchmarks.measuring import ProcessTree
from benchmarks.site import node_modules
from kitesurf.client.mcp import REVISION, Conversation
from tests.support.server import Server
from tests.support.site import Site


class Contender(ABC):
    characters = 0
    """How much text its tools have returned so far."""

    def __init__(self, processes: ProcessTree) -> None:
        self.processes = processes

    @abstractmethod
    def end_conversation(self) -> None: ...

    @abstractmethod
    def open(self, url: str) -> None: ...

    @abstractmethod
    def full_snapshot(self) -> str: ...

    @abstractmethod
    def click(self, ref: str) -> None: ...

    @abstractmethod
    def screenshot(self) -> None: ...


class Kitesurf(Contender):
    def __init__(self, server: Server, processes: ProcessTree) -> None:
        super().__init__(processes)
        self.server = server
        self.conversation = Conversation(server.connection)

    def end_conversation(self) -> None:
        self.conversation.do("close", all=True)
        self.conversation = Conversation(self.server.connection)

    def open(self, url: str) -> None:
        self.characters += len(self.conversation.do("open", url=url).text)

    def full_snapshot(self) -> str:
        text = whole_text(self.conversation, "snapshot", interactive=False)
        self.characters += len(text)
        return text

    def click(self, ref: str) -> None:
        self.characters += len(self.conversation.do("click", selector=f"@{ref}").text)

    def screenshot(self) -> None:
        self.characters += len(self.conversation.do("screenshot").text)


def whole_text(conversation: Conversation, tool: str, **arguments: Any) -> str:
    """A tool's text with all its continuations."""
    parts = [conversation.do(tool, maxChars=100_000, **arguments).text]
    while more := re.search(r'\[more: cursor="([^"]+)"\]$', parts[-1][-200:]):
        parts.append(conversation.do(tool, maxChars=100_000, cursor=more[1], **arguments).text)
    return "".join(parts)


class Playwright(Contender):
    def __init__(self, process: "subprocess.Popen[bytes]") -> None:
        super().__init__(ProcessTree(process.pid))
        assert process.stdin and process.stdout
        self._input, self._output = process.stdin, process.stdout
        self._ids = itertools.count(1)
        client = {"name": "benchmark", "version": "1"}
        self._request("initialize", protocolVersion=REVISION, capabilities={}, clientInfo=client)
        self._send({"method": "notifications/initialized"})

    def end_conversation(self) -> None:
        self._call("browser_close")

    def open(self, url: str) -> None:
        self._call("browser_navigate", url=url)

    def full_snapshot(self) -> str:
        return self._call("browser_snapshot")

    def click(self, ref: str) -> None:
        self._call("browser_click", target=ref)

    def screenshot(self) -> None:
        self._call("browser_take_screenshot")

    def _call(self, tool: str, **arguments: str) -> str:
        result = self._request("tools/call", name=tool, arguments=arguments)
        text = "".join(part.get("text", "") for part in result["content"])
        if result.get("isError"):
            sys.exit(f"Playwright MCP's {tool} failed: {text}")
        self.characters += len(text)
        return text

    def _request(self, method: str, **params: object) -> Any:
        request_id = next(self._ids)
        self._send({"id": request_id, "method": method, "params": params})
        answers = (json.loads(line) for line in self._output)
        return next(answer for answer in answers if answer.get("id") == request_id)["result"]

    def _send(self, message: dict[str, object]) -> None:
        self._input.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
        self._input.flush()


@contextmanager
def kitesurf(site: Site) -> Iterator[Kitesurf]:
    with measuring.kitesurf(site) as (server, processes):
        yield Kitesurf(server, processes)


@contextmanager
def playwright_on_kitesurf(site: Site) -> Iterator[Playwright]:
    with measuring.kitesurf(site) as (server, processes), playwright(server) as contender:
        contender.processes = ProcessTree(*contender.processes.roots, *processes.roots)
        yield contender


@contextmanager
def playwright(on: Server | None = None) -> Iterator[Playwright]:
    """It drives Chromium, or else that server."""
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
    if not chromium:
        sys.exit("Chromium is missing. Install it, or set CHROMIUM to its path.")
    command = ["node", str(node_modules() / "@playwright/mcp/cli.js"), "--headless", "--isolated"]
    if on is None:
        command += ["--executable-path", chromium, *(["--no-sandbox"] if os.geteuid() == 0 else [])]
    else:
        command += [
            "--cdp-endpoint",
            on.cdp_url,
            "--cdp-header",
            f"Authorization: Bearer {on.token}",
        ]
    pipe = subprocess.PIPE
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(command, cwd=folder, stdin=pipe, stdout=pipe) as process,
    ):
        try:
            yield Playwright(process)
        finally:
            process.terminate()
