"""Verifies the staged bundle as wrangler reads it. Only `make test-wrangler` collects this file."""

import os
import shlex
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

from kitesurf import node, owner_key, wrangler_config
from kitesurf.build import interpreter
from kitesurf.build.programs import npm_program
from kitesurf.client.http import Unreachable, request
from kitesurf.commands.deploy import WRANGLER
from tests.support.command import kitesurf
from tests.support.server import ROOT

_START_SECONDS = 300


def offline_workerd(folder):
    """A program that is workerd with our Pyodide, which it would otherwise download."""
    program = folder / "workerd"
    option = shlex.quote(f"--pyodide-bundle-disk-cache-dir={interpreter.folder()}")
    program.write_text(
        f'#!/bin/sh\nexec {shlex.quote(str(npm_program("workerd")))} "$@" {option}\n'
    )
    program.chmod(0o755)
    return program


@contextmanager
def wrangler_dev(folder, port, variables):
    flags = [*wrangler_config.read()["compatibility_flags"], *interpreter.FLAGS]
    (folder / "vars").write_text("".join(f"{name}={value}\n" for name, value in variables.items()))
    command = ["npx", "--yes", WRANGLER, "dev", "--ip=127.0.0.1", f"--port={port}"]
    command += ["--inspector-port=0", f"--persist-to={folder}", f"--env-file={folder / 'vars'}"]
    command += [f"--compatibility-flags={flag}" for flag in flags]
    environment = node.environment() | {
        "MINIFLARE_WORKERD_PATH": str(offline_workerd(folder)),
        "CLOUDFLARE_CF_FETCH_ENABLED": "false",
        "WRANGLER_SEND_METRICS": "false",
    }
    options = {"cwd": ROOT, "env": environment, "stdin": subprocess.DEVNULL}
    with subprocess.Popen(command, start_new_session=True, **options) as wrangler:
        try:
            yield wrangler
        finally:
            with suppress(ProcessLookupError):
                os.killpg(wrangler.pid, signal.SIGKILL)


def is_healthy(origin):
    try:
        return request(f"{origin}/health").status == 200
    except Unreachable:
        return False


def test_verify_passes_against_wrangler_dev(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    origin, key_file = f"http://127.0.0.1:{port}", tmp_path / "owner-key"
    variables = {
        "OWNER_KEY_HASH": owner_key.sha256(owner_key.read_or_create(key_file)),
        "ALLOWED_LOCAL_ORIGINS": origin,
        "KEEP_AWAKE_SECONDS": "0",
    }
    with wrangler_dev(tmp_path, port, variables) as wrangler:
        deadline = time.monotonic() + _START_SECONDS
        while not is_healthy(origin):
            assert wrangler.poll() is None and time.monotonic() < deadline
            time.sleep(0.5)
        options = ("--url", origin, "--owner-key-file", key_file, "--idle=0")
        outcome = kitesurf("verify", *options, cwd=tmp_path)
    assert outcome.returncode == 0, outcome.stdout
    assert {line.split()[0] for line in outcome.stdout.splitlines()} == {"ok"}
