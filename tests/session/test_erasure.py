"""What is deleted is gone from the files, while the server still runs."""

import json
import sqlite3
import time
from contextlib import closing

import pytest

PAGE = "<title>Notes</title><input><script>kept = 0</script>"


def files_holding(server, text):
    files = [path for path in (server.state / "objects").rglob("*") if path.is_file()]
    spellings = (text.encode(), text.encode("utf-16-le"))
    return [path.name for path in files if any(each in path.read_bytes() for each in spellings)]


def leave_traces(browser, session, word):
    browser.do("open", url=browser.site.page("/", PAGE) + f"?{word}", session=session)
    browser.fill("input", word, session=session)
    script = f"kept = document.cookie = sessionStorage.a = localStorage.a = '{word}'"
    browser.eval(f"{script}; localStorage.b = kept.repeat(5000); 0", session=session)


def traces(browser, session):
    script = "[kept, document.cookie, localStorage.a, document.querySelector('input').value]"
    return browser.eval(script, session=session)


@pytest.mark.parametrize("keep_awake", ["0", "600"])
def test_a_closed_session_is_erased_and_the_others_go_on(start_server, site, keep_awake):
    server = start_server(KEEP_AWAKE_SECONDS=keep_awake)
    browser = server.browser()
    leave_traces(browser, "closed", "aubergine")
    leave_traces(browser, "other", "courgette")
    assert files_holding(server, "aubergine")
    browser.close(session="closed")
    assert files_holding(server, "aubergine") == []
    server.restart()
    assert traces(browser, "other") == ["courgette"] * 4
    browser.close(all=True)
    assert files_holding(server, "courgette") == []


def test_an_expired_session_is_erased_and_the_others_go_on(start_server, site):
    server = start_server()
    browser = server.browser()
    leave_traces(browser, "expired", "aubergine")
    leave_traces(browser, "other", "courgette")
    server.stop()
    (path,) = (server.state / "objects/Browser").glob("[0-9a-f]*.sqlite")
    with closing(sqlite3.connect(path)) as database, database:
        query = "SELECT rowid, session, value FROM records WHERE kind = 'session'"
        for row, session, value in database.execute(query).fetchall():
            record = json.loads(value) | {"used_at": 0 if "expired" in session else 1e14}
            update = "UPDATE records SET value = ? WHERE rowid = ?"
            database.execute(update, (json.dumps(record).encode(), row))
    server.variables = {"RETENTION_DAYS": "0"}
    server.start()
    browser.status(session="unused")  # A shorter retention takes effect with the next call.
    deadline = time.monotonic() + 30
    while files_holding(server, "aubergine"):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    assert traces(browser, "other") == ["courgette"] * 4
