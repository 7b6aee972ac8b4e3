"""A page's VMs: who shares one, when one is freed, and how much they may hold."""

from __future__ import annotations

from collections.abc import Iterator

from browser_core.bindings.dom.collection import collect
from browser_core.dom.nodes import Node
from browser_core.page.journal import Journal
from browser_core.page.loop.event_loop import EventLoop
from browser_core.page.loop.requests import Requests
from browser_core.page.scripting.garbage import collect_after_freeing, drop_caches, nodes_named_by
from browser_core.page.scripting.vm import Vm, VmScope
from browser_core.page.services import Services


class VmPool:
    def __init__(
        self, services: Services, loop: EventLoop, requests: Requests, journal: Journal
    ) -> None:
        self.services = services
        self.loop = loop
        self.journal = journal
        self._requests = requests
        self._vms: list[Vm] = []
        self.filled_memory = False
        """Whether scripts filled Python's memory, which leaves none to checkpoint the page in."""

    def __iter__(self) -> Iterator[Vm]:
        return iter(self._vms)

    def for_origin(self, origin: str) -> Vm:
        shared = (vm for vm in self if vm.origin == origin != "null" and not vm.is_worker)
        return next(shared, None) or self.add(origin)

    def add(self, origin: str, *, is_worker: bool = False) -> Vm:
        self._vms.append(vm := Vm(self, origin, is_worker=is_worker))
        return vm

    def scopes(self) -> list[VmScope]:
        return [scope for vm in self for scope in vm.scopes]

    def _live_scopes(self) -> list[VmScope]:
        """One of each VM that runs scripts."""
        firsts = (next((each for each in vm.realms if not each.discarded), None) for vm in self)
        return [scope for scope in firsts if scope]

    def node_count(self) -> int:
        return sum(len(vm.table.nodes) for vm in self)

    def memory_bytes(self) -> int:
        return sum(vm.memory_bytes for vm in self)

    def check_size(self) -> None:
        """Stops a script whose nodes, tasks or requests pile up faster than they are used."""
        budget, unsent_bytes = self.services.budget, self._requests.backlog_bytes()
        if budget.memory.page_is_too_large(self.node_count(), self.loop.size(), unsent_bytes):
            budget.run_out_of_memory()

    def drop_idle(self) -> None:
        self._drop([vm for vm in self if not vm.scopes])
        for vm in self:
            vm.release_discarded_realms()

    def drop_all(self) -> None:
        self._drop(self._vms)
        self.filled_memory = False

    def _drop(self, doomed: list[Vm]) -> None:
        self._vms = [vm for vm in self if vm not in doomed]
        nodes = sum(len(vm.table.nodes) for vm in doomed)
        for vm in doomed:
            vm.dispose()
        collect_after_freeing(nodes)

    def collect_garbage(self) -> None:
        for scope in self._live_scopes():
            collect(scope, self._nodes_in_use())

    def _nodes_in_use(self) -> Iterator[Node]:
        holders = (holder for scope in self.scopes() for holder in scope.node_holders())
        yield from nodes_named_by(self.loop, self._requests, *holders)

    def shed_memory(self) -> None:
        self.filled_memory = any(vm.halted for vm in self)
        for vm in self:
            drop_caches(vm.table)
