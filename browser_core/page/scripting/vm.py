"""The script engine of one tab and origin, and the nodes that its scripts may name."""

from __future__ import annotations

import traceback
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from browser_core.bindings.dom.collection import note_released_realm
from browser_core.dom.exceptions import DOMException
from browser_core.dom.nodes import NodeTable
from browser_core.errors import LimitExceeded
from browser_core.page.budget import OutOfMemory
from browser_core.page.engine import Machine
from browser_core.settings import MIB

if TYPE_CHECKING:
    from browser_core.page.page import Page
    from browser_core.page.scripting.scope import GlobalScope

T = TypeVar("T")

AGENT_SCRIPT = "your script"

_SMALLEST_VM = 8 * MIB
_MAX_STOPS = 2
"""After this many endless scripts, a page's others are not tried."""
_REASONS = {
    "work": "it needed more work than one script may do (MAX_WORK_MS)",
    "memory": "it needed more memory than a page may have (MAX_SCRIPT_MEMORY_BYTES)",
    "heap": "it made more nodes, text, tasks or requests than fit (MAX_NODES, MAX_MEMORY_BYTES)",
    "stack": "it nested more deeply than the stack's limit allows",
}

_ops: list[Callable[..., object]] = []


def use_ops(ops: list[Callable[..., object]]) -> None:
    _ops[:] = ops


class Vm:
    """Has no machine until a script needs one."""

    def __init__(self, page: Page, origin: str, *, is_worker: bool) -> None:
        self.page = page
        self.is_worker = is_worker
        self.origin = origin
        self.table = NodeTable()
        self.machine: Machine | None = None
        self.memory_bytes = 0
        self.realms: list[GlobalScope] = []
        self.halted = False
        """Whether the page's own scripts have been stopped for good."""
        self._depth = 0
        self._stops = 0
        self._out_of_heap = False

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"machine": None}

    def add_realm(self, scope: GlobalScope) -> int | None:
        """None if there is no memory for it."""
        realm: int | None = 0
        if scope.discarded:
            return None
        if self.machine is not None:
            realm = self.enter("a new frame", lambda machine: machine.new_realm())
        elif self._memory_limit(_SMALLEST_VM) >= _SMALLEST_VM:
            self.machine = self.page.services.engine.create_machine(self)
        else:
            self.halted = True
            self.page.notify(
                f"The scripts of {self.origin} were not run: no memory is left (MAX_MEMORY_BYTES)."
            )
            return None
        if realm is not None:
            self.realms.append(scope)
        return realm

    def enter(self, name: str, action: Callable[[Machine], T], wanted_bytes: int = 0) -> T | None:
        """Runs guest code within the budgets. `name` says what ran, should it be stopped."""
        machine = self.machine
        if machine is None:
            return None
        page, budget = self.page, self.page.services.budget
        if self._depth == 0:
            machine.allow(budget.for_one_script(), self._memory_limit(wanted_bytes), page.now())
        was_in_script, budget.in_script = budget.in_script, True
        self._depth += 1
        try:
            return action(machine)
        finally:
            self._depth -= 1
            budget.in_script = was_in_script
            if self._depth == 0:
                self._account(name, machine)

    def _memory_limit(self, wanted: int) -> int:
        services = self.page.services
        others = self.page.script_memory_bytes() - self.memory_bytes
        available = services.script_memory(self.page, wanted) - others
        return max(self.memory_bytes, min(available, services.settings.max_script_memory_bytes))

    def _account(self, name: str, machine: Machine) -> None:
        outcome = machine.outcome()
        self.page.services.budget.add_script(outcome.work)
        self.page.advance_clock(outcome.now)
        self.memory_bytes = outcome.memory_bytes
        if not outcome.stopped:
            return
        stopped = "heap" if self._out_of_heap else outcome.stopped
        self._stops += name != AGENT_SCRIPT
        fatal = outcome.broken or self._out_of_heap or self._stops >= _MAX_STOPS
        reason = _REASONS.get(stopped, f"the engine failed ({stopped})")
        consequence = " The page's scripts no longer run; reload to start them again." * fatal
        self.page.script_stopped(f"Stopped {name}: {reason}.{consequence}")
        if fatal:
            self._halt()
        else:
            machine.allow(self.page.services.budget.limit, self.memory_bytes, outcome.now)
            machine.call_hook(0, "recoverFromStop", ())

    def _halt(self) -> None:
        realms = self.realms
        self.dispose_machine()
        self.halted, self._out_of_heap = True, False
        for scope in realms:
            scope.lose_realm()

    def release_discarded_realms(self) -> None:
        for scope in self.realms:
            if scope.discarded and scope.realm and self.machine and self._depth == 0:
                scope.call_hook("releaseRealm")
                self.machine.release_realm(scope.realm)
                scope.realm = None
                if live := next((each for each in self.realms if not each.discarded), None):
                    note_released_realm(live)

    def dispose_machine(self) -> None:
        if self.machine is not None:
            self.machine.dispose()
        self.machine, self.memory_bytes, self.realms = None, 0, []

    def dispose(self) -> None:
        for scope in self.realms:
            scope.realm = None
        self.dispose_machine()
        self.table.free(list(self.table.nodes.values()))

    def dispatch(self, realm: int, op: int, *arguments: Any) -> object:
        try:
            try:
                result = _ops[op](self.realms[realm], self.table.nodes, *arguments)
            finally:
                if self.page.loop.after_op:
                    self.page.loop.run_after_op()
            budget = self.page.services.budget
            budget.spent += 1
            if budget.spent > budget.limit:
                self.page.check_size()
                budget.on_limit()
        except Exception as error:
            self._throw(error)
            return None
        return result

    def resolve_module(self, realm: int, base: str, specifier: str) -> str | None:
        try:
            return self.realms[realm].modules.name_for(base, specifier)
        except Exception as error:
            self._throw(error)
            return None

    def module_source(self, realm: int, name: str) -> str | None:
        try:
            return self.realms[realm].modules.source_of(name)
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
            self._out_of_heap |= isinstance(error, OutOfMemory)
            self.machine.stop()
            self.machine.fail("RangeError", str(error))
        else:
            traceback.print_exception(error)
            self.machine.fail("Error", f"The browser failed with {type(error).__name__}.")
