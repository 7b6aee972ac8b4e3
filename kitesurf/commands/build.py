"""`kitesurf build`: stages the Worker bundle."""

from argparse import Namespace

from kitesurf.build.bundle import assemble
from kitesurf.build.stage import stage


def run(_arguments: Namespace) -> int:
    bundle = assemble()
    print(f"Staged {len(bundle.files)} files in {stage(bundle) / 'build' / 'worker'}")
    return 0
