"""Timers, tasks, the console and dialogs."""

from typing import Literal

from browser_core.bindings.ops import op
from browser_core.dom.hooks import HookCaller, hook
from browser_core.page.evaluation import Evaluation
from browser_core.page.loop.event_loop import STORAGE_HOP
from browser_core.page.scripting.scope import GlobalScope
from browser_core.page.targets import is_permitted
from browser_core.page.window import Window

_LONGEST_WAIT_S = 15


@hook
def _run_callback(window: HookCaller, handle: int) -> None: ...


@op
def time_origin(scope: GlobalScope) -> float:
    return scope.time_origin


@op
def scope_origin(scope: GlobalScope) -> str:
    return scope.origin


@op
def set_timer(scope: GlobalScope, handle: int, delay: float, repeats: bool) -> int:
    return scope.set_timer(delay, _run_callback, scope, handle, repeats=repeats)


@op
def clear_timer(scope: GlobalScope, timer_id: int) -> None:
    scope.clear_timer(timer_id)


@op
def queue_task(scope: GlobalScope, handle: int) -> None:
    scope.queue_task(_run_callback, scope, handle)


@op
def queue_storage_task(scope: GlobalScope, handle: int) -> None:
    scope.page.loop.queue(scope, (_run_callback, (scope, handle)), STORAGE_HOP)


@op
def request_animation_frame(scope: GlobalScope) -> bool:
    """False in a worker, which has no rendering step."""
    if isinstance(scope, Window):
        scope.request_animation_frame()
    return isinstance(scope, Window)


@op
def is_page_unloading(window: Window) -> bool:
    return window.is_unloading


@op
def is_page_hidden(window: Window) -> bool:
    return window.is_hidden


@op
def log_console(scope: GlobalScope, level: str, text: str) -> None:
    scope.log(level[:16], text)


@op
def show_prompt(
    window: Window, kind: Literal["alert", "confirm", "prompt"], message: str, default: str
) -> str | None:
    return (
        window.page.show_dialog(kind, message, default)
        if is_permitted(window.frame, "modals", f"{kind}()")
        else None
    )


@op
def user_activation(window: Window) -> tuple[bool, bool]:
    """Whether it is sticky, and whether it is transient."""
    return window.activation.is_sticky, window.activation.is_transient(window.now())


@op
def finish_evaluation(scope: GlobalScope, evaluation_id: int, succeeded: bool, text: str) -> None:
    evaluation = scope.page.extra(Evaluation)
    if (
        isinstance(scope, Window)
        and scope is scope.page.main_frame.window
        and evaluation.id == evaluation_id
    ):
        evaluation.outcome = (succeeded, text)


@op
def resolve_specifier(scope: GlobalScope, specifier: str, base: str) -> str:
    return scope.modules.import_map.resolve(specifier, base)


@op
def begin_waiting(scope: GlobalScope, fetch_id: int, timeout_ms: float) -> bool:
    """For a synchronous request. If this is true, the script calls `engine.suspend()`."""
    requests, machine = scope.page.requests, scope.vm.machine
    seconds = min(timeout_ms / 1000 or _LONGEST_WAIT_S, _LONGEST_WAIT_S)
    if not (machine and requests.is_unsent(fetch_id, scope)):
        return False
    if machine.suspend_until(lambda: requests.send_at_once(fetch_id, seconds)):
        return True
    scope.log(
        "error",
        "A synchronous request failed: in this browser a script cannot wait between calls, "
        "nor when another script has set it off, as by click() or by inserting it.",
    )
    return False


@op
def end_waiting(scope: GlobalScope, fetch_id: int) -> None:
    scope.page.requests.deliver_at_once(fetch_id, scope)
