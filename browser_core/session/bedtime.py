"""When a conversation that gets no more calls may sleep."""

import asyncio
from collections.abc import Awaitable, Callable

from browser_core.session.conversation import Conversation

LONGEST_VIGIL_SECONDS = 300
_PAUSE_SECONDS = 0.25
_MAX_RENEWALS = 2


async def wait_for_bedtime(
    conversation: Conversation, idle_seconds: float, renew: Callable[[], Awaitable[None]]
) -> None:
    """Sleep must lose nothing that was started. So after `idle_seconds` it waits for the answers
    that pages listen for, hides them, and waits for their writes. With 0, only writes count.

    `renew` gets a new allowance of requests, for writes that the last call had none left for.
    """
    deadline = conversation.ports.now() + (idle_seconds + LONGEST_VIGIL_SECONDS) * 1000
    renewals = 0
    if idle_seconds:
        await asyncio.sleep(idle_seconds)
    while conversation.ports.now() < deadline:
        if not (idle_seconds and conversation.is_listening()):
            await conversation.prepare_for_sleep()
            if conversation.has_postponed_writes() and renewals < _MAX_RENEWALS:
                renewals += 1
                await renew()
            elif not conversation.is_writing():
                return
        await asyncio.sleep(_PAUSE_SECONDS)
    await conversation.prepare_for_sleep()
