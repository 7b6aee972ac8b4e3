"""Runs the agent's own scripts in a page."""

from __future__ import annotations

import json
import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from browser_core.errors import BrowserError
from browser_core.json_depth import MAX_DEPTH, is_too_deep
from browser_core.page.journal import clip
from browser_core.page.scripting.vm import AGENT_SCRIPT

if TYPE_CHECKING:
    from browser_core.page.loading.document_scope import Window
    from browser_core.page.page import Page

_STARVED_AFTER_MS = 2000


@dataclass(slots=True)
class Evaluation:
    """The one that the agent is waiting for. The guest reports its outcome by its id."""

    id: int = 0
    outcome: tuple[bool, str] | None = None


def _call(page: Page, hook: str, *arguments: object) -> tuple[Window, Any]:
    window = page.main_frame.window
    if not window.start_realm():
        raise BrowserError("There is no memory for a script. Close a tab and try again.")
    stops = page.scripts_stopped
    window.prepare_for(str(arguments[0]))
    with page.task():
        result = window.call_as(AGENT_SCRIPT, hook, *arguments)
    if page.scripts_stopped != stops:
        raise BrowserError("The script did not finish. The page can still be read.")
    return window, result


def _thrown(text: str) -> BrowserError:
    return BrowserError(f"The script threw {clip(text, 1000)}\nCorrect it and try again.")


def _is_starved(page: Page) -> bool:
    postponed = any(fetch.postponed for fetch in page.requests.pending())
    return postponed and page.idle_ms() > _STARVED_AFTER_MS


async def evaluate(page: Page, script: str) -> Any:
    evaluation = page.extra(Evaluation)
    evaluation.id, evaluation.outcome = evaluation.id + 1, None
    window, _ = _call(page, "evaluate", script, evaluation.id)
    await page.run_until(
        lambda: evaluation.outcome is not None or window.realm is None or _is_starved(page),
        math.inf,
    )
    outcome, evaluation.outcome = evaluation.outcome, None
    if outcome is None and window.realm is not None:
        raise BrowserError(
            "The script's promise had not settled when this call ran out of requests "
            "(MAX_SUBREQUESTS). The rest go out with the next call, so keep the result in a "
            "variable and read it then."
        )
    if outcome is None:
        raise BrowserError(
            "The page was replaced or stopped before the script's promise settled. "
            "Look at the page, and run the script again if need be."
        )
    succeeded, text = outcome
    if not succeeded:
        raise _thrown(text)
    if is_too_deep(text):
        raise BrowserError(
            f"The value nests deeper than {MAX_DEPTH}, the limit. Return less of it."
        )
    await page.settle()
    return json.loads(text)


def test(page: Page, expression: str) -> bool:
    _, result = _call(page, "test", expression)
    if isinstance(result, str):
        raise _thrown(result)
    return result is True
