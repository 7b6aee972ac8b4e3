"""Whether cost grows in step with the size of a page, and not at all with the count of tabs."""

import argparse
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5, help="timed rounds (default: 5)")
    rounds = parser.parse_args().rounds
    with Site() as site:
        serve_applications(site)
        _page_size(site, rounds)
        _tab_count(site, rounds)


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


if __name__ == "__main__":
    main()
