"""`kitesurf deploy`: checks the settings, builds, and hands the stage to wrangler."""

import json
import os
import subprocess
import tempfile
from argparse import Namespace
from pathlib import Path

from kitesurf import deployment, node, variables, wrangler_config
from kitesurf.build.bundle import assemble
from kitesurf.build.stage import stage
from kitesurf.errors import CommandError

WRANGLER = "wrangler@4.173.1"

_HOW_TO_CONNECT = """
Deployed. Add {origin}/mcp to an MCP client, choose OAuth, and approve it with the owner key.
To try the deployment first:
  kitesurf verify --url {origin} --owner-key-file FILE --live"""


def run(arguments: Namespace) -> int:
    saved = variables.from_file(Path(".env"))
    variables.warn_of_unknown(saved)
    given = saved | {name: value for name, value in os.environ.items() if value.strip()}
    planned = deployment.plan(wrangler_config.read(), given, arguments.dry_run)
    environment = {"WRANGLER_SEND_METRICS": "false", **given, **node.environment()}
    folder = stage(assemble())
    command = ["npx", "--yes", WRANGLER, "deploy", *(["--dry-run"] if arguments.dry_run else [])]
    command += [f"--var={name}:{value}" for name, value in planned.variables.items()]
    with tempfile.TemporaryDirectory(prefix="kitesurf-deploy-") as scratch:
        secrets, record = Path(scratch, "secrets.json"), Path(scratch, "output.jsonl")
        if planned.secrets:
            secrets.write_text(json.dumps(planned.secrets))
            command.append(f"--secrets-file={secrets}")
        environment["WRANGLER_OUTPUT_FILE_PATH"] = str(record)
        if subprocess.run(command, cwd=folder, env=environment).returncode:
            raise CommandError("wrangler failed. Its reason is printed above.")
        if arguments.dry_run:
            print("The dry run passed, and nothing was uploaded.")
        else:
            origin = planned.origin or _deployed_origin(record)
            print(_HOW_TO_CONNECT.format(origin=origin.removesuffix("/")))
    return 0


def _deployed_origin(record: Path) -> str:
    entries = map(json.loads, record.read_text().splitlines() if record.exists() else [])
    targets = (target for entry in entries for target in entry.get("targets") or [])
    return next((target for target in targets if target.startswith("https://")), "https://WORKER")
