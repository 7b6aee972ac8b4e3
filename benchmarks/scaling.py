"""Whether reading costs in step with a page's size, and an action only what it changes."""

import argparse
import re
from collections.abc import Callable
from functools import partial

from benchmarks.contenders import whole_text
from benchmarks.measuring import Cost, ProcessTree, expect, kitesurf, print_target, typical
from benchmarks.site import MANUAL_PAGE, first_tenth, serve_applications, serve_manual
from kitesurf.client.mcp import Conversation
from tests.support.site import Site

_CLICKS = 20

# Two runs of the same work differ by about this much.
_NOISE = 1.1

_ROWS = {
    "table": ("<table>", "<tr><td>Order {}<td><span>Open</span><td><button>Toggle</button>"),
    "list": ("<ul>", "<li>Order {} <span>Open</span> <button>Toggle</button>"),
}
_TOGGLING = """<!doctype html><style>tr:hover, li:hover { background: #eee }</style><script>
  addEventListener("click", ({ target }) => {
    const state = target.closest("tr, li").querySelector("span");
    state.textContent = state.textContent === "Open" ? "Paid" : "Open";
  });
</script>"""
_AUTOCOMPLETE = """<!doctype html><style>li.active { background: #eee }</style>
<input role=combobox aria-label=City><ul role=listbox></ul><script>
  const [field, list] = document.querySelectorAll("input, ul");
  field.oninput = () => {
    list.replaceChildren();
    for (let n = 0; n < 500; n++) {
      const item = list.appendChild(document.createElement("li"));
      item.role = "option";
      item.innerHTML = `<b>${field.value}</b> street ${n}`;
    }
    list.firstChild.className = "active";
    list.style.top = `${field.getBoundingClientRect().bottom}px`;
  };
</script>"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5, help="timed rounds (default: 5)")
    rounds = parser.parse_args().rounds
    with Site() as site:
        serve_applications(site)
        _page_size(site, rounds)
        _tab_count(site, rounds)
        _row_count(site, rounds)
        _suggestions(site, rounds)


def _in_turns(
    processes: ProcessTree, works: list[Callable[[], object]], rounds: int, times: int = 1
) -> list[Cost]:
    for work in works:
        work()
    costs = [[processes.cost(work, times) for work in works] for _ in range(rounds)]
    return [typical(column) for column in zip(*costs, strict=True)]


def _page_size(site: Site, rounds: int) -> None:
    def open_and_read(browser: Conversation, url: str) -> None:
        browser.do("open", url=url)
        expect(True, "Built-in Types" in whole_text(browser, "read"))

    urls = [
        site.page("/library/tenth.html", first_tenth(serve_manual(site))),
        site.url(MANUAL_PAGE),
    ]
    with kitesurf(site) as (server, processes):
        browser = Conversation(server.connection)
        tenth, whole = _in_turns(
            processes, [partial(open_and_read, browser, url) for url in urls], rounds
        )
    print(f"Opening and reading stdtypes.html: {whole}; a tenth of it: {tenth}")
    print_target("Ten times the page, in time", whole.wall_ms / tenth.wall_ms, 12)


def _tab_count(site: Site, rounds: int) -> None:
    with kitesurf(site) as (server, processes):
        clicks: list[Callable[[], object]] = []
        for count in (3, 30):
            browser = Conversation(server.connection)
            for _ in range(count):
                browser.do("tab_new", url=site.url("/react"))
            clicks.append(partial(browser.do, "click", selector="#next"))
        few, many = _in_turns(processes, clicks, rounds, _CLICKS)
    print(f"A click among 30 React tabs: {many}; among 3: {few}")
    print_target("Ten times the tabs, in time for a call", many.wall_ms / few.wall_ms, _NOISE)


def _row_count(site: Site, rounds: int) -> None:
    for kind, (start, row) in _ROWS.items():
        with kitesurf(site) as (server, processes):
            clicks: list[Callable[[], object]] = []
            for count in (40, 4000):
                html = _TOGGLING + start + "".join(map(row.format, range(count)))
                browser = Conversation(server.connection)
                browser.do("open", url=site.page(f"/{kind}/{count}", html))
                button = whole_text(browser, "snapshot", selector=":is(tr, li):nth-child(20)")
                clicks.append(partial(browser.do, "click", selector=re.findall(r"e\d+", button)[0]))
            few, many = _in_turns(processes, clicks, rounds, _CLICKS)
        print(f"A click that changes one row of a {kind} of 4,000: {many}; of 40: {few}")
        print_target("A hundred times the rows, in time for a click", many.wall_ms / few.wall_ms, 3)


def _suggestions(site: Site, rounds: int) -> None:
    with kitesurf(site) as (server, processes):
        browser = Conversation(server.connection)
        browser.do("open", url=site.page("/autocomplete", _AUTOCOMPLETE))
        typing = partial(browser.do, "type", selector="input", text="Berlin", clear=True)
        (cost,) = _in_turns(processes, [typing], rounds)
    print(f"Typing six letters into an autocomplete of 500 suggestions: {cost}")


if __name__ == "__main__":
    main()
