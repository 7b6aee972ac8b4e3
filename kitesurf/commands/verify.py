"""`kitesurf verify`: tries a running server, and prints what holds."""

import time
from argparse import Namespace
from collections.abc import Callable
from functools import partial

from kitesurf import owner_key
from kitesurf.client.http import origin_of, request
from kitesurf.client.mcp import Connection, Conversation, ToolError
from kitesurf.errors import CommandError

_COUNTER_PAGE = """<!doctype html><title>Counter</title>
<input aria-label="Note"><button>Count</button><output>0</output>
<script>
  let count = 0;
  document.querySelector("button").onclick = () => {
    document.querySelector("output").textContent = ++count;
  };
</script>"""

# Each call stays under the Free plan's 50 subrequests, and together they pass it.
_CALLS, _REQUESTS_PER_CALL = 3, 30
_FETCH_MANY = f"""Promise.all(Array.from({{length: {_REQUESTS_PER_CALL}}}, () =>
  fetch("/health?" + Math.random()).then(reply => reply.ok, () => false)
)).then(outcomes => outcomes.filter(Boolean).length)"""

_LIVE_PAGES = (
    ("Hacker News", "https://news.ycombinator.com/", "comments"),
    ("Wikipedia", "https://en.wikipedia.org/wiki/Web_browser", "World Wide Web"),
    ("MDN", "https://developer.mozilla.org/en-US/docs/Web/API/Document", "DOM tree"),
)


class _NotTried(Exception):
    """A check cannot run against this server."""


def run(arguments: Namespace) -> int:
    trial = _Trial(arguments.url, owner_key.read(arguments.owner_key_file))
    if not (_report("health", trial.health) and _report("sign-in", trial.sign_in)):
        return 1
    checks: list[tuple[str, Callable[[], str]]] = [
        ("scripted page", trial.scripted_page),
        ("reconnect", trial.reconnect),
        ("sleep and wake", partial(trial.sleep_and_wake, arguments.idle)),
        ("subrequests", trial.subrequests),
    ]
    if arguments.live:
        checks += [(name, partial(trial.live_page, url, text)) for name, url, text in _LIVE_PAGES]
    outcomes = [_report(name, check) for name, check in [*checks, ("close", trial.close)]]
    return int(not all(outcomes))


def _report(name: str, check: Callable[[], str]) -> bool:
    try:
        verdict, detail = "ok", check()
    except _NotTried as reason:
        verdict, detail = "skip", str(reason)
    except CommandError as error:
        verdict, detail = "FAIL", str(error)
    print(f"{verdict:5} {name}: {detail}", flush=True)
    return verdict != "FAIL"


def _expect(what: str, found: object, wanted: object) -> None:
    if found != wanted:
        raise CommandError(f"{what} is {found!r}, not {wanted!r}")


class _Trial:
    """The checks, in a conversation of their own. Each returns what it saw, or raises."""

    def __init__(self, url: str, key: str) -> None:
        self._origin = origin_of(url)
        self._connection = Connection(url, key)
        self._browser = Conversation(self._connection)

    def health(self) -> str:
        if (reply := request(f"{self._origin}/health")).status != 200:
            raise reply.unexpected()
        return f"{self._origin} answers"

    def sign_in(self) -> str:
        stranger = request(self._connection.endpoint, b"{}", {"Content-Type": "application/json"})
        _expect("the status of a request without a token", stranger.status, 401)
        self._connection.initialize()
        tools = self._connection.request("tools/list")["tools"]
        return f"a stranger is refused, and the owner is offered {len(tools)} tools"

    def scripted_page(self) -> str:
        self._browser.do("set_content", html=_COUNTER_PAGE)
        self._browser.do("fill", selector="input", text="kept")
        self._count_to(1)
        return "a click ran the page's script"

    def reconnect(self) -> str:
        self._connection.initialize()
        self._count_to(2)
        return "the tab outlived its MCP session"

    def sleep_and_wake(self, idle_seconds: float) -> str:
        time.sleep(idle_seconds)
        self._count_to(3)
        typed = self._browser.eval("document.querySelector('input').value")
        _expect("the typed text", typed, "kept")
        return f"a script's variable and typed text outlived {idle_seconds:g} s of idleness"

    def subrequests(self) -> str:
        try:
            self._browser.do("open", url=f"{self._origin}/health")
        except ToolError as error:
            raise _NotTried(f"the browser must be able to open its own server. {error}") from None
        for call in range(1, _CALLS + 1):
            answered = self._browser.eval(_FETCH_MANY)
            _expect(f"the count of requests answered in call {call}", answered, _REQUESTS_PER_CALL)
        return f"{_CALLS} calls made {_REQUESTS_PER_CALL} each, so a new call refills the allowance"

    def live_page(self, url: str, text: str) -> str:
        title = self._browser.do("open", url=url).result["title"]
        if text not in self._browser.do("read").text:
            raise CommandError(f"{url} opened as {title!r}, but its text lacks {text!r}")
        return f"read {title!r}"

    def close(self) -> str:
        self._browser.do("close", all=True)
        return "the trial's tabs are deleted"

    def _count_to(self, count: int) -> None:
        self._browser.do("click", selector="button")
        _expect("the counter", self._browser.do("get_text", selector="output").text, str(count))
