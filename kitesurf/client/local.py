"""A server of the command's own, for the commands that speak on standard input and output."""

import json
import sys
import tempfile
import threading
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from kitesurf import owner_key, variables
from kitesurf.client.mcp import Connection
from kitesurf.host.server import Options, serve

_writing = threading.Lock()


@contextmanager
def connect(arguments: Namespace) -> Iterator[Connection]:
    settings = variables.for_local_server(arguments.var, arguments.allow_origin)
    settings.pop("PUBLIC_ORIGIN", None)  # Nobody else connects to this server.
    with (
        tempfile.TemporaryDirectory(prefix="kitesurf-state-") as scratch,
        serve(Options(arguments.state or Path(scratch), variables=settings)) as server,
    ):
        yield Connection(server.origin, owner_key.read(server.owner_key_file))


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
