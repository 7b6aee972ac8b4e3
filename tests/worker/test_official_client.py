"""The official MCP client, with its own OAuth code, signs in and fills a form on a React page."""

import asyncio
import subprocess
import uuid
from urllib.parse import urlsplit

import httpx2
import pytest
from mcp import Client
from mcp.client.oauth import BrowserAuth
from mcp.client.streamable_http import streamable_http_client

from tests.support.server import ROOT

APP = """
import { useState } from "react";
import { createRoot } from "react-dom/client";

function Booking() {
  const [name, setName] = useState("");
  const [board, setBoard] = useState(false);
  const [answer, setAnswer] = useState("");
  async function book(event) {
    event.preventDefault();
    const reply = await fetch("/book", { method: "POST", body: JSON.stringify({ name, board }) });
    setAnswer(await reply.text());
  }
  return (
    <form onSubmit={book}>
      <input id="name" value={name} onChange={(event) => setName(event.target.value)} />
      <input id="board" type="checkbox" checked={board} onChange={() => setBoard(!board)} />
      <button disabled={!name}>Book</button>
      <output>{answer}</output>
    </form>
  );
}
createRoot(document.querySelector("main")).render(<Booking />);
"""


@pytest.fixture(scope="module")
def bundle():
    command = [
        "node_modules/.bin/esbuild",
        "--bundle",
        "--minify",
        "--loader=jsx",
        "--jsx=automatic",
    ]
    return subprocess.check_output(command, cwd=ROOT, input=APP, text=True)


def approving(server):
    """Plays the owner at the browser that the client opens."""

    async def open_url(url):
        async with httpx2.AsyncClient(follow_redirects=True, timeout=120, trust_env=False) as owner:
            page = await owner.get(url)
            form = {"request": urlsplit(str(page.url)).query, "key": server.owner_key}
            await owner.post(f"{server.origin}/authorize", data=form)

    tasks = []

    async def without_blocking(url):
        tasks.append(asyncio.create_task(open_url(url)))

    return without_blocking


@pytest.mark.parametrize(("mode", "revision"), [("legacy", "2025-11-25"), ("auto", "2026-07-28")])
def test_sign_in_and_fill_a_react_form(server, site, bundle, mode, revision):
    site.file("/app.js", bundle, "text/javascript")
    site.route("/book", lambda request: f"Booked for {request.json()['name']}")
    page = site.page("/", '<!doctype html><main></main><script src="/app.js"></script>')
    session = uuid.uuid4().hex

    async def book():
        auth = BrowserAuth("Official client", open_url=approving(server))
        async with (
            httpx2.AsyncClient(auth=auth, timeout=120, trust_env=False) as http,
            Client(streamable_http_client(server.url, http_client=http), mode=mode) as client,
        ):

            async def call(tool, **arguments):
                result = await client.call_tool(
                    f"browser_{tool}", {"session": session, **arguments}
                )
                assert not result.is_error, result.content[0].text
                return result.content[0].text

            assert client.protocol_version == revision
            assert "browser_fill" in [tool.name for tool in (await client.list_tools()).tools]
            await call("open", url=page)
            await call("fill", selector="#name", text="Åsa")
            await call("check", selector="#board")
            await call("click", selector="button")
            shown = await call("get_text", selector="output")
            await call("close")
            return shown

    assert asyncio.run(book()) == "Booked for Åsa"
    assert [sent.json() for sent in site.requests_to("/book")] == [{"name": "Åsa", "board": True}]
