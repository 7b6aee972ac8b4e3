import re

from tests.support.command import kitesurf


def verify(server, url=None):
    options = ("--url", url or server.url, "--owner-key-file", server.owner_key_file, "--idle=0")
    outcome = kitesurf("verify", *options, cwd=server.folder)
    verdicts = re.findall(r"^(\w+) +([\w -]+):", outcome.stdout, re.MULTILINE)
    return outcome, {name: verdict for verdict, name in verdicts}


def test_everything_holds_on_the_free_plans_allowance(start_server):
    server = start_server(KEEP_AWAKE_SECONDS="0", MAX_SUBREQUESTS="50")
    outcome, verdicts = verify(server)
    assert (outcome.returncode, verdicts.pop("subrequests")) == (0, "skip"), outcome.stdout
    assert {"sign-in", "scripted page", "reconnect", "sleep and wake"} <= verdicts.keys()

    server.variables["ALLOWED_LOCAL_ORIGINS"] = server.origin
    outcome, verdicts = verify(server.restart())
    assert set(verdicts.values()) == {"ok"}, outcome.stdout

    server.variables["MAX_SUBREQUESTS"] = "10"
    outcome, verdicts = verify(server.restart())
    assert (outcome.returncode, verdicts["subrequests"]) == (1, "FAIL"), outcome.stdout


def test_another_kind_of_server_fails_at_once(server, site):
    outcome, verdicts = verify(server, site.origin)
    assert (outcome.returncode, verdicts) == (1, {"health": "FAIL"})
