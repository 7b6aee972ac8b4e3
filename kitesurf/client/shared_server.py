"""One server for all the `kitesurf stdio` commands that use a state folder.

It is a process of its own, so any of them may end first, and in any way. File locks, which end with
their process, say who is there:

    users.lock   Each command shares it. The server stops once it can have it alone.
    server.json  The server's origin and settings. It holds the lock for as long as these are true.
    start.lock   A command holds it while it looks for a server and starts one.
"""

import fcntl
import hashlib
import json
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from kitesurf import owner_key
from kitesurf.client.http import Reply
from kitesurf.client.mcp import Connection
from kitesurf.errors import CommandError
from kitesurf.host.server import Options, serve
from oauth.settings import meant_name

_POLL_SECONDS = 0.05


class OtherSettings(CommandError):
    """The folder's server is running, and not with the settings that were asked for."""


class SharedServer:
    def __init__(self, state: Path, variables: dict[str, str]) -> None:
        self._state = state
        self._variables = variables
        self._connection: Connection | None = None

    def post(self, body: bytes, headers: dict[str, str]) -> Reply:
        return self.connect().post(body, headers)

    def connect(self) -> Connection:
        """Looks each time: another program may have the port of a server that was killed."""
        with _open(self._state / "start.lock") as turn:
            fcntl.flock(turn, fcntl.LOCK_EX)
            running = _running_server(self._state) or self._start()
            if running["settings"] != fingerprint(self._variables):
                raise OtherSettings(f"Another server is using {self._state}, with other settings.")
            if not self._connection or self._connection.endpoint != f"{running['origin']}/mcp":
                key = owner_key.read(self._state / "owner-key")
                self._connection = Connection(running["origin"], key)
            return self._connection

    def _start(self) -> dict[str, str]:
        log = self._state / "server.log"
        with _open(log) as errors:
            errors.truncate(0)
            subprocess.run(
                [sys.executable, "-P", "-m", __name__, self._state],
                input=json.dumps(self._variables).encode(),
                stdout=subprocess.PIPE,  # The server closes it when it is ready.
                stderr=errors,
                start_new_session=True,
                umask=0o077,
            )
        if running := _running_server(self._state):
            return running
        raise CommandError(log.read_text(errors="replace").strip() or "The server did not start.")


def fingerprint(variables: dict[str, str]) -> str:
    settings = sorted(entry for entry in variables.items() if meant_name(entry[0]))
    return hashlib.sha256(json.dumps(settings).encode()).hexdigest()[:16]


@contextmanager
def share(state: Path, variables: dict[str, str]) -> Iterator[SharedServer]:
    try:
        state.mkdir(mode=0o700, parents=True, exist_ok=True)
        users = _open(state / "users.lock")
    except OSError as error:
        raise CommandError(
            f"Cannot keep state in {state}: {error.strerror}. Choose another folder with --state."
        ) from None
    with users:
        fcntl.flock(users, fcntl.LOCK_SH)
        server = SharedServer(state, variables)
        server.connect()
        try:
            yield server
        finally:
            _leave(state, users)


def _leave(state: Path, users: IO[str]) -> None:
    """The last to leave waits for the server, so that the folder is free when the command ends."""
    fcntl.flock(users, fcntl.LOCK_UN)
    while _running_server(state) and _try_lock(users, fcntl.LOCK_EX):
        fcntl.flock(users, fcntl.LOCK_UN)
        time.sleep(_POLL_SECONDS)
    fcntl.flock(users, fcntl.LOCK_SH)  # This waits only while the server is stopping.


def _running_server(state: Path) -> dict[str, str] | None:
    with _open(state / "server.json") as notice:
        notice.seek(0)
        return None if _try_lock(notice, fcntl.LOCK_SH) else dict(json.load(notice))


def _open(path: Path) -> IO[str]:
    return open(path, "a+", opener=lambda name, flags: os.open(name, flags, 0o600))


def _try_lock(file: IO[str], kind: int) -> bool:
    try:
        fcntl.flock(file, kind | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _serve(state: Path, variables: dict[str, str]) -> None:
    def stop_when_unused() -> None:
        fcntl.flock(users, fcntl.LOCK_EX)
        signal.pthread_kill(main_thread, signal.SIGTERM)

    main_thread = threading.get_ident()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with _open(state / "users.lock") as users, _open(state / "server.json") as notice:
        threading.Thread(target=stop_when_unused, daemon=True).start()
        with suppress(KeyboardInterrupt), serve(Options(state, variables=variables)) as server:
            notice.truncate(0)
            json.dump({"origin": server.origin, "settings": fingerprint(variables)}, notice)
            notice.flush()
            fcntl.flock(notice, fcntl.LOCK_EX)
            os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
            server.supervisor.wait()


if __name__ == "__main__":
    given = json.load(sys.stdin)
    if os.fork() == 0:  # Some clients end their command's whole tree of processes.
        try:
            _serve(Path(sys.argv[1]), given)
        except (CommandError, OSError) as failure:
            sys.exit(str(failure))
