"""Requests that are made for a picture. No script hears of them."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Literal

from browser_core.dom.nodes import Document
from browser_core.net.allowance import AllowanceSpent
from browser_core.net.buffers import Buffer
from browser_core.net.messages import NetworkError, Request, Response
from browser_core.page.page import Page

_AT_ONCE = 6


async def fetch(
    page: Page,
    document: Document,
    url: str,
    destination: Literal["image", "font"],
    is_enough: Callable[[Buffer], bool],
) -> tuple[Response, Buffer] | None:
    """None if it failed. Raises `AllowanceSpent`."""
    window = next((each for each in page.windows() if each.document is document), None)
    if window is None:
        return None
    request = Request(url, destination=destination, client=window.client())
    if destination == "font":
        request.mode, request.credentials = "cors", "same-origin"
    fetcher, is_own = page.services.fetcher, url.startswith(f"blob:{window.origin}/")
    blob = page.requests.blob_urls.get(url) if is_own else None
    try:
        response, body = await fetcher.fetch(request, page.journal.network, blob)
        data = fetcher.new_buffer()
        try:
            while not is_enough(data) and (chunk := await body.read()):
                data.append(chunk)
        finally:
            body.close()
    except AllowanceSpent:
        raise
    except NetworkError:
        return None
    return response, data


async def run_all(jobs: Sequence[Callable[[], Awaitable[None]]], deadline: float) -> None:
    """In order and a few at a time, for as long as the call has requests and time left."""
    if not jobs:
        return
    waiting = iter(jobs)

    async def work_on() -> None:
        for job in waiting:
            with suppress(AllowanceSpent):
                await job()

    with suppress(TimeoutError):
        async with asyncio.timeout_at(deadline):
            await asyncio.gather(*[work_on() for _ in jobs[:_AT_ONCE]])
