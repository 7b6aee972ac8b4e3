"""Runs the core tests of the WebAssembly specification in a page. It needs WABT's `wast2json`.

Usage: python -m tests.engine.wasm_spec CHECKOUT, with github.com/WebAssembly/spec at `wg-2.0`.
"""

import base64
import json
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.server import Server
from tests.support.site import Site

RUNNER = Path(__file__).with_name("wasm-spec.js").read_text()

_RELAXED = "version 3.0 allows it, as Chromium does"
KNOWN_FAILURES = {
    "binary.wast": (8, _RELAXED),
    "data.wast": (2, _RELAXED),
    "elem.wast": (2, _RELAXED),
    "global.wast": (2, _RELAXED),
    "memory_grow.wast": (2, "it needs more memory than a page has"),
}


def commands_of(script, folder):
    output = folder / "script.json"
    subprocess.run(["wast2json", "--enable-tail-call", script, "-o", output], check=True)
    for command in json.loads(output.read_bytes())["commands"]:
        if name := command.get("filename"):
            command["bytes"] = base64.b64encode((folder / name).read_bytes()).decode()
        if command.get("module_type") != "text":
            yield command


def main(checkout):
    total = failed = status = 0
    with (
        tempfile.TemporaryDirectory() as name,
        Site() as site,
        Server(Path(name), [site], {}) as server,
    ):
        browser = server.browser()
        for script in sorted(Path(checkout).glob("test/core/*.wast")):
            try:
                commands = list(commands_of(script, Path(name)))
            except subprocess.CalledProcessError:
                print(f"{script.name} was left out: wast2json cannot read it.")
                continue
            site.file("/commands", json.dumps(commands), "application/json")
            browser.show(f"<script>{RUNNER}</script>")
            failures = browser.eval('failuresOf(await (await fetch("/commands")).json())')
            total, failed = total + len(commands), failed + len(failures)
            if len(failures) != KNOWN_FAILURES.get(script.name, (0,))[0]:
                status = 1
                print(f"{script.name} has {len(failures)} failures:", *failures[:10], sep="\n  ")
    print(f"{total - failed:,} of {total:,} commands pass.")
    return status if total else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
