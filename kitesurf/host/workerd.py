"""One run of the workerd process."""

import ctypes
import os
import re
import signal
import socket
import subprocess
import sys
import threading
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from urllib.parse import urlencode

import psutil

from kitesurf.build.programs import npm_program
from kitesurf.errors import CommandError
from kitesurf.host.config import Config

_PR_SET_PDEATHSIG = 1
_START_SECONDS = 300
_CHECKPOINT_SECONDS = 7
_STOP_SECONDS = 1
_PING_BYTES = 4096
_BROWSER_DATABASE = re.compile(r"/Browser/([0-9a-f]{64})\.sqlite$")

# Any V8 flag causes this warning at each start, and nothing is wrong.
_HARMLESS_WARNING = b"per-isolate bootstrap compile cache failed"


class Workerd:
    """On Linux the process ends with the thread that started it, however that ends."""

    def __init__(self, config: Config, listener: socket.socket, objects: Path) -> None:
        with socket.create_server(("127.0.0.1", 0)) as control:
            self._control_port: int = control.getsockname()[1]
            self._process = subprocess.Popen(
                [
                    npm_program("workerd"),
                    "serve",
                    *config.arguments,
                    f"--socket-fd=http={listener.fileno()}",
                    f"--socket-fd=control={control.fileno()}",
                    f"--directory-path=objects={objects}",
                ],
                env={**os.environ, **config.environment},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                pass_fds=(listener.fileno(), control.fileno()),
                process_group=0,  # Ctrl-C must not end it before its tabs are checkpointed.
                preexec_fn=_die_with_parent if sys.platform == "linux" else None,
            )
        self._ping: socket.socket | None = None
        self._log = threading.Thread(target=self._relay_log, name="workerd log", daemon=True)
        self._log.start()

    def wait_until_ready(self) -> None:
        if not self._ask("/", _START_SECONDS):
            self.kill()
            raise CommandError("workerd did not start. Its reason is printed above.")

    def has_exited(self) -> bool:
        return self._process.poll() is not None

    def answers(self, seconds: float) -> bool:
        """An unanswered ping stays open, so that the moment between two long requests serves."""
        try:
            if self._ping is None:
                self._ping = socket.create_connection(("127.0.0.1", self._control_port), seconds)
                self._ping.sendall(b"GET / HTTP/1.1\r\nHost: control\r\n\r\n")
            is_answered = bool(self._ping.recv(_PING_BYTES))
        except TimeoutError:
            return False
        except OSError:
            is_answered = False
        self._close_ping()
        return is_answered

    def _close_ping(self) -> None:
        if self._ping is not None:
            self._ping.close()
        self._ping = None

    def cpu_seconds(self) -> float:
        try:
            times = psutil.Process(self._process.pid).cpu_times()
        except psutil.NoSuchProcess:
            return 0
        return times.user + times.system

    def stop(self) -> None:
        """Checkpoints the tabs, and gives open requests a moment: workerd would wait for ever."""
        self._ask(f"/?{urlencode({'sleep': self._live_browsers()}, True)}", _CHECKPOINT_SECONDS)
        self._process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_STOP_SECONDS)
        self.kill()

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()
        self._log.join()
        self._close_ping()

    def _live_browsers(self) -> list[str]:
        """The ids of the browser objects in memory, which are those whose database is open."""
        try:
            files = psutil.Process(self._process.pid).open_files()
        except psutil.Error:
            return []
        return [found[1] for file in files if (found := _BROWSER_DATABASE.search(file.path))]

    def _relay_log(self) -> None:
        """To standard error, since our standard output may be a protocol."""
        assert self._process.stdout
        with self._process.stdout as lines:
            for line in lines:
                if _HARMLESS_WARNING not in line:
                    with suppress(OSError):  # workerd would block if nobody read on.
                        os.write(2, line)

    def _ask(self, path: str, seconds: float) -> bool:
        with closing(HTTPConnection("127.0.0.1", self._control_port, timeout=seconds)) as control:
            try:
                control.request("GET", path)
                return control.getresponse().status == 200
            except (OSError, HTTPException):
                return False


def _die_with_parent() -> None:
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
