"""Execution contexts, and the questions that their guests answer.

An id says all that is needed to find its context, object or node, so ids outlive a tab's sleep.
"""

import asyncio
import json
from dataclasses import dataclass, field
from typing import NamedTuple

from browser_core.cdp.answers import Result, parsed, result_of
from browser_core.cdp.attachments import Json
from browser_core.cdp.errors import ProtocolError
from browser_core.dom.hooks import HookCaller, hook
from browser_core.dom.nodes import Node
from browser_core.events import Activity
from browser_core.page.ops.inspection import Answer, Answers
from browser_core.page.page import Page
from browser_core.page.scripting.scope import GlobalScope

_MAX_WORLDS = 32
_NODES_PER_SCOPE = 2**32
_MAX_QUESTIONS = 1000


@hook
def begin_inspection(window: HookCaller, context: int) -> None: ...


@hook
def _ask_guest(
    window: HookCaller, question: int, context: int, method: str, params: str
) -> None: ...


class Context(NamedTuple):
    scope: GlobalScope
    world: int = 0

    @property
    def id(self) -> int:
        return self.scope.serial * _MAX_WORLDS + self.world


@dataclass(slots=True)
class _Worlds:
    """A page's extra."""

    names: list[str] = field(default_factory=lambda: [""])


def id_of_node(node: Node) -> int:
    """It serves as both `nodeId` and `backendNodeId`."""
    host = node.document.host
    return (host.serial if isinstance(host, GlobalScope) else 0) * _NODES_PER_SCOPE + node.id


class Contexts:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._answers = page.extra(Answers)
        self.world_names = page.extra(_Worlds).names
        self._awaited: dict[int, tuple[GlobalScope, asyncio.Future[Result]]] = {}

    def world_named(self, name: str) -> int:
        if name not in self.world_names:
            if len(self.world_names) == _MAX_WORLDS:
                raise ProtocolError(f"A page may have {_MAX_WORLDS - 1} isolated worlds.")
            self.world_names.append(name)
        return self.world_names.index(name)

    def scopes(self) -> list[GlobalScope]:
        return [each for each in self._page.vms.scopes() if isinstance(each, GlobalScope)]

    def _scope(self, serial: int) -> GlobalScope | None:
        return next((each for each in self.scopes() if each.serial == serial), None)

    def by_id(self, context_id: int) -> Context:
        serial, world = divmod(context_id, _MAX_WORLDS)
        if (scope := self._scope(serial)) is None or world >= len(self.world_names):
            raise ProtocolError("Cannot find context with specified id")
        return Context(scope, world)

    def of_object(self, object_id: str) -> Context:
        if not (context_id := object_id.partition(".")[0][:16]).isdecimal():
            raise ProtocolError("Invalid remote object id")
        return self.by_id(int(context_id))

    def node_by_id(self, node_id: int) -> Node:
        serial, own_id = divmod(node_id, _NODES_PER_SCOPE)
        if (scope := self._scope(serial)) and (node := scope.vm.table.nodes.get(own_id)):
            return node
        raise ProtocolError("No node with given id found")

    def node_of_object(self, object_id: str) -> Node:
        context = self.of_object(object_id)
        answer = self.ask_now(context, "requestNode", objectId=object_id)
        return context.scope.vm.table.nodes[answer["node"]]

    def _put(self, context: Context, method: str, params: Json) -> int:
        scope, answers = context.scope, self._answers
        if not scope.start_realm():
            raise ProtocolError("There is no memory to run a script (MAX_MEMORY_BYTES).")
        question = answers.last_question = answers.last_question + 1
        answers.by_question[question] = Answer()
        given = json.dumps({name: value for name, value in params.items() if value is not None})
        stops = scope.vm.stopped_evaluations
        _ask_guest(scope.doing(Activity("evaluation")), question, context.id, method, given)
        if scope.vm.stopped_evaluations != stops:
            del answers.by_question[question]
            raise ProtocolError("Execution was terminated: it used up its work or its memory.")
        return question

    def ask_now(self, context: Context, method: str, **params: object) -> Json:
        """For what runs no task of the page's, and may be asked within one."""
        return parsed(result_of(self._answers.by_question.pop(self._put(context, method, params))))

    def ask(
        self, context: Context, method: str, **params: object
    ) -> Result | asyncio.Future[Result]:
        """A future is resolved by `pass_on_answers`."""
        if len(self._awaited) >= _MAX_QUESTIONS:
            raise ProtocolError(f"{_MAX_QUESTIONS:,} evaluations are waiting already.")
        with self._page.task():
            question = self._put(context, method, params)
        if self._answers.by_question[question].is_complete:
            return result_of(self._answers.by_question.pop(question))
        self._awaited[question] = context.scope, asyncio.get_running_loop().create_future()
        return self._awaited[question][1]

    def pass_on_answers(self, *, is_last_time: bool = False) -> None:
        for question, (scope, future) in list(self._awaited.items()):
            answer = self._answers.by_question[question]
            may_come = not (is_last_time or scope.discarded or scope.realm is None)
            if may_come and not answer.is_complete:
                continue
            del self._awaited[question], self._answers.by_question[question]
            try:
                if not answer.is_complete:
                    raise ProtocolError("Inspected target navigated or closed")
                future.set_result(result_of(answer))
            except ProtocolError as error:
                future.set_exception(error)
