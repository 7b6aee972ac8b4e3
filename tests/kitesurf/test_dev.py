"""`kitesurf dev`, `key` and `token`, as their user meets them."""

import hashlib
import re
import signal
import stat
from pathlib import Path

import psutil
import pytest

from browser_core.settings import Settings
from kitesurf import variables
from kitesurf.client.http import request
from kitesurf.errors import CommandError
from oauth.settings import NAMES
from tests.support.command import kitesurf
from tests.support.server import ROOT


def has_ended(process):
    try:
        process.wait(10)
    except psutil.TimeoutExpired:
        return process.status() == psutil.STATUS_ZOMBIE  # Where nothing reaps orphans.
    return True


def test_the_owner_key_is_private(server):
    assert stat.S_IMODE(server.owner_key_file.stat().st_mode) == 0o600
    assert server.owner_key not in server.log


def test_each_signal_ends_workerd_too_and_the_key_stays(start_server):
    server = start_server()
    key = server.owner_key
    for number in (signal.SIGINT, signal.SIGTERM):
        workerd = server.workerd
        server.process.send_signal(number)
        server.process.communicate(timeout=60)
        assert server.process.returncode == 0
        assert not workerd.is_running()
        server.start()
    assert server.owner_key == key
    assert "Traceback" not in server.log

    server.workerd.kill()
    assert request(f"{server.origin}/health").status == 200
    assert "workerd exited; restarting it." in server.log

    if psutil.LINUX:
        workerd = server.workerd
        server.process.kill()
        server.process.communicate()
        assert has_ended(workerd)


def test_a_port_or_a_state_folder_in_use_is_refused(server, tmp_path):
    port = kitesurf("dev", f"--port={server.port}", cwd=tmp_path)
    assert (port.returncode, "--port" in port.stderr) == (1, True)
    state = kitesurf("dev", "--port=0", f"--state={server.state}", cwd=tmp_path)
    assert (state.returncode, "Another server is using" in state.stderr) == (1, True)


@pytest.mark.parametrize("argument", ["--port=99999", "--var=NO_VALUE", '--var=A"B=1'])
def test_a_bad_argument_is_explained(tmp_path, argument):
    outcome = kitesurf("dev", argument, cwd=tmp_path)
    assert outcome.returncode != 0
    assert "kitesurf" in outcome.stderr and "Traceback" not in outcome.stderr


def test_key_prints_a_key_and_its_hash(tmp_path):
    key, digest = re.findall(r"[\w-]{43,}$", kitesurf("key", cwd=tmp_path).stdout, re.MULTILINE)
    assert digest == hashlib.sha256(key.encode()).hexdigest()


def test_token_signs_in_with_a_key_file_saved_on_windows(server, tmp_path):
    (tmp_path / "key").write_text(f"\ufeff{server.owner_key}\r\n")
    url = f"http://localhost:{server.port}/mcp"
    token = kitesurf("token", "--url", url, "--owner-key-file=key", cwd=tmp_path).stdout.strip()
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    assert request(url, b'{"jsonrpc": "2.0", "id": 1, "method": "ping"}', headers).status == 200


def test_token_says_why_it_has_none(server, site, tmp_path):
    (tmp_path / "wrong").write_text("not the key")
    for url, key_file, reason in [
        (server.url, "wrong", "refused the owner key"),
        (server.url, "absent", "Cannot read the owner key"),
        (site.origin, "wrong", "answered 404"),
        ("127.0.0.1:8790", "wrong", "Start it with https://"),
    ]:
        outcome = kitesurf("token", "--url", url, "--owner-key-file", key_file, cwd=tmp_path)
        assert (outcome.returncode, outcome.stdout) == (1, "")
        assert reason in outcome.stderr


def test_options_take_precedence_over_dev_vars(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lines = ["\ufeffMAX_TABS = 3", "MAX_NODES='5' # few", "OWNER_KEY_HASH=ab", "PUBLIC_ORIGIN="]
    Path(".dev.vars").write_text("\r\n".join(lines))
    assert variables.for_local_server(["MAX_TABS=4"], ["http://a,http://b", "http://c"]) == {
        "MAX_TABS": "4",
        "MAX_NODES": "5",
        "ALLOWED_LOCAL_ORIGINS": "http://a,http://b,http://c",
    }
    Path(".dev.vars").write_text("MAX_TABS=3", encoding="utf-16")
    with pytest.raises(CommandError, match="not UTF-8"):
        variables.for_local_server([], [])


def test_every_setting_is_documented_with_its_default(tmp_path):
    example = (ROOT / ".dev.vars.example").read_text()
    (tmp_path / "all").write_text(re.sub(r"^#(?=\w+=)", "", example, flags=re.MULTILINE))
    documented = variables.from_file(tmp_path / "all")
    variables.check(documented)
    assert {*documented, "OWNER_KEY_HASH"} == set(NAMES)
    manual = (ROOT / "docs/settings.md").read_text()
    for name in NAMES:
        assert f"`{name}`" in manual
        if isinstance(default := getattr(Settings(), name.lower(), None), int):
            assert documented[name] == str(default)
            assert f"| `{name}` | {default} " in manual
