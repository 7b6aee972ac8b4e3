"""The DevTools protocol, for what the other tools cannot do. It is imported when it is used."""

from __future__ import annotations

from typing import Any

from browser_core.tools.call import Call
from browser_core.tools.declaration import Arguments, NonEmpty, Reply, tool


class CdpArguments(Arguments):
    method: NonEmpty
    params: dict[str, Any] | None = None


@tool("Send a DevTools command")
async def cdp(call: Call, arguments: CdpArguments) -> Reply:
    """A last resort: send the tab one Runtime, DOM, Input or Accessibility command."""
    from browser_core.cdp.single_command import run_command

    page = await call.page_to_act_on()
    params = arguments.params or {}
    return Reply.of(await run_command(call.session, page, arguments.method, params))
