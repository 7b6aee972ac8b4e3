"""Memory under many tabs and long use, the time to wake a tab, and the rows that actions write."""

import argparse
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from benchmarks.measuring import MIB, expect, kitesurf, print_target, typical
from benchmarks.site import MANUAL_PAGE, serve_applications, serve_manual
from kitesurf.client.mcp import Conversation
from tests.support.pictures import png
from tests.support.site import Site

_BUDGET_MIB = 100
_DAY = "document.querySelector('h1').textContent"


def main() -> None:
    parts = {
        part.__name__: part
        for part in (tabs, conversations, renders, navigations, pictures, waking)
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    only = parser.parse_args().only
    with Site() as site:
        serve_applications(site)
        for part in [parts[only]] if only else parts.values():
            part(site)


def _wasm_mib(browser: Conversation) -> float:
    memories = browser.do("status").result["wasmMemoryBytes"]
    return float(memories["python"] + memories["scripts"]) / MIB


def _rows_written(browser: Conversation) -> int:
    return int(browser.do("status").result["storage"]["rowsWritten"])


def _advance_to(browser: Conversation, day: int) -> float:
    """Clicks once, checks that the page had kept its state, and returns the memory in use."""
    browser.do("click", selector="#next")
    expect(f"Day {day}", browser.eval(_DAY))
    return _wasm_mib(browser)


def tabs(site: Site, count: int = 30) -> None:
    with kitesurf(site) as (server, _):
        browser = Conversation(server.connection)
        held = []
        for _tab in range(count):
            browser.do("tab_new", url=site.url("/react"))
            held.append(_wasm_mib(browser))
        for day in (1, 2):
            for tab in browser.do("tab_list").result["tabs"]:
                browser.do("tab_switch", tab=tab["id"])
                held.append(_advance_to(browser, day))
        print_target(f"{count} React tabs used in turn", max(held), _BUDGET_MIB, " MiB")


def conversations(site: Site, count: int = 8) -> None:
    def converse(browser: Conversation) -> float:
        browser.do("open", url=site.url("/react"))
        return max(_advance_to(browser, day) for day in range(1, 11))

    with kitesurf(site) as (server, _), ThreadPoolExecutor(count) as pool:
        held = pool.map(converse, [Conversation(server.connection) for _ in range(count)])
        print_target(f"{count} conversations at once", max(held), _BUDGET_MIB, " MiB")


def renders(site: Site) -> None:
    with kitesurf(site) as (server, _):
        browser = Conversation(server.connection)
        browser.do("open", url=site.url("/react"))
        held = {}
        for done in range(10, 1001, 10):
            browser.eval("for (let count = 0; count < 10; count++) renderNextDay()")
            if done % 200 == 0:
                expect(f"Day {done}", browser.eval(_DAY))
                held[done] = _wasm_mib(browser)
        _print_series("re-renders", held)


def navigations(site: Site) -> None:
    with kitesurf(site) as (server, _):
        browser = Conversation(server.connection)
        held = {}
        for done in range(1, 301):
            browser.do("open", url=site.url(f"/react?visit={done}"))
            if done % 60 == 0:
                held[done] = _advance_to(browser, 1)
        _print_series("navigations", held)


def pictures(site: Site) -> None:
    """The rasteriser is gone when a call ends, so `status` says what it took."""
    serve_manual(site)
    site.file("/photo.png", png(4000, 3000), "image/png")
    cases = {
        "50 screenshots in a row": ("/react", 50, False),
        "A screenshot with a 12-megapixel photo": ("/photo", 1, False),
        "A full-page screenshot of stdtypes.html": (MANUAL_PAGE, 1, True),
    }
    site.page("/photo", "<img src=/photo.png width=1000>")
    with kitesurf(site) as (server, _):
        browser = Conversation(server.connection)
        for name, (path, count, is_full) in cases.items():
            browser.do("open", url=site.url(path))
            for _shot in range(count):
                browser.do("screenshot", fullPage=is_full)
            drawing = browser.do("status").result["wasmMemoryBytes"]["lastPicture"] / MIB
            print_target(name, _wasm_mib(browser) + drawing, _BUDGET_MIB, " MiB")


def _print_series(what: str, held: dict[int, float]) -> None:
    print(f"MiB by {what}: " + ", ".join(f"{mib:.1f} at {done:,}" for done, mib in held.items()))


def waking(site: Site, times: int = 7) -> None:
    with kitesurf(site, KEEP_AWAKE_SECONDS="1") as (server, processes):
        browser = Conversation(server.connection)
        browser.do("open", url=site.url("/react"))
        look = partial(browser.eval, _DAY)
        asleep, awake = [], []
        for _ in range(times):
            time.sleep(2.5)
            asleep.append(processes.cost(look))
            awake.append(processes.cost(look))
        print(f"A call to a sleeping React tab: {typical(asleep)}; awake: {typical(awake)}")
        print_target("Waking", typical(asleep).wall_ms - typical(awake).wall_ms, 150, " ms")

        before = _rows_written(browser)
        for _ in range(times):
            browser.do("click", selector="#next")
        after = _rows_written(browser)
        time.sleep(2.5)
        checkpoint = _rows_written(browser) - after
        expect(f"Day {times}", browser.eval(_DAY))
        print(f"Rows written: {(after - before) / times:.1f} a click, {checkpoint} a checkpoint")


if __name__ == "__main__":
    main()
