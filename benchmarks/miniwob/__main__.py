"""How many of MiniWoB++'s tasks the tools can reach. It says nothing of a model's skill.

The pages are unchanged. `eval` only seeds and starts an episode, lifts its time limit, and reads
its reward. A task counts if its script earns a reward on every seed.
"""

import argparse
import fnmatch
import mimetypes
import re
from pathlib import Path

from benchmarks.acceptance import server_for
from benchmarks.miniwob import applications, clicking, fields, geometry, pixels  # noqa: F401 (they add scripts)
from benchmarks.miniwob.hand import SCRIPTS, Hand
from kitesurf.build.cache import cached
from kitesurf.build.programs import pip
from kitesurf.client.mcp import Conversation, ToolError
from tests.support.site import Request, Response, Site

_LOCK = Path(__file__).with_name("requirements.txt")
_START = "Math.seedrandom({}); core.EPISODE_MAX_TIME = 6e5; core.startEpisodeReal(); 0"
_REWARD = "WOB_DONE_GLOBAL ? WOB_RAW_REWARD_GLOBAL : null"
_DRAWINGS = (
    "bisect-angle",
    "circle-center",
    "draw-circle",
    "draw-line",
    "find-midpoint",
    "right-angle",
)
"""They earn less than 1 for each pixel that they are off."""


def _package() -> Path:
    def install(folder: Path) -> None:
        pip("install", "--no-deps", "--requirement", _LOCK, "--target", folder)

    return cached("miniwob", [_LOCK.read_bytes()], "Downloading MiniWoB++", install) / "miniwob"


def _serve(root: Path, request: Request) -> Response:
    path = (root / request.path.lstrip("/")).resolve()
    if not (path.is_relative_to(root) and path.is_file()):
        return Response("Not found", status=404)
    content_type = mimetypes.guess_type(path)[0] or "text/plain"
    return Response(path.read_bytes(), content_type, headers={"Cache-Control": "max-age=3600"})


def _failure(hand: Hand, site: Site, task: str, seed: int) -> str | None:
    if task not in SCRIPTS:
        return "it has no script"
    airline = task.removeprefix("flight.")
    path = f"/miniwob/{task}.html" if airline == task else f"/flight/{airline}/wrapper.html"
    try:
        if seed == 1 or airline != task:  # An airline's form may still be on its way.
            hand.do("open", url=site.url(path))
        hand.do("eval", script=_START.format(seed))
        SCRIPTS[task](hand)
    except (LookupError, ValueError, ToolError) as error:
        return f"seed {seed}: {error!r}"
    reward = hand.conversation.eval(_REWARD)
    least = 0.8 if task in _DRAWINGS else 1
    return None if (reward or 0) >= least else f"seed {seed}: the reward is {reward}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks", nargs="*", default=["*"], help="patterns of names")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--verbose", action="store_true", help="print the end of each failure")
    options = parser.parse_args()
    package = _package().resolve()
    names = re.findall(r'id="miniwob/(.*)-v\d"', (package / "registration.py").read_text())
    tasks = [name for name in names if any(fnmatch.fnmatch(name, each) for each in options.tasks)]
    solved = 0
    with (
        Site(fallback=lambda request: _serve(package / "html", request)) as site,
        server_for([site.url("")]) as server,
    ):
        conversation = Conversation(server.connection)
        for task in tasks:
            for seed in range(1, options.seeds + 1):
                if failure := _failure(hand := Hand(conversation, package), site, task, seed):
                    print(f"{task}: {failure}", flush=True)
                    print(*hand.transcript[-3:] if options.verbose else (), sep="\n", end="")
                    break
            else:
                solved += 1
    print(f"{solved} of {len(tasks)} tasks are solved for {options.seeds} seeds.")


if __name__ == "__main__":
    main()
