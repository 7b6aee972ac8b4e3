"""The list: a file in `expected/` for each directory, which names the tests that do not pass.

    A reason, at the start of a line.
      3/40:k2x9 a-test.html?variant

The first word is an `Outcome.summary`, or by hand `flaky` (any outcome will do) or `skip`.
"""

from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from tests.wpt.running import PASS

FOLDER = Path(__file__).with_name("expected")
FLAKY, SKIP = "flaky", "skip"
_UNEXAMINED = "Not examined: "


@dataclass(frozen=True)
class Entry:
    summary: str
    reason: str = ""


def directories(folder):
    return sorted(path.relative_to(folder).as_posix()[:-4] for path in folder.rglob("*.txt"))


class Expectations:
    def __init__(self, folder, directory):
        self._directory = directory
        self._file = folder / f"{directory}.txt"
        self._entries = {}
        reason = None
        for line in self._file.read_text("utf-8").splitlines() if self._file.exists() else ():
            if not line.strip() or line.startswith("#"):
                continue
            if not line[0].isspace():
                reason = line
            elif reason is None or " " not in line.strip():
                raise SystemExit(f"{self._file}: {line!r} needs a reason, an outcome and a test.")
            else:
                summary, test = line.strip().split(maxsplit=1)
                self._entries[test] = Entry(summary, reason)

    def of(self, test):
        return self._entries.get(test, Entry(PASS)).summary

    def allows(self, test, outcome):
        return self.of(test) in (outcome.summary, FLAKY)

    def accept(self, test, outcome):
        """A test keeps the reason that it was given. A new one gets its first failure's message."""
        known = self._entries.pop(test, None)
        if outcome.summary == PASS:
            return
        if known and not known.reason.startswith(_UNEXAMINED):
            reason = known.reason
        else:
            message = outcome.failures[0][1] if outcome.failures else "it does not end"
            reason = _UNEXAMINED + " ".join(message.split())[:120].encode("unicode_escape").decode()
        self._entries[test] = Entry(outcome.summary, reason.rstrip())

    def write(self):
        lines = [f"# https://wpt.fyi/results/{self._directory}"]
        entries = sorted((each.reason, test, each.summary) for test, each in self._entries.items())
        for reason, group in groupby(entries, key=lambda entry: entry[0]):
            lines += ["", reason, *(f"  {summary} {test}" for _, test, summary in group)]
        self._file.parent.mkdir(parents=True, exist_ok=True)
        self._file.write_text("\n".join(lines) + "\n", "utf-8")
