"""Runs test262 on QuickJS-NG as it comes and as we patch it, and fails if ours does any worse.

Both are built for this machine, with assertions. In ours every function is lazy, and every list of
names has an index. Usage: python -m tests.engine.test262 CHECKOUT [FOLDER ...]
"""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from kitesurf.build import quickjs
from kitesurf.build.cache import cached, read_tree
from kitesurf.build.programs import run, zig

RUNNER = Path(__file__).with_suffix(".c")
PATCHES = quickjs.ENGINE / "patches"
FORCED = ("-DJS_LAZY_MIN_LENGTH=0", "-DJS_LAZY_SKIP_LENGTH=0", "-DJS_NAME_INDEX_MIN=1")


@dataclass
class Case:
    path: Path
    line: str
    expected: str
    """How the outcome starts, if it is not to be empty."""

    def passes(self, outcome):
        return outcome.startswith(self.expected) if self.expected else not outcome


def read_case(checkout, path):
    header = path.read_text(errors="replace").partition("/*---")[2].partition("---*/")[0]

    def listed(key):
        found = re.search(rf"^{key}:\s*(\[.*?\]|(?:\s*- .*)+)", header, re.M)
        return re.findall(r"\w[\w./-]*", found[1]) if found else []

    flags = listed("flags")
    harness = [] if "raw" in flags else ["assert.js", "sta.js", *listed("includes")]
    expected = ""
    if "async" in flags:
        harness.append("doneprintHandle.js")
        expected = "Test262:AsyncTestComplete"
    if negative := re.search(r"^negative:(?:\n +.*)*?\n +type: (\w+)", header, re.M):
        expected = f"threw {negative[1]}"
    kind = "module" if "module" in flags else "strict" if "onlyStrict" in flags else "script"
    files = [*(checkout / "harness" / name for name in harness), path]
    return Case(path, "\t".join(map(str, [kind, *files])) + "\n", expected)


def build(is_patched):
    def fill(folder):
        source = folder if is_patched else quickjs.upstream_source()
        if is_patched:
            quickjs.write_patched_source(folder)
        files = [RUNNER, *(source / name for name in quickjs.UPSTREAM_FILES)]
        options = ["-O1", "-UNDEBUG", "-D_GNU_SOURCE", "-w", f"-I{source}", f"-I{PATCHES}", *FORCED]
        run(zig(), "cc", *options, *files, "-lm", "-o", folder / "run")

    inputs = [quickjs.upstream_source().name, RUNNER.read_bytes(), *FORCED]
    inputs += read_tree(PATCHES).values() if is_patched else []
    return cached("test262", inputs, "Compiling QuickJS-NG for test262", fill) / "run"


def outcomes(is_patched, cases):
    program, results = build(is_patched), []
    while len(results) < len(cases):
        lines = "".join(case.line for case in cases[len(results) :])
        done = subprocess.run(program, input=lines.encode(), capture_output=True)
        results += done.stdout.decode(errors="replace").split("\n")[:-1]
        if done.returncode:
            results.append(f"crashed: {done.stderr.decode(errors='replace').strip()}")
    return results


def main(checkout, *folders):
    checkout = Path(checkout).resolve()
    cases = [
        read_case(checkout, path)
        for folder in folders or ("annexB", "built-ins", "language", "staging")
        for path in sorted((checkout / "test" / folder).rglob("*.js"))
        if "_FIXTURE" not in path.name
    ]
    with ThreadPoolExecutor() as pool:
        plain, patched = pool.map(outcomes, (False, True), (cases, cases))
    worse = 0
    for case, before, after in zip(cases, plain, patched, strict=True):
        if case.passes(before) and not case.passes(after):
            worse += 1
            print(f"{case.path.relative_to(checkout)}: {after or 'threw nothing'}")
    passes = [sum(map(Case.passes, cases, results)) for results in (plain, patched)]
    print(f"Of {len(cases):,} tests, {passes[0]:,} pass unpatched and {passes[1]:,} patched.")
    return 1 if worse or not cases else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
