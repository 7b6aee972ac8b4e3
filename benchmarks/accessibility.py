"""How many of Chromium's interactive accessibility nodes a snapshot has, by role and name.

Every acceptance journey is played in both browsers, and the two are compared wherever the journey
looks at the page. A state that recurs within a journey counts once.
"""

from collections import Counter
from collections.abc import Callable
from typing import Any

from benchmarks.acceptance import installed_suite, options_parser, runner, server_for
from browser_core.agent.wording import collapse

Nodes = Counter[tuple[str, str]]

_TARGET = 0.97
_LOOKS = {"get_text", "snapshot"}
_WIDGETS = {
    *("button", "checkbox", "combobox", "link", "listbox", "menuitem", "menuitemcheckbox"),
    *("menuitemradio", "option", "radio", "searchbox", "slider", "spinbutton", "switch", "tab"),
    *("textbox", "treeitem"),
}
# Chromium's own roles, for controls that ARIA gives none. The parts inside them are its own too.
_INTERNAL = dict.fromkeys(("ColorWell", "Date", "DateTime", "InputTime"), "textbox") | {
    "DisclosureTriangle": "button",
    "DisclosureTriangleGrouped": "button",
}


class Recorder:
    """A browser that notes its interactive nodes whenever a journey looks at it."""

    def __init__(self, browser: Any, read: Callable[[Any], Nodes]) -> None:
        self.states: list[Nodes] = []
        self._browser = browser
        self._read = read

    def call(self, tool: str, arguments: dict[str, Any]) -> Any:
        if tool in _LOOKS and not arguments.keys() & {"cursor", "session"}:
            self.states.append(self._read(self._browser))
        return self._browser.call(tool, arguments)


def ours(browser: Any) -> Nodes:
    text = runner("paging").call_whole(browser, "snapshot", {}).text
    return Counter((node.role, node.name) for node in runner("snapshot").parse(text))


def chromiums(browser: Any) -> Nodes:
    page = browser._browser._sessions["default"]._page
    devtools = page.context.new_cdp_session(page)
    found: Nodes = Counter()
    frames = [devtools.send("Page.getFrameTree")["frameTree"]]
    while frames:
        frame = frames.pop()
        frames += frame.get("childFrames", [])
        tree = devtools.send("Accessibility.getFullAXTree", {"frameId": frame["frame"]["id"]})
        by_id = {node["nodeId"]: node for node in tree["nodes"]}
        pending = tree["nodes"][:1]
        while pending:
            node = pending.pop()
            role = "" if node["ignored"] else node["role"]["value"]
            if role in _WIDGETS or role in _INTERNAL:
                name = collapse(node.get("name", {}).get("value", ""))
                found[_INTERNAL.get(role, role), name] += 1
            if _INTERNAL.get(role) != "textbox":
                pending += [by_id[each] for each in node.get("childIds", []) if each in by_id]
    devtools.detach()
    return found


def main() -> None:
    parser = options_parser(__doc__)
    parser.add_argument("--only", default="*", metavar="GLOB", help="the journeys to play")
    options = parser.parse_args()
    suite = installed_suite()
    origins = suite.origins(options.base_port)

    def play(journey: Any, browser: Any, read: Callable[[Any], Nodes]) -> list[Nodes]:
        recorder = Recorder(browser, read)
        sites = {journey.site, *journey.other_sites}
        with runner("hosting").hosted(suite, options.base_port, sites) as logs:
            outcome = runner("player").Player(journey, recorder, origins, logs[journey.site]).play()
            browser.finish()
        if not outcome.passed:
            print(f"{journey.name} stopped at {outcome.failing_step}: {outcome.why}")
        return recorder.states

    shares = []
    total = matched = 0
    with (
        server_for(origins.values()) as server,
        runner("chromium").launched(javascript=True) as chromium,
    ):
        for journey in runner("journey").load_journeys(suite, options.only):
            expected = play(journey, runner("paging").Paged(chromium()), chromiums)
            found = play(journey, runner("mcp").McpBrowser(server.url, server.token), ours)
            found += [Counter()] * (len(expected) - len(found))
            states = {frozenset(a.items()): (a, b) for a, b in zip(expected, found, strict=False)}
            nodes = sum(theirs.total() for theirs, _ in states.values())
            missing = sum((theirs - mine for theirs, mine in states.values()), Nodes())
            total, matched = total + nodes, matched + nodes - missing.total()
            shares += [1 - missing.total() / nodes] if nodes else []
            if missing and options.verbose:
                extra = sum((mine - theirs for theirs, mine in states.values()), Nodes())
                print(
                    f"{journey.name}: lacks {dict(missing)}\n  has instead {dict(extra)}",
                    flush=True,
                )
    print(f"{matched:,} of {total:,} nodes: {matched / total:.1%} (target: {_TARGET:.0%})")
    print(f"Mean over {len(shares)} journeys: {sum(shares) / len(shares):.1%}")


if __name__ == "__main__":
    main()
