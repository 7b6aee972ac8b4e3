"""Tools that show what a tab has logged."""

from typing import Annotated, Any

from pydantic import Field

from browser_core.agent.explanations import console_text
from browser_core.agent.wording import ELLIPSIS, clip, count
from browser_core.errors import BrowserError
from browser_core.net import mime
from browser_core.net.encoding import decode
from browser_core.net.log import Entry
from browser_core.net.messages import HeaderList, get_header
from browser_core.tools.call import Call
from browser_core.tools.declaration import PagedArguments, Reply, tool


class ConsoleArguments(PagedArguments):
    clear: bool = False


class NetworkArguments(ConsoleArguments):
    filter: Annotated[str, Field(description="URL, method, status or type")] = ""
    request_id: str | int | None = None


@tool("Read the console")
async def console(call: Call, arguments: ConsoleArguments) -> Reply:
    """The tab's console messages and uncaught errors, oldest first."""
    page = await call.page()
    messages = [
        {"level": entry.level, "text": console_text(entry)} for entry in page.journal.console
    ]
    if arguments.clear:
        page.journal.console.clear()
    text = "\n".join(f"[{message['level']}] {message['text']}" for message in messages)
    return Reply(text or "The console is empty.", {"messages": messages})


@tool("Read the network log")
async def network(call: Call, arguments: NetworkArguments) -> Reply:
    """The tab's requests. With requestId, one's headers and bodies: often the quickest way to a
    page's data.
    """
    log = (await call.page()).journal.network
    if arguments.request_id is not None:
        reply = _one_request(log.entries, str(arguments.request_id))
    else:
        wanted = arguments.filter.casefold()
        found = [entry for entry in log.entries if wanted in _line(entry, entry.url).casefold()]
        text = "\n".join(_line(entry, clip(entry.url, 300)) for entry in found)
        nothing = f"None of {count(len(log.entries), 'logged request')} matches."
        reply = Reply(
            text or (nothing if log.entries else "No request is logged."),
            {"requests": [_summary(entry) for entry in found]},
        )
    if arguments.clear:
        log.clear()
    return reply


def _summary(entry: Entry) -> dict[str, Any]:
    return {
        "requestId": f"r{entry.id}",
        "method": entry.method,
        "url": entry.url,
        "type": entry.destination or "fetch",
        "status": entry.status,
        "bytes": entry.size,
    } | ({"error": entry.error} if entry.error else {})


def _line(entry: Entry, url: str) -> str:
    if entry.error:
        answer = f"{'blocked' if entry.blocked else 'failed'}: {clip(entry.error, 200)}"
    elif entry.status is None:
        answer = "pending"
    else:
        answer = (
            f"{entry.status} {count(entry.size, 'byte')}{' cached' if entry.from_cache else ''}"
        )
    return f"r{entry.id} {entry.destination or 'fetch'} {entry.method} {url} {answer}"


def _one_request(entries: list[Entry], request_id: str) -> Reply:
    number = request_id.strip().lstrip("#r")
    entry = next((each for each in entries if str(each.id) == number), None)
    if entry is None:
        raise BrowserError(
            "No logged request has that requestId. List them with browser_network, and use an id "
            "such as r3."
        )
    sent = _body(entry.request_body, len(entry.request_body), entry.request_headers)
    received = _body(entry.response_body, entry.size, entry.response_headers)
    lines = [_line(entry, entry.url)]
    for title, headers, body in (
        ("Request", entry.request_headers, sent),
        ("Response", entry.response_headers, received),
    ):
        lines += [f"{title} headers:", *(f"  {name}: {value}" for name, value in headers)]
        lines += [f"{title} body:", body] if body else []
    details = {
        "requestHeaders": dict(entry.request_headers),
        "requestBody": sent,
        "responseHeaders": dict(entry.response_headers),
        "responseBody": received,
    }
    return Reply("\n".join(lines), _summary(entry) | details)


def _body(kept: bytes, size: int, headers: HeaderList) -> str:
    content_type = get_header(headers, "content-type")
    charset = mime.charset(content_type)
    if b"\0" in kept[:1024] and charset is None:
        return f"({count(size, 'byte')} of {mime.essence(content_type) or 'binary data'})"
    text = decode(kept, charset)
    if len(kept) == size:
        return text
    return f"{text}{ELLIPSIS}\n(The log kept {len(kept)} of {size} bytes.)"
