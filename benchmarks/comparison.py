"""Plays the same work on Kitesurf and on Playwright MCP, in turns, and prints the ratios."""

import argparse
import re
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack
from functools import partial
from typing import TypeVar

from benchmarks import contenders
from benchmarks.contenders import Contender, Kitesurf
from benchmarks.measuring import MIB, Cost, print_target, typical
from benchmarks.site import (
    BERTHS,
    MANUAL_PAGE,
    MANUAL_PAGE_LAST_WORDS,
    serve_applications,
    serve_manual,
)
from kitesurf.client import http
from tests.support.site import Site

_SNAPSHOT_ATTEMPTS = 20
_ENTRY_REQUESTS = 300
_SCREENSHOTS = {
    "picture": "the first screenshot of React",
    "another": "its second",
    "its picture": "the first screenshot of stdtypes.html",
    "one more": "its second",
}
_TITLES = ("wall, ms", "CPU, ms", "characters")

_Started = TypeVar("_Started", bound=Contender)
_Step = tuple[str, Callable[[], object]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=7, help="timed rounds (default: 7)")
    parser.add_argument("--cdp", action="store_true", help="ours is Playwright MCP on /cdp")
    options = parser.parse_args()
    rounds = options.rounds
    with Site() as site, ExitStack() as stack:
        serve_applications(site)
        serve_manual(site)
        if options.cdp:
            driven = stack.enter_context(contenders.playwright_on_kitesurf(site))
            chromium = stack.enter_context(contenders.playwright())
            _play(driven, chromium, site, 1)
            _print_table(_play(driven, chromium, site, rounds))
            return
        with contenders.kitesurf(site):
            pass  # Fills the build cache, which is no part of a cold start.
        ours, our_start = _start(stack, contenders.kitesurf(site), site)
        theirs, their_start = _start(stack, contenders.playwright(), site)
        wasm = _warm_up(ours, theirs, site)
        _print_comparison(_play(ours, theirs, site, rounds))
        our_peak, their_peak = (
            side.processes.peak_pss(partial(_play_untimed, side, site)) for side in (ours, theirs)
        )
        print(f"Peak PSS: {our_peak:.0f} MiB against {their_peak:.0f} MiB")
        print_target("Peak PSS, ratio", our_peak / their_peak, 0.5)
        print_target("Most WebAssembly memory on any page", wasm, 100, " MiB")
        print(f"From launch to a first page: {our_start:.2f} s against {their_start:.2f} s")
        _print_entry_costs(ours)


def _start(
    stack: ExitStack, launch: AbstractContextManager[_Started], site: Site
) -> tuple[_Started, float]:
    started = time.perf_counter()
    contender = stack.enter_context(launch)
    contender.open(site.url("/small"))
    return contender, time.perf_counter() - started


def _steps(contender: Contender, site: Site) -> Iterator[_Step]:
    """One conversation. What lies between the steps is not measured."""

    def view(path: str, text: str) -> None:
        contender.open(site.url(path))
        _snapshot_showing(contender, text)

    contender.end_conversation()
    yield "first call", partial(contender.open, site.url("/small"))
    yield "small page", partial(view, "/small", "Request a berth")
    yield "React", partial(view, "/react", f"Berth {BERTHS}")
    button = re.search(r'button "Next day".*?\[ref=(\w+)\]', contender.full_snapshot())
    assert button
    yield "click", partial(contender.click, button[1])
    _snapshot_showing(contender, "Day 1")
    yield "picture", contender.screenshot
    yield "another", contender.screenshot
    yield "Swagger UI", partial(view, "/swagger", "Remove a vessel")
    yield "stdtypes.html", partial(view, MANUAL_PAGE, MANUAL_PAGE_LAST_WORDS)
    yield "its picture", contender.screenshot
    yield "one more", contender.screenshot


def _snapshot_showing(contender: Contender, text: str) -> None:
    """Looks again if the page is not ready yet, as an agent would."""
    if not any(text in contender.full_snapshot() for _ in range(_SNAPSHOT_ATTEMPTS)):
        sys.exit(f"{type(contender).__name__} never showed {text!r}.")


def _play_untimed(contender: Contender, site: Site) -> None:
    for _, work in _steps(contender, site):
        work()


def _warm_up(ours: Kitesurf, theirs: Contender, site: Site) -> float:
    """Plays one round, and returns the most WebAssembly memory that we held, in MiB."""
    _play_untimed(theirs, site)
    held = []
    for _, work in _steps(ours, site):
        work()
        memories = ours.conversation.do("status").result["wasmMemoryBytes"]
        held.append((memories["python"] + memories["scripts"]) / MIB)
    return float(max(held))


def _play(
    ours: Contender, theirs: Contender, site: Site, rounds: int
) -> dict[str, list[tuple[float, float]]]:
    """For each step: our wall time, CPU time and characters, each paired with theirs."""
    costs: dict[tuple[str, Contender], list[Cost]] = defaultdict(list)
    characters: dict[tuple[str, Contender], list[int]] = defaultdict(list)
    for _ in range(rounds):
        for pair in zip(_steps(ours, site), _steps(theirs, site), strict=True):
            for contender, (name, work) in zip((ours, theirs), pair, strict=True):
                before = contender.characters
                costs[name, contender].append(contender.processes.cost(work))
                characters[name, contender].append(contender.characters - before)

    def figures(name: str, contender: Contender) -> tuple[float, float, float]:
        cost = typical(costs[name, contender])
        return cost.wall_ms, cost.cpu_ms, statistics.median(characters[name, contender])

    return {
        name: list(zip(figures(name, ours), figures(name, theirs), strict=True))
        for name, _ in costs
    }


def _print_table(results: dict[str, list[tuple[float, float]]]) -> None:
    print(" " * 14 + "".join(f"{title:>27}" for title in _TITLES))
    print(" " * 14 + f"{'ours':>10}{'theirs':>10}{'ratio':>7}" * len(_TITLES))
    for name, pairs in results.items():
        cells = (f"{ours:10,.0f}{theirs:10,.0f}{ours / theirs:7.2f}" for ours, theirs in pairs)
        print(f"{name:14}{''.join(cells)}")


def _print_comparison(results: dict[str, list[tuple[float, float]]]) -> None:
    _print_table(results)
    for name, which in _SCREENSHOTS.items():
        our_cpu, their_cpu = results.pop(name)[1]
        print_target(f"CPU for {which}, ratio", our_cpu / their_cpu, 1)
    for name in ("React", "stdtypes.html"):
        our_wall, their_wall = results[name][0]
        print_target(f"Wall time for {name}, ratio", our_wall / their_wall, 0.6)
    columns = zip(*results.values(), strict=True)
    for title, pairs_, limit in zip(_TITLES, columns, (0.32, 0.32, 0.75), strict=True):
        mean = statistics.geometric_mean(ours / theirs for ours, theirs in pairs_)
        print_target(f"Geometric mean of the ratios, {title.removesuffix(', ms')}", mean, limit)


def _print_entry_costs(ours: Kitesurf) -> None:
    """Here the entry Worker shares a process with the objects, so most are upper bounds."""
    ours.end_conversation()
    requests: dict[str, Callable[[], object]] = {
        "/health, the entry Worker alone": partial(http.request, f"{ours.server.origin}/health"),
        "ping, with the grants object's part": partial(ours.server.connection.request, "ping"),
        "tools/list, likewise": partial(ours.server.connection.request, "tools/list"),
        "the simplest call, with both objects' parts": partial(ours.conversation.do, "status"),
    }
    for name, request in requests.items():
        ours.processes.cost(request, _ENTRY_REQUESTS)
        cpu = ours.processes.cost(request, _ENTRY_REQUESTS).cpu_ms
        print_target(f"CPU for {name}", cpu, 3, " ms")


if __name__ == "__main__":
    main()
