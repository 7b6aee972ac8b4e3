"""`kitesurf harness`: plays chats, given as JSON Lines, against a server of its own."""

import sys
from argparse import Namespace

from kitesurf.client import local
from kitesurf.client.mcp import Connection, Json
from kitesurf.errors import CommandError

_FIELDS = ("chat", "method", "name", "arguments")


def run(arguments: Namespace) -> int:
    has_failed = False
    with local.connect(arguments) as connection:
        if arguments.trace:
            connection.trace = lambda line: print(line, file=sys.stderr, flush=True)
        connection.initialize()
        for number, line in local.input_lines():
            answer = _answer(connection, line)
            has_failed |= "error" in answer or bool(answer["result"].get("isError"))
            local.write_line({"line": number, **answer})
    return int(has_failed)


def _answer(connection: Connection, line: bytes) -> Json:
    try:
        command = local.parse_line(line)
    except ValueError as error:
        return {"error": f"The line is not JSON in UTF-8: {error}."}
    if not isinstance(command, dict):
        return {"error": f"A line must be a JSON object, with the fields {', '.join(_FIELDS)}."}
    echo = {field: command[field] for field in ("chat", "method", "name") if field in command}
    try:
        return {**echo, "result": _perform(connection, command)}
    except CommandError as error:
        return {**echo, "error": str(error)}


def _perform(connection: Connection, command: Json) -> Json:
    if unknown := command.keys() - _FIELDS:
        raise CommandError(f"Unknown field {min(unknown)!r}. The fields are {', '.join(_FIELDS)}.")
    chat = command.get("chat", "default")
    if not isinstance(chat, str) or not chat:
        raise CommandError('"chat" must be a string that is not empty.')
    match command.get("method"):
        case "reconnect":
            return connection.initialize()
        case "tools/list":
            return connection.request("tools/list")
        case "tools/call":
            call = {"name": command.get("name"), "arguments": command.get("arguments", {})}
            return connection.request("tools/call", {**call, "_meta": {"openai/session": chat}})
        case _:
            raise CommandError('"method" must be "tools/list", "tools/call" or "reconnect".')
