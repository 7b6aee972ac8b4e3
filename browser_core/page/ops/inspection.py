"""What the guest's half of a debugger tells the other."""

from dataclasses import dataclass, field
from typing import Literal

from browser_core.bindings.ops import op
from browser_core.page.scripting.scope import GlobalScope
from browser_core.page.window import Window


@dataclass(slots=True)
class Answers:
    """A page's extra."""

    last_question: int = 0
    by_question: dict[int, str | None] = field(default_factory=dict)
    """As JSON. None while it is awaited."""


@op
def answer_inspector(scope: GlobalScope, question: int, answer: str) -> None:
    if question in (answers := scope.page.extra(Answers).by_question):
        answers[question] = answer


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
