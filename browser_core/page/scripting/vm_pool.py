"""A page's VMs: who shares one, when one is freed, and how much they may hold."""

from __future__ import annotations

from collections.abc import Iterator
from typing import cast

from browser_core.bindings.dom.collection import collect
from browser_core.dom.nodes import Node
from browser_core.page.journal import Journal
from browser_core.page.loop.event_loop import EventLoop
from browser_core.page.loop.requests import Requests
from browser_core.page.scripting.garbage import (
    collect_after_application,
    collect_after_freeing,
    drop_caches,
    nodes_named_by,
)
from browser_core.page.scripting.vm import Vm, VmScope
from browser_core.page.services import Services


class VmPool:
    def __init__(
        self,
        page: object,
        services: Services,
        loop: EventLoop,
        requests: Requests,
        journal: Journal,
    ) -> None:
        self.page = page
        self.services = services
        self.loop = loop
        self.journal = journal
        self._requests = requests
        self._vms: list[Vm] = []
        self.filled_memory = False
        """Whether scripts filled Python's memory, which leaves none to checkpoint the page in."""

    def __iter__(self) -> Iterator[Vm]:
        return iter(self._vms)

    def find(self, origin: str) -> Vm | None:
        """The one that its windows of that origin are in."""
        return next((vm for vm in self if vm.origin == origin != "null" and not vm.is_worker), None)

    def add(self, origin: str, *, is_worker: bool = False) -> Vm:
        self._vms.append(vm := Vm(self, origin, is_worker=is_worker))
        return vm

    def join(self, vm: Vm) -> Vm:
        """It may be another page's."""
        if vm not in self._vms:
            self._vms.append(vm)
            vm.owners.append(self)
        return vm

    def companions(self) -> list[VmPool]:
        """The other pages that share a VM with this one, or with one that does."""
        pools = [self]
        for pool in pools:
            for vm in pool:
                pools += [each for each in cast("list[VmPool]", vm.owners) if each not in pools]
        return pools[1:]

    def scopes(self) -> list[VmScope]:
        return [scope for vm in self for scope in vm.scopes if scope.pool is self]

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
        self._leave([vm for vm in self if all(s.pool is not self for s in vm.scopes)])
        for vm in self:
            vm.release_discarded_realms()

    def drop_all(self) -> None:
        self._leave(self._vms)
        self.filled_memory = False

    def _leave(self, vms: list[Vm]) -> None:
        """A VM goes with the last of its owners."""
        self._vms, nodes = [vm for vm in self if vm not in vms], 0
        for vm in vms:
            vm.owners.remove(self)
            if vm.owners:
                vm.owners[0].loop.queue(None, (vm.owners[0].drop_idle, ()))
            else:
                nodes += len(vm.table.nodes)
                collect_after_application(self.services.budget.memory, vm.memory_bytes)
                vm.dispose()
        collect_after_freeing(nodes)

    def collect_garbage(self) -> None:
        for vm in self:
            if scope := vm.live_realm():
                collect(scope, (node for owner in vm.owners for node in owner.nodes_in_use()))

    def nodes_in_use(self) -> Iterator[Node]:
        holders = (holder for scope in self.scopes() for holder in scope.node_holders())
        return nodes_named_by(self.loop, self._requests, *holders)

    def shed_memory(self) -> None:
        self.filled_memory = any(vm.halted for vm in self)
        for vm in self:
            drop_caches(vm.table)
