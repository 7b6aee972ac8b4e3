import pytest

from tests.support.command import kitesurf
from tests.support.server import Server
from tests.support.site import Response


@pytest.fixture(scope="package")
def server(sites, tmp_path_factory):
    """One of their own, since these tests stop it and give logins to all."""
    with Server(tmp_path_factory.mktemp("server"), sites) as private:
        yield private


@pytest.fixture
def command(server, tmp_path):
    def run(*arguments):
        options = ("--url", server.url, "--owner-key-file", server.owner_key_file)
        return kitesurf("logins", *arguments, *options, cwd=tmp_path)

    return run


@pytest.fixture
def shop(site):
    """`/me` shows the cookies that it gets, and `/set` sets its query as one."""
    site.route("/me", lambda got: f"<h1>{got.headers['Cookie'] or 'Nobody'}</h1>")
    site.route("/set", lambda got: Response("Set", headers={"Set-Cookie": got.target[5:]}))
    return site
