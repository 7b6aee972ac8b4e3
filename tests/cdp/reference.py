"""Writes the table of methods in docs/devtools.md: python -m tests.cdp.reference"""

from itertools import groupby

from browser_core.cdp.catalogue import ALL_METHODS
from tests.support.server import ROOT

PAGE = ROOT / "docs/devtools.md"
HEAD = "| Domain | Methods |\n| --- | --- |\n"


def regenerated():
    rows = []
    for domain, names in groupby(sorted(ALL_METHODS), lambda name: name.partition(".")[0]):
        marks = {name: "†" * (ALL_METHODS[name].access == "anyone") for name in names}
        listed = ", ".join(f"`{name.partition('.')[2]}`{mark}" for name, mark in marks.items())
        rows.append(f"| {domain} | {listed} |\n")
    return PAGE.read_text().partition(HEAD)[0] + HEAD + "".join(rows)


if __name__ == "__main__":
    PAGE.write_text(regenerated())
