"""`kitesurf logins`: lists, imports and removes the owner's saved logins."""

from argparse import Namespace
from typing import Any
from urllib.parse import urlencode

from kitesurf import owner_key
from kitesurf.client.http import origin_of, request
from kitesurf.errors import CommandError
from oauth import paths


def run(arguments: Namespace) -> int:
    action, name = arguments.action, arguments.name
    if action == "list":
        for login in _ask(arguments, {}, None):
            print(f"{login['name']}\t{', '.join(login['sites'])}")
    elif name is None or (action == "import" and arguments.file is None):
        raise CommandError("Use `logins import NAME FILE`, or `logins remove NAME`.")
    elif action == "remove":
        removed = _ask(arguments, {"action": action, "name": name}, b"")
        print(f"Removed {name}, for {', '.join(removed['sites'])}.")
    else:
        options = {"site": arguments.site, "replace": ["yes"] * arguments.replace}
        query = {"action": action, "name": name, **options}
        imported = _ask(arguments, query, arguments.file.read_bytes())
        sites = ", ".join(imported["sites"])
        print(f"Imported {name}, for {sites}. Cookies and stored items: {imported['items']}.")
        print(*imported["notes"], sep="\n", end="\n" * bool(imported["notes"]))
    return 0


def _ask(arguments: Namespace, query: dict[str, Any], body: bytes | None) -> Any:
    url = f"{origin_of(arguments.url)}{paths.LOGINS_API}?{urlencode(query, doseq=True)}"
    headers = {"Authorization": f"Bearer {owner_key.read(arguments.owner_key_file)}"}
    reply = request(url, body, headers)
    if reply.status != 200:
        raise CommandError(reply.json().get("error_description") or str(reply.unexpected()))
    return reply.json()
