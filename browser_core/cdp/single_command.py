"""One command to a page that no client is attached to, and so with no events."""

import asyncio
import math
from collections.abc import Awaitable
from typing import Any

from browser_core.cdp.answers import parsed
from browser_core.cdp.attachments import Attachment, BrowserTarget, Json
from browser_core.cdp.catalogue import ALL_METHODS, method_named
from browser_core.cdp.errors import ProtocolError
from browser_core.cdp.methods import Command
from browser_core.cdp.page_target import BrowserContext, PageTarget
from browser_core.dom.exceptions import DOMException
from browser_core.errors import BrowserError
from browser_core.page.page import Page
from browser_core.session.session import Session


async def run_command(session: Session, page: Page, name: str, params: Json) -> Json:
    context = BrowserContext("tab", session, BrowserTarget("browser", ""), lambda: asyncio.sleep(0))
    target = PageTarget(context, page)
    try:
        if (method := method_named(name)).access != "anyone":
            raise ProtocolError(f"{name} is refused here")
    except ProtocolError as error:
        usable = sorted(name for name, each in ALL_METHODS.items() if each.access == "anyone")
        raise BrowserError(f"{error}. These can be sent: {', '.join(usable)}.") from None
    try:
        outcome = method.run(Command(Attachment("", target, lambda message: None)), params)
        if isinstance(pending := outcome, asyncio.Future):
            await page.run_until(lambda: _has_ended(target, pending), math.inf)
        result = await outcome if isinstance(outcome, Awaitable) else outcome
    except (ProtocolError, DOMException) as error:
        raise BrowserError(f"{name}: {error}") from None
    finally:
        target.contexts.pass_on_answers(is_last_time=True)
    await page.settle()
    return parsed(result or {})


def _has_ended(target: PageTarget, pending: asyncio.Future[Any]) -> bool:
    target.contexts.pass_on_answers()
    return pending.done()
