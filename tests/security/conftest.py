"""With KITESURF_TEST_CHROMIUM=1 these pages are shown in Chromium, to check what they expect."""

import os

import pytest

from tests.security.pages import ANYONE, NOTES, Chromium, foreign
from tests.support.server import Server
from tests.support.site import Response


@pytest.fixture(scope="session")
def cross_site_server(sites, tmp_path_factory):
    origins = [url for site in sites for url in (site.origin, foreign(site.origin))]
    variables = {"ALLOWED_LOCAL_ORIGINS": ",".join(origins)}
    if os.environ.get("KITESURF_TEST_ASLEEP"):
        variables["KEEP_AWAKE_SECONDS"] = "0"
    with Server(tmp_path_factory.mktemp("server"), sites, variables) as server:
        yield server


@pytest.fixture(scope="session")
def chromium():
    with Chromium.launch() as launched:
        yield launched


@pytest.fixture
def browser(request, site, other_site):
    for each in (site, other_site):
        each.file("/notes.js", NOTES, "text/javascript")
        each.route("/to", _redirect)
        each.route("/note.js", _note)
    if os.environ.get("KITESURF_TEST_CHROMIUM"):
        with request.getfixturevalue("chromium").new_context() as context:
            yield Chromium(context)
    else:
        conversation = request.getfixturevalue("cross_site_server").browser()
        yield conversation
        conversation.call("close", all=True)


def _redirect(request):
    return Response(status=302, headers={"Location": request.query["url"], **ANYONE})


def _note(request):
    (text,) = request.query
    return Response(f"note('{text}')", "text/javascript", headers=ANYONE)
