"""What `kitesurf deploy` checks and hands to wrangler. `make deploy-check` runs the real one."""

import json
import os
import sys

import pytest

from kitesurf import deployment, node, wrangler_config
from kitesurf.errors import CommandError
from tests.support.command import kitesurf

HASH = "ab" * 32
SECRETS = '{"shop": {"value": "pa$$word", "origins": ["https://shop.example"]}}'

RECORDING_NPX = f"""#!{sys.executable}
import json, os, sys
(secrets,) = (word.partition("=")[2] for word in sys.argv if word.startswith("--secrets-file="))
with open(os.environ["RECORD"], "w") as record:
    json.dump({{"arguments": sys.argv[1:], "secrets": json.load(open(secrets))}}, record)
with open(os.environ["WRANGLER_OUTPUT_FILE_PATH"], "w") as output:
    print(json.dumps({{"type": "deploy", "targets": ["https://my.example"]}}), file=output)
"""


def write_program(path, text):
    path.write_text(text)
    path.chmod(0o755)


def test_the_projects_own_configuration_passes_a_dry_run_with_nothing_set():
    planned = deployment.plan(wrangler_config.read(), {}, is_dry_run=True)
    assert (planned.variables, planned.secrets) == ({}, {})


@pytest.mark.parametrize(
    ("config", "environment", "reason"),
    [
        ({"limits": {"cpu_ms": 100}}, {}, '"limits" block'),
        ({"env": {"paid": {"limits": {}}}}, {}, '"limits" block'),
        ({"vars": {"OWNER_KEY_HASH": HASH}}, {}, "is a secret"),
        ({"vars": {"MAX_TABS": "many"}}, {}, "MAX_TABS"),
        ({}, {"OWNER_KEY_HASH": "the-key-itself"}, "OWNER_KEY_HASH"),
        ({}, {"PUBLIC_ORIGIN": "https://a.example/mcp"}, "PUBLIC_ORIGIN"),
        ({}, {"PUBLIC_ORIGIN": "http://localhost:8790"}, "https://"),
        ({}, {"BROWSER_SECRETS": "the-key-itself"}, "BROWSER_SECRETS"),
    ],
)
def test_a_mistake_is_refused_even_in_a_dry_run(config, environment, reason):
    with pytest.raises(CommandError, match=reason) as refusal:
        deployment.plan(config, environment, is_dry_run=True)
    assert "the-key-itself" not in str(refusal.value)


def test_a_deployment_needs_the_key_hash():
    with pytest.raises(CommandError, match="kitesurf key"):
        deployment.plan({}, {"OWNER_KEY_HASH": ""}, is_dry_run=False)


def test_secrets_go_by_file_and_the_owner_is_told_how_to_connect(tmp_path):
    write_program(tmp_path / "node", "#!/bin/sh\necho v22.19.0")
    write_program(tmp_path / "npx", RECORDING_NPX)
    (tmp_path / ".env").write_text(
        f"OWNER_KEY_HASH={HASH}\nBROWSER_SECRETS='{SECRETS}'\nMAX_TABS=8"
    )
    environment = {"PATH": f"{tmp_path}:{os.environ['PATH']}", "RECORD": str(tmp_path / "record")}
    outcome = kitesurf("deploy", cwd=tmp_path, environment=environment)
    assert "https://my.example/mcp" in outcome.stdout
    record = json.loads((tmp_path / "record").read_text())
    assert record["secrets"] == {"OWNER_KEY_HASH": HASH, "BROWSER_SECRETS": SECRETS}
    assert [word for word in record["arguments"] if "--var" in word] == ["--var=MAX_TABS:8"]


def test_an_old_node_without_micromamba_is_explained(tmp_path, monkeypatch):
    write_program(tmp_path / "node", "#!/bin/sh\necho v20.20.2")
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(CommandError, match=r"22\.19 or later, and this is 20\.20\. Get it"):
        node.environment()
