"""Holds the objects of one isolate within its memory, by asking the idle ones to sleep."""

import asyncio
from typing import Protocol

from browser_core.session.conversation import Conversation
from durable_object.quickjs import QuickJS

_PAUSE_S = 0.05
_MAX_PAUSES = 100


class Resident(Protocol):
    """A browser object, as the governor sees it."""

    name: str
    is_running: bool
    calls_received: int

    @property
    def conversation(self) -> Conversation: ...
    @property
    def is_busy(self) -> bool: ...
    async def ask_to_sleep(self, name: str) -> None: ...


class Governor:
    def __init__(self, engine: QuickJS) -> None:
        self._engine = engine
        self._residents: dict[str, Resident] = {}
        """Those with pages in memory, the least recently used first."""

    def script_bytes(self) -> int:
        return sum(machine.memory_bytes for machine in self._engine.machines)

    def weight(self) -> int:
        return sum(each.conversation.weight() for each in self._residents.values())

    def admit(self, resident: Resident) -> None:
        previous = self._residents.pop(resident.name, resident)
        if previous is not resident:
            previous.conversation.drop()  # The runtime has reset the object, and told nobody.
        self._residents[resident.name] = resident

    def release(self, resident: Resident) -> None:
        if self._residents.get(resident.name) is resident:
            del self._residents[resident.name]

    async def make_room_for(self, resident: Resident) -> None:
        """Other objects have to store their own pages, so each is asked by RPC."""
        conversation = resident.conversation
        for _ in range(_MAX_PAUSES):
            others = [other for other in self._residents.values() if other is not resident]
            for other in others:
                if not conversation.memory.is_crowded():
                    return
                if not other.is_busy:
                    await self._put_to_sleep(other, resident)
            # A call that is running will soon be over, and can then be asked.
            running = any(other.is_running for other in others)
            if not running or conversation.has_room_for_a_call():
                return
            await asyncio.sleep(_PAUSE_S)

    async def _put_to_sleep(self, other: Resident, asker: Resident) -> None:
        calls = other.calls_received
        await asker.ask_to_sleep(other.name)
        # If it is still here with no call to explain that, the runtime has reset its object.
        if other.calls_received == calls and self._residents.get(other.name) is other:
            other.conversation.drop()
            self.release(other)
