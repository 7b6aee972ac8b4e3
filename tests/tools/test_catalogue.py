import json

import pytest

from browser_core.errors import BrowserError
from browser_core.tools.catalogue import INSTRUCTIONS, TOOLS, describe_tools
from browser_core.tools.validation import validate
from tests.tools.reference import MANUAL, current_manual

NAMES = """
screenshot pdf
open reload click fill check uncheck wait_ms wait_for_selector wait_for_text wait_for_function
wait_for_load snapshot read select scroll get_text get_url get_title eval tab_new tab_list
tab_switch tab_close status close tools_profiles press type hover back forward dialog fill_form
fill_secret upload set_content find extract console network drag select_text batch files
configure page_tools screenshot logins handoff cdp
"""
COMMON = {"session", "namespace", "allowedDomains", "timeoutMs"}


def test_the_tools_keep_their_names():
    assert set(TOOLS) == {f"browser_{name}" for name in NAMES.split()}


def test_the_list_is_under_25000_characters():
    keys = ("name", "description", "inputSchema")
    listed = [{key: tool[key] for key in keys} for tool in describe_tools()]
    assert len(json.dumps(listed, separators=(",", ":"))) < 25_000


def test_every_tool_takes_the_common_arguments_and_no_unknown_ones():
    for tool in describe_tools():
        assert tool["description"]
        assert tool["inputSchema"]["additionalProperties"] is False
        assert tool["inputSchema"]["properties"].keys() >= COMMON
    assert all(f"`{name}`" in INSTRUCTIONS for name in COMMON)


def test_the_tools_with_long_results_take_a_cursor():
    paged = {t["name"] for t in describe_tools() if "cursor" in t["inputSchema"]["properties"]}
    names = ("snapshot", "read", "find", "extract", "get_text", "eval", "console", "network")
    names += ("batch", "files", "page_tools")
    assert paged == {f"browser_{name}" for name in names}


def test_the_manual_is_current():
    assert MANUAL.read_text() == current_manual(), "Run: python -m tests.tools.reference"


@pytest.mark.parametrize(
    ("tool", "arguments", "cause"),
    [
        ("check", {}, "selector is missing. Call browser_check(selector)."),
        ("click", {"x": 5}, "selector is missing, or else x and y"),
        ("drag", {"selector": "a"}, "give one of to, dx and dy, or path"),
        ("click", {"selector": "a", "new_tab": True}, "new_tab is unknown"),
        ("click", {"selector": 5}, "selector should be a valid string"),
        ("click", ["a"], "not an object"),
        ("wait_ms", {"ms": -1}, "ms should be greater than or equal to 0"),
        ("snapshot", {"maxChars": 100_001}, "maxChars should be less than or equal to 100000"),
        ("scroll", {"direction": "back"}, "direction should be 'up', 'down', 'left' or 'right'"),
        ("upload", {"selector": "a", "files": [{"name": "a"}]}, "files.0: give either text"),
        ("fill_form", {"fields": [{"selector": "a"}]}, "fields.0.value is missing"),
    ],
)
def test_bad_arguments_are_named(tool, arguments, cause):
    with pytest.raises(BrowserError) as refusal:
        validate(TOOLS[f"browser_{tool}"], arguments)
    assert cause in str(refusal.value)


def test_null_stands_for_an_argument_left_out():
    arguments = validate(TOOLS["browser_snapshot"], {"interactive": None, "session": None})
    assert (arguments.interactive, arguments.session) == (True, "default")


def test_numbers_and_booleans_may_come_as_strings():
    arguments = validate(TOOLS["browser_snapshot"], {"interactive": "false", "depth": "3"})
    assert (arguments.interactive, arguments.depth) == (False, 3)
