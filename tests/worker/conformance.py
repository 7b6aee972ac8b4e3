"""Runs the MCP conformance suite against a server of its own: `make conformance-mcp`.

The suite's other scenarios need fixture tools, or features that we do not offer.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import httpx2

from kitesurf import node
from tests.support.server import Server
from tests.support.site import Response, Site

SUITE = "@modelcontextprotocol/conformance@0.2.0-alpha.12"
_EVERY_REVISION = ("tools-list", "dns-rebinding-protection", "server-sse-multiple-streams")
SCENARIOS = {
    "2025-11-25": ("server-initialize", "ping", *_EVERY_REVISION),
    "2026-07-28": ("server-stateless", "http-header-validation", "caching", *_EVERY_REVISION),
}
# An excused check that passes fails the run, so this list stays true.
EXCUSED = [
    # Each of these calls one of the suite's fixture tools.
    "server-stateless:sep-2575-server-rejects-undeclared-capability",
    "server-stateless:sep-2575-missing-capability-http-400",
    "server-stateless:sep-2575-http-server-no-independent-requests-on-stream",
    "server-stateless:sep-2575-server-no-log-without-loglevel",
    # We have no prompts and no resources.
    "caching:sep-2549-prompts-list-caching-hints",
    "caching:sep-2549-resources-list-caching-hints",
    "caching:sep-2549-resources-templates-list-caching-hints",
]
_FRAMING_HEADERS = {"connection", "content-length", "content-type", "transfer-encoding"}


def signed_in_proxy(proxy, server, http):
    """The suite cannot send a token. This adds one, and swaps its own address for the server's."""

    def forward(request):
        headers = [
            (name, value.replace(f":{proxy.port}", f":{server.port}").strip().encode("latin-1"))
            for name, value in request.headers.items()
        ]
        headers.append(("Authorization", f"Bearer {server.token}"))
        reply = http.request(request.method, server.url, headers=headers, content=request.body)
        kept = {
            name: value for name, value in reply.headers.items() if name not in _FRAMING_HEADERS
        }
        return Response(reply.content, reply.headers.get("content-type"), reply.status_code, kept)

    return proxy.route("/mcp", forward)


def main():
    environment = node.environment()
    failures = 0
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder), []) as server,
        Site() as proxy,
        httpx2.Client(timeout=60, trust_env=False) as http,
    ):
        excused = Path(folder, "excused.yml")
        excused.write_text(json.dumps({"server": EXCUSED}))
        command = ["npx", "--yes", SUITE, "server", "--url", signed_in_proxy(proxy, server, http)]
        for revision, scenarios in SCENARIOS.items():
            for scenario in scenarios:
                options = ["--spec-version", revision, "--scenario", scenario]
                run = subprocess.run(
                    [*command, *options, "--expected-failures", excused],
                    cwd=folder,
                    env=environment,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.STDOUT,
                    text=True,
                )
                tally = [line for line in run.stdout.splitlines() if line.startswith("Passed:")]
                print("FAIL" if run.returncode else "ok  ", revision, scenario, *tally, flush=True)
                if run.returncode:
                    failures += 1
                    print(run.stdout)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
