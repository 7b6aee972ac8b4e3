"""Installs the package as a user would. Slow, so only `make test-install` collects this file."""

import os
import subprocess
import sys

import pytest

from tests.support.command import json_lines, parse_lines
from tests.support.server import ROOT

PAGE = "<p></p><script>document.querySelector('p').textContent = 6 * 7</script>"


def wheel(folder):
    subprocess.run(
        [sys.executable, "-m", "pip", "wheel", "--no-deps", ROOT], cwd=folder, check=True
    )
    return next(folder.glob("*.whl"))


def git_url(_folder):
    return f"git+{ROOT.as_uri()}"


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    """Empty at first, so that one of the installs builds everything."""
    return tmp_path_factory.mktemp("cache")


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_install_runs_a_scripted_page_from_an_empty_folder(source, cache, site, tmp_path):
    programs, empty = tmp_path / "venv/bin", tmp_path / "empty"
    empty.mkdir()
    subprocess.run([sys.executable, "-m", "venv", programs.parent], check=True)
    subprocess.run([programs / "pip", "install", "--no-compile", source(tmp_path)], check=True)
    environment = {**os.environ, "PYTHONPATH": "", "KITESURF_CACHE": str(cache)}
    in_empty_folder = {"cwd": empty, "env": environment, "text": True}

    calls = [
        ("browser_open", {"url": site.page("/", PAGE)}),
        ("browser_get_text", {"selector": "p"}),
    ]
    lines = json_lines(*({"method": "tools/call", "name": n, "arguments": a} for n, a in calls))
    harness = [programs / "kitesurf", "harness", "--allow-origin", site.origin]
    answers = parse_lines(subprocess.check_output(harness, input=lines, **in_empty_folder))
    assert answers[1]["result"]["content"][0]["text"] == "42"
    assert list(empty.iterdir()) == []

    dev = [programs / "kitesurf", "dev", "--port=0"]
    with subprocess.Popen(dev, stdout=subprocess.PIPE, **in_empty_folder) as server:
        greeting = server.stdout.readline()
        server.terminate()
    assert "/mcp" in greeting
