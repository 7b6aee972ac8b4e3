"""`kitesurf dev`, run as a user runs it."""

import os
import re
import subprocess
import sys
from functools import cached_property
from pathlib import Path

import psutil

from kitesurf import owner_key
from kitesurf.client.mcp import Connection
from tests.support.browser import Browser

ROOT = Path(__file__).resolve().parents[2]
KITESURF = (sys.executable, "-m", "kitesurf")
ENVIRONMENT = {**os.environ, "PYTHONPATH": str(ROOT)}


class Server:
    """Keeps its port, its state and its token from one start to the next."""

    def __init__(self, folder, sites, variables=None, options=(), environment=None):
        self.folder = folder
        self.state = folder / "state"
        self.owner_key_file = self.state / "owner-key"
        self.sites = sites
        self.variables = variables or {}
        self.program = KITESURF
        self.port = 0
        self.process = None
        self._options = options
        self._environment = {**ENVIRONMENT, **(environment or {})}
        self._log = folder / "server.log"

    @property
    def origin(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def url(self):
        return f"{self.origin}/mcp"

    @property
    def cdp_url(self):
        return f"ws://127.0.0.1:{self.port}/cdp"

    @property
    def owner_key(self):
        return owner_key.read(self.owner_key_file)

    @cached_property
    def connection(self):
        return Connection(self.url, self.owner_key)

    @property
    def token(self):
        return self.connection.token()

    @property
    def log(self):
        """All that the server has written to its standard error."""
        return self._log.read_text(errors="replace")

    @property
    def workerd(self):
        (child,) = psutil.Process(self.process.pid).children()
        return child

    def browser(self, name=None):
        """A new conversation, or the one with the given name."""
        return Browser(self.connection, self.sites[0], name)

    def start(self):
        variables = {
            "ALLOWED_LOCAL_ORIGINS": ",".join(site.origin for site in self.sites),
            **self.variables,
        }
        command = [*self.program, "dev", f"--port={self.port}", f"--state={self.state}"]
        command += self._options
        command += [f"--var={name}={value}" for name, value in variables.items()]
        with self._log.open("a") as log:
            self.process = subprocess.Popen(
                command, cwd=self.folder, env=self._environment, stdout=subprocess.PIPE, stderr=log
            )
        endpoint = re.search(rb"127\.0\.0\.1:(\d+)", self.process.stdout.readline())
        if not endpoint:
            raise RuntimeError(f"The server did not start:\n{self.log}")
        self.port = int(endpoint[1])
        return self

    def stop(self):
        """Sends SIGTERM, and returns the exit status."""
        self.process.terminate()
        self.process.communicate(timeout=120)
        return self.process.returncode

    def kill(self):
        """Ends the server as a power cut would."""
        command = psutil.Process(self.process.pid)
        command.suspend()  # Or it would start another workerd.
        for process in [*command.children(), command]:
            process.kill()
        self.process.communicate()

    def restart(self):
        self.close()
        return self.start()

    def close(self):
        if self.process and self.process.poll() is None:
            self.stop()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.close()
