"""Keeps workerd running, as Cloudflare replaces an isolate that dies or runs too long."""

import socket
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path

from kitesurf.errors import CommandError
from kitesurf.host.config import Config
from kitesurf.host.workerd import Workerd

CPU_LIMIT_SECONDS = 30.0
"""Cloudflare's limit for one request to a Durable Object."""

_PING_SECONDS = 1.0

# A process that is blocked uses no CPU, and one on a busy machine gets little.
_WALL_TO_CPU_LIMIT = 10


class Supervisor:
    """Holds the listening socket, so that clients wait through a restart and are not refused."""

    def __init__(
        self,
        config: Config,
        listener: socket.socket,
        objects: Path,
        cpu_limit: float,
    ) -> None:
        self._spawn: Callable[[], Workerd] = lambda: Workerd(config, listener, objects)
        self._cpu_limit = cpu_limit
        self._stopping = threading.Event()
        self._ready: Future[None] = Future()
        self._ended: Future[None] = Future()
        self._starting: Workerd | None = None
        self._thread = threading.Thread(target=self._run, name="supervisor", daemon=True)

    def start(self) -> None:
        self._thread.start()
        self._ready.result()

    def wait(self) -> None:
        """Blocks until workerd cannot be started again, and raises the reason."""
        self._ended.result()

    def stop(self) -> None:
        self._stopping.set()
        if self._starting:
            self._starting.kill()
        if self._thread.is_alive():
            self._thread.join()

    def _run(self) -> None:
        try:
            while not self._stopping.is_set():
                self._starting = workerd = self._spawn()
                workerd.wait_until_ready()
                self._starting = None
                if not self._ready.done():
                    self._ready.set_result(None)
                if fault := self._watch(workerd):
                    print(f"workerd {fault}; restarting it.", file=sys.stderr, flush=True)
                    workerd.kill()
                else:
                    workerd.stop()
        except (CommandError, OSError) as error:
            (self._ended if self._ready.done() else self._ready).set_exception(error)

    def _watch(self, workerd: Workerd) -> str | None:
        """Returns what went wrong with workerd, or None when it is time to stop."""
        answered_at, cpu_then = time.monotonic(), workerd.cpu_seconds()
        while not self._stopping.wait(_PING_SECONDS):
            if workerd.has_exited():
                return "exited"
            if workerd.answers(_PING_SECONDS):
                answered_at, cpu_then = time.monotonic(), workerd.cpu_seconds()
            elif (
                workerd.cpu_seconds() - cpu_then > self._cpu_limit
                or time.monotonic() - answered_at > self._cpu_limit * _WALL_TO_CPU_LIMIT
            ):
                return "stopped answering"
        return None
