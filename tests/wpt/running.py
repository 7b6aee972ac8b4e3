"""Runs one test in a browser."""

from contextlib import suppress
from dataclasses import dataclass, field

from kitesurf.errors import CommandError

PASS = "pass"
_CALL_MS = 30_000


@dataclass
class Outcome:
    summary: str
    """`pass`, `crash`, `unstarted`, or FAILED/TOTAL:DIGEST[:STATUS], the digest being of the names
    of the subtests that fail, and the status the harness's own."""
    total: int = 0
    failed: int = 0
    failures: list[list[str]] = field(default_factory=list)
    """The names and messages of the first few."""


def run(browser, url, patience_ms):
    """The test is timed out if it has not ended so long after it has loaded."""
    try:
        browser.do("open", url=url, timeoutMs=_CALL_MS)
        script = f"globalThis[Symbol.for('report')]?.({patience_ms}) ?? null"
        report = browser.eval(script, timeoutMs=_CALL_MS)
    except CommandError as error:
        return Outcome("crash", failures=[["The browser", str(error)[:200]]])
    finally:
        with suppress(CommandError):
            browser.do("close")
    if report is None:
        return Outcome(
            "unstarted", failures=[["The harness", "it never ran, or its page has gone"]]
        )
    summary = f"{report['failed']}/{report['total']}:{report['digest']}:{report['status']}"
    is_whole = not report["failed"] and not report["status"]
    summary = PASS if is_whole else summary.rstrip(":")
    return Outcome(summary, report["total"], report["failed"], report["failures"])
