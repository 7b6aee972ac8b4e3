"""The runner, on a small checkout of our own whose harness does no more than the report needs."""

import subprocess

import pytest

from tests.wpt import manifest
from tests.wpt.__main__ import main
from tests.wpt.checkout import open_checkout

HARNESS = """
const subtests = [];
const setup = () => {};
const test = (name, ok) => subtests.push({ name, status: +!ok, PASS: 0, message: "no" });
const add_completion_callback = (end) => { onload = () => end(subtests, { status: 0, ERROR: 1 }) };
"""
HEAD = "".join(f"<script src=/resources/testharness{n}.js></script>" for n in ("", "report"))
FILES = {
    "resources/testharness.js": HARNESS,
    "a/helper.sub.js": "const other = '{{domains[www]}}:{{ports[http][1]}}';",
    "a/hosts.window.js": "// META: script=helper.sub.js\ntest('sub', /^127.*\\d$/.test(other));",
    "a/page.html": f"<meta name=variant content='?good'><meta name=variant content='?bad'>{HEAD}"
    "<script>test('variant', location.search == '?good')</script>",
    "a/page-manual.html": HEAD,
    "a/reference.html": "<p>No test",
    "b/both.any.js": "",
}


@pytest.fixture
def checkout(tmp_path):
    for name, text in FILES.items():
        (tmp_path / "wpt" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "wpt" / name).write_text(text)
    return tmp_path / "wpt"


def test_a_work_tree_and_a_bare_repository_hold_the_same_tests(checkout, tmp_path):
    git = ["git", "-C", checkout, "-c", "user.name=Test", "-c", "user.email=test@example.test"]
    for command in ("init", "add .", "commit --no-gpg-sign -m Tests", "clone --bare . ../bare"):
        subprocess.run([*git, *command.split()], check=True, capture_output=True)
    for source in map(open_checkout, (checkout, tmp_path / "bare")):
        assert [list(manifest.tests_in(source, directory)) for directory in "ab"] == [
            ["hosts.window.html", "page.html?good", "page.html?bad"],
            ["both.any.html", "both.any.worker.html"],
        ]


def test_a_listed_test_that_passes_fails_the_run_until_the_list_is_updated(checkout, tmp_path):
    listed = tmp_path / "list/a.txt"
    listed.parent.mkdir()
    listed.write_text("Mended since.\n  1/1:0000 page.html?good\n")
    arguments = [str(checkout), f"--list={listed.parent}", "--jobs=1"]
    assert main([*arguments, "--only=*good"]) == 1
    assert main([*arguments, "--update"]) == 0
    _link, _, reason, entry = listed.read_text().splitlines()
    assert reason == "Not examined: no"
    assert entry.startswith("  1/1:") and entry.endswith(" page.html?bad")
