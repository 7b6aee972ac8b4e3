"""The memory policy: how Python and the VMs of an isolate share MAX_MEMORY_BYTES.

Python's memory never shrinks. What it has freed it uses again, but no VM can. A VM's memory is
given back whole when the VM goes.
"""

from typing import Protocol

from browser_core.settings import MIB, Settings

SMALLEST_VM = 8 * MIB
BYTES_PER_SOURCE_CHARACTER = 4
"""What compiling and running a bundle takes."""
HEADROOM = 16 * MIB
"""What is kept free for the page in use to grow into."""

PICTURE_BYTES = 32 * MIB
"""The most that the rasteriser takes, for as long as it draws."""

_LEAST_FOR_A_PICTURE = 16 * MIB
_LEAST_FOR_A_PAGE = 40 * MIB
"""However much others hold, the scripts of the page in use may have this."""
_NEVER_PYTHONS = 16 * MIB
_FRAGMENTATION = 8 * MIB

_MAX_AWAKE_BYTES = 20_000_000
"""An estimate of what pages hold in Python. Beyond it they sleep, rather than make Python grow."""
_BYTES_PER_NODE = 500
_BYTES_PER_PAGE = 250_000

_NODES_OVER_LIMIT = 1.25
"""Scripts may add to a document that was cut at MAX_NODES."""
_MAX_QUEUED_TASKS = 50_000


class PythonHeap(Protocol):
    def reserved_bytes(self) -> int: ...

    def expect_garbage(self) -> None:
        """It may fill every hole, so it is to be collected before more memory is taken."""

    def high_water(self) -> int:
        """How much of it has ever been in use."""

    def bytes_in_use(self) -> int:
        """Slow: it walks the heap."""

    def collect(self) -> None: ...


class Isolate(Protocol):
    """What all the conversations of the isolate hold."""

    def script_bytes(self) -> int: ...
    def weight(self) -> int: ...


def weigh(pages: int, nodes: int, other_bytes: int) -> int:
    return pages * _BYTES_PER_PAGE + nodes * _BYTES_PER_NODE + other_bytes


class Memory:
    def __init__(self, settings: Settings, heap: PythonHeap, isolate: Isolate) -> None:
        self._settings = settings
        self._heap = heap
        self._isolate = isolate
        self._high_water = 0
        self._freed: int | None = None

    def begin_call(self) -> None:
        self._high_water, self._freed = self._heap.high_water(), None

    def note_dropped_document(self) -> None:
        self._heap.expect_garbage()

    def collect(self) -> None:
        self._heap.collect()

    def untaken_bytes(self) -> int:
        """What a VM can grow into. Below zero, Cloudflare may replace the isolate."""
        taken = self._heap.reserved_bytes() + self._isolate.script_bytes()
        return self._settings.max_memory_bytes - taken

    def lets_pages_stay(self, *, are_listening: bool) -> bool:
        """Sleep closes sockets, so for their sake Python's room to grow is not counted."""
        untouched = self._heap.reserved_bytes() - self._heap.high_water() if are_listening else 0
        return self.untaken_bytes() + untouched >= 0

    def _freed_by_python(self) -> int:
        """Measured at most once in a call."""
        if self._freed is None:
            self._freed = self._heap.reserved_bytes() - self._heap.bytes_in_use()
        return self._freed

    def has_room(self, for_scripts: int = SMALLEST_VM, held: int = 0) -> bool:
        """Whether the VMs can take so much more, and the page as a whole its headroom.

        `held` is what the page has of that already.
        """
        untaken = self.untaken_bytes() + held
        return untaken >= for_scripts and (
            untaken >= HEADROOM or untaken + self._freed_by_python() >= HEADROOM
        )

    def is_crowded(self, for_scripts: int = SMALLEST_VM) -> bool:
        """Whether background pages should sleep."""
        return not self.has_room(for_scripts) or self._isolate.weight() > _MAX_AWAKE_BYTES

    def limit_for_vm(self, own: int, page: int, wanted: int) -> int:
        """How large a VM may grow that has `own` of its page's bytes, and will need `wanted`."""
        available = page + self.untaken_bytes()
        maximum = self._settings.max_script_memory_bytes
        if available < maximum and page + wanted + HEADROOM > _LEAST_FOR_A_PAGE:
            available += self._freed_by_python()  # An earlier page must cost this one nothing.
        return max(own, min(max(available, _LEAST_FOR_A_PAGE) - page + own, maximum))

    def limit_for_picture(self) -> int:
        return max(_LEAST_FOR_A_PICTURE, min(self.untaken_bytes(), PICTURE_BYTES))

    def python_is_full(self) -> bool:
        """Memory that Python has already taken costs nothing to use, so only growth is refused."""
        limit = self._settings.max_memory_bytes - _NEVER_PYTHONS
        high_water = self._heap.high_water()
        if high_water <= max(limit, self._high_water):
            return False
        self._high_water = high_water
        self._heap.collect()
        return self._heap.bytes_in_use() > limit - _FRAGMENTATION

    def page_is_too_large(self, nodes: int, tasks: int, unsent_bytes: int) -> bool:
        """Whether what a script makes piles up faster than it is used."""
        return (
            nodes > _NODES_OVER_LIMIT * self._settings.max_nodes
            or tasks > _MAX_QUEUED_TASKS
            or unsent_bytes > 2 * self._settings.max_document_bytes
        )

    @property
    def max_download_bytes(self) -> int:
        """What a page's unfinished downloads may hold at one time."""
        return self._settings.max_response_bytes + self._settings.max_document_bytes
