"""The engine serves a front end that knows nothing of MCP, here in a process of its own."""

import asyncio
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import ada_url

from browser_core.events import FormInvalid
from browser_core.input import keyboard, pointer, spots
from browser_core.net.buffers import Buffer
from browser_core.net.url import use_parser
from browser_core.session.conversation import Conversation
from browser_core.settings import Settings
from tests.net.recording import Network
from tests.support.ports import ports_with
from tests.support.records import Records

FRONT_END = ("browser_core.tools", "browser_core.agent")
MEMORY = ("script_bytes", "weight_in_nodes", "reserved_bytes", "high_water", "bytes_in_use")
PAGE = b"""<style>body { margin: 0 } input, button { display: block; height: 40px }</style>
    <form action=/search><input name=q required><button>Go</button></form>"""


async def drive():
    network = Network()
    network.answer("https://shop.example/", PAGE, content_type="text/html")
    network.answer("https://shop.example/search?q=kite", b"<title>Found", content_type="text/html")
    memory = SimpleNamespace(**dict.fromkeys(MEMORY, lambda: 0), expect_garbage=lambda: None)
    ports = ports_with(
        transport=network,
        new_buffer=Buffer,
        store=Records(),
        isolate=memory,
        heap=memory,
        rasteriser=SimpleNamespace(kept_bytes=0),
        now=lambda: time.time() * 1000,
    )
    conversation = Conversation(Settings(), ports)

    async def click(x, y):
        spot = spots.spot_at(page, x, y)
        pointer.click(page, spot)
        await page.settle()

    async with conversation.use("default", "default", None) as session:
        session.new_tab()
        page = await session.page()
        await page.navigate("https://shop.example/")
        await click(10, 60)
        (event,) = page.take_events()
        assert isinstance(event, FormInvalid)
        await click(10, 20)
        keyboard.type_text(page, "kite\n")
        await page.settle()
        assert (page.url, page.title) == ("https://shop.example/search?q=kite", "Found")
    conversation.drop()


def test_a_page_is_driven_without_the_tools_or_the_agent():
    subprocess.run(
        [sys.executable, "-m", "tests.session.test_engine_alone"],
        cwd=Path(__file__).parents[2],
        check=True,
    )


if __name__ == "__main__":
    use_parser(lambda text, base: ada_url.URL(text, base).href)
    asyncio.run(drive())
    assert not [name for name in sys.modules if name.startswith(FRONT_END)]
