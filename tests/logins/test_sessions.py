"""Conversations that save, use and share a login."""

import random
from concurrent.futures import ThreadPoolExecutor

from kitesurf.client.mcp import Connection
from tests.support.browser import Browser

STORE = """localStorage.theme = "dark"; new Promise((resolve) => {
    const opening = indexedDB.open("app");
    opening.onupgradeneeded = () => opening.result.createObjectStore("keys").put("k1", "device");
    opening.onsuccess = () => resolve(opening.result.close());
})"""
STORED = """new Promise((resolve) => { indexedDB.open("app").onsuccess = ({target: {result}}) => {
    if (!result.objectStoreNames.length) return resolve([localStorage.length, null]);
    result.transaction("keys").objectStore("keys").get("device").onsuccess =
        ({target}) => resolve([localStorage.theme, target.result]);
}})"""


def cookies_of(browser):
    browser.open(browser.site.url("/me"))
    return set(browser.get_text("h1").result.split("; "))


def saved(server, shop, name):
    browser = server.browser()
    browser.open(shop.url("/set?sid=1"))
    browser.logins(action="save", name=name)
    return browser


def test_a_login_is_had_only_by_asking_and_goes_when_it_is_removed(server, shop, command):
    first = server.browser()
    first.open(shop.url("/set?sid=1"))
    first.eval(STORE)
    assert first.logins(action="save", name="shop").result["sites"] == ["127.0.0.1"]
    assert "or pass replace" in first.call("logins", action="save", name="shop").text
    first.close()
    server.restart()

    second = server.browser()
    assert 'The saved login "shop" is for this site' in second.open(shop.url("/me")).text
    assert cookies_of(second) == {"Nobody"}
    second.logins(action="use", name="shop")
    assert cookies_of(second) == {"sid=1"}
    assert second.eval(STORED) == ["dark", "k1"]
    assert "sid" not in second.logins(action="list").text

    assert command("remove", "shop").returncode == 0
    assert "is gone, so the session is signed out" in second.get_url().text
    assert cookies_of(second) == {"Nobody"}
    assert second.eval(STORED) == [0, None]


def test_another_client_learns_nothing_of_it_and_cannot_use_its_session(server, shop):
    owner = saved(server, shop, "private")
    connection = Connection(server.url, server.owner_key)
    other = Browser(connection, shop)
    assert "private" not in other.logins(action="list").text
    assert "private" not in other.open(shop.url("/set?sid=2")).text
    assert "There is no login" in other.call("logins", action="use", name="private").text
    assert other.call("logins", action="save", name="private", replace=True).is_error
    intruder = Browser(connection, shop, owner.name)
    assert "that you may not use" in intruder.call("get_url").text
    assert cookies_of(owner) == {"sid=1"}


def test_clearing_a_site_s_data_leaves_the_saved_login_alone(server, shop):
    browser = saved(server, shop, "cleared")
    browser.open(shop.page("/out", "Bye", headers={"Clear-Site-Data": '"cookies"'}))
    assert cookies_of(browser) == {"Nobody"}
    browser.logins(action="use", name="cleared")
    assert cookies_of(browser) == {"sid=1"}


def test_two_conversations_rotation_and_kills_lose_no_write(server, shop):
    chance = random.Random(17)
    browsers, expected = [saved(server, shop, "shared"), server.browser()], {"sid": 1}
    browsers[1].logins(action="use", name="shared")
    for step in range(2, 26):
        name = chance.choice(["sid", "a", "b", "c"])
        if name != "sid" and chance.random() < 0.25:
            chance.choice(browsers).open(shop.url(f"/set?{name}=;max-age=0"))
            expected.pop(name, None)
        else:
            chance.choice(browsers).open(shop.url(f"/set?{name}={step}"))
            expected[name] = step
        if step % 10 == 0:
            server.kill()
            server.start()
        if step % 3 == 0:
            pairs = {f"{name}={value}" for name, value in expected.items()}
            assert cookies_of(chance.choice(browsers)) == pairs


def test_writes_that_cross_are_both_kept(server, shop):
    browsers = [saved(server, shop, "crossing"), server.browser()]
    browsers[1].logins(action="use", name="crossing")
    for browser in browsers:
        browser.open(shop.url("/me"))
    script = "new Promise((done) => setTimeout(done, 300)).then(() => document.cookie = '{}=1')"
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda browser, name: browser.eval(script.format(name)), browsers, "ab"))
    assert [cookies_of(browser) for browser in browsers] == [{"sid=1", "a=1", "b=1"}] * 2
