"""Bounds markup before Lexbor sees it: a parse cannot be interrupted, and deep nesting makes its
time quadratic. The tree builder applies the exact limits afterwards.
"""

import re
from collections import Counter
from itertools import islice

from browser_core import work
from browser_core.html.microsyntaxes import name_set

MAX_DEPTH = 512

# A tag may search all the open elements, at a few nanoseconds each.
_HARMLESS_SEARCH_STEPS = 10**9
_NODE_START = re.compile(r"<[a-zA-Z!?]")
_TAG = re.compile(
    r"<!--.*?(?:-->|\Z)|<(script|style|textarea|title)\b.*?(?:</\1|\Z)|<(/?)([a-z][^\s/>]*+)[^>]*+",
    re.IGNORECASE | re.DOTALL | re.ASCII,
)
_NEVER_NESTING = name_set("""
    area base br col dd dt embed hr img input li link meta option p param source tbody td th tr
    track wbr
""")


def bound_markup(markup: str, max_nodes: int) -> tuple[str, bool]:
    """The markup to parse, and whether its end was cut off."""
    work.charge(10 + len(markup) // 50)
    tags = markup.count("<")
    starts = tags - markup.count("</")
    excess = None
    if starts > max_nodes and (
        excess := next(islice(_NODE_START.finditer(markup), max_nodes, None), None)
    ):
        markup = markup[: excess.start()]
    if starts * tags > _HARMLESS_SEARCH_STEPS:
        work.charge(tags)
        markup = _flatten(markup)
    return markup, excess is not None


def _flatten(markup: str) -> str:
    """Ends each element that is nested far too deep where its first child would begin."""
    open_names: list[str] = []
    counts: Counter[str] = Counter()
    parts: list[str] = []
    copied = 0
    for match in _TAG.finditer(markup):
        name = (match[3] or "").lower()
        if not name or name in _NEVER_NESTING:
            continue
        if match[2]:
            while counts[name]:
                counts[closed := open_names.pop()] -= 1
                if closed == name:
                    break
            continue
        if len(open_names) > 2 * MAX_DEPTH:
            counts[closed := open_names.pop()] -= 1
            parts += markup[copied : match.start()], f"</{closed}>"
            copied = match.start()
        open_names.append(name)
        counts[name] += 1
    return "".join([*parts, markup[copied:]])
