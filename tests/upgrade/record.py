"""Has a release write the state folders that `test_upgrade.py` opens.

python -m tests.upgrade.record CLONE, where CLONE is at that release and has had `make setup`.
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.server import Server
from tests.support.site import Site
from tests.upgrade import dumps
from tests.worker.clients import Mcp, OAuthClient

RELEASES = Path(__file__).with_name("releases")

_COOKIES = ["visit=1", "login=ada; HttpOnly; Max-Age=31536000; SameSite=Strict"]
_STORE = "<script>localStorage.draft = 'Grüße 🪁'; sessionStorage.step = '2'</script>"


def serve_pages(site):
    site.page("/login", _STORE, headers=[("Set-Cookie", cookie) for cookie in _COOKIES])
    for name in ("first", "second", "third", "other", "work", "shared"):
        site.page(f"/{name}", f"<title>{name}</title>")


def call_unnamed(client, tokens, tool, **arguments):
    """A call that names no conversation, as all clients but ChatGPT make it."""
    mcp = Mcp(client.http, tokens["access_token"])
    reply = mcp.send("tools/call", name=f"browser_{tool}", arguments=arguments)
    return reply.json()["result"]["structuredContent"]["result"]


def _use(server, site):
    client = OAuthClient(server)
    tokens = client.sign_in()
    call_unnamed(client, tokens, "open", url=site.url("/shared"))
    browser = server.browser("chat")
    for path in ("/login", "/first", "/second", "/third"):
        browser.open(site.url(path))
    browser.back()
    browser.tab_new(site.url("/other"), label="notes")
    browser.open(site.url("/work"), session="work", allowedDomains=["127.0.0.1"])
    return {"origins": [server.origin, site.origin], "client_id": client.id, "tokens": tokens}


def main(clone):
    commit = subprocess.check_output(["git", "-C", clone, "rev-parse", "HEAD"], text=True)[:7]
    shutil.rmtree(RELEASES / commit, ignore_errors=True)
    # A server that is stopped checkpoints its tabs, and one that is killed does not.
    for variant, end in (("stopped", Server.stop), ("killed", Server.kill)):
        with tempfile.TemporaryDirectory() as folder, Site() as site:
            serve_pages(site)
            server = Server(Path(folder), [site], environment={"PYTHONPATH": str(clone)})
            server.program = (clone / ".venv/bin/python", "-m", "kitesurf")
            with server:
                notes = _use(server, site)
                end(server)
            dumps.save(server.state, RELEASES / commit / variant, notes)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
