"""What sessions keep apart, how long they keep it, and how they share memory."""

import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from browser_core.session.conversation import Conversation
from browser_core.session.ports import Key
from browser_core.settings import SettingError, Settings
from tests.support.ports import ports_with
from tests.support.records import Records
from tests.support.site import Response

DAY_MS = 86_400_000


def test_sessions_share_no_cached_response(browser, site):
    cacheable = [("Cache-Control", "private, max-age=600")]
    site.route("/me", lambda request: Response(request.headers["Cookie"], headers=cacheable))
    for user in ("ada", "bob"):
        browser.show(f"<script>document.cookie = 'user={user}'</script>", session=user)
        assert browser.eval("fetch('/me').then((r) => r.text())", session=user) == f"user={user}"


def test_tabs_are_limited_across_sessions(start_server):
    browser = start_server(MAX_TABS="2", KEEP_AWAKE_SECONDS="0").browser()
    browser.tab_new(session="one")
    browser.tab_new(session="two")
    assert "MAX_TABS" in browser.call("tab_new", session="three").text


def test_background_tabs_sleep_to_make_room_and_keep_their_state(start_server):
    server = start_server()
    browsers = [server.browser(), server.browser()]
    for number in range(6):
        browsers[number % 2].tab_new()
        browsers[number % 2].show(f"<script>data = new Uint8Array(12e6).fill({number})</script>")
    status = browsers[1].status().result
    assert status["wasmMemoryBytes"]["browser"] <= Settings().max_memory_bytes
    for number in range(6):
        browsers[number % 2].tab_switch(f"t{number // 2 + 1}")
        assert browsers[number % 2].eval("data.at(-1)") == number


def test_conversations_that_crowd_each_other_at_once_keep_their_state(server, site):
    url = site.page("/heavy", "<script>data = new Uint8Array(8e6); turns = 0</script>")

    def converse(_):
        browser = server.browser()
        browser.open(url)
        turns = [browser.eval("++turns") for _ in range(6)]
        browser.close()
        return turns

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(converse, range(8))) == [[1, 2, 3, 4, 5, 6]] * 8
    assert len(site.requests) == 8


@pytest.fixture
def stored():
    session = json.dumps(["default", "default"])
    entry = '"document":1,"state":null,"posted":false,"markup":null,"scroll_x":0,"scroll_y":40'
    return Records(
        {
            Key(session, "", "session"): b'{"tabs":["t2"],"selected":"t2","last_tab":2,'
            b'"allowed_domains":["example.test"],"used_at":86400000}',
            Key(session, "t2", "tab"): b'{"label":"mail","title":"Inbox","history":{"entries":'
            b'[{"url":"https://example.test/",%s}],"index":0},"refs_issued":1000,"reloading":false}'
            % entry.encode(),
            Key(session, "", "storage", "https://example.test"): b'{"theme":"dark"}',
        }
    )


def conversation_at(day, store, **settings):
    ports = ports_with(store=store, now=lambda: day * DAY_MS)
    return Conversation(replace(Settings(), **settings), ports)


def test_records_of_the_first_format_are_read(stored):
    session = conversation_at(2, stored)._session(json.dumps(["default", "default"]))
    tab = session.selected
    assert (tab.id, tab.label, tab.title, tab.url) == (
        "t2",
        "mail",
        "Inbox",
        "https://example.test/",
    )
    assert session.storage("local", None, "https://example.test").items == {"theme": ["dark"]}


def test_a_session_is_deleted_after_its_days_of_retention(stored):
    assert conversation_at(7, stored, retention_days=7).delete_expired() == 8 * DAY_MS
    assert len(stored) == 3
    assert conversation_at(8, stored, retention_days=7).delete_expired() is None
    assert stored == {}


@pytest.mark.parametrize(
    ("name", "text"),
    [("MAX_TABS", "1,000"), ("RETENTION_DAYS", "-1"), ("BROWSER_SECRETS", '{"a": "hunter2"}')],
)
def test_a_bad_setting_is_named_and_no_secret_is_quoted(name, text):
    with pytest.raises(SettingError, match=name) as raised:
        Settings.read({name: text})
    assert "hunter2" not in str(raised.value)
