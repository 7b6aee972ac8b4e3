"""Whatever the server has acknowledged outlives a stop or a kill."""

import random
import threading

from kitesurf.errors import CommandError
from tests.support.site import Response

PAGE = "<title>Ledger</title><script>window.visits = 0</script>"
READ_ALL = "[document.cookie.split('; '), Object.keys(localStorage), Object.keys(sessionStorage)]"


class Ledger:
    """Makes seeded writes of each kind, and remembers those that were acknowledged."""

    def __init__(self, browser, site, seed):
        self._browser, self._site, self._random = browser, site, random.Random(seed)
        self._count = 0
        self.cookies, self.local, self.session, self.tabs = set(), set(), set(), set()
        site.route("/set", lambda request: Response(headers={"Set-Cookie": request.query["pair"]}))
        browser.tab_new(site.page("/", PAGE), label="ledger")

    def write(self):
        self._count += 1
        name = f"k{self._count}"
        writes = [
            (self.cookies, f"{name}=1", f"document.cookie = '{name}=1'"),
            (self.cookies, f"{name}=1", f"fetch('/set?pair={name}=1').then(() => true)"),
            (self.local, name, f"localStorage.{name} = 'x'.repeat(5000), true"),
            (self.session, name, f"sessionStorage.{name} = 1"),
        ]
        if self._random.random() < 0.15:
            url = self._site.page(f"/{name}", PAGE)
            self._browser.tab_new(url)
            self.tabs.add(url)
            self._browser.tab_switch("ledger")
        else:
            acknowledged, entry, script = self._random.choice(writes)
            self._browser.eval(script)
            acknowledged.add(entry)

    def check(self):
        assert self.tabs <= {tab["url"] for tab in self._browser.tab_list().result["tabs"]}
        self._browser.tab_switch("ledger")
        cookies, local, session = map(set, self._browser.eval(READ_ALL))
        assert (self.cookies - cookies, self.local - local) == (set(), set())
        assert self.session <= session


def test_nothing_acknowledged_is_lost_at_seeded_stops_and_kills(start_server, site):
    server = start_server()
    ledger = Ledger(server.browser(), site, seed=4)
    moments = random.Random(4)
    for end in (server.kill, server.stop, server.kill, server.kill):
        for _ in range(moments.randrange(4, 9)):
            ledger.write()
        ending = threading.Timer(moments.uniform(0, 0.15), end)
        ending.start()
        try:
            while ending.is_alive():
                ledger.write()
        except CommandError:
            pass  # The call that was cut off promised nothing.
        ending.join()
        server.start()
        ledger.check()
    assert all((ledger.cookies, ledger.local, ledger.session, ledger.tabs))


def test_a_page_goes_on_after_a_stop_with_no_request(start_server, site):
    server = start_server()
    browser = server.browser()
    browser.show(PAGE)
    browser.eval("visits = 7")
    server.restart()
    assert browser.eval("visits") == 7
    assert len(site.requests) == 1
