"""Timers, tasks, the console and dialogs."""

import json
from typing import Literal

from browser_core.bindings.ops import op
from browser_core.page.evaluation import Evaluation
from browser_core.page.journal import clip
from browser_core.page.loading.document_scope import Window
from browser_core.page.scripting.scope import GlobalScope


@op
def time_origin(scope: GlobalScope) -> float:
    return scope.time_origin


@op
def scope_origin(scope: GlobalScope) -> str:
    return scope.origin


@op
def set_timer(scope: GlobalScope, handle: int, delay: float, repeats: bool) -> int:
    return scope.set_timer(delay, scope.call_hook, "runCallback", handle, repeats=repeats)


@op
def clear_timer(scope: GlobalScope, timer_id: int) -> None:
    scope.page.loop.clear_timer(scope, timer_id)


@op
def queue_task(scope: GlobalScope, handle: int) -> None:
    scope.queue_task(scope.call_hook, "runCallback", handle)


@op
def request_animation_frame(scope: GlobalScope) -> None:
    if isinstance(scope, Window):
        scope.request_animation_frame()


@op
def log_console(scope: GlobalScope, level: str, text: str) -> None:
    scope.log(level[:16], text)


@op
def show_prompt(
    scope: GlobalScope, kind: Literal["alert", "confirm", "prompt"], message: str, default: str
) -> str | None:
    """Dialogs never block. Gives the answer's text, or None if it was dismissed."""
    page = scope.page
    shown = f"Dialog: {kind} {json.dumps(clip(message, 240), ensure_ascii=False)}"
    if kind == "alert":
        page.notify(shown)
        return None
    answer, page.dialog_answer = page.dialog_answer, None
    if answer is None:
        page.notify(f"{shown} was dismissed; to accept, call browser_dialog and repeat.")
        return None
    accepted, text = answer
    page.notify(f"{shown} was {'accepted' if accepted else 'dismissed'}.")
    return (default if text is None else text) if accepted else None


@op
def finish_evaluation(scope: GlobalScope, evaluation_id: int, succeeded: bool, text: str) -> None:
    evaluation = scope.page.extra(Evaluation)
    if scope is scope.page.main_frame.window and evaluation.id == evaluation_id:
        evaluation.outcome = (succeeded, text)
