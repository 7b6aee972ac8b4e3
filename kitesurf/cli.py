"""The `kitesurf` command."""

import argparse
import importlib
import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from types import FrameType

from kitesurf.errors import CommandError

_STATE = Path(".kitesurf")
_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    for number in _STOP_SIGNALS:
        signal.signal(number, _interrupt)
    try:
        return int(importlib.import_module(f"kitesurf.commands.{arguments.command}").run(arguments))
    except (CommandError, OSError) as error:
        print(f"kitesurf: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 128 + signal.SIGINT


def _interrupt(_number: int, _frame: FrameType | None) -> None:
    # A second signal must not cut short the stopping of our children.
    for number in _STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    raise KeyboardInterrupt


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="kitesurf", description="A browser for AI agents, in Cloudflare Worker isolates."
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=summary, description=summary)

    dev = command("dev", "Build if needed, and serve on 127.0.0.1.")
    dev.add_argument("--port", type=_port, default=8790, help="default: 8790; 0 takes a free one")
    _add_server_options(dev, _STATE)
    dev.add_argument(
        "--freeze-clock",
        action="store_true",
        help="for tests: stop the clocks while code runs, as Cloudflare does",
    )
    dev.add_argument(
        "--cpu-limit",
        type=_seconds,
        default=30,
        metavar="SECONDS",
        help="restart workerd when it computes this long without answering (default: 30)",
    )

    command("build", "Stage the Worker bundle.")

    command("key", "Make an owner key, and print it with its SHA-256.")

    _add_client_options(command("token", "Sign in with the owner key, and print an access token."))

    logins = command("logins", "List, import or remove the owner's saved logins.")
    logins.add_argument("action", choices=("list", "import", "remove"))
    logins.add_argument("name", nargs="?", metavar="NAME")
    logins.add_argument("file", nargs="?", type=Path, metavar="FILE", help="what to import")
    logins.add_argument("--site", action="append", default=[], help="import only such sites")
    logins.add_argument("--replace", action="store_true", help="import over a login of that name")
    _add_client_options(logins)

    deploy = command("deploy", "Check the settings, build, and deploy to Cloudflare with wrangler.")
    deploy.add_argument("--dry-run", action="store_true", help="upload nothing; needs no account")

    verify = command("verify", "Try a running server, and print what holds.")
    _add_client_options(verify)
    verify.add_argument("--live", action="store_true", help="also read three public sites")
    verify.add_argument(
        "--idle",
        type=_seconds,
        default=45,
        metavar="SECONDS",
        help="how long to leave the browser alone so that it sleeps (default: 45)",
    )

    harness = command("harness", "Play chats, as JSON Lines, against a server of its own.")
    _add_server_options(harness, None)
    harness.add_argument("--trace", action="store_true", help="show HTTP on standard error")

    stdio = command("stdio", "Serve MCP on standard input and output.")
    _add_server_options(stdio, None, "your own state folder")
    return parser


def _add_server_options(
    parser: argparse.ArgumentParser, state: Path | None, otherwise: str = "nowhere"
) -> None:
    parser.add_argument(
        "--state",
        type=Path,
        default=state,
        metavar="DIR",
        help=f"where tabs, logins and the owner key are kept (default: {state or otherwise})",
    )
    parser.add_argument(
        "--allow-origin",
        action="append",
        default=[],
        metavar="A,B",
        help="the loopback or private origins that the browser may reach",
    )
    parser.add_argument(
        "--var",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="a setting; it takes precedence over .dev.vars",
    )


def _add_client_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--url", required=True, help="the server, or its /mcp endpoint")
    parser.add_argument("--owner-key-file", type=Path, required=True, metavar="FILE")


def _seconds(text: str) -> float:
    if not text.replace(".", "", 1).isdecimal():
        raise argparse.ArgumentTypeError(f"expected a number of seconds, not {text!r}")
    return float(text)


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"a port is a number from 0 to 65535, not {text!r}")
    return int(text)
