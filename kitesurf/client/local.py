"""Local servers for the commands that speak on standard input and output."""

import json
import sys
import tempfile
import threading
from argparse import Namespace
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from kitesurf import owner_key, paths, variables
from kitesurf.client.mcp import Connection
from kitesurf.client.shared_server import OtherSettings, SharedServer, fingerprint, share
from kitesurf.host.server import Options, serve

_writing = threading.Lock()


@contextmanager
def connect(arguments: Namespace) -> Iterator[Connection]:
    """To a server of the command's own."""
    with (
        tempfile.TemporaryDirectory(prefix="kitesurf-state-") as scratch,
        serve(Options(arguments.state or Path(scratch), variables=_settings(arguments))) as server,
    ):
        yield Connection(server.origin, owner_key.read(server.owner_key_file))


@contextmanager
def join(arguments: Namespace) -> Iterator[SharedServer]:
    """The server of the state folder, which is the user's own unless one is given."""
    settings = _settings(arguments)
    state = arguments.state or paths.state_directory()
    with ExitStack() as stack:
        try:
            server = stack.enter_context(share(state, settings))
        except OtherSettings as error:
            if arguments.state:
                raise
            # What one command blocks or allows must not be decided by another.
            apart = state / f"settings-{fingerprint(settings)}"
            variables.warn(f"{error} This one keeps its logins apart, in {apart}.")
            server = stack.enter_context(share(apart, settings))
        yield server


def _settings(arguments: Namespace) -> dict[str, str]:
    settings = variables.for_local_server(arguments.var, arguments.allow_origin)
    settings.pop("PUBLIC_ORIGIN", None)  # Nobody connects to this server from elsewhere.
    return settings


def input_lines() -> Iterator[tuple[int, bytes]]:
    """The lines that are not blank, with their numbers."""
    for number, line in enumerate(sys.stdin.buffer, 1):
        if content := line.removeprefix(b"\xef\xbb\xbf").strip():
            yield number, content


def parse_line(line: bytes) -> Any:
    try:
        return json.loads(line.decode())
    except RecursionError:
        raise ValueError("it is nested too deeply") from None


def write_line(message: object) -> None:
    # A lone surrogate, which UTF-8 cannot hold, is replaced by exactly its JSON escape.
    line = json.dumps(message, ensure_ascii=False).encode(errors="backslashreplace")
    with _writing:
        sys.stdout.buffer.write(line + b"\n")
        sys.stdout.buffer.flush()
