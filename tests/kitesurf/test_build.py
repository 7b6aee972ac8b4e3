import json
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from kitesurf import wrangler_config
from kitesurf.build import scripts, stage
from kitesurf.build.bundle import Bundle, assemble
from kitesurf.build.cache import cached, read_tree
from kitesurf.errors import CommandError


@pytest.fixture(scope="module")
def bundle():
    return assemble()


def test_the_bundle_holds_the_worker_and_no_script_source(bundle):
    assert {"entry.py", "worker/entrypoint.py", "durable_object/guest.txt"} <= bundle.files.keys()
    assert {name for name in bundle.files if name.endswith(".js")} == {
        "durable_object/bridge.js",
        "durable_object/painter.js",
        "worker/heartbeat.js",
    }
    assert not any(name.startswith(("kitesurf/", "tests/")) for name in bundle.files)
    assert (bundle.python_modules / "lexbor.so").read_bytes().startswith(b"\0asm")


def test_the_build_id_follows_the_content(bundle, monkeypatch):
    name = "durable_object/build-id.txt"
    assert assemble().files[name] == bundle.files[name]
    monkeypatch.setattr(scripts, "guest", lambda: b"another guest")
    assert assemble().files[name] != bundle.files[name]


def test_trackers_leave_out_what_sites_need(bundle):
    trackers = set(bundle.files["browser_core/net/trackers.txt"].decode().split())
    assert {"doubleclick.net", "google-analytics.com"} <= trackers
    needed = ("www.google.com", "ajax.googleapis.com", "cdn.jsdelivr.net", "js.stripe.com")
    for host in (*needed, "s3.amazonaws.com", "d1.cloudfront.net", "www.gstatic.com"):
        assert not any(f".{host}".endswith(f".{tracker}") for tracker in trackers), host


def test_the_guest_is_strict_and_keeps_names_that_collide(tmp_path, monkeypatch):
    guest = tmp_path / "browser_core/bindings/guest"
    guest.mkdir(parents=True)
    (guest / "built-ins.js").touch()
    (guest / "other.js").write_text("export class Node { static self = Node }")
    (guest / "index.js").write_text("""
        import { Node as Other } from "./other.js";
        class Node {}
        console.log(JSON.stringify([Node.name, Other.name, (function () { return !this })()]));
    """)
    monkeypatch.setattr(scripts, "SOURCES", tmp_path)
    printed = subprocess.check_output(["node", "-"], input=scripts.guest())
    assert json.loads(printed) == ["Node", "Node", True]


def test_a_syntax_error_names_its_file(tmp_path):
    (tmp_path / "broken.js").write_text("let let")
    with pytest.raises(CommandError, match=r"broken\.js:1"):
        scripts.bundle(tmp_path / "broken.js")


def test_the_stage_drops_what_the_bundle_no_longer_has(tmp_path, monkeypatch):
    monkeypatch.setattr(stage, "PROJECT", tmp_path)
    stage.stage(Bundle({"a.py": b"1", "old/b.py": b"2"}, tmp_path / "first", tmp_path / "assets"))
    stage.stage(Bundle({"a.py": b"3"}, tmp_path / "second", tmp_path / "assets"))
    assert read_tree(tmp_path / "build/worker") == {"a.py": b"3"}
    assert (tmp_path / "python_modules").readlink() == tmp_path / "second"


def test_concurrent_builds_fill_an_entry_once(tmp_path, monkeypatch):
    monkeypatch.setenv("KITESURF_CACHE", str(tmp_path))
    fills = []

    def fill(folder):
        fills.append(folder)
        time.sleep(0.05)
        (folder / "result").write_text("whole")

    with ThreadPoolExecutor(4) as pool:
        entries = list(pool.map(lambda _: cached("step", ["input"], "Working", fill), range(4)))
    assert len(fills) == 1
    assert [(entry / "result").read_text() for entry in entries] == ["whole"] * 4


def test_a_failed_step_is_not_cached(tmp_path, monkeypatch):
    monkeypatch.setenv("KITESURF_CACHE", str(tmp_path))

    def fail(folder):
        (folder / "half").touch()
        raise CommandError("no network")

    with pytest.raises(CommandError):
        cached("step", [], "Working", fail)
    assert read_tree(cached("step", [], "Working", lambda _: None)) == {}


def test_wrangler_config_takes_comments_and_trailing_commas(tmp_path):
    path = tmp_path / "wrangler.jsonc"
    path.write_text('\ufeff{ // one\r\n "url": "https://a/*,}", /* two */ "list": [1, ], }')
    assert wrangler_config.read(path) == {"url": "https://a/*,}", "list": [1]}
    path.write_text('/* one\ntwo */ {"name" "x"}')
    with pytest.raises(CommandError, match="line 2"):
        wrangler_config.read(path)
