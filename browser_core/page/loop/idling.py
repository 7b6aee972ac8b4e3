"""A wait that can be cut short."""

import asyncio
import math


class Idler:
    def __init__(self) -> None:
        self._waking: asyncio.Future[None] | None = None

    def __reduce__(self) -> tuple[type["Idler"], tuple[()]]:
        return Idler, ()

    async def idle(self, ms: float) -> None:
        """Or until it is woken."""
        if ms <= 0:
            return
        host = asyncio.get_running_loop()
        waking = self._waking = host.create_future()
        timer = host.call_later(math.ceil(ms) / 1000, self.wake) if ms < math.inf else None
        try:
            await waking
        finally:
            if timer is not None:
                timer.cancel()

    def wake(self) -> None:
        if self._waking is not None and not self._waking.done():
            self._waking.set_result(None)
