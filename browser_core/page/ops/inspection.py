"""What the guest's half of a debugger tells the other."""

import json
import re
from dataclasses import dataclass, field
from typing import Literal

from browser_core.bindings.ops import op
from browser_core.page.scripting.scope import GlobalScope
from browser_core.page.window import Window

_BEYOND_ASCII = re.compile(r"[^\0-\x7f]+")


@dataclass(slots=True)
class Answer:
    pieces: list[str] = field(default_factory=list)
    """Of JSON, in ASCII: one wider character would double the size of their whole."""
    refusal: str | None = None
    is_complete: bool = False


@dataclass(slots=True)
class Answers:
    """A page's extra."""

    last_question: int = 0
    by_question: dict[int, Answer] = field(default_factory=dict)


@op
def answer_inspector(scope: GlobalScope, question: int, piece: str, is_last: bool) -> None:
    answer = scope.page.extra(Answers).by_question.get(question)
    if answer is not None and not answer.is_complete:
        answer.pieces.append(_BEYOND_ASCII.sub(lambda run: json.dumps(run[0])[1:-1], piece))
        answer.is_complete = is_last


@op
def refuse_inspector(scope: GlobalScope, question: int, reason: str) -> None:
    if question in (answers := scope.page.extra(Answers).by_question):
        answers[question] = Answer(refusal=reason, is_complete=True)


@op
def tell_inspector(
    scope: GlobalScope,
    event: Literal["bindingCalled", "consoleAPICalled", "exceptionThrown"],
    params: str,
) -> None:
    scope.page.inspector.on_guest_event(scope, event, params)


@op
def begin_prompt(
    window: Window, kind: Literal["alert", "confirm", "prompt"], message: str, default: str
) -> bool:
    """If this is true, a debugger is being asked, and the script calls `engine.suspend()`."""
    inspector, machine = window.page.inspector, window.vm.machine
    if not (inspector.is_attached and machine and window.policies.allows("modals")):
        return False
    return machine.suspend_until(lambda: inspector.open_dialog(kind, message, default))
