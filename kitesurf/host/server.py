"""Builds the Worker and serves it on the loopback interface."""

import ctypes
import fcntl
import socket
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from kitesurf import owner_key
from kitesurf.build.bundle import Bundle, assemble
from kitesurf.build.stage import stage
from kitesurf.errors import CommandError
from kitesurf.host import config
from kitesurf.host.supervisor import CPU_LIMIT_SECONDS, Supervisor


@dataclass(frozen=True)
class Options:
    state: Path
    port: int = 0
    variables: dict[str, str] = field(default_factory=dict)
    freeze_clock: bool = False
    cpu_limit: float = CPU_LIMIT_SECONDS


@dataclass(frozen=True)
class LocalServer:
    origin: str
    owner_key_file: Path
    supervisor: Supervisor


def _build() -> Bundle:
    bundle = assemble()
    stage(bundle)
    return bundle


@contextmanager
def serve(options: Options, build: Callable[[], Bundle] = _build) -> Iterator[LocalServer]:
    with ExitStack() as stack:
        state = options.state.resolve()
        stack.enter_context(_claim(state))
        listener = stack.enter_context(_listen(options.port))
        origin = f"http://127.0.0.1:{listener.getsockname()[1]}"
        key_file = state / "owner-key"
        variables = {
            "OWNER_KEY_HASH": owner_key.sha256(owner_key.read_or_create(key_file)),
            **options.variables,
        }
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="kitesurf-")))
        described = config.write(folder, build(), variables, options.freeze_clock)
        supervisor = Supervisor(described, listener, state / "objects", options.cpu_limit)
        stack.callback(supervisor.stop)
        supervisor.start()
        _return_freed_memory()
        yield LocalServer(origin, key_file, supervisor)


def _return_freed_memory() -> None:
    """glibc would keep the 20 MiB that building needed for as long as the server runs."""
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)


def _claim(state: Path) -> IO[str]:
    """Two servers that shared their objects' databases would corrupt them."""
    try:
        state.mkdir(mode=0o700, parents=True, exist_ok=True)
        (state / "objects").mkdir(mode=0o700, exist_ok=True)
        lock = (state / "lock").open("w")
    except OSError as error:
        raise CommandError(f"Cannot keep state in {state}: {error.strerror}.") from None
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        lock.close()
        raise CommandError(
            f"Another server is using {state}. Stop it, or choose another folder with --state."
        ) from None
    return lock


def _listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise CommandError(
            f"Cannot listen on port {port}: {error.strerror}. Choose another with --port."
        ) from None
    # Accepted connections inherit this; without it a streamed reply waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
