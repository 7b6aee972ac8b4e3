"""The cost of styling and laying out a long page, and of doing so again after small changes."""

import argparse
from functools import partial

from benchmarks.measuring import Cost, ProcessTree, expect, kitesurf, print_target, typical
from benchmarks.site import first_tenth, serve_manual, without_scripts
from kitesurf.client.mcp import Conversation
from tests.support.site import Site

_COUNT_ELEMENTS = "document.getElementsByTagName('*').length"
_FIRST_LAYOUT = "document.documentElement.hidden = false; document.documentElement.scrollHeight"

# Each write makes another paragraph taller, and each read must see the page grow with it.
_WRITES_AND_READS = """(() => {
  const paragraphs = document.querySelectorAll(".body section > p");
  const end = document.querySelector(".footer");
  let top = end.getBoundingClientRect().top, moves = 0;
  for (let index = 0; index < 200; index++) {
    paragraphs[index % paragraphs.length].style.paddingTop = `${10 + index}px`;
    const next = end.getBoundingClientRect().top;
    moves += next > top;
    top = next;
  }
  return moves;
})()"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5, help="timed rounds (default: 5)")
    rounds = parser.parse_args().rounds
    with Site() as site, kitesurf(site) as (server, processes):
        # Scripts could ask for a layout before the measured one, and the report of `open` would
        # style the start of the page, which is all of the tenth.
        markup = without_scripts(serve_manual(site)).replace("<html", "<html hidden", 1)
        tenth_url = site.page("/library/tenth.html", first_tenth(markup))
        whole_url = site.page("/library/whole.html", markup)
        browser = Conversation(server.connection)
        _first_layout(browser, processes, tenth_url)
        small = browser.eval(_COUNT_ELEMENTS)
        tenths, wholes, loops = [], [], []
        for _ in range(rounds):
            tenths.append(_first_layout(browser, processes, tenth_url))
            wholes.append(_first_layout(browser, processes, whole_url))
            loops.append(processes.cost(lambda: expect(200, browser.eval(_WRITES_AND_READS))))
        large = browser.eval(_COUNT_ELEMENTS)

    tenth, whole, loop = typical(tenths), typical(wholes), typical(loops)
    print(f"First style and layout of stdtypes.html, {large:,} elements: {whole}")
    print(f"The same for its first {small:,} elements: {tenth}")
    print(f"200 alternating writes and geometry reads: {loop}")
    print_target("The loop, in first layouts", loop.wall_ms / whole.wall_ms, 3)
    print_target("Ten times the elements, in time", whole.wall_ms / tenth.wall_ms, 12)


def _first_layout(browser: Conversation, processes: ProcessTree, url: str) -> Cost:
    browser.do("open", url=url)
    return processes.cost(partial(browser.eval, _FIRST_LAYOUT))


if __name__ == "__main__":
    main()
