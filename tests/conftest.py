"""Fixtures that run the real server against real sites.

With KITESURF_TEST_ASLEEP=1 the shared server drops every tab from memory after every call.
"""

import os
from contextlib import ExitStack, suppress

import ada_url
import pytest
from hypothesis import HealthCheck, settings

from browser_core.net.url import use_parser
from kitesurf.errors import CommandError
from tests.support.chromium import launched
from tests.support.server import Server
from tests.support.site import Site

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

_SERVERS = pytest.StashKey[list]()


def _parse_url(text, base):
    """workerd's URL parser is ada too."""
    try:
        return ada_url.URL(text, base).href
    except ValueError:
        return None


use_parser(_parse_url)


@pytest.fixture(scope="session")
def sites():
    with Site() as first, Site() as second:
        yield first, second


@pytest.fixture
def site(sites):
    """An empty site that every server may reach."""
    sites[0].reset()
    yield sites[0]
    sites[0].finished.set()


@pytest.fixture
def other_site(sites):
    """Like `site`, on another port: another origin of the same host."""
    sites[1].reset()
    yield sites[1]
    sites[1].finished.set()


@pytest.fixture(scope="session")
def server(sites, tmp_path_factory):
    """The server that tests share. Use `start_server` to stop one, or to change its settings."""
    variables = {"KEEP_AWAKE_SECONDS": "0"} if os.environ.get("KITESURF_TEST_ASLEEP") else {}
    with Server(tmp_path_factory.mktemp("server"), sites, variables) as shared:
        yield shared


@pytest.fixture
def start_server(sites, tmp_path_factory, request):
    """`start_server("--freeze-clock", MAX_TABS="2")` starts a server for this test alone."""
    with ExitStack() as stack:

        def start(*options, environment=None, **variables):
            folder = tmp_path_factory.mktemp("server")
            private = Server(folder, sites, variables, options, environment)
            request.node.stash.setdefault(_SERVERS, []).append((private, 0))
            return stack.enter_context(private)

        yield start


@pytest.fixture
def browser(server, site, request):
    """A new conversation with the shared server."""
    request.node.stash.setdefault(_SERVERS, []).append((server, len(server.log)))
    conversation = server.browser()
    yield conversation
    with suppress(CommandError):
        conversation.call("close", all=True)


@pytest.fixture(scope="module")
def chromium():
    with launched() as browser:
        yield browser


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """Shows what the servers logged during a test that failed."""
    report = yield
    if report.failed:
        for used, start in item.stash.get(_SERVERS, []):
            report.sections.append(("Server log", used.log[start:][-8000:]))
    return report
