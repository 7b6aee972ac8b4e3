"""The transport's checks, and the calls to browser objects that an exchange asks for."""

import traceback
from typing import Any

from oauth.http import JSON, HttpRequest, Reply, refusal
from worker.mcp import results
from worker.mcp.framing import Cancellation, Exchange, ToolCall

Parts = list[Any]
"""Of a body: text, and JavaScript's bytes. Python would take 10 ms to read a megabyte of those."""

_MAX_REMEMBERED_CALLS = 256
_INTERRUPTED = results.tool_failure(
    "The browser stopped before it answered, so this call may or may not have taken effect. "
    "Its tabs and logins are stored: take a snapshot to see where the page stands."
)

# A cancellation need not name its conversation, so the isolate remembers those of its own calls.
_browser_of_call: dict[str, str] = {}


def check_origin(request: HttpRequest) -> None:
    if request.headers.get("origin", request.origin) != request.origin:
        raise refusal(403, "forbidden", "Pages of another origin may not call this endpoint.")


def check_transport(request: HttpRequest) -> None:
    if request.method != "POST":
        raise refusal(405, "method_not_allowed", "Send each message by POST.", {"allow": "POST"})
    if request.media_type != JSON:
        raise refusal(415, "invalid_request", f"The Content-Type must be {JSON}.")


class Browsers:
    """The namespace of browser objects."""

    def __init__(self, namespace: Any) -> None:
        self._namespace = namespace

    async def call(self, call: ToolCall) -> Parts:
        _browser_of_call[call.call_id] = call.browser
        if len(_browser_of_call) > _MAX_REMEMBERED_CALLS:  # A dropped request skips `finally`.
            del _browser_of_call[next(iter(_browser_of_call))]
        try:
            result = await self._namespace.getByName(call.browser).call(call.payload)
            return [call.opening(), result.slice(1), "}"]
        except Exception:
            traceback.print_exc()
            return [call.opening(), _INTERRUPTED[1:], "}"]
        finally:
            _browser_of_call.pop(call.call_id, None)

    async def cancel(self, cancellation: Cancellation) -> None:
        browser = _browser_of_call.get(cancellation.call_id, cancellation.browser)
        await self._namespace.getByName(browser).cancel(cancellation.call_id)


async def answer(exchange: Exchange, browsers: Browsers) -> tuple[Reply, Parts]:
    """The body is given apart."""
    body: Parts = []
    for step in exchange.steps:
        if isinstance(step, Cancellation):
            await browsers.cancel(step)
        else:
            body += [",", *([step] if isinstance(step, str) else await browsers.call(step))]
    if not body:
        return Reply(202), body
    reply = Reply(exchange.status, headers={"content-type": JSON, **exchange.headers})
    return reply, ["[", *body[1:], "]"] if exchange.is_batch else body[1:]
