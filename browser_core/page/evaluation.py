"""Runs the user's own scripts in a page, as a console would."""

from __future__ import annotations

import json
import math
from dataclasses import dataclass
from typing import Any

from browser_core.dom.hooks import Hook, HookCaller, hook
from browser_core.errors import EvaluationFailed, ScriptThrew
from browser_core.events import Activity
from browser_core.json_depth import is_too_deep
from browser_core.page.loading.document_scope import DocumentScope
from browser_core.page.page import Page

_STARVED_AFTER_MS = 2000


@hook
def _evaluate(window: HookCaller, source: str, evaluation_id: int) -> None: ...


@hook
def _test(window: HookCaller, expression: str) -> bool | str | None: ...


@hook
def _run_page_tool(window: HookCaller, name: str, given: str, evaluation_id: int) -> None: ...


@dataclass(slots=True)
class Evaluation:
    """The one that the user is waiting for. The guest reports its outcome by its id."""

    id: int = 0
    outcome: tuple[bool, str] | None = None


def _call(page: Page, call: Hook, *arguments: object) -> tuple[DocumentScope, Any]:
    window = page.main_frame.window
    if not window.start_realm():
        raise EvaluationFailed("no memory")
    stops = window.vm.stopped_evaluations
    window.prepare_for(str(arguments[0]))
    with page.task():
        result = call(window.doing(Activity("evaluation")), *arguments)
    if window.vm.stopped_evaluations != stops:
        raise EvaluationFailed("stopped")
    return window, result


def _is_starved(page: Page) -> bool:
    postponed = any(fetch.postponed for fetch in page.requests.pending())
    return postponed and page.idle_ms() > _STARVED_AFTER_MS


def begin_evaluation(page: Page) -> int:
    evaluation = page.extra(Evaluation)
    evaluation.id, evaluation.outcome = evaluation.id + 1, None
    return evaluation.id


async def evaluate(page: Page, script: str) -> Any:
    window, _ = _call(page, _evaluate, script, begin_evaluation(page))
    return await outcome_of(page, window)


async def run_page_tool(page: Page, name: str, given: object) -> Any:
    window, _ = _call(page, _run_page_tool, name, json.dumps(given), begin_evaluation(page))
    return await outcome_of(page, window)


async def outcome_of(page: Page, window: DocumentScope) -> Any:
    evaluation = page.extra(Evaluation)
    await page.run_until(
        lambda: evaluation.outcome is not None or window.realm is None or _is_starved(page),
        math.inf,
    )
    outcome, evaluation.outcome = evaluation.outcome, None
    if outcome is None and window.realm is not None:
        raise EvaluationFailed("no requests")
    if outcome is None:
        raise EvaluationFailed("page gone")
    succeeded, text = outcome
    if not succeeded:
        raise ScriptThrew(text)
    if is_too_deep(text):
        raise EvaluationFailed("too deep")
    await page.settle()
    return json.loads(text)


def test(page: Page, expression: str) -> bool:
    _, result = _call(page, _test, expression)
    if isinstance(result, str):
        raise ScriptThrew(result)
    return result is True
