"""A page's VMs: who shares one, when one is freed, and how much they may hold."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain
from typing import TYPE_CHECKING

from browser_core.bindings.dom.collection import collect
from browser_core.dom.nodes import Node
from browser_core.page.scripting.garbage import collect_after_freeing, drop_caches, nodes_named_by
from browser_core.page.scripting.scope import GlobalScope
from browser_core.page.scripting.vm import Vm

if TYPE_CHECKING:
    from browser_core.page.page import Page


class VmPool:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._vms: list[Vm] = []
        self.filled_memory = False
        """Whether scripts filled Python's memory, which leaves none to checkpoint the page in."""

    def __iter__(self) -> Iterator[Vm]:
        return iter(self._vms)

    def for_origin(self, origin: str) -> Vm:
        shared = (vm for vm in self if vm.origin == origin != "null" and not vm.is_worker)
        return next(shared, None) or self.add(origin)

    def add(self, origin: str, *, is_worker: bool = False) -> Vm:
        self._vms.append(vm := Vm(self._page, origin, is_worker=is_worker))
        return vm

    def live_scopes(self) -> list[GlobalScope]:
        """One of each VM that runs scripts."""
        firsts = (next((each for each in vm.realms if not each.discarded), None) for vm in self)
        return [scope for scope in firsts if scope]

    def node_count(self) -> int:
        return sum(len(vm.table.nodes) for vm in self)

    def drop_idle(self) -> None:
        used = {scope.vm for scope in self._page.scopes()}
        self._drop([vm for vm in self if vm not in used])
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
        for scope in self.live_scopes():
            collect(scope, self._nodes_in_use())

    def _nodes_in_use(self) -> Iterator[Node]:
        page = self._page
        parts = [(each.scripts, each.loader, each.modules) for each in page.windows()]
        yield from nodes_named_by(page.loop, page.requests, *chain.from_iterable(parts))

    def shed_memory(self) -> None:
        self.filled_memory = any(vm.halted for vm in self)
        for vm in self:
            drop_caches(vm.table)
