"""`kitesurf dev`: serves on 127.0.0.1 until it is interrupted."""

import shlex
from argparse import Namespace
from contextlib import suppress

from kitesurf import variables
from kitesurf.host.server import Options, serve

_GREETING = """\
Kitesurf is listening at {origin}/mcp

Add {public_origin}/mcp to an MCP client, and approve it with the owner key in
  {key_file}
For a client that takes a bearer token:
  kitesurf token --url {public_origin} --owner-key-file {key_file}
With that token in headers = {{Authorization: `Bearer ${{token}}`}}, a script connects by
  chromium.connectOverCDP("{public_origin}", {{headers}})
  puppeteer.connect({{browserWSEndpoint: "{socket_origin}/cdp", headers}})
"""


def run(arguments: Namespace) -> int:
    options = Options(
        state=arguments.state,
        port=arguments.port,
        variables=variables.for_local_server(arguments.var, arguments.allow_origin),
        freeze_clock=arguments.freeze_clock,
        cpu_limit=arguments.cpu_limit,
    )
    with suppress(KeyboardInterrupt), serve(options) as server:
        key_file = shlex.quote(str(server.owner_key_file))
        public = options.variables.get("PUBLIC_ORIGIN", "").removesuffix("/") or server.origin
        greeting = _GREETING.format(
            origin=server.origin,
            public_origin=public,
            socket_origin=public.replace("http", "ws", 1),
            key_file=key_file,
        )
        print(greeting, flush=True)
        server.supervisor.wait()
    return 0
