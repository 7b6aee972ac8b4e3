"""Settings as people write them. The values expected of files are those that wrangler reads."""

import json

import pytest

from browser_core.settings import SettingError, Settings, variables_in
from kitesurf import deployment, variables
from kitesurf.errors import CommandError
from oauth.settings import WorkerSettings
from tests.worker.clients import OAuthClient


@pytest.fixture
def read(tmp_path):
    def saved(text):
        (tmp_path / ".dev.vars").write_bytes(text.encode())
        return variables.from_file(tmp_path / ".dev.vars")

    return saved


def secrets(value, **options):
    return json.dumps({"a": {"value": value, "origins": ["https://a.test"]}}, **options)


@pytest.mark.parametrize("value", ["corp\\tom", "Schön's-Tag", 'a"b', "pa$$ #1 ${HOME}", "end\\"])
@pytest.mark.parametrize("quote", "'`")
def test_a_secret_written_as_documented_is_read_exactly(read, value, quote):
    text = f"BROWSER_SECRETS={quote}{secrets(value, ensure_ascii=False)}{quote}\n"
    assert Settings.read(read(text)).browser_secrets["a"].value == value


def test_a_secret_may_span_lines_of_a_file_saved_on_windows(read):
    text = f"\ufeffexport BROWSER_SECRETS = '{secrets('x', indent=2)}' # Mine\n\nMAX_TABS: 3"
    settings = Settings.read(read(text.replace("\n", "\r\n")))
    assert (settings.browser_secrets["a"].value, settings.max_tabs) == ("x", 3)


@pytest.mark.parametrize("written", ["corp\\tom", "corp\\rob", "corp\\dan"])
def test_a_backslash_that_was_not_doubled_is_refused(written):
    with pytest.raises(SettingError, match="backslash doubled") as refusal:
        Settings.read({"BROWSER_SECRETS": secrets("@").replace("@", written)})
    assert "corp" not in str(refusal.value)


@pytest.mark.parametrize(
    "written",
    [
        "a.test;b.test",
        "a.test; b.test;",
        '"a.test","b.test"',
        "'a.test', 'b.test'",
        "“a.test” “b.test”",
        '["a.test", "b.test"]',
        "[a.test, b.test]",
        '"a.test\\nb.test"',
        "'\n  a.test,\n  b.test\n'",
        "a.test\tb.test # and no more",
    ],
)
def test_a_list_is_read_whatever_separates_or_quotes_its_items(read, written):
    settings = Settings.read(read(f"BLOCKED_DOMAINS={written}"))
    assert settings.blocked_domains == ("a.test", "b.test")


def test_what_only_looks_like_a_separator_is_kept():
    given = {
        "OWNER_KEY_HASH": "0" * 64,
        "BLOCKED_DOMAINS": "[2001:db8::1] *.हिन्दी.test https://b.test/ [::2]",
        "ALLOWED_REDIRECT_URIS": "https://a.test/cb;v=1;https://b.test/cb",
    }
    assert Settings.read(given).blocked_domains == tuple(given["BLOCKED_DOMAINS"].split())
    uris = WorkerSettings.read(given).allowed_redirect_uris
    assert uris == {"https://a.test/cb;v=1", "https://b.test/cb"}


@pytest.mark.parametrize(
    "written", ["a.test|b.test", "a.test+b.test", "a.test，b.test", "a.test/ads", "*", "a@b.test"]
)
def test_a_list_that_cannot_be_understood_is_not_deployed(written):
    with pytest.raises(CommandError, match="BLOCKED_DOMAINS must be domains"):
        deployment.plan({}, {"BLOCKED_DOMAINS": written}, is_dry_run=True)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("BLOCKED_DOMAINS=a.test,\nb.test", "line 2: expected NAME=VALUE"),
        ("BLOCKED_DOMAINS a.test", "line 1: expected NAME=VALUE"),
        ("BLOCKED-DOMAINS=a.test", "line 1: a name has only"),
        ("BLOCKED_DOMAINS=a.test\nBLOCKED_DOMAINS=b.test", "line 2: BLOCKED_DOMAINS is set twice"),
        ("BLOCKED_DOMAINS=a.test\nBLOCKED_DOMAINS=", "line 2: BLOCKED_DOMAINS is set twice"),
        ("\nBROWSER_SECRETS='hunter's #2'", "line 2: .* backticks"),
    ],
)
def test_a_line_that_would_be_lost_is_refused(read, text, cause):
    with pytest.raises(CommandError, match=cause) as refusal:
        read(text)
    assert "hunter" not in str(refusal.value)


@pytest.mark.parametrize(
    "name", ["BLOCKED_DOMAIN", "blocked_domains", "BLOCKED_HOSTS", "KITESURF_BLOCKED_DOMAINS"]
)
def test_a_misspelt_name_is_not_deployed(name):
    for config, environment in [({"vars": {name: "a.test"}}, {}), ({}, {name: "a.test"})]:
        with pytest.raises(CommandError, match=f"{name} is not a setting.* BLOCKED_DOMAINS"):
            deployment.plan(config, environment, is_dry_run=True)


def test_any_other_unknown_name_is_pointed_out(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    variables.for_local_server(["NO_GO=a.test", "CLOUDFLARE_ACCOUNT_ID=1", "MAX_TABS=2"], [])
    (warning,) = capsys.readouterr().err.splitlines()
    assert "NO_GO is not one of Kitesurf's settings" in warning


def test_json_in_the_configuration_means_the_same_as_text():
    given = {
        "BROWSER_SECRETS": json.loads(secrets("ö\\")),
        "BLOCKED_DOMAINS": ["ö.test"],
        "MAX_TABS": 3,
    }
    settings = Settings.read(variables_in(given | {"BROWSER": object()}))
    assert settings.browser_secrets["a"].value == "ö\\"
    assert (settings.blocked_domains, settings.max_tabs) == (("ö.test",), 3)


def test_a_server_with_a_misspelt_name_serves_nothing(start_server):
    server = start_server(BLOCKED_DOMAIN="a.test")
    with OAuthClient(server).http as http:
        reply = http.post("/mcp")
    assert reply.status_code == 503
    assert "Rename it to BLOCKED_DOMAINS" in reply.text
    assert "Rename it to BLOCKED_DOMAINS" in server.log


def test_a_server_that_cannot_understand_what_to_block_fetches_nothing(start_server, site):
    browser = start_server(BLOCKED_DOMAINS="a.test|b.test").browser()
    assert "BLOCKED_DOMAINS must be" in browser.call("open", url=site.page("/", "Hi")).text
    assert site.requests == []
