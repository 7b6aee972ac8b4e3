"""Runs one tool call, from unchecked arguments to an MCP result."""

from __future__ import annotations

import asyncio
import sys
import traceback
from typing import TYPE_CHECKING, Any

from browser_core.agent import explanations
from browser_core.agent.wording import clip, collapse, fit_lines, quote
from browser_core.errors import BrowserError
from browser_core.session.sightings import Caller
from browser_core.tools import paging
from browser_core.tools.call import Call
from browser_core.tools.catalogue import TOOLS
from browser_core.tools.declaration import (
    DEFAULT_MAX_CHARS,
    Arguments,
    PagedArguments,
    Reply,
    Tool,
)
from browser_core.tools.masking import Mask
from browser_core.tools.reports import opened_tabs
from browser_core.tools.validation import validate

if TYPE_CHECKING:
    from browser_core.session.conversation import Conversation

_NOTICES_CHARS = 800
_FAILURE_CHARS = 4000
_SHORTEST_FAILURE = 100
_LONGEST_ASCII_TEXT = 2_000_000
_LONGEST_TEXT = 1_000_000


async def call_tool(
    conversation: Conversation, caller: Caller, client: str, name: str, arguments: object
) -> dict[str, Any]:
    """The MCP result of the call, which may be a failure. Only cancellation is raised.

    The `data` of an image is a `Buffer`, for the host to encode.
    """
    mask = Mask(conversation.settings.browser_secrets)
    notices: list[str] = []
    room = DEFAULT_MAX_CHARS
    try:
        tool = _find(name)
        checked = validate(tool, arguments)
        if isinstance(checked, PagedArguments):
            room = max(checked.max_chars, _SHORTEST_FAILURE)
            if checked.cursor is not None:
                part = paging.next_part(conversation, tool.name, checked, checked.cursor)
                return _part_result(tool, part)
        reply = await _run(conversation, caller, client, tool, checked, notices, mask)
        result = _result(conversation, tool, checked, reply, notices, mask)
        result["content"] += [
            {"type": "image", "mimeType": each.mime_type, "data": each.data}
            for each in reply.images
        ]
        return result
    except BrowserError as error:
        cause = explanations.explain(error)
    except (RecursionError, MemoryError) as error:
        limit = "nesting" if isinstance(error, RecursionError) else "memory (MAX_MEMORY_BYTES)"
        cause = f"The page went past the limit on {limit}. Try a narrower request or another page."
    except Exception as error:
        print(mask.text(traceback.format_exc()), file=sys.stderr)
        cause = (
            f"{name} hit a fault in the browser ({type(error).__name__}: {clip(str(error), 200)}). "
            "Take a snapshot to see the page as it stands, or reload it."
        )
    text = "\n".join([clip(mask.text(cause), _FAILURE_CHARS), *_notes(notices, mask)])
    return {"isError": True, "content": [{"type": "text", "text": clip(text, room)}]}


def _find(name: str) -> Tool:
    if tool := TOOLS.get(name):
        return tool
    raise BrowserError(f"There is no tool {quote(name, 60)}. List the tools to see their names.")


async def _run(
    conversation: Conversation,
    caller: Caller,
    client: str,
    tool: Tool,
    arguments: Arguments,
    notices: list[str],
    mask: Mask,
) -> Reply:
    place = conversation.use(
        arguments.namespace, arguments.session, arguments.allowed_domains, client
    )
    try:
        async with place as session:
            mask.add_typed_by_owner(session.typed_by_owner)
            call, is_cancelled = Call(conversation, session, caller, client, mask), False
            try:
                async with asyncio.timeout(arguments.time_allowed_ms / 1000):
                    return await tool.handler(call, arguments)
            except asyncio.CancelledError:
                is_cancelled = True  # Nobody reads its result, so the news waits for the next.
                raise
            finally:
                if not is_cancelled:
                    notices += opened_tabs(session) + call.take_notices()
                    call.note_what_was_shown()
    except TimeoutError:
        raise BrowserError(
            f"{tool.name} timed out after {arguments.time_allowed_ms} ms (timeoutMs). What it was "
            "loading was aborted, but what it had sent goes on. The tab is still open: look at it "
            "before you try again."
        ) from None


def _result(
    store: paging.TextStore,
    tool: Tool,
    arguments: Arguments,
    reply: Reply,
    notices: list[str],
    mask: Mask,
) -> dict[str, Any]:
    notes = _notes(notices, mask)
    text = "\n".join([*notes, mask.text(_bounded(reply.text))])
    if not isinstance(arguments, PagedArguments):
        text = clip(text, reply.max_chars)
    elif len(text) > arguments.max_chars:
        return _part_result(tool, paging.first_part(store, tool.name, arguments, text))
    structured = {"result": mask.value(reply.result)} | ({"notices": notes} if notes else {})
    return _success(tool, text, structured)


def _bounded(text: str) -> str:
    """Every copy of a text takes memory that Python never gives back."""
    longest = _LONGEST_ASCII_TEXT if text.isascii() else _LONGEST_TEXT
    if len(text) <= longest + _FAILURE_CHARS:  # A tool may have cut it, and said so.
        return text
    return (
        f"{clip(text, longest)}\n[Only {longest} of {len(text)} characters are kept. Ask for less.]"
    )


def _notes(notices: list[str], mask: Mask) -> list[str]:
    return fit_lines([f"Note: {collapse(mask.text(notice))}" for notice in notices], _NOTICES_CHARS)


def _part_result(tool: Tool, part: paging.Part) -> dict[str, Any]:
    cursor = {} if part.cursor is None else {"cursor": part.cursor}
    return _success(tool, str(part), {"result": part.text} | cursor)


def _success(tool: Tool, text: str, structured: dict[str, Any]) -> dict[str, Any]:
    result: dict[str, Any] = {"content": [{"type": "text", "text": text}]}
    if not tool.text_only:
        result["structuredContent"] = structured
    return result
