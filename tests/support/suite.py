"""Runs one of the outside suites against a server of its own.

python -m tests.support.suite [--asleep] acceptance mcp --only 'core-*'
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.server import Server
from tests.support.shared import SHARED


def main():
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--asleep", action="store_true", help="drop the tabs after every call")
    parser.add_argument("--base-port", help="the first port of the suite's sites")
    parser.add_argument("--suite", help="another folder of journeys or pages")
    parser.add_argument("runner", choices=["acceptance", "conformance"])
    options, passed_on = parser.parse_known_args()

    runner = [sys.executable, SHARED / options.runner / "run"]
    if not runner[1].exists():
        sys.exit(f"This needs {runner[1]}, which is not part of the project.")
    where = [f"--base-port={options.base_port}"] if options.base_port else []
    where += [f"--suite={options.suite}"] if options.suite else []
    origins = subprocess.check_output([*runner, "origins", *where], text=True).strip()
    variables = {"ALLOWED_LOCAL_ORIGINS": origins}
    if options.asleep:
        variables["KEEP_AWAKE_SECONDS"] = "0"

    with tempfile.TemporaryDirectory() as folder, Server(Path(folder), [], variables) as server:
        url = server.cdp_url if passed_on[0] == "cdp" else server.url
        credentials = [f"--url={url}", f"--token={server.token}"]
        status = subprocess.call([*runner, *passed_on, *where, *credentials])
        print(server.log[-20_000:], end="", file=sys.stderr)
    return status


if __name__ == "__main__":
    sys.exit(main())
