"""The transport's checks, and the calls to browser objects that an exchange asks for."""

import traceback
from typing import Any

from oauth.http import JSON, HttpRequest, Reply, refusal
from worker.mcp import results
from worker.mcp.framing import Cancellation, Exchange, ToolCall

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

    async def call(self, call: ToolCall) -> str:
        _browser_of_call[call.call_id] = call.browser
        if len(_browser_of_call) > _MAX_REMEMBERED_CALLS:  # A dropped request skips `finally`.
            del _browser_of_call[next(iter(_browser_of_call))]
        try:
            return call.response(await self._namespace.getByName(call.browser).call(call.payload))
        except Exception:
            traceback.print_exc()
            return call.response(_INTERRUPTED)
        finally:
            _browser_of_call.pop(call.call_id, None)

    async def cancel(self, cancellation: Cancellation) -> None:
        browser = _browser_of_call.get(cancellation.call_id, cancellation.browser)
        await self._namespace.getByName(browser).cancel(cancellation.call_id)


async def answer(exchange: Exchange, browsers: Browsers) -> Reply:
    responses = []
    for step in exchange.steps:
        if isinstance(step, Cancellation):
            await browsers.cancel(step)
        else:
            responses.append(step if isinstance(step, str) else await browsers.call(step))
    if not responses:
        return Reply(202)
    body = f"[{','.join(responses)}]" if exchange.is_batch else responses[0]
    return Reply(exchange.status, body, {"content-type": JSON, **exchange.headers})
