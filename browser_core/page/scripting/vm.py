"""The script engine of the windows that can script each other, and the nodes that they may name."""

from __future__ import annotations

import traceback
from abc import abstractmethod
from collections.abc import Callable, Iterator
from typing import Any, Protocol, TypeVar

from browser_core.bindings.dom.collection import note_released_realm
from browser_core.bindings.host import PageHost
from browser_core.dom.exceptions import DOMException
from browser_core.dom.hooks import HookCaller, guest_name, hook
from browser_core.dom.nodes import Node, NodeTable
from browser_core.errors import LimitExceeded
from browser_core.events import Activity, ScriptsNotRun, ScriptStopped
from browser_core.limits import Limit
from browser_core.page.engine import Machine, ScriptKind, Source
from browser_core.page.journal import Journal
from browser_core.page.loop.event_loop import EventLoop
from browser_core.page.memory import SMALLEST_VM
from browser_core.page.services import Services

T = TypeVar("T")

_MAX_STOPS = 2
"""After this many endless scripts, a page's others are not tried."""
_LIMITS = {"work": Limit.WORK, "memory": Limit.SCRIPT_MEMORY, "stack": Limit.STACK}


@hook
def _release_realm(window: HookCaller) -> None: ...


@hook
def _recover_from_stop(window: HookCaller) -> None: ...


class VmScope(PageHost):
    """A window or a worker, as its VM and its modules see it."""

    handle = ""
    """What scripts' references to a window go by: the same for each document of its frame."""

    @property
    @abstractmethod
    def pool(self) -> VmOwner: ...

    @abstractmethod
    def run_script(self, source: Source, url: str, kind: ScriptKind = "classic") -> None: ...

    @abstractmethod
    def define_module(self, source: Source, name: str, url: str) -> list[str] | None:
        """The specifiers that it imports, or None if it did not compile."""

    @abstractmethod
    def resolve_module(self, base: str, specifier: str) -> str: ...

    @abstractmethod
    def module_source(self, name: str) -> Source: ...

    @abstractmethod
    def lose_realm(self) -> None: ...

    @abstractmethod
    def node_holders(self) -> list[object]:
        """Its parts whose state may name a node that scripts have let go of."""


class VmOwner(Protocol):
    """A page that has a window or a worker in the VM."""

    services: Services
    loop: EventLoop
    journal: Journal

    def memory_bytes(self) -> int: ...
    def check_size(self) -> None: ...
    def drop_idle(self) -> None: ...
    def nodes_in_use(self) -> Iterator[Node]: ...


class Vm:
    """Has no machine until a script needs one."""

    def __init__(self, owner: VmOwner, origin: str, *, is_worker: bool) -> None:
        self.owners = [owner]
        """Several only if popups and their opener show its origin."""
        self._services = owner.services
        self.is_worker = is_worker
        self.origin = origin
        self.table = NodeTable()
        self.machine: Machine | None = None
        self.memory_bytes = 0
        self.scopes: list[VmScope] = []
        """Those that are not discarded, whether or not they have a realm."""
        self.realms: list[VmScope] = []
        self.handles: set[str] = set()
        """The windows that its scripts have been given. They can name no other."""
        self.halted = False
        """Whether the page's own scripts have been stopped for good."""
        self.stopped_evaluations = 0
        self._depth = 0
        self._limit = 0
        self._stops = 0
        self._out_of_heap = False

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"machine": None}

    def add_realm(self, scope: VmScope) -> int | None:
        """None if there is no memory for it."""
        realm: int | None = 0
        if scope.discarded:
            return None
        if self.machine is not None:
            realm = self.enter(Activity("frame"), lambda machine: machine.new_realm(scope.handle))
        elif self._memory_limit(SMALLEST_VM) >= SMALLEST_VM:
            self.machine = self._services.engine.create_machine(self)
        else:
            self.halted = True
            scope.pool.journal.emit(ScriptsNotRun(self.origin))
            return None
        if realm is None and self.machine is not None:
            scope.pool.journal.emit(ScriptsNotRun(self.origin, is_frame=True))
        elif realm is not None:
            self.realms.append(scope)
            self.handles.add(scope.handle)
        return realm

    def enter(
        self, activity: Activity, action: Callable[[Machine], T], wanted_bytes: int = 0
    ) -> T | None:
        """Runs guest code within the budgets."""
        machine = self.machine
        if machine is None:
            return None
        budget = self._services.budget
        if self._depth == 0:
            limits = budget.for_one_script(), self._memory_limit(wanted_bytes)
            now = max(owner.loop.clock.now() for owner in self.owners)
            machine.allow(*limits, now, may_wait=not budget.is_aside)
        was_in_script, budget.in_script = budget.in_script, True
        self._depth += 1
        try:
            return action(machine)
        finally:
            self._depth -= 1
            budget.in_script = was_in_script
            if self._depth == 0:
                self._account(activity, machine)

    def _memory_limit(self, wanted: int) -> int:
        if wanted:
            self._services.make_room(wanted)
        memory = self._services.budget.memory
        page = max(owner.memory_bytes() for owner in self.owners)
        self._limit = memory.limit_for_vm(self.memory_bytes, page, wanted)
        return self._limit

    def _cause_of(self, stopped: str) -> Limit | str:
        if self._out_of_heap:
            return Limit.MEMORY
        if stopped == "memory" and self._limit < self._services.settings.max_script_memory_bytes:
            return Limit.SHARED_MEMORY
        return _LIMITS.get(stopped, stopped)

    def _account(self, activity: Activity, machine: Machine) -> None:
        outcome = machine.outcome()
        self._services.budget.add_script(outcome.work)
        for owner in self.owners:
            owner.loop.clock.advance_to(outcome.now)
        self.memory_bytes = outcome.memory_bytes
        if not outcome.stopped:
            return
        cause = self._cause_of(outcome.stopped)
        if activity.kind == "evaluation":
            self.stopped_evaluations += 1
        else:
            self._stops += 1
        fatal = outcome.broken or self._out_of_heap or self._stops >= _MAX_STOPS
        for owner in self.owners:
            owner.journal.note_stop(ScriptStopped(activity, cause, fatal))
        if fatal:
            self._halt()
        else:
            machine.allow(
                self._services.budget.limit, self.memory_bytes, outcome.now, may_wait=False
            )
            machine.call_hook(0, guest_name(_recover_from_stop), ())

    def _halt(self) -> None:
        realms = self.realms
        self.dispose_machine()
        self.halted, self._out_of_heap = True, False
        for scope in realms:
            scope.lose_realm()

    def live_realm(self) -> VmScope | None:
        return next((each for each in self.realms if not each.discarded), None)

    def release_discarded_realms(self) -> None:
        for scope in self.realms:
            if scope.discarded and scope.realm and self.machine and self._depth == 0:
                _release_realm(scope)
                self.machine.release_realm(scope.realm)
                scope.realm = None
                if live := self.live_realm():
                    note_released_realm(live)

    def dispose_machine(self) -> None:
        if self.machine is not None:
            self.machine.dispose()
        self.machine, self.memory_bytes, self.realms, self.handles = None, 0, [], set()

    def dispose(self) -> None:
        for scope in self.realms:
            scope.realm = None
        self.dispose_machine()
        self.table.free(list(self.table.nodes.values()))
        self._services.budget.memory.note_dropped_document()

    def dispatch(self, realm: int, op: int, *arguments: Any) -> object:
        try:
            try:
                result = self._services.ops[op](self.realms[realm], self.table.nodes, *arguments)
            finally:
                for owner in self.owners:
                    if owner.loop.after_op:
                        owner.loop.run_after_op()
            budget = self._services.budget
            budget.spent += 1
            if budget.spent > budget.limit:
                for owner in self.owners:
                    owner.check_size()
                budget.on_limit()
        except Exception as error:
            self._throw(error)
            return None
        return result

    def resolve_module(self, realm: int, base: str, specifier: str) -> str | None:
        try:
            return self.realms[realm].resolve_module(base, specifier)
        except Exception as error:
            self._throw(error)
            return None

    def module_source(self, realm: int, name: str) -> Source | None:
        try:
            return self.realms[realm].module_source(name)
        except Exception as error:
            self._throw(error)
            return None

    def _throw(self, error: Exception) -> None:
        assert self.machine is not None
        if isinstance(error, DOMException):
            self.machine.fail(error.name, error.message)
        elif isinstance(error, RecursionError):
            self.machine.fail("RangeError", "Maximum call stack size exceeded")
        elif isinstance(error, LimitExceeded):
            self._out_of_heap |= error.limit is Limit.MEMORY
            self.machine.stop()
            self.machine.fail("RangeError", f"Out of {error.limit.name.lower()}")
        else:
            traceback.print_exception(error)
            self.machine.fail("Error", f"The browser failed with {type(error).__name__}.")
