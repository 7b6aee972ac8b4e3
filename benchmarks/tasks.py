"""The calls and characters that three tasks take, using only what the tools return.

The steps are those that a model chose when it did each task. Every ref is looked up in the results
so far, and every answer is checked.
"""

import re
import time

from benchmarks.acceptance import installed_suite, options_parser, runner, server_for
from benchmarks.site import MANUAL_PAGE, serve_manual
from kitesurf.client.mcp import Conversation
from tests.support.site import Site

_PLAYWRIGHT_CALLS, _PLAYWRIGHT_CHARACTERS = 21, 23_704
_THINKING_SECONDS = 0.5
"""No model answers sooner. Swagger UI takes in a typed value after 350 ms."""


class Agent:
    def __init__(self, conversation: Conversation, *, verbose: bool) -> None:
        self.results: list[str] = []
        self._conversation = conversation
        self._verbose = verbose

    def do(self, tool: str, **arguments: object) -> None:
        time.sleep(_THINKING_SECONDS)
        self.results.append(self._conversation.do(tool, **arguments).text)
        if self._verbose:
            print(f"> {tool} {arguments}\n{self.results[-1]}\n")

    def ref(self, pattern: str) -> str:
        """That of the latest line that matches."""
        for line in reversed("\n".join(self.results).splitlines()):
            if re.search(pattern, line) and (ref := re.search(r"\[ref=(e\d+)\]", line)):
                return f"@{ref[1]}"
        raise LookupError(f"No result has a line like {pattern!r}.")

    def click(self, pattern: str) -> None:
        self.do("click", selector=self.ref(pattern))

    def submit(self, values: dict[str, str], button: str) -> None:
        fields = [{"selector": self.ref(line), "value": value} for line, value in values.items()]
        fill = {"tool": "fill_form", "arguments": {"fields": fields}}
        self.do(
            "batch", steps=[fill, {"tool": "click", "arguments": {"selector": self.ref(button)}}]
        )

    def expect(self, answer: str) -> None:
        if answer not in self.results[-1]:
            raise LookupError(f"{answer!r} is not in the last result:\n{self.results[-1]}")


def add_a_record(agent: Agent, url: str) -> None:
    agent.do("open", url=f"{url}/admin/")
    agent.submit({'"Username:"': "admin", '"Password:"': "kite-pass-1"}, 'button "Log in"')
    agent.click(r'link "Add" .*\(Users')
    password = "cobol-1959"
    agent.submit(
        {'"Username:"': "grace", '"Password:"': password, "confirmation": password}, 'button "Save"'
    )
    agent.expect("was added successfully")


def find_a_fact(agent: Agent, url: str) -> None:
    find = {"tool": "find", "arguments": {"text": "removeprefix(prefix"}}
    agent.do("batch", steps=[{"tool": "open", "arguments": {"url": url}}, find])
    agent.expect("Otherwise, return a copy of the original string")


def run_a_request(agent: Agent, url: str) -> None:
    agent.do("open", url=url)
    agent.click('button "PUT /parcels')
    agent.click('button "Try it out"')
    agent.submit(
        {'textbox "id"': "77", r"combobox .*\(speed": "express", "depot": '{"depot": "Tromsø"}'},
        'button "Execute"',
    )
    agent.expect("parcel 77 goes express to Tromsø")


def main() -> None:
    options = options_parser(__doc__).parse_args()
    suite = installed_suite()
    origins = suite.origins(options.base_port)
    results: list[str] = []
    with (
        Site() as manual,
        runner("hosting").hosted(suite, options.base_port, {"django", "swagger"}),
        server_for([manual.url(""), origins["django"], origins["swagger"]]) as server,
    ):
        serve_manual(manual)
        for task, url in (
            (add_a_record, origins["django"]),
            (find_a_fact, manual.url(MANUAL_PAGE)),
            (run_a_request, origins["swagger"]),
        ):
            agent = Agent(Conversation(server.connection), verbose=options.verbose)
            task(agent, url)
            print(_tally(task.__name__.replace("_", " ").capitalize(), agent.results))
            results += agent.results
    print(_tally("In all", results))
    print(f"Playwright MCP, as recorded: {_PLAYWRIGHT_CALLS} calls, {_PLAYWRIGHT_CHARACTERS:,}")


def _tally(title: str, results: list[str]) -> str:
    return f"{title}: {len(results)} calls, {sum(map(len, results)):,} characters"


if __name__ == "__main__":
    main()
