"""https://chromedevtools.github.io/devtools-protocol/tot/IO/"""

from base64 import b64encode
from collections.abc import Iterable
from secrets import token_hex

from browser_core.cdp.attachments import Json
from browser_core.cdp.browser import Browser
from browser_core.cdp.errors import ProtocolError
from browser_core.cdp.methods import Command, method

_MAX_STREAMS = 4


def open_stream(browser: Browser, parts: Iterable[bytes], handle: str = "") -> str:
    """The oldest that was left open is closed."""
    handle = handle or token_hex(8)
    browser.streams[handle] = iter(parts)
    if len(browser.streams) > _MAX_STREAMS:
        del browser.streams[next(iter(browser.streams))]
    return handle


@method("IO.read")
def read(command: Command, handle: str) -> Json:
    browser = command.browser
    for page in browser.pages() if handle not in browser.streams else ():
        files = page.context.session.stored_files
        if file := files.named(page.downloads.get(handle, "")):
            open_stream(browser, files.parts_of(file), handle)
    if handle not in browser.streams:
        raise ProtocolError("Invalid stream handle")
    part = next(browser.streams[handle], b"")
    return {"base64Encoded": True, "data": b64encode(part).decode(), "eof": not part}


@method("IO.close")
def close(command: Command, handle: str) -> None:
    command.browser.streams.pop(handle, None)
