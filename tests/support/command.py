"""Runs the `kitesurf` command to its end."""

import json
import subprocess

from tests.support.server import ENVIRONMENT, KITESURF


def kitesurf(*arguments, cwd, input="", environment=None):
    return subprocess.run(
        [*KITESURF, *map(str, arguments)],
        cwd=cwd,
        env={**ENVIRONMENT, **(environment or {})},
        input=input,
        capture_output=True,
        encoding="utf-8",
        timeout=600,
    )


def json_lines(*messages):
    return "".join(f"{json.dumps(message)}\n" for message in messages)


def parse_lines(text):
    return [json.loads(line) for line in text.split("\n") if line]
