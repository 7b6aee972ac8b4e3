"""Runs the Web Platform Tests of our list, and fails on any outcome that the list does not give."""

import argparse
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from fnmatch import fnmatchcase
from pathlib import Path
from queue import SimpleQueue

from kitesurf.client.mcp import Conversation
from tests.support.server import Server
from tests.wpt import expectations, manifest, running
from tests.wpt.checkout import open_checkout
from tests.wpt.origins import Origins

_QUICK = ("dom/collections", "dom/traversal", "domparsing", "html/webappapis/timers")
_PATIENCE_MS, _MOST_PATIENCE_MS = 2_000, 10_000


def main(arguments=None):
    options = _parser().parse_args(arguments)
    checkout = open_checkout(options.checkout)
    directories = _choose(options)
    with ExitStack() as stack:
        origins = stack.enter_context(Origins(checkout))
        runner = _Runner(stack, checkout, origins, options)
        surprises = sum(map(runner.check, directories))
    if surprises and not options.update:
        print(
            f"{surprises} outcomes are not as listed. If they are right, run again with --update."
        )
        return 1
    return 0


def _parser():
    parser = argparse.ArgumentParser(prog="python -m tests.wpt", description=__doc__)
    add = parser.add_argument
    add("checkout", type=Path, help="a work tree of WPT, or a bare repository")
    add("directories", nargs="*", help="these and the listed ones below them (default: all listed)")
    add("--quick", action="store_true", help="the few directories that CI runs")
    add("--only", default="*", metavar="GLOB", help="only the tests whose names match")
    add("--update", action="store_true", help="write the outcomes to the list; adds a directory")
    add("--verbose", "-v", action="store_true", help="show the expected failures too")
    add("--jobs", type=int, default=2, help="servers that work at once (default: 2)")
    add("--list", type=Path, default=expectations.FOLDER, help="the folder of another list")
    return parser


def _choose(options):
    listed = expectations.directories(options.list)
    chosen = []
    for named in _QUICK if options.quick else options.directories or listed:
        named = named.strip("/")
        chosen += [each for each in listed if f"{each}/".startswith(f"{named}/")] or [named]
    return list(dict.fromkeys(chosen))


class _Runner:
    def __init__(self, stack, checkout, origins, options):
        self._checkout = checkout
        self._origin = origins.all[0]
        self._options = options
        self._idle = SimpleQueue()
        variables = {"ALLOWED_LOCAL_ORIGINS": ",".join(origins.all)}
        for _ in range(options.jobs):
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            server = stack.enter_context(Server(folder, [], variables))
            self._idle.put(Conversation(server.connection))
        self._pool = ThreadPoolExecutor(options.jobs)
        stack.callback(self._pool.shutdown, cancel_futures=True)

    def check(self, directory):
        """Gives the number of surprises."""
        listed = expectations.Expectations(self._options.list, directory)
        found = list(manifest.tests_in(self._checkout, directory))
        if not found:
            raise SystemExit(f"The checkout has no tests in {directory} itself.")
        wanted = (test for test in found if fnmatchcase(test, self._options.only))
        tests = [test for test in wanted if listed.of(test) != expectations.SKIP]
        outcomes = self._pool.map(lambda test: self._run(directory, test, listed.of(test)), tests)
        surprises = whole = passed = total = 0
        for test, outcome in zip(tests, outcomes, strict=True):
            whole += outcome.summary == running.PASS
            passed, total = passed + outcome.total - outcome.failed, total + outcome.total
            is_surprise = not listed.allows(test, outcome)
            if is_surprise or (self._options.verbose and outcome.summary != running.PASS):
                print(f"{directory}/{test}: {outcome.summary}, listed as {listed.of(test)}")
                for name, message in outcome.failures:
                    print(f"    {name!a}: {message!a}")
            if is_surprise:
                surprises += 1
                listed.accept(test, outcome)
        if self._options.update:
            listed.write()
        print(
            f"{directory}: {whole} of {len(tests)} tests, {passed} of {total} subtests", flush=True
        )
        return surprises

    def _run(self, directory, test, listed):
        """Only a test that is listed as ending gets the long wait that a busy machine may need."""
        will_end = not listed.endswith(":timeout") and not self._options.update
        browser = self._idle.get()
        try:
            url = f"{self._origin}/{directory}/{test}"
            return running.run(browser, url, _MOST_PATIENCE_MS if will_end else _PATIENCE_MS)
        finally:
            self._idle.put(browser)


if __name__ == "__main__":
    sys.exit(main())
