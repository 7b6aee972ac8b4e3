from pathlib import Path

import pytest

from tests.support.sockets import serve_socket

HELPERS = Path(__file__).with_name("helpers.js").read_text()
PAGE = "<!doctype html><script src=/helpers.js></script>"


@pytest.fixture
def url(site):
    site.file("/helpers.js", HELPERS, "text/javascript")
    return site.page("/", PAGE)


def test_records_indexes_cursors_and_a_transaction_that_fails(browser, url):
    browser.open(url)
    assert browser.eval("""(async () => {
        const db = await connect();
        await write(db, {title: 'b', tags: ['x', 'y']}, {title: 'a', tags: ['y'], at: new Date(5)},
            {id: 9.5, title: 'c', file: new File(['hi'], 'f')}, {title: 'd', tags: 'x'});
        const refused = await write(db, {title: 'e'}, {title: 'a'}).catch(() => 'refused');
        const walked = [], request = notes(db).index('tags').openCursor(null, 'prevunique');
        for (let at; at = await done(request); at.continue()) walked.push([at.key, at.primaryKey]);
        const keys = [[[]], ['a'], Uint8Array.of(0), '\\uffff', '😀', 'a\\0', 'a',
            new Date(0), 1, -1.5];
        return [refused, walked, await titles(),
            await done(notes(db).index('title').getAllKeys(IDBKeyRange.bound('a', 'd', true))),
            +(await done(notes(db).get(2))).at, await (await done(notes(db).get(9.5))).file.text(),
            keys.every((key, at) => !at || indexedDB.cmp(keys[at - 1], key) == 1),
            IDBKeyRange.only(['\\uffff\\x01', -2]).lower, await indexedDB.databases()];
    })()""") == [
        *("refused", [["y", 1], ["x", 1]], ["b", "a", "c", "d"], [1, 9.5, 10], 5, "hi", True),
        *(["\uffff\x01", -2], [{"name": "mail", "version": 1}]),
    ]


def test_a_worker_shares_databases_caches_and_locks_and_has_no_window(browser, site, url):
    code = """navigator.locks.request('turn', async () => {
        await write(await connect(), {title: 'from the worker'});
        const cached = await (await caches.match('/a?x', {ignoreSearch: true})).text();
        postMessage([cached, typeof window, typeof document, `${navigator}`, `${location}`]);
    })"""
    worker = site.file("/worker.js", HELPERS + code, "text/javascript")
    browser.open(url)
    assert browser.eval("""(async () => {
        let heard;
        await navigator.locks.request('turn', async () => {
          heard = new Promise((resolve) => new Worker('/worker.js').onmessage = resolve);
          await (await caches.open('v1')).put('/a', new Response('kept'));
        });
        return [(await heard).data, await titles(), (await navigator.storage.estimate()).usage > 0];
    })()""") == [
        ["kept", "undefined", "undefined", "[object WorkerNavigator]", worker],
        ["from the worker"],
        True,
    ]


def test_large_values_come_back_whole_and_leave_nothing_behind(browser, url):
    browser.open(url)
    assert (
        browser.eval("""(async () => {
        const db = await connect(), title = 'a', cache = await caches.open('v1'), same = [];
        for (const body of ['😀'.repeat(300000), 'x' + '😀'.repeat(140000), '']) {
          await write(db, {id: 1, title, body});
          await cache.put('/a', new Response(body));
          same.push((await done(notes(db).index('title').get(title))).body === body,
              await (await cache.match('/a')).text() === body);
        }
        return same;
    })()""")
        == [True] * 6
    )
    assert browser.eval("(await navigator.storage.estimate()).usage") < 2000


def test_a_logout_closes_and_clears_the_databases(browser, site, url):
    site.page("/out", "", headers={"Clear-Site-Data": '"storage"'})
    browser.open(url)
    assert browser.eval("""(async () => {
        const db = await connect(), closed = new Promise((resolve) => db.onclose = resolve);
        await Promise.all([write(db, {title: 'a'}), caches.open('v1')]);
        await Promise.all([fetch('/out'), closed]);
        return [await indexedDB.databases(), await caches.keys(), await titles()];
    })()""") == [[], [], []]


def test_what_sleep_and_a_kill_keep_and_end(start_server, site, url):
    server = start_server(KEEP_AWAKE_SECONDS="0", MAX_DATABASE_BYTES="2000000")
    browser = server.browser()
    browser.open(url)
    browser.eval("""self.db = await connect(); db.onversionchange = () => db.close();
        self.key = await crypto.subtle.generateKey({name: 'HMAC', hash: 'SHA-1'}, false, ['sign']);
        await new Promise((held) => navigator.locks.request('leader', () => new Promise(held)));
        await write(db, {title: 'key', key}, ...Array.from({length: 1000}, (_, title) => ({title})))
    """)
    sign = "new Uint8Array(await crypto.subtle.sign('HMAC', KEY, new Uint8Array(1))).toHex()"
    signature = browser.eval(sign.replace("KEY", "key"))
    large = "write(db, {title: 'x'.repeat(9), body: 'x'.repeat(2e6)}).catch((error) => error.name)"
    assert browser.eval(large) == "QuotaExceededError"

    browser.eval(f"""self.socket = new WebSocket('{serve_socket(site, "/socket")[0]}');
        self.ended = new Promise((resolve) => socket.onclose = (event) => resolve(event.code));
        await new Promise((resolve) => socket.onopen = resolve)""")
    assert browser.eval("ended") == 1006

    browser.tab_new(url)
    browser.eval("void navigator.locks.request('leader', () => self.leads = true)")
    assert browser.eval("[(await connect(2)).version, self.leads]") == [2, None]
    browser.tab_close("t1")
    assert browser.eval("self.leads") is True

    server.kill()
    server.start()
    browser = server.browser(browser.name)
    browser.open(url)
    assert browser.eval("done(notes(await connect(2)).count())") == 1001
    stored = "(await done(notes(await connect(2)).get(1))).key"
    assert browser.eval(sign.replace("KEY", stored)) == signature
    browser.call("close", all=True)
    browser.open(url)
    assert browser.eval("indexedDB.databases()") == []
