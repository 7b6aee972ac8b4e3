"""Measures what a piece of work costs a server, with all the processes under it."""

import statistics
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from tests.support.server import Server
from tests.support.site import Site

MIB = 1024 * 1024

# Collection and compilation go on after an answer, and belong to the work that caused them.
_SETTLING_SECONDS = 0.2
_SAMPLING_SECONDS = 0.05


@dataclass(frozen=True)
class Cost:
    wall_ms: float
    cpu_ms: float

    def __str__(self) -> str:
        return f"{self.wall_ms:,.1f} ms ({self.cpu_ms:,.1f} ms of CPU)"


def typical(costs: Sequence[Cost]) -> Cost:
    """The median wall time, and the mean CPU time, which the system counts in steps of 10 ms."""
    return Cost(
        statistics.median(cost.wall_ms for cost in costs),
        statistics.fmean(cost.cpu_ms for cost in costs),
    )


class ProcessTree:
    def __init__(self, *roots: int) -> None:
        self.roots = roots
        self._roots = [psutil.Process(pid) for pid in roots]

    def cost(self, work: Callable[[], object], times: int = 1) -> Cost:
        """The mean cost of doing the work once."""
        cpu, started = self._cpu_seconds(), time.perf_counter()
        for _ in range(times):
            work()
        wall = time.perf_counter() - started
        time.sleep(_SETTLING_SECONDS)
        return Cost(1000 * wall / times, 1000 * (self._cpu_seconds() - cpu) / times)

    def peak_pss(self, work: Callable[[], object]) -> float:
        """In MiB. Sampling is itself costly, so never time the same run."""
        samples = []
        done = threading.Event()

        def sample() -> None:
            while not done.wait(_SAMPLING_SECONDS):
                samples.append(self._pss())

        sampler = threading.Thread(target=sample)
        sampler.start()
        try:
            work()
        finally:
            done.set()
            sampler.join()
        return max([*samples, self._pss()]) / MIB

    def _pss(self) -> float:
        return self._total(lambda process: process.memory_full_info().pss)

    def _cpu_seconds(self) -> float:
        # The first four are the process's own times, and those of its children that have ended.
        return self._total(lambda process: sum(process.cpu_times()[:4]))

    def _total(self, figure: Callable[[psutil.Process], float]) -> float:
        total = 0.0
        descendants = (each for root in self._roots for each in root.children(recursive=True))
        for process in (*self._roots, *descendants):
            with suppress(psutil.NoSuchProcess):
                total += figure(process)
        return total


@contextmanager
def kitesurf(site: Site, **variables: str) -> Iterator[tuple[Server, ProcessTree]]:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder), [site], variables) as server:
        yield server, ProcessTree(server.process.pid)


def expect(wanted: object, found: object) -> None:
    """A benchmark that was given a wrong answer has measured nothing."""
    if found != wanted:
        raise SystemExit(f"Expected {wanted!r}, but the browser answered {found!r}.")


def print_target(name: str, value: float, limit: float, unit: str = "") -> None:
    verdict = "met" if value <= limit else "MISSED"
    print(f"{name}: {value:,.2f}{unit} (target: at most {limit:g}{unit}; {verdict})")
